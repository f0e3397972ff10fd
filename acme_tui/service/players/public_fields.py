"""The fields of each record and value that players may see."""

from collections.abc import Iterator
from functools import cache
from typing import Any, TypeVar, cast, get_args

from msgspec import Struct
from msgspec.structs import fields

from acme_tui.campaign.saved import entries, records
from acme_tui.campaign.saved.persona import FIELDS, Persona
from acme_tui.rules import tasks
from acme_tui.rules.bonus import Bonus
from acme_tui.rules.clock import Duration
from acme_tui.rules.dice import Die, FreeDice
from acme_tui.rules.house import HOUSE_RULES, HouseRules
from acme_tui.rules.profile import DM

T = TypeVar("T")

PUBLIC: dict[type, str] = {
    records.Settings: "id name calendar house",
    HouseRules: " ".join(key for key, rule in HOUSE_RULES.items() if rule.public),
    records.Clock: "id now session in_session",
    Persona: " ".join(["id", *(name for name, field in FIELDS.items() if field.public)]),
    records.Project: (
        "id name dd first_dd team duration lab quartiles stage run needs rolls_made "
        "started_at ended_at field labs after follows team_allowed"
    ),
    records.Member: "persona competency toys",
    records.Need: "text met stock amount on project",
    records.Reminder: "id name at every months day public quiet stocks",
    records.Activity: (
        "id name takes period personas task needed most_tries successes tries stage next_at "
        "started_at ended_at recovery chances_told"
    ),
    records.Call: (
        "id number persona task private project activity asked reason reply dice by group "
        "plain name against"
    ),
    records.Message: "id number text at sender private page answers",
    records.Proposal: "id number player at operation terms text reason",
    records.Lab: "id name bonus",
    records.Stock: "id name amount owner ledger",
    records.StockMove: "stock amount ledger",
    records.Run: "number dd_at_start month_days worked since failed_at",
    Bonus: "bonus name field",
    Duration: "count unit",
    # These are reached only through an entry that holds no secret, or has been revealed.
    entries.TaskRoll: "who task profile result persona npc",
    entries.FreeRoll: "asked dice who",
    entries.MemberRoll: "who persona competency dice bonus toys npc terms by",
    entries.Attempt: (
        "project label dd dd_after chance team_bonus lab rolls d4s reason_dice reason "
        "duration new_run overrides declared without_exps"
    ),
    entries.Share: "who persona exps",
    tasks.Result: (
        "tn dice total chance dms checks percentile exceptional mishap told exps_offered "
        "time_dice takes"
    ),
    tasks.Check: "characteristic value dice dm",
    FreeDice: "count sides plus d66 more keep times then",
    Die: "face typed sum_of",
    DM: "value label",
}


def public(value: T) -> T:
    """A copy with only the named fields, at every depth. The others have their defaults."""
    copied: Any = value
    if copied is None:
        return value
    if isinstance(value, tuple):
        copied = tuple([public(each) for each in value])
    elif isinstance(value, dict):
        copied = {key: public(each) for key, each in value.items()}
    elif isinstance(value, Struct) and not _all_named(type(value)):
        whole, filtered = _named_fields(type(value))
        named = {name: getattr(value, name) for name in whole}
        named |= {name: public(getattr(value, name)) for name in filtered}
        copied = type(value)(**named)
    return cast(T, copied)


@cache
def _named_fields(kind: type[Struct]) -> tuple[list[str], list[str]]:
    """Those that can be taken whole, and those with something inside to leave out."""
    whole, filtered = list[str](), list[str]()
    for field in fields(kind):
        if field.name in PUBLIC[kind].split():
            plain = all(map(_all_named, _structs_in(field.type)))
            (whole if plain else filtered).append(field.name)
    return whole, filtered


@cache
def _all_named(kind: type[Struct]) -> bool:
    """Values never change, so one with nothing to leave out need not be copied."""
    return len(_named_fields(kind)[0]) == len(kind.__struct_fields__)


def _structs_in(annotation: object) -> Iterator[type[Struct]]:
    if isinstance(annotation, type) and issubclass(annotation, Struct):
        yield annotation
    for inner in get_args(annotation):
        yield from _structs_in(inner)
