"""After a change of looks, run this with --snapshot-update, and look at each changed picture."""

import pytest

from acme_tui.ui.app import RefereeApp
from acme_tui.ui.watch import WatchApp
from tests.ui.playing import send, settle

SCREENS = {
    "roster": "",
    "log": "2",
    "board": "3",
    "timeline": "4",
    "dice": "5",
    "prep": "6",
    "who": "7",
    "correction": "2/Q1 failed\r\x1bF{reduction}11111",
    "roll_bar": "r",
    "group_roll": "pTo spot the ambush: 8+; Recon; uncertain^r53\r21\r4",
    "recap": "C←←",
    "project_form": "3e",
    "advice": "3↓↓W",
    "plan": "3P\r",
    "project_result": "TTTT10 20 30 40 50{reduction}3 1 4 2 3{reason}63\r",
}


@pytest.mark.parametrize("name", SCREENS)
def test_screen(snap_compare, demo, name):
    assert snap_compare(
        RefereeApp(demo.folder), run_before=lambda pilot: send(pilot, SCREENS[name])
    )


def test_wide_light_board(snap_compare, demo):
    assert snap_compare(
        RefereeApp(demo.folder),
        terminal_size=(140, 40),
        run_before=lambda pilot: send(pilot, ":theme\r↓\r3"),
    )


def test_welcome(snap_compare):
    assert snap_compare(RefereeApp(None), run_before=settle)


def test_players_view(snap_compare, demo):
    assert snap_compare(WatchApp(demo.folder), run_before=settle)
