"""What a player is told when they come back."""

import shutil

import pytest

from acme_tui import Campaign


@pytest.fixture
def table(crew):
    crew("roster edit Ysolde --player Kim")
    crew("roster edit Marek --player Lee")
    return crew


def look(acme):
    acme("--as Kim inbox read")


def news(acme):
    return [text for _, text in Campaign.open(acme.folder, "Kim").news().told]


def test_it_is_what_others_have_done_since_the_last_look(table):
    assert news(table) == []
    table("note Before")
    look(table)
    table("note After")
    table("note Hush --secret")
    table("--as Kim note Mine")
    table("--as Lee note His")
    table("remind Ambush 2d")
    table("advance 1w --through")
    assert news(table) == ["After", "Lee: His", "Time passes: 7 days"]
    assert "Since you last looked:\n001-1105  After" in table.text("--as Kim status")
    assert "Since" not in table.text("--as Lee status") + table.text("status")
    look(table)
    assert news(table) == []


def test_it_leads_with_what_was_put_right_of_their_own_persona(table):
    own, other = (table.logs(f"award {who} 100") for who in ("Ysolde", "Marek"))
    paid = table.logs("stock add credits 50 --owner Ysolde")
    clue = table.logs("note 'A clue' --secret")
    table("roster hit Ysolde 'Str 2'")
    look(table)
    for line in ("undo", f"correct {own} --amount 60", f"void {other}", f"void {paid}"):
        table(line)
    table(f"reveal {clue}")
    assert news(table) == [
        "Corrected: 60 EXPS to Ysolde (was: 100 EXPS to Ysolde)",
        "Taken back: Ysolde's credits +50",
        "Revealed: A clue",
        "Taken back: Ysolde is wounded: Str 7 → 5",
    ]


def test_a_correction_that_shows_nothing_new_is_no_news(table):
    secret = table.logs("award Ysolde 100 --secret")
    unsure = table.logs("roll Ysolde '8+; uncertain' --dice 4,1")
    slips = [table.logs(line) for line in ("note Clone --persona Ysolde", "award Ysolde 5")]
    look(table)
    table(f"correct {secret} --amount 9")
    table(f"correct {unsure} --dice 4,6")
    table(f"void {slips[0]}")
    table(f"hide {slips[1]}")
    assert news(table) == []


def test_a_look_at_another_past_counts_for_nothing(table, tmp_path):
    older = shutil.copy(table.folder / "campaign.json", tmp_path)
    table("note Later")
    look(table)
    shutil.copy(older, table.folder)
    assert news(table) == []


def test_where_were_we_leads_with_the_inbox(table):
    table("--as Kim --propose roll Ysolde 8+")
    table("--as Lee note Hello")
    table("note Psst --to Kim")
    lines = {actor: table.text(f"{actor} status").splitlines()[1] for actor in ("", "--as Kim")}
    assert lines == {
        "": "Inbox: 1 proposal and 1 unread message, from Kim, Lee.",
        "--as Kim": "Inbox: 1 unread, 1 with the referee.",
    }
    assert (table("status")["unread"], table("--as Lee status")["proposals"]) == (1, 0)


def test_it_tells_what_an_accepted_proposal_did(table):
    number = table("--as Kim --propose activity add Nap --takes 1d --who Kim")["id"]
    look(table)
    table(f"inbox accept {number}")
    assert news(table) == ["Nap: started. 1 day, for Ysolde"]
