"""A players' view that is kept up to date, or built on demand, is as one built afresh."""

from contextlib import suppress
from random import Random

import pytest

from acme_tui import Campaign, Refusal
from acme_tui.operations import (
    AddPersona,
    AwardExps,
    EditPersona,
    MakeNote,
    PassTime,
    Redo,
    RollTask,
    Undo,
)
from acme_tui.operations.correcting.amendment import Amendment
from acme_tui.operations.correcting.void_and_correct import Correct, Void
from acme_tui.operations.downtime.reminders import RemoveReminder, SetReminder
from acme_tui.operations.journal.marks import Hide, Reveal
from acme_tui.operations.journal.notes import Annotate
from acme_tui.operations.journal.pages import EditPage
from acme_tui.operations.stocks.changing import ChangeStock
from acme_tui.service.live import LiveCampaign


@pytest.mark.parametrize("seed", range(4))
def test_after_any_action(crew, seed):
    crew("page add Plot --public")
    rng, referee = Random(seed), Campaign.open(crew.folder)
    live = LiveCampaign(crew.folder, player="Kim")
    for _ in range(120):
        old, secret = rng.randint(1, referee.view().history.archive.last_id), rng.random() < 0.4
        operations = [
            RollTask(who="Marek", task=rng.choice(["8+", "8+; uncertain"]), secret=secret),
            MakeNote(text="A note", secret=secret),
            AwardExps(who="Pell", exps=5, secret=secret),
            ChangeStock(name="credits", amount=5, secret=secret),
            EditPersona(who="Marek", sheet={"npc": secret}),
            PassTime(time="1d"),
            Annotate(entry=old, text="Aside", secret=secret),
            Correct(entry=old, amendment=Amendment(text="Other")),
            *(kind(entry=old) for kind in (Void, Reveal, Hide)),
            AddPersona(name=f"Thug {old}", sheet={"npc": secret}),
            EditPage(page="Plot", public=secret),
            SetReminder(name="Comet", when="2d", public=secret, quiet=True),
            RemoveReminder(reminder="Comet"),
            PassTime(time="3d"),
            Undo(),
            Redo(),
        ]
        with suppress(Refusal):
            referee.do(rng.choice(operations))
        live.poll()
        fresh = Campaign.open(crew.folder, "Kim").view()
        assert (live.view().state, live.view().entries) == (fresh.state, fresh.entries)
        asked = Campaign.open(crew.folder, "Kim").view_for_command(for_players=True)
        assert (asked.state, asked.entries) == (fresh.state, fresh.entries)
        assert live.view_for_command(for_players=True).entries == fresh.entries


def test_a_player_can_preview_again_after_the_referee_has_acted(acme):
    kim = Campaign.open(acme.folder, "Kim")
    for text in ("One", "Two"):
        assert kim.preview(MakeNote(text=text)).text == text
        acme("roster add", text)
