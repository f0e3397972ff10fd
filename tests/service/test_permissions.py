"""One list says who may do what, and the service, the commands and the keys all follow it."""

import errno

import pytest

from acme_tui import Campaign, Refusal
from acme_tui.operations import AwardExps, MakeNote
from acme_tui.service import permissions
from acme_tui.service.live import LiveCampaign
from acme_tui.service.permissions import MACHINE, MAY, REHEARSAL, SECRETS, VIEW, Who
from acme_tui.store import save
from acme_tui.ui.commands import COMMANDS
from acme_tui.ui.player import handlers
from acme_tui.ui.player.app import PlayerApp
from tests.service.test_api import every_operation
from tests.ui.playing import driving, playing


def test_every_name_is_one_operation():
    names = [each.__name__ for each in every_operation()]
    assert len(names) == len(set(names))
    asked = {command.does for command in (*COMMANDS, *handlers.HANDLERS)}
    assert (asked | set(MAY)) - set(names) == {VIEW, SECRETS, MACHINE, REHEARSAL}


def test_taking_out_a_row_takes_away_the_command_and_both_keys(crew, monkeypatch):
    crew("--as Kim note Hello")
    monkeypatch.delitem(MAY, "MakeNote")
    assert "Only the referee" in crew.refuses("--as Kim note Hello")
    with driving(PlayerApp(crew.folder, "Kim")) as press:
        assert "Leave a note" not in press("m")
        assert "Roll free dice" in press("d")
    with playing(crew.folder) as press:
        assert "to unmask first" in press("zm")


def test_adding_a_row_gives_a_player_the_command(crew, monkeypatch):
    assert "Only the referee" in crew.refuses("--as Kim award Pell 5")
    monkeypatch.setitem(MAY, "AwardExps", Who.PLAYER)
    crew("--as Kim award Pell 5")
    assert crew("log")[-1]["by"] == "Kim"


def test_a_row_can_be_for_a_players_own_records_alone(crew, monkeypatch):
    crew("roster edit Pell --player Kim")
    crew("roster edit Marek --player Lee")
    monkeypatch.setitem(MAY, "AwardExps", Who.OWNER)
    kim, before = Campaign.open(crew.folder, "kim"), crew.files()
    with pytest.raises(Refusal, match="not yours"):  # it does not yet say whose it is
        kim.do(AwardExps(who="Pell", exps=5))
    monkeypatch.setattr(AwardExps, "owner", lambda self, draft: draft.persona(self.who).player)
    for way in (kim.do, kim.preview):
        with pytest.raises(Refusal, match="not yours"):
            way(AwardExps(who="Marek", exps=5))
    assert crew.files() == before
    kim.do(AwardExps(who="Pell", exps=5))
    assert crew.state.persona("Pell").exps == 24_006


@pytest.mark.parametrize(
    "line",
    [
        "check",
        "backup",
        "restore",
        "campaigns",
        "new Mine",
        "demo",
        "completion bash",
        "host",
        "invite Kim",
        "task list",
        "roster ledger Pell",
        "roster import campaign.json",
        "set",
    ],
)
def test_a_player_reaches_neither_this_machine_nor_a_secret(crew, line):
    before = crew.files()
    assert "Only the referee" in crew.refuses(f"--as Kim {line}")
    assert crew.files() == before


def test_the_mask_is_refused_what_a_screen_would_give_away():
    for what in (SECRETS, "Void", "Correct", "EditPersona", "AddProject", "SetReminder"):
        with pytest.raises(Refusal, match="Unmask first"):
            permissions.require(what, None)


def test_the_mask_hears_of_a_full_disk_and_a_player_does_not(crew, monkeypatch):
    def full(*args):
        raise OSError(errno.ENOSPC, "No space left")

    monkeypatch.setattr(save, "write_draft", full)
    with pytest.raises(Refusal, match="No space left"):
        LiveCampaign(crew.folder, masked=True).perform(MakeNote(text="Hello"))
    with pytest.raises(Refusal, match="could not be saved") as refused:
        Campaign.open(crew.folder, "Kim").do(MakeNote(text="Hello"))
    assert str(crew.folder) not in str(refused.value)
