"""Any mix of play, voids, corrections, undo, redo and reopening, through the service.

An error other than a `Refusal` fails it. The model simply keeps every state, and a script of what
was done, from which a twin is played with the mistake left out.
"""

import os
import shutil
from random import Random

import pytest
from msgspec.structs import replace

from acme_tui import Campaign, Refusal
from acme_tui.campaign.past import wording
from acme_tui.campaign.past.history import Filter
from acme_tui.campaign.past.wound_stories import WoundStory
from acme_tui.campaign.reports.ledger import ledger, stock_ledger
from acme_tui.campaign.saved.records import Project
from acme_tui.campaign.today.calls import waiting
from acme_tui.campaign.today.progress import Progress
from acme_tui.campaign.today.schedule import due
from acme_tui.operations import (
    PassTime,
    Redo,
    RollProject,
    Undo,
)
from acme_tui.operations.correcting.void_and_correct import Correct, Void
from acme_tui.operations.rolls.answers import AnswerCall
from acme_tui.operations.rolls.calls import CallActivity, CallProject, CallTask, WithdrawCall
from acme_tui.store import layout
from acme_tui.store.check import check
from tests.operations import moves
from tests.operations.twins import Step, assert_same_apart_from, play
from tests.operations.ways_out import amendment_for, follow, ways_in
from tests.support import Shell

GAMES = int(os.environ.get("ACME_TEST_GAMES", 12))


class Game:
    def __init__(self, parent, seed):
        self.parent, self.rng = parent, Random(seed)
        self.folder = Shell.new(parent / "game").folder
        self.campaign = Campaign.open(self.folder)
        self.script = ()  # None once no script would lead to this state
        self.past, self.future = [], []
        for operation in moves.OPENING:
            self.act(operation)
        self.past.clear()

    @property
    def state(self):
        return self.campaign.view().state

    @property
    def history(self):
        return self.campaign.view().history.load_all()

    def new_folder(self):
        return self.parent / str(len(list(self.parent.iterdir())))

    def act(self, operation, *, player=None, scripted=True):
        """Whether it was saved. A refusal must leave the save as it was."""
        head, before = (self.folder / layout.HEAD).read_bytes(), (self.state.copy(), self.script)
        first = self.history.archive.last_id + 1
        try:
            (Campaign.open(self.folder, player) if player else self.campaign).do(operation)
        except Refusal:
            assert (self.folder / layout.HEAD).read_bytes() == head
        if self.history.archive.last_id < first:
            return False
        self.past.append(before)
        self.future.clear()
        if isinstance(operation, PassTime):
            operation = PassTime(time=self.state.date())
        if self.script is not None:
            self.script = (*self.script, Step(operation, first)) if scripted else None
        return True

    def play(self):
        kinds = [moves.project_change, moves.need, moves.adventure, moves.housekeeping]
        self.act(self.rng.choices(kinds, [2, 3, 5, 4])[0](self.rng))

    def pass_time_and_roll(self):
        self.act(PassTime(time=f"{self.rng.randint(1, 4)} days"))
        for work in due(self.state) if self.rng.random() < 0.8 else ():
            self.act(moves.roll(self.rng, work))

    def run_through(self):
        self.act(PassTime(time=f"{self.rng.randint(1, 20)} days", through=True), scripted=False)

    def call_and_answer(self):
        self.act(CallTask(who=("Boris",), task="8+; Pilot"), scripted=False)
        for work in due(self.state):
            if isinstance(work, Project):
                self.act(CallProject(project=work), scripted=False)
            else:
                self.act(CallActivity(activity=work), scripted=False)
        for call in waiting(self.state):
            answer = self.rng.choice([AnswerCall, AnswerCall, WithdrawCall, None])
            if answer:
                player = self.rng.choice(["Kim", None])
                self.act(answer(call=call.number), player=player, scripted=False)

    def mend_any_entry(self):
        """If it is refused, each way out that the refusal names is followed in a copy."""
        entry = self.history.entry(self.rng.choice(self.history.rows))
        correction = Correct(entry=entry.id, amendment=amendment_for(entry))
        operation = self.rng.choice([Void(entry=entry.id), correction])
        try:
            self.campaign.preview(operation)
        except Refusal as refusal:
            for way in (
                ways_in(str(refusal)) if str(refusal).endswith(("instead.", "first.")) else ()
            ):
                copy = shutil.copytree(self.folder, self.new_folder())
                follow(Campaign.open(copy), entry.id, way)
        else:
            assert self.act(operation, scripted=False) or operation is correction

    def put_a_mistake_right(self):
        """If something stays, no script leads there, so it is undone for the game to go on."""
        steps = self.script[2:]
        wrong = self.rng.choice(self.rng.choice([steps, steps, steps[-4:]]))
        correction = moves.done_right(self.rng, self.state, wrong.operation)
        if correction is None:
            return
        operation, right = Correct(entry=wrong.entry, amendment=correction[0]), correction[1]
        if self.rng.random() < 0.5:
            operation, right = Void(entry=wrong.entry), []
        try:
            said = self.campaign.preview(operation).consequences
        except Refusal:
            return
        at = self.script.index(wrong)
        steps = (Step(each, wrong.entry) for each in right)
        script = (*self.script[:at], *steps, *self.script[at + 1 :])
        if self.act(operation, scripted=False):
            self._compare(said, tuple(map(self._with_spare_dice, script)), len(right) <= 1)

    def _compare(self, said, script, can_go_on):
        staying = [line for line in said if line.startswith("Stays") and "team changes" not in line]
        assert_same_apart_from(staying, self.campaign, *play(self.new_folder(), script))
        if can_go_on and not staying:
            history = self.history
            self.script = tuple(s for s in script if not history.entry_numbered(s.entry).void)
        else:
            self.check()
            self.undo()

    def _with_spare_dice(self, step):
        """A success keeps no d4s or reason, so the tracker throws them if it becomes a failure."""
        attempt = self.history.entry_numbered(step.entry).attempt
        if not (attempt and attempt.d4s and isinstance(step.operation, RollProject)):
            return step
        d4s, reason = wording.faces(attempt.d4s), wording.faces(attempt.reason_dice)
        typed = {"reduction": d4s.replace("+", ","), "reason": reason}
        return step._replace(operation=replace(step.operation, **typed))

    def undo(self):
        if self.past:
            self.future.append((self.state.copy(), self.script))
            self.campaign.do(Undo())
            state, self.script = self.past.pop()
            assert self.state.copy() == state

    def undo_reopen_and_redo(self):
        self.undo()
        self.campaign = Campaign.open(self.folder)
        if not self.future:
            with pytest.raises(Refusal, match="nothing to redo"):
                self.campaign.do(Redo())
            return
        self.past.append((self.state.copy(), self.script))
        self.campaign.do(Redo())
        state, self.script = self.future.pop()
        assert self.state.copy() == state

    def take_steps(self, count, weights):
        for step in self.rng.choices(list(weights), list(weights.values()), k=count):
            step()
            self.check()

    def check(self):
        self.totals_equal_their_ledgers()
        self.exps_paid_match_the_dd_removed()
        self.no_roll_is_skipped_or_made_twice()

    def totals_equal_their_ledgers(self):
        view = self.campaign.view()
        for persona in view.state.personas.values():
            assert sum(line.gained for line in ledger(view.history, persona.id)) == persona.exps
            assert WoundStory(view.state, view.history, persona.id).today.wounds == persona.wounds
        for stock in view.state.stocks.values():
            assert sum(line.gained for line in stock_ledger(view.history, stock)) == stock.amount

    def exps_paid_match_the_dd_removed(self):
        view = self.campaign.view()
        for project in view.state.projects.values():
            story = view.history.standing(Filter(project=project.id))
            if not any(
                each.subkind == "project" and each.new_value(project.id, "dd") for each in story
            ):
                left = 0 if project.stage == "succeeded" else project.dd
                paid = sum(share.exps for each in story for share in each.shares)
                assert paid == 42 * (project.first_dd - left)

    def no_roll_is_skipped_or_made_twice(self):
        view = self.campaign.view()
        for project in view.state.projects.values():
            progress = Progress(view.state, project)
            assert progress.worked <= progress.points[-1]
            assert (project in due(view.state)) == (progress.status == "due")
            rolls = view.history.standing(Filter(project=project.id, kind="attempt"))
            assert len(rolls) == project.rolls_made


@pytest.mark.parametrize("seed", range(GAMES))
def test_a_game_of_mistakes(seed, tmp_path, monkeypatch):
    monkeypatch.setattr(layout, "SEAL_ENTRIES", 17)
    game = Game(tmp_path, seed)
    playing = {game.play: 8, game.pass_time_and_roll: 5, game.undo: 1}
    game.take_steps(20, playing)
    game.take_steps(50, playing | {game.put_a_mistake_right: 14, game.undo_reopen_and_redo: 1})
    unscripted = {game.run_through: 1, game.call_and_answer: 3, game.mend_any_entry: 14}
    game.take_steps(50, playing | unscripted)
    assert Campaign.open(game.folder, "Kim").view().entries
    assert check(game.folder).problems == []
