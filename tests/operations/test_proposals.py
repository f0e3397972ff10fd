"""A proposal is an operation that waits for the referee."""

import shutil
from concurrent.futures import ThreadPoolExecutor

import pytest
from msgspec.structs import replace

from acme_tui import Campaign, Refusal
from acme_tui.operations.inbox.proposals import AcceptProposal, WithdrawProposal
from tests.support import ROOT, Shell

# Each with a command that shows whether it has been done.
PROPOSALS = {
    "roster edit Ysolde --skills 'Pilot-2, Gunnery-1'": "roster list",
    "roll Ysolde 'To bribe the clerk: 8+; Pilot' --dm +1 --secret": "call list",
    "call task Ysolde 'To land: 8+'": "call list",
    "activity add Course --takes 6w --who Kim --task 8+ --gives-skill Medical --costs Cr100"
    " --paid-by Ysolde": "activity list",
    "project edit Mast --add-member Ysolde": "project list",
    "project new Mask --dd Hard --duration 8w --leader Ysolde --member Tamsin --after Mast": (
        "project list"
    ),
    "stock add rifle 1 --owner Ysolde --costs Cr200": "stock list --owner Ysolde",
    "stock spend credits 500": "stock list",
    "stock give credits 1KCr --to party": "stock list",
    "stock edit credits --owner Ysolde --name cash": "stock list --owner Ysolde",
    "stock remove credits --owner Ysolde": "stock list --owner Ysolde",
    "roster level-up Ysolde --interest Repair": "roster list",
}


def set_table(crew):
    crew("roster edit Ysolde --player Kim")
    crew("roster edit Marek --player Lee")
    crew("roster edit Pell --level 7")
    crew("award Ysolde 90000")
    crew("stock add credits 9000")
    crew("stock add credits 1500 --owner Ysolde")
    crew("project new Mast --dd 100 --duration 8w --leader Pell")
    return crew


@pytest.fixture
def table(crew):
    return set_table(crew)


def propose(acme, line, player="Kim"):
    return acme(f"--as {player} --propose {line}")["id"]


def without_numbers(found):
    return [{key: value for key, value in each.items() if key != "id"} for each in found]


def check_that_it_waits_for_the_referee(table, number):
    (waiting,) = table("inbox")
    assert (waiting["id"], waiting["kind"], waiting["player"]) == (number, "proposal", "Kim")
    assert table("--as Lee inbox") == []


@pytest.mark.parametrize(("line", "reading"), PROPOSALS.items())
def test_it_changes_nothing_until_accepted_and_then_does_what_the_command_does(
    table, tmp_path, line, reading
):
    twin, before = Shell(shutil.copytree(table.folder, tmp_path / "twin")), table.state.copy()
    number = propose(table, line)
    assert replace(table.state.copy(), proposals={}) == before
    check_that_it_waits_for_the_referee(table, number)
    assert table(f"inbox accept {number}")["by"] == "Kim"
    if line.startswith("roll"):
        line = "call task Ysolde 'To bribe the clerk: 8+; Pilot; +1' --private"
    twin(line)
    assert without_numbers(table(reading)) == without_numbers(twin(reading))
    assert table("inbox") == []
    assert table("--as Kim inbox")[0]["text"].startswith("Accepted: ")
    table("undo")
    assert [each["id"] for each in table("--as Kim inbox")] == [number]
    assert replace(table.state.copy(), proposals={}) == before


@pytest.mark.parametrize(
    ("line", "why"),
    [
        ("roster edit Marek --level 9", "not Kim's persona"),
        ("roster edit Ysolde --npc", "leaves that to the referee"),
        ("roster edit Ysolde --notes Hi", "leaves that to the referee"),
        ("roster edit Ysolde --player Lee", "leaves that to the referee"),
        ("roster edit Ysolde --journal Hi", "needs no proposal"),
        ("roster edit Ysolde --skills Pilot-2", "would change nothing"),
        ("roster edit Ysolde --upp 12", "six digits"),
        ("roll Ysolde 8+ --dice 6,6", "Leave the dice out"),
        ("call task party 8+", "not Kim's persona"),
        ("activity add Nap --takes 1d --who Marek", "None of those"),
        ("activity add Nap --takes 1d --who Ysolde --costs Cr5 --paid-by Marek", "not Kim's"),
        ("project edit Mast --dd 5", "joins, leads or leaves"),
        ("project edit Mast --add-member Marek", "not Kim's persona"),
        ("project new X --dd Hard --leader Ysolde --duration-die 1", "to the referee"),
        ("project new X --dd Hard --leader Ysolde --secret", "to the referee"),
        ("project new Mast --dd Hard --leader Ysolde", "already a project"),
        ("stock add credits 5 --owner Marek", "not Kim's persona"),
        ("stock edit credits --secret", "to the referee"),
        ("award Ysolde 5", "cannot be proposed"),
        ("advance 1d", "cannot be proposed"),
        ("roster import campaign.json", "cannot be proposed"),
        ("backup", "cannot be proposed"),
        ("inbox accept 1", "proposal"),
        ("note Hello", "needs no proposal"),
    ],
)
def test_what_cannot_be_proposed(table, line, why):
    assert why in table.refuses(f"--as Kim --propose {line}")


def test_a_proposal_needs_a_player(table):
    assert "needs a player" in table.refuses("--propose roster edit Ysolde --level 7")
    assert "--propose" in table.refuses("--as Kim roster edit Ysolde --level 7")


def test_the_referee_sees_the_reason_and_every_term(table):
    propose(
        table,
        "--because 'To hide the ship' project new Mask --dd Hard --leader Ysolde "
        "--gives-stock MCr9 --competency Ysolde=99",
    )
    (item,) = table("inbox")
    assert (item["text"], item["reason"]) == ("new project Mask, Hard (DD 84)", "To hide the ship")
    assert item["would"][1:] == [
        "Duration to be rolled, led by Ysolde",
        "gives credits +9,000,000",
        "Ysolde counts competency 99",
    ]


def test_it_is_declined_with_a_word_or_withdrawn(table):
    first, second = (propose(table, f"roster edit Ysolde --level {level}") for level in (8, 9))
    for line in (f"inbox withdraw {first}", f"inbox accept {first}", f"inbox decline {first}"):
        table.refuses(f"--as Lee {line}")
    assert "Only the referee" in table.refuses(f"--as Kim inbox accept {first}")
    table(f"inbox decline {first} --reason 'Earn it'")
    table(f"--as Kim inbox withdraw {second}")
    assert [each["text"] for each in table("--as Kim inbox")] == [
        "Declined: Ysolde: Level 6 → 8.\nEarn it"
    ]
    for number in (first, second):
        assert "not waiting" in table.refuses(f"inbox accept {number}")
    assert "Level 6" not in table.text("--as Lee log")


def test_it_keeps_what_the_sheet_gained_while_it_waited(table):
    table("roster edit Ysolde --skills 'Pilot-2, Gunnery-1, Admin-1' --toys 'book +1'")
    exps = table.exps()["Ysolde"]
    number = propose(
        table, f"roster edit Ysolde --skills 'Pilot-2, Gunnery-2' --toys 'map +2' --exps {exps + 5}"
    )
    table("roster edit Ysolde --skills 'Pilot-3, Gunnery-1, Admin-1, Medical-1' --name Isolde")
    table("roster edit Isolde --toys 'book +1, lens +3'")
    table("roster add Ysolde")
    table("award Isolde 70 --secret")
    table(f"inbox accept {number}")
    sheet = table.state.persona("Isolde")
    assert sheet.skills == {"Pilot": 3, "Gunnery": 2, "Medical": 1}
    assert (list(map(str, sheet.toys)), sheet.exps) == (["lens +3", "map +2"], exps + 75)
    assert table.state.persona("Ysolde").skills == {}


@pytest.mark.parametrize(
    ("line", "meanwhile", "why"),
    [
        ("stock spend credits 5", "stock remove credits", "no longer there"),
        ("roster edit Ysolde --level 8", "roster edit Ysolde --level 8", "change nothing"),
        ("roster edit Ysolde --level 8", "roster edit Ysolde --player Raj", "not Kim's"),
        ("roster edit Ysolde --level 7", "roster edit Ysolde --level 8", "level has changed"),
        (
            "roster edit Ysolde --skills Pilot-3",
            "roster edit Ysolde --skills Pilot-5",
            "Pilot has changed",
        ),
        ("roll Ysolde 8+", "roster retire Ysolde", "not in the party"),
        ("project edit Mast --add-member Ysolde", "project declare Mast success", "has succeeded"),
        ("project edit Mast --add-member Ysolde", "project abandon Mast", "been abandoned"),
    ],
)
def test_one_that_can_no_longer_be_done_says_why(table, line, meanwhile, why):
    number = propose(table, line)
    table(meanwhile)
    assert why in table.refuses(f"inbox accept {number}")
    assert why in table("inbox")[0]["out_of_date"]
    assert why in table("--as Kim inbox")[0]["out_of_date"]


def test_a_secret_that_stands_in_its_way_is_told_only_to_the_referee(table):
    table("project new Heist --dd 50 --duration 1d --leader Pell --secret")
    number = propose(table, "project new Heist --dd 90 --duration 1w --leader Ysolde")
    assert "already a project" in table.refuses(f"inbox accept {number}")
    assert table("--as Kim inbox")[0]["out_of_date"] is None


def test_it_is_never_read_as_a_kept_task_or_a_secret_stock(table):
    table("task add 'To find the bomb: 12+; hazardous'")
    table("stock add 'ore samples' 7 --secret")
    table("stock add credits 77 --secret")
    for line in ("roll Ysolde 'To find the bomb'", "stock add ore 1", "stock give cr all --to Kim"):
        table(f"inbox accept {propose(table, line)}")
    assert table("--as Kim call list")[0]["task"] == "To find the bomb: 8+"
    assert table.stock() == {"credits": 77, "ore samples": 7, "ore": 1}


def test_in_a_race_it_is_done_at_most_once(table):
    def tried(actor, operation):
        try:
            Campaign.open(table.folder, actor).do(operation)
        except Refusal:
            return None
        return actor or "the referee"

    for round_ in range(1, 6):
        number, before = propose(table, "stock spend credits 1"), table.stock()["credits"]
        racers = [(None, AcceptProposal(proposal=number))] * 3
        racers.insert(round_ % 4, ("Kim", WithdrawProposal(proposal=number)))
        with ThreadPoolExecutor(4) as pool:
            (winner,) = filter(None, pool.map(tried, *zip(*racers, strict=True)))
        assert table.stock()["credits"] == before - (winner == "the referee")


def test_the_limits_are_each_players_own(table, monkeypatch):
    long = "stock add rifle 1 --owner Ysolde --reason"
    assert "limit is 2,000" in table.refuses(f"--as Kim --propose {long}", "x" * 1_999)
    assert "limit is 500" in table.refuses(f"--as Kim --because {'x' * 501} --propose {long} x")
    monkeypatch.setattr("acme_tui.rules.limits.PLAYER_RATE", 100)
    for _ in range(20):
        propose(table, "roll Ysolde 8+")
    assert "20 proposals waiting" in table.refuses("--as Kim --propose roll Ysolde 8+")
    propose(table, "roll Marek 8+", "Lee")


def test_accepting_does_not_use_up_a_players_minute(table):
    for number in [propose(table, "stock give credits 5 --to party") for _ in range(6)]:
        table(f"inbox accept {number}")
    table("--as Kim note Thanks")


def test_proposals_that_were_saved_earlier_can_still_be_accepted(tmp_path):
    """The sample holds one of each of PROPOSALS, and is never made again."""
    sample = ROOT / "tests/store/samples/format-2-proposals"
    for place, (line, reading) in enumerate(PROPOSALS.items()):
        old, new = (Shell(shutil.copytree(sample, tmp_path / f"{each}{place}")) for each in "ab")
        old(f"inbox accept {old('inbox')[place]['id']}")
        new(f"inbox accept {propose(new, line)}")
        assert without_numbers(old(reading)) == without_numbers(new(reading))


def test_both_sides_are_warned_of_an_overdraft(table):
    warning = "Ysolde's credits went below zero, to -3,500."
    left = table("--as Kim --propose stock add armour 1 --owner Ysolde --costs 5KCr")
    assert left["warnings"] == [warning]
    assert warning in table("inbox")[0]["would"]
    assert table(f"inbox accept {left['id']}")["warnings"] == [warning]


def test_the_referee_is_warned_of_an_overdraft_that_secret_money_hides(table):
    table("stock add credits 9000 --owner Ysolde --secret")
    propose(table, "stock add armour 1 --owner Ysolde --costs 5KCr")
    warning = "As Kim sees it: Ysolde's credits went below zero, to -3,500."
    assert warning in table("inbox")[0]["would"]
    with pytest.raises(Refusal):
        Campaign.open(table.folder, "Lee").state_seen_by("Kim")


def test_what_a_player_typed_is_saved_as_plain_text(table):
    line = "--as Kim --propose stock add rifle 1 --owner Ysolde --reason"
    table(line, "a\x1b[2J\x07\udcff\nb")
    (proposal,) = table.state.proposals.values()
    assert proposal.terms["reason"] == "a[2J\nb"


def test_the_log_names_a_skill_that_is_added_or_removed_beside_others(table):
    table(f"inbox accept {propose(table, 'roster edit Ysolde --skills Pilot-2,Admin-1')}")
    table("roster edit Ysolde --skills Admin-1")
    assert [each["text"] for each in table("log")[-2:]] == [
        "Ysolde: skills added: Admin-1",
        "Ysolde: skills removed: Pilot-2",
    ]
