"""No planted secret is in any players' output, or on any masked screen or dialog."""

import gc
from functools import cache
from types import FunctionType, ModuleType

import pytest

from acme_tui import Campaign
from acme_tui.campaign.saved.persona import Persona
from acme_tui.service.players import entries, public_fields
from acme_tui.ui.commands import COMMANDS, MASK, QUIT, SCREENS
from acme_tui.ui.player.app import PlayerApp
from tests.service.planting import WORD, leaks, planted_campaign
from tests.service.test_secrets import PLAYERS_OUTPUTS
from tests.ui.playing import driving, playing, watching


@pytest.fixture
def planted(saves):
    return planted_campaign(saves / "Planted")


def players_outputs(acme):
    return "\n".join([*map(acme.text, PLAYERS_OUTPUTS), watching(acme.folder)])


def texts_within(root):
    """Every string that can be reached from an object."""
    seen, waiting = {}, [root]
    while waiting:
        value = waiting.pop()
        if id(value) not in seen and not isinstance(value, type | ModuleType | FunctionType):
            seen[id(value)] = value
            waiting += gc.get_referents(value)
            waiting += [getattr(value, name) for name in getattr(value, "__struct_fields__", ())]
            waiting += list(value) if isinstance(value, dict) else []
    return "\n".join(str(value) for value in seen.values() if isinstance(value, str | int))


def test_the_referee_sees_them_and_no_players_output_does(planted):
    assert len(leaks(planted.text("log --full --limit 0"))) > 20
    assert leaks(players_outputs(planted)) == []


def test_a_players_view_has_no_way_to_them(planted):
    assert leaks(texts_within(Campaign.open(planted.folder).view()))
    assert leaks(texts_within(Campaign.open(planted.folder, player="Kim").view())) == []


@pytest.mark.parametrize("screen", SCREENS)
def test_no_screen_or_form_of_one_player_shows_them_or_another_players(planted, screen):
    go_there = str(list(SCREENS).index(screen) + 1)
    with driving(PlayerApp(planted.folder, "Kim"), (140, 60)) as press:
        press(go_there)
        for _ in list(press.app.frame.rows.items):
            assert leaks(press("↓")) == []
        commands = [each for each in press.app.keymap.on(screen) if each != QUIT]
        opened = [each.key for each in commands if each.screen or screen == "roster"]
        for keys in [*opened, *(f"p{key}" for key in "betans$" if screen == "roster")]:
            press(f"{go_there}↑")
            assert leaks(press(keys.replace("enter", "\r"))) == [], keys
            press.close_dialogs()


@pytest.mark.parametrize("screen", SCREENS)
def test_no_masked_screen_or_dialog_shows_them(planted, screen):
    go_there = str(list(SCREENS).index(screen) + 1)
    own = [each for each in COMMANDS if each.screen == screen]
    shared = [each for each in COMMANDS if not each.screen and each not in (MASK, QUIT)]
    with playing(planted.folder, (140, 60)) as press:
        assert leaks(press("2"))
        assert "MASKED" in press(f"z{go_there}")
        for _ in list(press.app.frame.rows.items):
            assert leaks(press("↓")) == []
        for command in own * 2 + (shared if screen == "roster" else []):
            press(f"{go_there}↑")
            assert leaks(press.run(command)) == [], command.title
            press.close_dialogs()
        assert leaks(press.app.clipboard) == []


@pytest.mark.parametrize(
    "keys",
    [
        "rMarek\r8+ zq",
        "rMarek\r8+; zxqzqx",
        "rMarek\rzq",
        "rMarek\r↑",
        "rnobody\r8+\r",
        "rspy\r8+\r",
        "xnobody\r5\r",
        "xPell\r-99999\r",
        "aNew{skills}zq",
        "2fnobody",
        "t1 year{through} \r",
        "T\rT",
        "3↓D\r",
    ],
)
def test_nothing_typed_under_the_mask_draws_them_out(planted, keys):
    with playing(planted.folder, (140, 60)) as press:
        press("z")
        assert [
            line for line in leaks(press(keys)) if WORD.lower() in line.lower() or "76" in line
        ] == []


def test_a_record_field_let_through_is_found(planted, monkeypatch):
    monkeypatch.setitem(public_fields.PUBLIC, Persona, public_fields.PUBLIC[Persona] + " notes")
    for cached in (public_fields._all_named, public_fields._named_fields):
        monkeypatch.setattr(public_fields, cached.__name__, cache(cached.__wrapped__))
    assert leaks(players_outputs(planted))
    with playing(planted.folder) as press:
        assert leaks(press("z"))


@pytest.mark.parametrize("guard", ["is_wholly_secret", "holds_secret", "is_referees"])
def test_an_entry_let_through_is_found(planted, monkeypatch, guard):
    monkeypatch.setattr(entries, guard, lambda *args: False)
    if guard == "is_wholly_secret":
        monkeypatch.setattr(entries, "holds_secret", lambda *args: False)
    assert leaks(players_outputs(planted))
