"""Any mix of actions, undo, redo and reopening, against a model that simply keeps every state."""

from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory
from unittest.mock import patch

import pytest
from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, invariant, rule

from acme_tui.campaign.past.history import Filter, History
from acme_tui.campaign.today.progress import Progress
from acme_tui.campaign.today.schedule import due
from acme_tui.operations.downtime.reminders import SetReminder
from acme_tui.operations.journal.undo import Redo, Undo
from acme_tui.operations.projects.attempts import RollProject
from acme_tui.operations.projects.editing import EditProject
from acme_tui.operations.projects.needs import AddNeed, MeetNeed
from acme_tui.operations.projects.stages import (
    AbandonProject,
    PauseProject,
    ResumeProject,
    ShortenRun,
)
from acme_tui.operations.roster.personas import EditPersona
from acme_tui.operations.time import PassTime
from acme_tui.rules.refusal import Refusal
from acme_tui.store import layout
from acme_tui.store.check import check
from acme_tui.store.save import Save
from tests.support import Shell

CHANGES = [
    PauseProject(project="Drives"),
    ResumeProject(project="Drives"),
    AbandonProject(project="Drives"),
    AddNeed(project="Drives", need="parts"),
    MeetNeed(project="Drives", need="parts"),
    ShortenRun(project="Drives", duration="5 months"),
    *(EditProject(project="Drives", quartiles=on) for on in (True, False)),
    *(EditPersona(who="Pell", sheet={"manager": on}) for on in (True, False)),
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

    def act(self, operation):
        before = self.save.snapshot
        try:
            _, draft = self.save.commit(operation.run)
        except Refusal:
            assert (self.folder / layout.HEAD).read_bytes() == before.data
        else:
            if draft.entries:
                self.past.append(before.state.copy())
                self.future.clear()

    @rule(days=st.integers(1, 400), through=st.booleans())
    def advance(self, days, through):
        self.act(PassTime(time=f"{days} days", through=through))

    @rule()
    def roll(self):
        self.act(RollProject(project="Drives"))

    @rule(change=st.sampled_from(CHANGES))
    def change(self, change):
        self.act(change)

    @rule(days=st.integers(1, 90))
    def remind(self, days):
        self.act(SetReminder(name="rent", when=f"{days} days", every="6 months"))

    @rule()
    def undo(self):
        if self.past:
            self.future.append(self.save.state.copy())
            self.save.commit(Undo().run)
            assert self.save.state.copy() == self.past.pop()

    @rule()
    def redo(self):
        if not self.future:
            with pytest.raises(Refusal, match="nothing to redo"):
                self.save.commit(Redo().run)
            return
        self.past.append(self.save.state.copy())
        self.save.commit(Redo().run)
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
