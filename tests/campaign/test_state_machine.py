"""Any mix of actions, undo, redo and reopening, against a model that simply keeps every state."""

from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory
from unittest.mock import patch

import pytest
from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, invariant, rule

from acme_tui.campaign.actions import attempts, personas, projects, time, undo
from acme_tui.campaign.history import Filter, History
from acme_tui.campaign.progress import Progress, due
from acme_tui.rules.clock import DAY, Duration
from acme_tui.rules.refusal import Refusal
from acme_tui.store import layout
from acme_tui.store.check import check
from acme_tui.store.save import Save
from tests.support import Shell

CHANGES = [
    projects.pause,
    projects.resume,
    projects.abandon,
    lambda draft, project: projects.add_need(draft, project, "parts"),
    lambda draft, project: projects.meet_need(draft, project, "parts"),
    lambda draft, project: projects.shorten(draft, project, Duration(5, "month")),
    lambda draft, project: projects.edit(draft, project, {"quartiles": not project.quartiles}),
    lambda draft, project: personas.edit(
        draft, draft.state.persona("Pell"), {"manager": not project.quartiles}
    ),
]


class Campaign(RuleBasedStateMachine):
    def __init__(self):
        super().__init__()
        self.scratch, self.sealing = TemporaryDirectory(), patch.object(layout, "SEAL_ENTRIES", 7)
        self.sealing.start()
        self.folder = Shell.new(Path(self.scratch.name, "game")).with_crew().with_drives().folder
        self.save = Save(self.folder, Random(1))
        self.history = History(self.save.snapshot)
        self.past, self.future = [], []
        self.first_exps = self.exps()

    def teardown(self):
        assert check(self.folder).problems == []
        self.sealing.stop()
        self.scratch.cleanup()

    def exps(self):
        return sum(persona.exps for persona in self.save.state.personas.values())

    def act(self, action):
        before = self.save.snapshot
        try:
            done = self.save.commit(action)
        except Refusal:
            assert (self.folder / layout.HEAD).read_bytes() == before.data
        else:
            if done.entries:
                self.past.append(before.state.copy())
                self.future.clear()

    @rule(days=st.integers(1, 400), through=st.booleans())
    def advance(self, days, through):
        self.act(lambda draft: time.advance(draft, days * DAY, through=through))

    @rule()
    def roll(self):
        self.act(lambda draft: attempts.roll(draft, draft.state.project("Drives"), attempts.Call()))

    @rule(change=st.sampled_from(CHANGES))
    def change(self, change):
        self.act(lambda draft: change(draft, draft.state.project("Drives")))

    @rule(days=st.integers(1, 90))
    def remind(self, days):
        self.act(
            lambda draft: time.set_reminder(
                draft, "rent", draft.state.now + days * DAY, Duration(6, "month")
            )
        )

    @rule()
    def undo(self):
        if self.past:
            self.future.append(self.save.state.copy())
            self.save.commit(undo.undo)
            assert self.save.state.copy() == self.past.pop()

    @rule()
    def redo(self):
        if not self.future:
            with pytest.raises(Refusal, match="nothing to redo"):
                self.save.commit(undo.redo)
            return
        self.past.append(self.save.state.copy())
        self.save.commit(undo.redo)
        assert self.save.state.copy() == self.future.pop()

    @rule()
    def reopen(self):
        before, self.save = self.save.state.copy(), Save(self.folder, self.save.rng)
        assert self.save.state.copy() == before

    @invariant()
    def exps_paid_match_the_dd_removed(self):
        project = self.save.state.project("Drives")
        assert self.exps() - self.first_exps == 42 * (
            200 if project.stage == "succeeded" else 200 - project.dd
        )

    @invariant()
    def no_roll_is_skipped_or_made_twice(self):
        progress = Progress(self.save.state, self.save.state.project("Drives"))
        assert progress.worked <= progress.points[-1]
        assert bool(due(self.save.state)) == (progress.status == "due")
        self.history.catch_up(self.save.snapshot)
        assert len(self.history.standing(Filter(kind="attempt"))) == progress.project.rolls_made


TestCampaign = Campaign.TestCase
TestCampaign.settings = settings(max_examples=20, stateful_step_count=35)
