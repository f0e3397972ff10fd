"""Calling for a contest or for free dice."""

import pytest

from acme_tui import Campaign
from acme_tui.service.live import LiveCampaign
from tests.support import Shell

READINGS = ("log --limit 0 --full", "call list", "status", "stats", "export --format json")


def seated(crew):
    crew("roster edit Ysolde --player Kim")
    crew("roster edit Marek --player Lee")
    crew("roster edit Tamsin --player Ade")
    crew("roster add Spy --npc --skills Recon-3")
    return crew


@pytest.fixture
def table(crew):
    return seated(crew)


def answer(table, player, flags=""):
    return table(f"--as {player} call answer {table(f'--as {player} call list')[0]['id']} {flags}")


def contests(table, reader=""):
    return [each["text"] for each in table(f"{reader} log --kind contest")]


def test_the_higher_margin_wins_once_both_have_thrown(table):
    calls = table("call contest Ysolde 'To outfly: 8+; Pilot' Marek '6+; Gravitics'")
    assert [(each["who"], each["player"]) for each in calls] == [
        ("Ysolde", "Kim"),
        ("Marek", "Lee"),
    ]
    assert answer(table, "Lee", "--dice 3,3")["margin"] == 1
    assert contests(table) == []
    assert answer(table, "Kim", "--dice 4,4")["margin"] == 2
    said = ["Ysolde against Marek: To outfly: Ysolde wins (margins +2 and +1)"]
    assert contests(table) == contests(table, "--as Ade") == said
    assert table("call list") == []
    table("undo")
    assert [each["who"] for each in table("call list")] == ["Ysolde"]
    assert table("check")["ok"]


def test_nothing_that_the_other_side_gets_depends_on_the_first_sides_dice(saves):
    seen = []
    for dice in ("1,1", "6,6"):
        table = seated(Shell.new(saves / dice / "Game").with_crew())
        table("call contest Ysolde 8+ Marek")
        watching, masked = (
            LiveCampaign(table.folder, player="Lee"),
            LiveCampaign(table.folder, masked=True),
        )
        before, number = watching.view(), table("--as Lee call list")[0]["id"]
        answer(table, "Kim", f"--dice {dice}")
        watching.poll()
        masked.poll()
        assert watching.view() is before
        assert [call.result or call.dice for call in masked.view().state.calls.values()] == [()]
        said = "".join(table.text(f"--as Lee {line} --json") for line in READINGS)
        seen.append(
            (said.replace(str(number), ""), Campaign.open(table.folder, "Lee").view().entries)
        )
    assert seen[0] == seen[1]


@pytest.mark.parametrize("rival", ["Spy", "@Guard"])
def test_the_referees_side_is_thrown_unseen(table, rival):
    (call,) = table(f"call contest Marek 8+ {rival} --their-dice 6,6")
    assert call["who"] == "Marek"
    assert "Spy" not in table.text("--as Lee call list --json")
    answer(table, "Lee", "--dice 6,5")
    assert f"{rival.lstrip('@')} wins" in contests(table, "--as Kim")[0]


def test_the_referee_is_told_that_a_stranger_will_be_named(table):
    assert "will name Spy" in table.text("call contest Marek 8+ Spy")
    assert "will name" not in table.text("call contest Marek 8+ Spy '8+; secret'")


def test_a_private_contest_reaches_its_two_players_and_a_blind_one_neither(table):
    for line in ("8+ Marek --private", "'8+; secret' Marek"):
        table(f"call contest Ysolde {line}")
        answer(table, "Kim")
        answer(table, "Lee")
    counts = [len(contests(table, f"--as {player}")) for player in ("Kim", "Lee", "Ade")]
    assert counts == [1, 1, 0]
    assert len(contests(table)) == 2


@pytest.mark.parametrize("ending", ["call withdraw {id}", "roster retire Ysolde"])
def test_a_contest_ends_whole(table, ending):
    _, second = table("call contest Ysolde 8+ Marek")
    answer(table, "Kim")
    table(ending.format(**second))
    assert table.state.calls == {}


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("contest Spy 8+ @Guard", "Neither side is in the party"),
        ("contest Marek 8+ Marek", "takes two personas"),
        ("contest Marek 8+ Spy --dice 3,4", "Nobody is left"),
        ("contest Marek 8+ Ysolde 'DD 40'", "cannot be compared"),
        ("dice Spy 2D", "not in the party"),
        ("dice Marek lots", "is not dice"),
    ],
)
def test_what_cannot_be_called_is_refused(table, line, cause):
    assert cause in table.refuses(f"call {line}")


def test_called_dice_are_logged_under_the_persona(table):
    calls = table("call dice Ysolde Marek '2D x 10' --label winnings")
    assert [each["task"] for each in calls] == ["2d6x10 for winnings"] * 2
    assert answer(table, "Kim", "--dice 3,4")["total"] == 70
    assert "no skill" in table.refuses(f"--as Lee call ask {calls[1]['id']} Gravitics")
    table(f"correct {table.last_id} --dice 3,5")
    (entry,) = table("--as Ade log --persona Ysolde --kind dice")
    assert (entry["text"], entry["by"]) == ("Ysolde: 2d6x10 for winnings: 80 (3, 5)", "Kim")


def test_private_dice_reach_their_player_alone(table):
    table("call dice Marek d100 --private")
    answer(table, "Lee")
    assert [len(table(f"--as {who} log --kind dice")) for who in ("Lee", "Kim")] == [1, 0]


def test_dice_called_as_a_task_get_a_warning(table):
    assert "call for dice" in table.text("call task Marek 2D")


def test_the_rest_of_a_group_is_rolled_in_one_action(table):
    table("call task Pell 6+")
    calls = table("call task party 8+")
    answer(table, "Kim")
    assert len(table(f"call rest {calls[1]['id']}")) == 4
    assert [each["task"] for each in table("call list")] == ["6+"]
    table("undo")
    assert len(table("call list")) == 5
