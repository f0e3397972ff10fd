"""Editing a sheet is picking a skill and changing its level. Notes have lines."""

import pytest

from tests.ui.playing import playing


@pytest.fixture
def gunner(acme):
    acme("roster add Dmitri --skills 'Pilot-2, Gunnery-1, Vacc Suit-0'")
    return acme


@pytest.mark.parametrize(
    ("keys", "skills"),
    [
        ("→+", {"Pilot": 2, "Gunnery": 2, "Vacc Suit": 0}),
        ("←--", {"Pilot": 2, "Gunnery": 1, "Vacc Suit": 0}),
        ("-", {"Pilot": 1, "Gunnery": 1, "Vacc Suit": 0}),
        ("gun3", {"Pilot": 2, "Gunnery": 3, "Vacc Suit": 0}),
        ("gun++", {"Pilot": 2, "Gunnery": 3, "Vacc Suit": 0}),
        ("Gunnery-2", {"Pilot": 2, "Gunnery": 2, "Vacc Suit": 0}),
        ("vacc suit 1, Recon-0", {"Pilot": 2, "Gunnery": 1, "Vacc Suit": 1, "Recon": 0}),
        ("medi+", {"Pilot": 2, "Gunnery": 1, "Vacc Suit": 0, "Medical": 1}),
        ("Gunn-2", {"Pilot": 2, "Gunnery": 2, "Vacc Suit": 0}),
        ("Pilot-10", {"Pilot": 10, "Gunnery": 1, "Vacc Suit": 0}),
        ("gun⌦", {"Pilot": 2, "Vacc Suit": 0}),
        ("Rec^u", {"Pilot": 2, "Gunnery": 1, "Vacc Suit": 0}),
        ("→⌦", {"Pilot": 2, "Vacc Suit": 0}),
        ("^uAdmin-1", {"Admin": 1}),
    ],
)
def test_a_skill_is_picked_and_changed(gunner, keys, skills):
    with playing(gunner.folder) as press:
        press(f"e{{skills}}{keys}\r")
    assert gunner("roster list")[0]["skills"] == skills


def test_a_skill_with_no_level_is_refused_and_stays_as_typed(gunner):
    with playing(gunner.folder) as press:
        assert '"Juggling" needs a name and a number' in press("e{skills}→+Juggling\r")
        press("-1\r")
    assert gunner("roster list")[0]["skills"] == {
        "Pilot": 2,
        "Gunnery": 2,
        "Vacc Suit": 0,
        "Juggling": 1,
    }


def test_a_pasted_list_is_added(gunner):
    with playing(gunner.folder) as press:
        press("e{skills}")
        press.paste("Recon-1\nPilot-3\n")
        press("\r")
    assert gunner("roster list")[0]["skills"] == {
        "Pilot": 3,
        "Gunnery": 1,
        "Vacc Suit": 0,
        "Recon": 1,
    }


def test_notes_have_lines_and_an_arrow_leaves_them_from_their_end(gunner):
    with playing(gunner.folder) as press:
        press("e{notes}Owes Cr500\rSee http://x // y↓Dima\r")
        (dmitri,) = press.app.view.state.roster
    assert (dmitri.notes, dmitri.short_name) == ("Owes Cr500\nSee http://x // y", "Dima")
