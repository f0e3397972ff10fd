"""A campaign with a marked secret in every field that players have no right to.

Fields are found by reflection, so a new one gets a secret until it is listed here as open. These
lists come from the manual, not from the code that builds the players' view.
"""

import re

import msgspec
from msgspec import inspect

from acme_tui.campaign.saved.entries import Entry
from acme_tui.campaign.saved.state import RECORD_TYPES
from acme_tui.store import hashes
from tests.support import AIR_RAFT, Shell

WORD, NUMBER = "ZQXZQX", 76_543  # the word is also a UPP
_MARK = re.compile(r"zqx|(?<![\d.])7,?6,?5\d\d", re.IGNORECASE)

PLAY = [
    "roster add Spy --npc --upp 777777 --skills Recon-1",
    "roster add Lurker --npc",
    "task add 'To find the bomb: 10+'",
    "page add Plot --text 'The Duke did it' --tag act1 --pin",
    "page add Handout --text 'Dear crew' --tag act1 --public",
    "remind Ambush '300 days'",
    "set exceptional_margin 3",
    "session start",
    "lab add Garage 5",
    "stock add credits 900",
    "stock spend credits 70 --secret",
    "stock add bribes 40 --secret",
    "project new Lens --dd 300 --duration 10d --leader Marek --member Spy",
    "project new Doom --dd 300 --duration 900d --leader Lurker --secret",
    "project declare Doom failure",
    "remind Rent '2 days'",
    "remind Fair '200 days' --public",
    "activity add Course --takes 900d --who Marek --task 8+ --gives-skill Pilot",
    "activity add Tailing --takes 900d --who Pell --secret",
    "advance",
    "advance",
    "project roll Lens --dice 10,20 --reduction 1,2 --reason 7",
    f"roll Marek '{AIR_RAFT}; uncertain' --check 3,4 --dice 4,2",
    "roll Spy 'To tail them: 6+; Recon' --dice 6,5",
    "roll Pell 'To spot: 8+' --secret",
    "roll Pell 'To land: 8+'",
    "contest Marek 8+ Spy 8+",
    "dice 3d6 --secret",
    "dice 2d6",
    "award Pell 500 --secret",
    "award Marek 5",
    "note 'The broker lies' --secret",
    "annotate 2 'Not what she seems' --secret",
    "note 'Never happened'",
    "void LAST",
    "note 'Misheard'",
    "correct LAST --text 'Heard right'",
    "roster hit Marek 'Str 3'",
    "correct LAST --amount 'Str 2'",
    "roster hit Marek 'Dex 1' --recovery 90d",
    "roster hit Spy 'End 4'",
    "project need Lens mirors",
    "correct LAST --text mirrors",
    "project need Lens mirrors --met",
    "project need Lens lenses",
    "void LAST",
    "roster edit Marek --player Lee",
    "roster edit Ysolde --player Kim",
    "call task Marek 'To pocket it: 8+' --private",
    "call task Marek 'To pocket more: 8+' --private",
    "--as Lee call answer CALL",
    "call contest Marek 'To race: 8+' Spy 'To block: 9+; Recon' --private",
    "call dice Marek Pell d100 --private",
    "--as Lee note 'For your eyes' --secret",
    "note 'Watch Kim' --to Lee",
    "page add Map --text 'X marks it' --to Lee",
    "stock add sapphire 2 --owner Marek",
    "--as Lee roster edit Marek --journal 'Dear diary'",
    "--as Lee --propose --because 'To be safe' stock add rifle 1 --owner Marek",
    "note 'Taken back'",
    "undo",
    "note 'They reach Efate'",
]

# What holds a save together. None of it is text, and the differential property covers it.
_STRUCTURE = (
    "id kind at personas project session target covers began follows links revealed_in now "
    "persona table after activity owner ledger paid_by part_of group"
)
_DICE_COUNT = ("asked", "count")  # it has to match the dice that were thrown
_OPEN_RECORDS = {
    "settings": "name calendar house.exceptional_margin house.month_days house.critical_from "
    "house.critical_team_limit house.exps_per_dd house.competency_per_skill",
    "clock": "now session",
    "personas": "name player upp wounds skills vocation level competency exps toys short_name "
    "interests expertise",
    "labs": "name bonus",
    "projects": "name dd first_dd duration lab run needs rolls_made started_at ended_at field labs",
    "reminders": "at",
}
_OPEN_ENTRY = "text skills rolls free_roll attempt shares passed label reason moved by"
_OPEN_OF_HIDDEN_ATTEMPT = (
    "shares attempt.project attempt.label attempt.dd attempt.dd_after attempt.d4s attempt.reason "
    "attempt.reason_dice attempt.duration attempt.rolls.0"
)


def leaks(text):
    return [line for line in text.splitlines() if _MARK.search(line)]


def _planted(kind, value, path, is_open):
    """`value` with a mark in every string and whole number beneath it that is not open."""
    if is_open(path):
        return value
    if isinstance(kind, inspect.Metadata):
        return _planted(kind.type, value, path, is_open)
    if isinstance(kind, inspect.UnionType):
        if value is None and isinstance(kind.types[0], inspect.StructType):
            return None
        return _planted(kind.types[0], value, path, is_open)
    if isinstance(kind, inspect.StrType):
        return WORD
    if isinstance(kind, inspect.IntType):
        return NUMBER
    return _planted_inside(kind, value, path, is_open)


def _planted_inside(kind, value, path, is_open):
    if isinstance(kind, inspect.VarTupleType):
        blank = [None] if isinstance(kind.item_type, inspect.StrType | inspect.IntType) else []
        items = enumerate(value or blank)
        return [_planted(kind.item_type, each, (*path, str(at)), is_open) for at, each in items]
    if isinstance(kind, inspect.DictType) and isinstance(kind.value_type, inspect.AnyType):
        # A change's old or new values. A call has a number, and no notes.
        return value and value | {"reason" if "number" in value else "notes": WORD}
    if isinstance(kind, inspect.DictType):
        return {WORD: _planted(kind.value_type, None, path, is_open)}
    if isinstance(kind, inspect.StructType):
        fields = {
            field.name: _planted(field.type, value.get(field.name), (*path, field.name), is_open)
            for field in kind.fields
        }
        return {name: each for name, each in fields.items() if each is not None or name in value}
    return value


def _plant(kind, row, open_paths):
    def is_open(path):
        structural = bool(path) and (path[-1] in _STRUCTURE.split() or path[-2:] == _DICE_COUNT)
        return structural or ".".join(path) in open_paths.split()

    row.update(_planted(inspect.type_info(kind), row, (), is_open))


def _open_of_record(table, row, tables):
    if table == "personas" and row["npc"]:
        return "name" if row["name"] == "Spy" else ""
    if table == "personas" and row["player"] == "Kim":  # whose view is searched
        return f"{_OPEN_RECORDS[table]} journal"
    if table == "reminders" and row["public"]:
        return "name at every months day stocks"
    if table == "activities" and not row["secret"]:
        return (
            "name takes period task needed most_tries successes tries next_at started_at ended_at"
        )
    if table == "activities":
        return "next_at"
    if table == "stocks":
        return "" if row["secret"] or row["owner"] else "name amount"
    if table == "pages":
        return "text_entry name" if row["public"] else "text_entry"
    if table == "projects" and row["secret"]:
        return "dd first_dd duration run"  # a save is refused unless these make sense
    if table == "projects":
        seats = enumerate(tables["personas"][str(seat["persona"])] for seat in row["team"])
        own = [f"team.{at}" for at, persona in seats if not persona["npc"]]
        return " ".join([_OPEN_RECORDS[table], *own])
    return _OPEN_RECORDS.get(table, "")


def _open_of_roll(at, roll):
    if roll.get("npc"):
        return f"rolls.{at}.who rolls.{at}.task"
    if "told" not in roll["result"]:
        return f"rolls.{at}"
    known = "who task profile result.tn result.dms result.checks result.dice.0"
    return " ".join(["skills", *(f"rolls.{at}.{name}" for name in known.split())])


def _open_of_entry(entry, undone):
    if entry.get("body") == "Dear crew":
        return "body"
    if entry["kind"] == "note" and entry["text"] == "Misheard":
        return ""
    if entry.get("secret") or entry.get("owner") or entry["id"] in undone:
        return ""
    if entry["kind"] in ("undo", "redo", "setting", "library", "call"):
        return ""
    if any(roll.get("npc") for roll in entry.get("attempt", {}).get("rolls", ())):
        return f"{_OPEN_OF_HIDDEN_ATTEMPT} by"
    rolls = entry.get("rolls", ())
    if any(roll.get("npc") or "told" in roll["result"] for roll in rolls):
        return " ".join(["by", *(_open_of_roll(at, roll) for at, roll in enumerate(rolls))])
    return f"{_OPEN_ENTRY} lines" if entry["kind"] in ("persona", "note") else _OPEN_ENTRY


def planted_campaign(folder):
    acme = Shell.new(folder).with_crew().with_drives()
    for line in PLAY:
        line = line.replace("CALL", str(acme("call list")[0]["id"])) if "CALL" in line else line
        acme(line.replace("LAST", str(acme("log --limit 1")[0]["id"])))
    undone = [entry["id"] for entry in acme("log --limit 0") if entry["undone"] or entry["void"]]
    undone += [entry["id"] for entry in acme("log --limit 0 --project Doom")]
    head = acme.folder / "campaign.json"
    tables = msgspec.json.decode(head.read_bytes())
    for table, kind in RECORD_TYPES.items():
        assert tables[table], f"PLAY should put a row in {table}"
        for row in tables[table].values():
            _plant(kind, row, _open_of_record(table, row, tables))
    for entry in tables["history"].values():
        _plant(Entry, entry, _open_of_entry(entry, undone))
    head.write_bytes(hashes.signed(tables))
    return acme
