"""What was secret, or has been taken back, leaves no trace for players."""

import pytest

from acme_tui.ui.player.app import PlayerApp
from tests.ui.playing import driving


def last(acme):
    return acme("log --limit 1")[0]["id"]


def exps(acme, *who):
    return acme(" ".join([*who, "roster list"]))[0]["exps"]


@pytest.mark.parametrize("way", ["hide LAST", "void LAST", "undo", "correct LAST --text Other"])
@pytest.mark.parametrize("by", ["", "--as Kim"])
def test_an_entry_leaves_the_status_line(acme, way, by):
    with driving(PlayerApp(acme.folder, "Kim")) as press:
        if by:
            press("mThe Duke did it\r")
        else:
            acme("note 'The Duke did it'")
        press.wait_for("The Duke did it")
        acme(way.replace("LAST", str(last(acme))))
        press.app.call_later(press.app.poll)
        assert "Duke" not in press("")


def test_an_entry_hidden_before_the_player_looked_never_reaches_them(acme):
    with driving(PlayerApp(acme.folder, "Kim")) as press:
        acme("note 'They lift off'")
        acme("note 'The Duke did it'")
        acme(f"hide {last(acme)}")
        assert "Duke" not in press.wait_for("They lift off")


@pytest.mark.parametrize(
    ("secret", "set_to", "players_see", "told"),
    [
        (50_000, 1_000, 1_000, None),  # as their own export says
        (50_000, 20_000, 1_000, None),
        (50_000, 900, 900, "EXPS -100"),
        (50_000, 51_100, 1_100, "EXPS +100"),
        (-300, 1_000, 1_000, None),
        (-300, 1_050, 1_050, "EXPS +50"),
    ],
)
def test_setting_a_total_tells_nothing_of_a_secret_award(acme, secret, set_to, players_see, told):
    acme("roster add Ada --exps 1000")
    acme(f"award Ada {secret} --secret")
    acme(f"roster edit Ada --exps {set_to}")
    assert (exps(acme), exps(acme, "--as Kim")) == (set_to, players_see)
    edits = [entry["text"] for entry in acme("log --players")[2:]]
    assert edits == ([f"Ada: {told}"] if told else [])
    assert acme("roster ledger Ada")[-1]["balance"] == set_to


def test_the_referee_hears_that_an_import_cancels_a_secret_award(acme):
    acme("roster add Ada")
    acme("award Ada 50000 --secret")
    acme("roster export --players --format csv -o party.csv")
    assert "cancels 50,000 of the EXPS" in acme.text("roster import party.csv")
    assert "50" not in acme.text("log --players --full").replace("1105", "")


def test_a_need_that_takes_a_secret_supply_takes_it_in_secret(drives):
    drives("stock add lanthanum 1")
    drives("stock add lanthanum 10 --secret")
    assert "than players know of" in drives.text("project need Drives lanthanum --amount 5")
    assert drives("stock list")[0]["amount"] == 6
    assert [line["balance"] for line in drives("stock ledger lanthanum --players")] == [1]
    drives("project need Drives lanthanum --amount 1")
    assert [line["balance"] for line in drives("stock ledger lanthanum --players")] == [1, 0]


def test_players_know_an_awaited_project_by_its_place(drives):
    for _ in range(5):
        drives("note Plot --secret")
    drives("project new Cell --dd 50 --leader Marek --planned")
    drives("project need Drives Cell")
    assert drives("--as Kim project show Drives")["needs"] == [{"text": "Cell", "project": 2}]


@pytest.mark.parametrize("way", ["page edit Duke --no-public", "page remove Duke"])
def test_a_page_shown_by_mistake_leaves_no_title(acme, way):
    acme("session start")
    acme("page add 'The Duke did it' --public")
    assert 'can now read "The Duke' in acme.text("recap --players")
    acme(way)
    assert "Duke" not in acme.text("log --players") + acme.text("recap --players")
    acme("undo")
    assert "Page shown: The Duke" in acme.text("log --players")


def test_a_page_shown_again_under_another_title_has_only_that(acme):
    acme("page add 'The Duke did it' --public")
    acme("page edit Duke --no-public")
    acme("page edit Duke --title 'A letter' --public")
    assert [each["text"] for each in acme("log --players --kind page")] == ["Page shown: A letter"]


def test_a_reminder_removed_before_it_rang_leaves_no_trace(acme):
    acme("remind Ambush 9d --public")
    acme("remind Rent --every 1d --public --quiet")
    acme("advance 1d")
    acme("remind Ambush --remove")
    acme("remind Rent --remove")
    shown = acme.text("log --players")
    assert "Ambush" not in shown
    assert shown.count("Rent") == 2


def test_the_referees_chronicle_marks_a_secret_wherever_it_is(drives):
    drives("note 'It will explode' --secret --project Drives")
    page = drives.text("export --format html")
    assert page.count("It will explode") == page.count("Secret </bdi>It will explode") == 3


@pytest.mark.parametrize("going_on", [["advance 4d"], ["remind Later 4d", "advance"]])
def test_a_passage_that_a_secret_stopped_is_one_when_it_is_taken_on(acme, going_on):
    acme("remind Ambush 3d")
    acme("advance '1w jump to Efate'")
    for line in going_on:
        acme(line)
    acme("advance 1d")
    passages = [entry["text"] for entry in acme("log --players --kind time")]
    assert passages == ["Time passes: 7 days: jump to Efate", "Time passes: 1 day"]


@pytest.mark.parametrize("way", ["void", "hide"])
def test_a_stock_whose_only_change_is_taken_back_leaves_no_name(acme, way):
    acme("stock add silver 50")
    acme(f"{way} {last(acme)}")
    with driving(PlayerApp(acme.folder, "Kim")) as press:
        assert acme("stock list --players") == []
        acme("stock add silver 5")
        acme("stock spend silver 5")
        press.wait_for("silver -5")
        assert [stock.amount for stock in press.app.view.state.stocks.values()] == [0]


@pytest.mark.parametrize(
    "line",
    [
        "page add Rumours --public",
        "project need Drives fuel",
        "activity add Course --takes 9d --who Pell",
        "remind Fair 9d --public",
    ],
)
def test_hiding_an_entry_says_what_players_still_see(drives, line):
    drives(line)
    assert "This hides only the entry" in drives.text(f"hide {last(drives)}")
