"""Calling on players to roll, and what the referee can do with a call."""

import re
from collections.abc import Sequence
from contextlib import suppress
from typing import Any

from msgspec.structs import replace

from acme_tui.campaign.draft import Draft
from acme_tui.campaign.reports.objects import Report
from acme_tui.campaign.saved.persona import Persona
from acme_tui.campaign.saved.records import Activity, Call, Project
from acme_tui.campaign.saved.state import State
from acme_tui.campaign.today.calls import (
    first_entry_of,
    for_project,
    in_group,
    name_of,
    owner,
    waiting,
)
from acme_tui.campaign.today.progress import Progress
from acme_tui.operations import typed_lists
from acme_tui.operations.base import DicelessOperation
from acme_tui.operations.downtime.activities import named_activity
from acme_tui.operations.downtime.activity_steps import plan_activity_roll
from acme_tui.operations.message_steps import chance_number, read_number
from acme_tui.operations.projects.attempt_steps import check_due
from acme_tui.operations.tasks import task_input
from acme_tui.operations.tasks.task_input import Roller
from acme_tui.parsing.free_dice import free_dice, label_warnings
from acme_tui.parsing.profiles import read_profile
from acme_tui.parsing.text import one_line, required
from acme_tui.rules import limits
from acme_tui.rules.characteristics import NAMES, characteristic
from acme_tui.rules.profile import QUALIFIERS, Profile
from acme_tui.rules.refusal import Refusal, blame_field, quoted
from acme_tui.rules.skills import likely_meant
from acme_tui.rules.words import bare, subject


class CallReport(Report, frozen=True, kw_only=True):
    id: int
    who: str
    player: str | None
    task: str
    private: bool
    asked: str | None
    reason: str


def report_call(state: State, call: Call) -> CallReport:
    return CallReport(
        id=call.number,
        who=name_of(state, call),
        player=owner(state, call),
        task=call.task,
        private=call.private,
        asked=call.asked,
        reason=call.reason,
    )


def make_call(draft: Draft, who: Roller, task: str, **terms: Any) -> Call:
    limits.within("The number of open calls", len(draft.state.calls) + 1, 0, limits.CALLS)
    persona, name = (who.id, "") if isinstance(who, Persona) else (None, who)
    call = draft.put(Call(draft.next_id, chance_number(draft), persona, task, name=name, **terms))
    first = call.first_entry if call.first_entry != call.id else None
    draft.log("call", f"Called on {name_of(draft.state, call)}: {task}", part_of=first)
    return call


def _call(draft: Draft, persona: Persona, task: str, **terms: Any) -> CallReport:
    return report_call(draft.state, make_call(draft, persona, task, **terms))


def _party_members(draft: Draft, names: Sequence[str]) -> list[Persona]:
    with blame_field("who"):
        personas = typed_lists.read_each(draft, names)
        if not personas:
            raise Refusal("Name who is to roll, or type party.")
        for persona in personas:
            if persona.npc or persona.retired:
                name = draft.state.short_names[persona.id]
                raise Refusal(f"{name} is not in the party, so no player can answer.")
    return personas


def warn_if_unplayed(draft: Draft, personas: Sequence[Persona]) -> None:
    if names := [draft.known.short_names[each.id] for each in personas if not each.player]:
        said = f"{subject(names, 'has', 'have')} no player, so only you can answer."
        draft.warn(said, public=True)


def _call_each(draft: Draft, personas: list[Persona], task: str, **terms: Any) -> list[CallReport]:
    warn_if_unplayed(draft, personas)
    group = draft.next_id if len(personas) > 1 else None
    return [_call(draft, persona, task, group=group, **terms) for persona in personas]


class CallTask(DicelessOperation[list[CallReport]], frozen=True, kw_only=True):
    """Call on each of `who`, or the `party`. A secret task is rolled blind."""

    who: tuple[str, ...]
    task: str
    private: bool = False

    def run(self, draft: Draft) -> list[CallReport]:
        personas = _party_members(draft, self.who)
        with blame_field("task"):
            reading = task_input.read_task(draft.known, self.task, personas)
        profile = reading.profile
        for warning in reading.lost + profile.idle:
            draft.warn(warning, public=True)
        with suppress(Refusal):
            if not free_dice(self.task)[1]:
                said = f"That is a task of {profile.target}. For the dice alone, call for dice."
                draft.warn(said, public=True)
        private = self.private or "secret" in profile.qualifiers
        return _call_each(draft, personas, str(profile), private=private)


class CallDice(DicelessOperation[list[CallReport]], frozen=True, kw_only=True):
    """Call on each of `who`, or the `party`, for free dice."""

    who: tuple[str, ...]
    roll: str
    label: str = ""  # what they are for. It may also follow the dice.
    private: bool = False

    def run(self, draft: Draft) -> list[CallReport]:
        personas = _party_members(draft, self.who)
        with blame_field("roll"):
            asked, words = free_dice(self.roll)
        label = one_line(self.label or words, "The label", limits.NAME)
        for warning in label_warnings(words):
            draft.warn(warning, public=True)
        task = f"{asked} for {label}" if label else str(asked)
        return _call_each(draft, personas, task, private=self.private, plain=True)


class CallProject(DicelessOperation[list[CallReport]], frozen=True, kw_only=True):
    """Call on each member for their d100. The roll is made when the last of them is in."""

    project: str | Project
    override: bool = False  # even though the team has become illegal

    def _check_may_call(self, draft: Draft, progress: Progress) -> None:
        project = progress.project
        if project.secret:
            raise Refusal(f"{project.name} is secret, so its team cannot be called. Roll it.")
        for persona in progress.personas:
            draft.require_visible(persona)
        check_due(progress)
        if progress.faults and not self.override:
            raise Refusal(
                f"{' '.join(progress.faults)} Edit the team, or override.", field="override"
            )

    def run(self, draft: Draft) -> list[CallReport]:
        progress = Progress(draft.state, draft.project(self.project))
        project, called = progress.project, for_project(draft.state, progress.project)
        self._check_may_call(draft, progress)
        uncalled = [persona for persona in progress.personas if persona.id not in called]
        if not uncalled:
            raise Refusal(f"The team of {project.name} has been called already.")
        task = f"{project.name}, {progress.roll_label()}"
        group = first_entry_of(called.values()) or draft.next_id
        return [_call(draft, each, task, project=project.id, group=group) for each in uncalled]


class CallActivity(DicelessOperation[list[CallReport]], frozen=True, kw_only=True):
    """Call on the best placed of an activity's personas."""

    activity: str | Activity

    def run(self, draft: Draft) -> list[CallReport]:
        activity = named_activity(draft, self.activity)
        planned = plan_activity_roll(draft.state, activity)
        if not isinstance(planned.who, Persona) or planned.who.npc:
            raise Refusal(f"No player's persona rolls for {activity.name}. Roll it yourself.")
        if any(call.activity == activity.id for call in draft.state.calls.values()):
            raise Refusal(f"The roll for {activity.name} has been called already.")
        task = str(planned.setup.profile)
        return [_call(draft, planned.who, task, activity=activity.id, private=activity.secret)]


class WithdrawCall(DicelessOperation[CallReport], frozen=True, kw_only=True):
    """Take a call back. A contest goes whole."""

    call: int | str

    def run(self, draft: Draft) -> CallReport:
        call = open_call(draft, self.call)
        report = report_call(draft.state, call)
        for side in in_group(draft.state, call.group) if call.against else [call]:
            draft.remove(side)
        said = f"Withdrew the call on {report.who}: {call.task}"
        draft.log("call", said, part_of=call.first_entry)
        return report


class AskInstead(DicelessOperation[CallReport], frozen=True, kw_only=True):
    """Ask to use another skill or characteristic, or to be hasty: `Mechanical, hasty`."""

    call: int | str
    instead: str
    reason: str = ""

    def owner(self, draft: Draft) -> str | None:
        return owner(draft.state, open_call(draft, self.call))

    def run(self, draft: Draft) -> CallReport:
        call = open_call(draft, self.call)
        persona, profile = _changeable_task(draft.known, call)
        words = required(self.instead, "What you ask for", limits.NAME, "instead")
        with blame_field("instead"):
            for word in filter(str.strip, re.split("[,;]", words)):
                profile = _with_one_change(profile, persona, word.strip())
            if str(profile) == call.task:
                raise Refusal("That is the task as it was called.")
        with blame_field("reason"):
            reason = one_line(self.reason, "The reason", limits.REASON)
        call = draft.put(replace(call, asked=str(profile), reason=reason, reply=""))
        said = f"{persona.name} asks for: {call.asked}" + (f'. "{reason}"' if reason else "")
        draft.log("call", said, part_of=call.first_entry)
        return report_call(draft.known, call)


def _changeable_task(state: State, call: Call) -> tuple[Persona, Profile]:
    """Who is called and for what, if they may ask to roll it another way."""
    persona = state.personas.get(call.persona or 0)
    if persona is None or call.plain:
        raise Refusal("That roll has no skill, characteristic or haste to change.")
    if call.project or (profile := read_profile(call.task, state.skills).profile).percentile:
        raise Refusal("A d100 roll has no skill, characteristic or haste to change.")
    return persona, profile


def _asset_meant(persona: Persona, word: str) -> str:
    if name := characteristic(word):
        return name
    if skill := persona.sheet.skill_dm(word):
        return skill.label
    if name := likely_meant(word, persona.skills):
        return name
    choices = ", ".join(["hasty", *NAMES, *persona.skills])
    raise Refusal(f"{quoted(word)} is not on the sheet. Choose from {choices}.", part=word)


def _with_one_change(profile: Profile, persona: Persona, word: str) -> Profile:
    if bare(word) == "hasty":
        wanted = {"hasty", *profile.qualifiers}
        return replace(profile, qualifiers=tuple(each for each in QUALIFIERS if each in wanted))
    name = _asset_meant(persona, word)
    others = [each for each in profile.assets if (each[0] in NAMES) != (name in NAMES)]
    return replace(profile, assets=(*others, (name,)) if name in NAMES else ((name,), *others))


class AnswerRequest(DicelessOperation[CallReport], frozen=True, kw_only=True):
    """Agree to what a player asked for, or refuse it."""

    call: int | str
    agree: bool
    seen: str | None = None  # the request as a screen showed it

    def run(self, draft: Draft) -> CallReport:
        call = open_call(draft, self.call)
        if not call.asked:
            raise Refusal("Nothing has been asked about that call.")
        if self.seen not in (None, call.asked):
            raise Refusal("The player has just asked for something else. Read it first.")
        reply, task = ("agreed", call.asked) if self.agree else ("refused", call.task)
        text = f"{reply.title()} for {name_of(draft.state, call)}: {call.asked}"
        call = draft.put(replace(call, task=task, asked=None, reason="", reply=reply))
        draft.log("call", text, part_of=call.first_entry)
        return report_call(draft.state, call)


def open_call(draft: Draft, number: int | str) -> Call:
    number = read_number(number)
    if any(call.number == number for call in waiting(draft.known)):
        for call in waiting(draft.state):
            if call.number == number:
                return call
    whose = "" if draft.actor.player is None else " for you"
    raise Refusal(f"Call {number} is not waiting{whose}. It may have been answered or withdrawn.")
