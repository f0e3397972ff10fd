"""The public Python interface."""

import importlib
import pkgutil
import shutil

import msgspec
import pytest
from tinydb import Query

from acme_tui import Campaign, Refusal, operations
from acme_tui.campaign.draft import plain
from acme_tui.operations import (
    AddPersona,
    AwardExps,
    EditPersona,
    MakeNote,
    PassTime,
    Redo,
    RollDice,
    RollProject,
    RollTask,
    Undo,
)
from acme_tui.operations.base import Operation
from acme_tui.store import layout
from tests.support import AIR_RAFT, Shell


def every_operation(kind=Operation):
    for module in pkgutil.walk_packages(operations.__path__, f"{operations.__name__}."):
        importlib.import_module(module.name)
    return {each for child in kind.__subclasses__() for each in (child, *every_operation(child))}


@pytest.mark.parametrize(
    ("operation", "line"),
    [
        (
            RollTask(who="Marek", task="9+; Gravitics", dice="4,2"),
            "roll Marek '9+; Gravitics' --dice 4,2",
        ),
        (RollTask(who="Pell", task="9+; Pilot", dice="4,2"), "roll Pell '9+; Pilot' --dice 4,2"),
        (RollDice(roll="2D+1", dice="3,4"), "dice 2D+1 --dice 3,4"),
        (AddPersona(name="Zed", sheet={"level": 3, "npc": True}), "roster add Zed --level 3 --npc"),
        (EditPersona(who="pell", sheet={"upp": "777777"}), "roster edit pell --upp 777777"),
        (AwardExps(who="Marek", exps=5000), "award Marek 5000"),
        (MakeNote(text="Efate", persona="Pell"), "note Efate --persona Pell"),
        (
            RollProject(project="drives", dice="1,2,3,4,5", reduction="11111", reason="7"),
            "project roll drives --dice 1,2,3,4,5 --reduction 11111 --reason 7",
        ),
        (Undo(), "undo"),
    ],
)
def test_a_result_has_its_commands_keys_and_values(drives, tmp_path, operation, line):
    drives("advance")
    twin = Shell(shutil.copytree(drives.folder, tmp_path / "twin"))
    result, answer = Campaign.open(drives.folder).do(operation), twin(line)
    answer.pop("real_time", None)
    assert {key: plain(getattr(result, key)) for key in answer} == answer


def test_a_preview_saves_nothing_and_shows_no_dice(drives):
    before, campaign = drives.files(), Campaign.open(drives.folder)
    odds = campaign.preview(RollTask(who="Marek", task=AIR_RAFT))
    assert (odds.tn, odds.chance) == (9, pytest.approx(29 / 54))
    assert not hasattr(odds, "total")
    assert campaign.preview(AddPersona(name="Zed", sheet={"level": 2})).exps == 2_001
    assert drives.files() == before


@pytest.mark.parametrize(
    ("operation", "said"),
    [
        (EditPersona(who="Pell", sheet={"level": 5000}), "from 1 to 99"),
        (EditPersona(who="Pell", sheet={"id": 3}), "no field"),
        (RollTask(who="Pell", task="8+", dice=[4, 2]), "wrong value"),
        (MakeNote(text=None), "wrong value"),
        (MakeNote(text="x", secret="no"), "wrong value"),
        (PassTime(time=object()), "wrong value"),
        (Redo(), "nothing to redo"),
        ("roll", "not an operation"),
    ],
)
def test_an_operation_checks_itself(crew, operation, said):
    before = crew.files()
    with pytest.raises(Refusal, match=said):
        Campaign.open(crew.folder).do(operation)
    assert crew.files() == before


def test_a_view_is_of_its_moment(crew):
    campaign = Campaign.open("test")
    before = campaign.view()
    crew("roster add Zed")
    after = campaign.view()
    assert (len(before.personas), len(before.entries)) == (5, 6)
    assert (after.personas[-1].name, after.entries[-1].text) == ("Zed", "Zed joins the roster")


def test_the_db_has_all_history_and_cannot_be_written(crew, monkeypatch):
    monkeypatch.setattr(layout, "SEAL_ENTRIES", 4)
    crew("roll Ysolde 'To land: 8+; Pilot' --dice 1,2")
    crew("advance 001-1106")
    for task, dice in (("dock", "1,2"), ("dive", "6,6"), ("skim", "1,1"), ("crash", "1,1")):
        crew(f"roll Ysolde 'To {task}: 8+; Pilot' --dice {dice}")
    crew("undo")
    before, db, entry = crew.files(), Campaign.open(crew.folder).db(), Query()
    failed = db.table("history").search(
        entry.skills.any(["Pilot"])
        & (entry.outcome != "success")
        & entry.date.search("-1106")
        & ~(entry.undone == True)  # noqa: E712
    )
    assert [each["rolls"][0]["task"] for each in failed] == ["To dock", "To skim"]
    with pytest.raises(Refusal, match="read-only"):
        db.table("personas").update({"level": 9})
    assert db.table("personas").get(doc_id=2)["level"] == 6
    assert crew.files() == before


def test_a_player_may_do_only_what_is_listed(crew):
    before, campaign = crew.files(), Campaign.open(crew.folder, player="Kim")
    theirs = (
        "AnswerCall AskInstead MakeNote RollDice ChangeStock EditPersona GiveStock GiveToy "
        "ReadMessages Propose WithdrawProposal"
    )
    previewed = (
        "AddActivity AddProject CallTask ConfirmLevel EditProject EditStock RemoveStock RollTask"
    )
    unlisted = [each for each in every_operation() if each.__name__ not in theirs.split()]
    assert len(unlisted) > 25
    for kind in unlisted:
        operation = kind(
            **{field.name: "" for field in msgspec.structs.fields(kind) if field.required}
        )
        ways = [campaign.do, campaign.dry_run]
        ways += [] if kind.__name__ in previewed.split() else [campaign.preview]
        for way in ways:
            with pytest.raises(Refusal, match="Only the referee"):
                way(operation)
    with pytest.raises(Refusal, match="Only the referee"):
        campaign.db()
    with pytest.raises(Refusal, match="empty"):
        Campaign.open(crew.folder, player=" ")
    assert crew.files() == before


def test_the_front_ends_agree_where_they_once_did_not(crew):
    secret = crew("note hidden --secret")["id"]
    crew(f"reveal {secret}")
    assert "already revealed" in crew.refuses(f"reveal {secret}")
    assert "Marek, Tamsin, Brandt and Pell: Lacks Pilot: -5" in crew.text("party '8+; Pilot'")
    assert crew("contest Ysolde '8+; Pilot' Pell")["warnings"] == ["Pell: Lacks Pilot: -5"]


def nested(depth, width):
    value = ["x"]
    for _ in range(depth):
        value = [value] * width
    return value


BAD_VALUES = {
    "a huge number": 10**5000,
    "a huge negative number": -(10**5000),
    "not a number": float("nan"),
    "an object": object(),
    "a long text": "x" * 5_000_001,
    "a huge number in a list": [10**5000],
    "a huge number in a sheet": {"level": 10**5000},
    "a huge number for a key": {10**5000: "1"},
    "a long list": ["+1"] * 1_001,
    "a deep list": nested(5_000, 1),
    "a list that doubles": nested(18, 2),
}


@pytest.mark.parametrize("bad", BAD_VALUES)
def test_any_field_of_a_public_operation_refuses_what_is_absurd(drives, bad):
    before, campaign = drives.files(), Campaign.open(drives.folder)
    for operation in (
        RollTask(who="Pell", task="8+"),
        RollDice(roll="2D"),
        RollProject(project="Drives", early=True),
        PassTime(time="1 day"),
        AwardExps(who="Pell", exps=1),
        AddPersona(name="Zed"),
        EditPersona(who="Pell", sheet={"level": 6}),
        MakeNote(text="x"),
    ):
        campaign.preview(operation)
        for field in operation.__struct_fields__:
            for way in (campaign.do, campaign.preview):
                with pytest.raises(Refusal, match=r"^.{1,300}$"):
                    way(msgspec.structs.replace(operation, **{field: BAD_VALUES[bad]}))
    assert drives.files() == before


@pytest.mark.parametrize(
    "bad",
    [*BAD_VALUES, "x" * 300, "/" + "x" * 300, "~\0", "\ud800", 5, b"T"],
    ids=lambda bad: ascii(bad)[:24],
)
def test_opening_refuses_a_bad_path_or_player(acme, bad):
    bad = BAD_VALUES.get(bad, bad)
    with pytest.raises(Refusal) as refused:
        Campaign.open(bad)
    assert str(refused.value).encode()  # it can be printed
    if bad != "~\0":  # which is a name, without its control character
        with pytest.raises(Refusal):
            Campaign.open(acme.folder, player=bad)
