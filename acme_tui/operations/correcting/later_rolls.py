"""A project's later rolls worked out again from their own dice, and its record brought in line."""

from msgspec.structs import replace

from acme_tui.campaign.draft import Draft
from acme_tui.campaign.past.project_stories import story_of
from acme_tui.campaign.saved.entries import Entry, Row
from acme_tui.campaign.saved.records import Project
from acme_tui.campaign.today.progress import Progress
from acme_tui.operations.correcting.effects import effects, move_to, void_effects, void_with_effects
from acme_tui.operations.correcting.one_attempt import Reworking, attempt_of, with_attempt
from acme_tui.operations.correcting.rewinding import sets_sheets_or_rules, states_before
from acme_tui.operations.correcting.steps import (
    log_correction,
    log_void,
    name_idle_time,
    spare_dice,
    stays,
)
from acme_tui.operations.gifts import give, give_to
from acme_tui.operations.projects.attempt_steps import proposed_run, with_next_run
from acme_tui.operations.projects.project_steps import put_project, stage_text
from acme_tui.rules.clock import Duration


def _dd_at_start(rolls: list[Entry], dd_now: int) -> int:
    """The DD at the start of the run that is under way after those rolls."""
    for entry in reversed(rolls):
        if attempt_of(entry).new_run:
            break
        dd_now = attempt_of(entry).dd
    return dd_now


def _win(rolls: list[Entry]) -> Entry | None:
    return rolls[-1] if rolls and attempt_of(rolls[-1]).success else None


def _proposed_after(then: Progress, rolls: list[Entry]) -> Duration:
    """The length that the rules give to the run after the last of those rolls."""
    last = attempt_of(rolls[-1])
    return proposed_run(then, _dd_at_start(rolls[:-1], last.dd), last.dd_after)


class LaterRolls:
    """What follows from changing one entry of a project's story."""

    def __init__(self, draft: Draft, first: Entry) -> None:
        self._draft, self._first, self._rng = draft, first, spare_dice(draft, first)
        self._project = draft.state.projects[first.project or 0]
        story = story_of(draft.history_back_to(self._project.id), self._project.id)
        self.rolls = [entry for entry in story if entry.attempt]
        self._old = {entry.id: entry for entry in story if entry.id >= first.id}
        self._new: dict[int, Entry] = {}  # those of `_old` that have been gone through
        self._states = states_before(draft, self._old, self._matters)
        self._dd = self._project.dd

    def _matters(self, row: Row) -> bool:
        return row.project == self._project.id or sets_sheets_or_rules(row)

    def as_it_stood(self, entry: Entry) -> Progress:
        """The project just before that entry."""
        state = self._states[entry.id]
        state.clock_table[1] = replace(state.clock, now=entry.at)
        return Progress(state, state.projects[self._project.id])

    def reworking(self, entry: Entry) -> Reworking:
        logged = attempt_of(self._draft.entry(entry.id))
        return Reworking(entry, logged, self._states[entry.id].house, self._rng)

    def follow(self, corrected: Entry, dd: int) -> None:
        """Log the first entry as corrected, and all that follows from the DD that it leaves."""
        if corrected == self._first:
            return
        self._new[corrected.id], self._dd = corrected, dd
        if corrected.outcome != "success":
            self.go_on_from(dd)
        kept = [each for each in self.rolls if each.id < self._first.id or each.id in self._new]
        project = replace(self._in_line_with(kept), rolls_made=self._rolls_made(kept))
        rolls = [self._new.get(each.id, each) for each in kept]
        self.put(project, rolls)
        self.log_corrections()
        if won := _win(rolls):
            self._void_what_came_after(won)
        self._follow_success(_win(self.rolls), won)

    def _rolls_made(self, kept: list[Entry]) -> int:
        return self._project.rolls_made - len(self.rolls) + len(kept)

    def go_on_from(self, dd: int) -> None:
        """Take that DD through each entry after the first, until a roll succeeds."""
        self._dd = dd
        for old in list(self._old.values())[1:]:
            self._new[old.id] = self._reworked(old)
            if self._new[old.id].outcome == "success":
                break

    def _reworked(self, old: Entry) -> Entry:
        if old.attempt:
            new = old if old.attempt.dd == self._dd else self.reworking(old).against(self._dd)
            self._dd = attempt_of(new).dd_after
            return new
        then = self.as_it_stood(old).project
        if set_by_hand := old.new_value(then.id, "dd"):
            if self._dd != then.dd:
                stays(self._draft, "it was set by hand", f"#{old.id} {old.text}")
            self._dd = set_by_hand
        elif stage := old.new_value(then.id, "stage"):
            said = stage_text(replace(then, stage=stage, dd=self._dd), then.stage)
            return replace(old, text=f"{then.name}: {said}")
        return old

    def stopped_at(self, roll: Entry) -> Project:
        """Today's project, unfinished, with its run as it was when that roll fell."""
        then, project = self.as_it_stood(roll), self._project
        run = replace(then.run, worked=then.worked, since=None)
        if project.stage == "succeeded":
            project = replace(project, stage=then.project.stage, ended_at=None)
        return replace(project, run=run, duration=then.project.duration)

    def _in_line_with(self, kept: list[Entry]) -> Project:
        """The record's stage and run, once those of its rolls have been worked out again."""
        rolls = [self._new.get(each.id, each) for each in kept]
        project = self._project
        for count, roll in enumerate(rolls, 1):
            if roll.id in self._new and attempt_of(roll).new_run:
                project = self._with_next_length(project, kept[:count], rolls[:count])
        if won := _win(rolls):
            return replace(self.stopped_at(won), stage="succeeded", ended_at=won.at)
        return self._reopened(rolls) if _win(kept) else project

    def _with_next_length(self, project: Project, olds: list[Entry], news: list[Entry]) -> Project:
        """Make the next run's length follow the DD.

        One that was overruled, or has begun, is left.
        """
        roll, then = news[-1], self.as_it_stood(news[-1])
        was, now = _proposed_after(then, olds), _proposed_after(then, news)
        if was == now or was != attempt_of(roll).duration:
            return project
        begun = roll.id != self.rolls[-1].id or Progress(self._draft.state, project).worked
        if begun or project.duration != was:
            run = f"{project.name}'s run {then.run.number + 1}"
            stays(self._draft, "it has begun", f"{run} is {was} long, not {now}")
            return project
        self._new[roll.id] = with_attempt(roll, replace(attempt_of(roll), duration=now))
        return replace(project, duration=now)

    def _reopened(self, rolls: list[Entry]) -> Project:
        """The last roll was a success, and is now a failure."""
        roll, then = rolls[-1], self.as_it_stood(rolls[-1])
        run = replace(then.run, dd_at_start=_dd_at_start(rolls[:-1], attempt_of(roll).dd))
        then = Progress(then.state, replace(then.project, run=run))
        made, after = with_next_run(then, attempt_of(roll), None)
        self._new[roll.id] = with_attempt(roll, made)
        going_on = Progress(then.state, after)
        run = replace(going_on.run, worked=going_on.worked, since=None)
        name_idle_time(self._draft, self._project.name, roll.at)
        for row in self._draft.history_back_to(roll.id).since(roll.id + 1):
            if row.void and row.kind == "attempt" and row.project == roll.project:
                stays(self._draft, "it is void", f"#{row.id} {row.text}")
        return replace(self.stopped_at(roll), run=run, duration=after.duration)

    def put(self, project: Project, rolls: list[Entry]) -> None:
        """Store the record with the DDs that those rolls leave it."""
        project = replace(project, dd=self._dd)
        if len(rolls) == project.rolls_made:  # or some were lost with their file
            project = replace(project, first_dd=attempt_of(rolls[0]).dd if rolls else self._dd)
        if project.run:
            run = replace(project.run, dd_at_start=_dd_at_start(rolls, self._dd))
            project = replace(project, run=run)
        put_project(self._draft, project)

    def log_corrections(self) -> None:
        for new in self._new.values():
            log_correction(self._draft, self._old[new.id], new)

    def _void_what_came_after(self, won: Entry) -> None:
        was_won = _win(self.rolls)
        for entry in (each for each in self._old.values() if each.id > won.id):
            if entry.attempt:
                log_void(self._draft, entry, "the project had already succeeded")
            elif not (entry.secret or (was_won and entry.id > was_won.id)) or entry.moved:
                why = f"{self._project.name} had already succeeded"
                stays(self._draft, why, f"#{entry.id} {entry.text}")

    def _follow_success(self, old: Entry | None, new: Entry | None) -> None:
        draft, project = self._draft, self._draft.current(self._project)
        if old and new:
            self._move_effects(old, new)
        elif new:
            give(draft, project, new)
        elif old:
            void_effects(draft, old)

    def _move_effects(self, old: Entry, new: Entry) -> None:
        """Move a success's gifts to its date, and to whoever was on that roll's team."""
        draft, project = self._draft, self._draft.current(self._project)
        changed = set(old.personas) ^ set(new.personas)
        if project.gifts.toys:
            changed |= {old.personas[0]} ^ {new.personas[0]}
        for effect in effects(draft, old):
            if effect.kind == "gift" and changed.intersection(effect.personas):
                void_with_effects(draft, effect)
            else:
                move_to(draft, effect, new)
        for persona_id in (each for each in new.personas if each in changed):
            give_to(draft, project, new, persona_id)
