"""A player's own sheet and proposals, and the referee's inbox, by keys."""

import pytest

from acme_tui.ui.player.app import PlayerApp
from tests.ui.playing import driving, playing, says

PHONE = (40, 20)


@pytest.fixture
def table(crew):
    crew("roster edit Ysolde --player Kim --toys 'book +10'")
    crew("roster edit Marek --player Lee")
    crew("stock add credits 9000")
    crew("stock add credits 1500 --owner Ysolde")
    crew("project new Mast --dd 100 --duration 8w --leader Ysolde")
    return crew


def as_player(acme, name="Kim", size=PHONE):
    return driving(PlayerApp(acme.folder, name), size)


def held(acme, who):
    return {each["name"]: each["amount"] for each in acme(f"stock list --owner {who}")}


def test_the_app_opens_on_their_sheet_even_on_a_phone_with_a_call(table):
    table("stock add grenade 3 --owner Ysolde")
    table("roll Ysolde '8+; Pilot' --dice 6,6")
    table("roster edit Ysolde --journal 'Day one'")
    with as_player(table) as press:
        for words in ("Cr1,500, grenade ×3", "won 1 of the last 1, expected 0.7", "Day one"):
            assert says(words, press.text)
        assert "Cr1,500" not in press("↓")
    table("call task Ysolde 8+")
    with as_player(table) as press:
        assert "Cr1,500" in press.text
        assert "20,001" in press("l")


def test_a_player_spends_gives_and_writes_without_asking(table):
    with as_player(table) as press:
        assert "has only 1,500" in press("$\r2000\r")
        press("^u-Cr200\r" + "gMarek\r300\r" + "↓gMarek\r" + "\x1bjDay one^s")
    assert (held(table, "Ysolde"), held(table, "Marek")) == ({"credits": 1_000}, {"credits": 300})
    assert (len(table.state.persona("Marek").toys), table("inbox")) == (1, [])
    assert table.state.persona("Ysolde").journal == "Day one"


def test_each_kind_is_proposed_by_keys_and_accepted_with_one_each(table):
    with as_player(table) as press:
        press("pbrifle\r1\rCr200\rTo be safe\r")
        press("e{skills}Gunnery-1\r\r")
        press("paCourse\r6w{task}8+{gives_skill}Medical{costs}Cr100\r\r")
        press("pnMask\rHard\r\r")
        press("ptTo bribe: 9+\r\r")
        assert "6 with the referee" in press("p$credits\r-500\r\r")
    with as_player(table, "Lee") as press:
        press("ps\r\r")
    with playing(table.folder) as press:
        assert says("Where were we? Inbox: 7 proposals, from Kim, Lee", press.text)
        assert "To be safe" in press("I")
        assert "Nothing is waiting" in press("\r" * 7)
    assert (held(table, "Ysolde"), table.stock()) == (
        {"credits": 1_500 - 200 - 100, "rifle": 1},
        {"credits": 8_500},
    )
    assert table.state.persona("Ysolde").skills == {"Pilot": 2, "Gunnery": 1}
    assert [len(each["bonuses"]) for each in table("project list")] == [2, 1]
    assert table("call list")[0]["task"] == "To bribe: 9+"


def test_escape_at_the_reason_goes_back_to_the_form_as_it_was_typed(table):
    with as_player(table) as press:
        assert "Propose this" in press("paCourse\r6w\r")
        assert "Course" in press("\x1b")
    assert table("inbox") == []


@pytest.mark.parametrize(
    ("line", "keys", "logged"),
    [
        ("roster edit Ysolde --skills Pilot-4 --level 7", "{skills}\b3", "Pilot-3; Level 6 → 7"),
        ("roll Ysolde 'To bribe: 4+' --secret", "To bribe: 10+", "Ysolde: To bribe: 10+"),
        ("stock add rifle 1 --owner Ysolde --costs Cr2", "{costs}Cr900", "credits -900"),
        ("stock spend credits 50", "-40", "credits -40"),
        ("stock give credits 50 --to Ysolde", "{amount}40", "credits +40 from the party"),
        ("stock edit credits --name cash", "funds", "renamed to funds"),
        (
            "activity add Nap --takes 1d --who Ysolde",
            "{takes}2d",
            "Nap: started. 2 days, for Ysolde",
        ),
        (
            "project new Mask --dd Easy --duration 2w --leader Ysolde --member Pell --planned",
            "{dd}120",
            "Mask: planned. DD 120, 2 weeks, led by Ysolde, with Pell",
        ),
        ("--as Lee project edit Mast --add-member Marek", "{lab}5", "with Marek; lab +5"),
    ],
)
def test_the_referee_changes_it_first_and_retypes_nothing_else(table, line, keys, logged):
    player = "Lee" if line.startswith("--as") else "Kim"
    table(f"--as {player} --propose {line.removeprefix('--as Lee')}")
    with playing(table.folder) as press:
        assert f"Change {player}'s proposal" in press("Ie")
        assert "Nothing is waiting" in press(f"{keys}\r")
        assert says(logged, " ".join(each.plain for each in press.app.news))
    last = table("log --limit 1")[0]
    assert (logged in last["text"], last["by"]) == (True, player), last["text"]
    assert table(f"--as {player} inbox")[0]["text"].startswith("Accepted with changes")


def test_a_changed_project_keeps_its_gifts_and_an_unchanged_one_is_just_accepted(table):
    for name in ("Mask", "Veil"):
        table(f"--as Kim --propose project new {name} --dd Hard --leader Kim --gives-toy 'x +5'")
    with playing(table.folder) as press:
        press("Ie{dd}90\r")
        press("e\r")
    assert [each["gives"] for each in table("project list")[1:]] == ["x +5", "x +5"]
    verdicts = [each["text"].partition(":")[0] for each in table("--as Kim inbox")]
    assert verdicts == ["Accepted with changes", "Accepted"]


def test_enter_never_accepts_what_has_just_slid_under_the_cursor(table):
    first, *_ = (table(f"--as Kim --propose stock spend credits {n}")["id"] for n in (1, 8000))
    with playing(table.folder) as press:
        press("I")
        table(f"--as Kim inbox withdraw {first}")
        press.wait_for("Inbox · 1")
        assert "has just changed" in press("\r")
        assert table.stock() == {"credits": 9_000}
        press("\r")
    assert table.stock() == {"credits": 1_000}


def test_a_private_word_is_answered_and_counted_until_read(table):
    with as_player(table) as press:
        press("mDoes he know me?\tt\r" + "ptTo hide\r\r")
    with playing(table.folder) as press:
        assert "to you alone: Does he know me?" in press("I")
        press("mHe does\r" + "NNowhere to hide\r" + "\x1bmRun{to}Kim\r")
        assert "to unmask first" in press("zI")
    with as_player(table) as press:
        assert "3 unread" in press.text
        assert says('in answer to "Does he know me?"', press("i"))
        assert "Nowhere to hide" in press("↓")
        assert "2 unread" in press("\r\x1b")
        assert "unread" not in press("ia\x1b")
    assert "He does" not in table.text("--as Lee log")


def test_news_waits_until_it_is_read_and_is_not_told_twice(table):
    award = table.logs("award Ysolde 100")
    with as_player(table) as press:
        table("note 'Seen at once'")
        press.wait_for("Seen at once")
    table("note 'They reach Efate'")
    table(f"correct {award} --amount 60")
    with as_player(table) as press:
        assert "2 new, 1 put right" in press.text
    with as_player(table, size=(80, 24)) as press:
        news = press("n").partition("Since you last looked")[2]
        assert "Corrected: 60 EXPS to Ysolde" in news
        assert ("Efate" in news, "Seen at once" in news) == (True, False)
    with as_player(table) as press:
        assert "news:" not in press.text


@pytest.mark.parametrize("line", ["void {}", "undo"])
def test_a_player_who_is_connected_is_told_what_was_put_right(table, line):
    award = table.logs("award Ysolde 100")
    with as_player(table, size=(80, 24)) as press:
        table(line.format(award))
        press.wait_for("1 put right")
        assert "Taken back: 100 EXPS to Ysolde" in press("n")
        assert "put right" not in press("\x1b")


def test_the_referee_shares_renames_and_removes_by_keys(table):
    with playing(table.folder) as press:
        press("$gparty\r1KCr\r" + "ecash\r")
        assert "still holds 1,700" in press("↓D")
        assert "credits: removed" in press("D")
    assert table.stock() == {"cash": 8_000}
    assert (held(table, "Ysolde"), held(table, "Pell")) == ({}, {"credits": 200})


def test_a_journal_changed_elsewhere_loses_nothing_that_was_typed(table):
    with as_player(table) as press:
        press("jMine")
        table("roster edit Ysolde --journal Theirs")
        while press.app.view.state.persona("Ysolde").journal != "Theirs":
            press("")
        assert says("Save again", press("^s"))
        press("^s")
    assert table.state.persona("Ysolde").journal == "Mine"


def test_u_in_the_inbox_takes_an_answer_back(table):
    table("--as Kim --propose stock spend credits 5")
    with playing(table.folder) as press:
        assert "Inbox · 1" in press("I\ru")
    assert table.stock() == {"credits": 9_000}


def test_a_players_forms_have_none_of_the_referees_fields_or_keys(table):
    table("--as Kim --propose stock spend credits 5")
    before, fields, keys = table.state, set(), set()
    with as_player(table, size=(80, 24)) as press:
        for opening in ["i", "$", "$a", "$g", "j", *(f"p{key}" for key in "betans$")]:
            press(opening)
            dialog = press.app.screen
            fields |= set(getattr(dialog, "fields", ()))
            keys |= {(opening, each.key) for each in dialog.keys}
            press.close_dialogs()
        press("i\reNu\x1b$vn")
    assert {"skills", "task", "dd", "costs", "journal"} <= fields
    assert not fields & {"secret", "notes", "npc", "player", "dice", "duration_die"}
    assert not keys & {("i", "e"), ("i", "N"), ("i", "u"), ("$", "v"), ("$", "n"), ("pn", "ctrl+y")}
    assert table.state == before


@pytest.mark.parametrize("typed", ["t", "r", "referee", "the ref"])
def test_a_note_for_the_referee_never_goes_to_a_player_with_the_same_initial(table, typed):
    table("roster edit Marek --player Raj")
    with as_player(table) as press:
        press(f"mI hide the gem\t{typed}\r")
    assert ("gem" in table.text("inbox"), "gem" in table.text("--as Raj log")) == (True, False)
