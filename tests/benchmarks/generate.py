"""Make a campaign of N realistic entries by playing it: python tests/benchmarks/generate.py FOLDER
--entries N
"""

import argparse
import sys
from contextlib import suppress
from pathlib import Path
from random import Random

from acme_tui.campaign.saved.records import Project
from acme_tui.campaign.today.calls import waiting as waiting_calls
from acme_tui.operations.downtime.activities import AddActivity, RollActivity
from acme_tui.operations.downtime.reminders import SetReminder
from acme_tui.operations.downtime.wounds import Wound
from acme_tui.operations.gifts import TypedGifts
from acme_tui.operations.journal.notes import EndSession, MakeNote, StartSession
from acme_tui.operations.journal.pages import AddPage
from acme_tui.operations.journal.undo import Undo
from acme_tui.operations.projects.adding import AddProject
from acme_tui.operations.projects.attempts import RollProject
from acme_tui.operations.rolls.answers import AnswerCall
from acme_tui.operations.rolls.calls import CallTask
from acme_tui.operations.rolls.dice import RollDice
from acme_tui.operations.roster.experience import AwardExps
from acme_tui.operations.roster.personas import AddPersona
from acme_tui.operations.settings import BeginCampaign
from acme_tui.operations.settle import settle
from acme_tui.operations.stocks.changing import ChangeStock
from acme_tui.operations.tasks.task_input import PlannedRoll
from acme_tui.operations.time import PassTime

sys.path.insert(0, str(Path(__file__).resolve().parents[2]))

from acme_tui.campaign.today.schedule import due
from acme_tui.operations.tasks.task_steps import log_task
from acme_tui.parsing.profiles import read_profile
from acme_tui.rules.dice import Die
from acme_tui.rules.experience import VOCATIONS
from acme_tui.rules.refusal import Refusal
from acme_tui.rules.tasks import prepare
from acme_tui.store.save import Save

GIVEN = (
    "Ysolde Marek Tamsin Brandt Odile Teodor Inés Dagny Emeka Lio Anselm Noor Casimir Gudrun "
    "Bastien Zoë"
).split()
FAMILY = (
    "Marr Dunn Rook Hale Ferrán Wren Okoro Holt Strand Marsh Voy Lask Halloran Roux Sprocket Adair"
).split()
SKILLS = (
    "Pilot Gravitics Engineering Mechanical Electronics Computer Medical Admin Streetwise "
    "Recon Gunnery"
).split()
DEEDS = "repair force search bypass calibrate salvage inspect disable board seal".split()
THINGS = (
    "airlock reactor manifest turret derelict beacon scoop hatch transponder cutter vault relay"
).split()
WORLDS = "Regina Efate Alell Boughene Yori Roup Jenghe Rhylanor Mora Glisten".split()
QUALIFIERS = ["", "", "", "", "; hasty", "; uncertain", "; hazardous", "; -1 darkness"]
BATCH = 5_000
LONGEST_ACTION = 12


class Player:
    """Picks real operations at random. The safety tests use it too."""

    def __init__(self, seed, entries, persona_count=50, project_count=30):
        self.rng, self.entries, self.project_count = Random(seed), entries, project_count
        self.persona_count = min(persona_count, max(entries // 4, 1))
        pick = self.rng.choice
        self.profiles = [
            f"To {pick(DEEDS)} the {pick(THINGS)} at {pick(WORLDS)}: {self.rng.randint(5, 11)}+; "
            f"{pick(SKILLS)}, {pick(['Str', 'Dex', 'Int', 'Edu'])}{pick(QUALIFIERS)}"
            for _ in range(min(entries, 1_500))
        ]
        self.read = {}

    def act(self, draft):
        state, rng = draft.state, self.rng
        projects_by_now = 1 + 3 * self.project_count * draft.next_id // self.entries
        if len(state.personas) < self.persona_count:
            self.newcomer(state).run(draft)
        elif len(state.projects) < min(self.project_count, projects_by_now):
            self.new_project(draft).run(draft)
        elif (luck := rng.random()) < 0.72:
            self.roll_task(draft, typed=luck < 0.3, secret=luck < 0.02)
        else:
            self.other_business(state, luck).run(draft)
            settle(draft)

    def roll_task(self, draft, *, typed, secret):
        """As RollTask does, but each profile is read only once."""
        state, rng = draft.state, self.rng
        who, text = rng.choice(list(state.personas.values())), rng.choice(self.profiles)
        if text not in self.read:
            self.read[text] = read_profile(text).profile
        dice = [Die(rng.randint(1, 6), typed=True) for _ in range(2)] if typed else ()
        setup = prepare(self.read[text], who.sheet, state.house)
        log_task(draft, PlannedRoll(who, setup, dice=dice), secret=secret)

    def other_business(self, state, luck):
        rng = self.rng
        who = rng.choice(list(state.personas.values()))
        if luck < 0.82:
            if waiting := due(state):
                is_project = isinstance(waiting[0], Project)
                return (
                    RollProject(project=waiting[0])
                    if is_project
                    else RollActivity(activity=waiting[0])
                )
            return PassTime(time=f"{rng.randint(1, 3)} days")
        if luck < 0.83:
            return self.newer_business(state, who)
        if luck < 0.90:
            text = f"{who.name} hears of a {rng.choice(THINGS)} for sale on {rng.choice(WORLDS)}."
            return MakeNote(text=text, secret=luck < 0.84)
        if luck < 0.93:
            return RollDice(roll="2d6 an encounter")
        if luck < 0.96:
            return AwardExps(who=who.name, exps=rng.randint(1, 20) * 10, reason="good play")
        if luck < 0.98:
            return Undo()
        return EndSession() if state.clock.in_session and luck < 0.985 else StartSession()

    def newer_business(self, state, who):
        """Stock, study, wounds, pages and calls."""
        rng, skill = self.rng, self.rng.choice(SKILLS)
        if calls := waiting_calls(state):
            return AnswerCall(call=calls[0].number)
        if not state.reminders:
            return SetReminder(name="Mortgage", every="monthly", quiet=True, stock="credits -900")
        course = {"takes": "6 weeks", "task": "8+; Edu", "gifts": TypedGifts(skill=skill)}
        return rng.choice(
            [
                ChangeStock(name="credits", amount=rng.randint(-500, 900), reason="trade"),
                ChangeStock(name="bribes", amount=rng.randint(1, 9), secret=True),
                AddActivity(name=f"{skill} course", who=(who.name,), **course),
                Wound(who=who.name, hit="End 1D", heal="End 3"),
                AddPage(title=rng.choice(WORLDS), text="Thin air, and rain.\n" * 50),
                CallTask(who=(who.name,), task=rng.choice(self.profiles)),
            ]
        )

    def newcomer(self, state):
        rng, number = self.rng, len(state.personas)
        name = f"{GIVEN[number % 16]} {FAMILY[(number + number // 16) % 16]}"
        is_npc = number % 7 == 6
        sheet = {
            "upp": "".join(rng.choices("456789ABC", k=6)),
            "skills": ", ".join(f"{skill}-{rng.randint(0, 3)}" for skill in rng.sample(SKILLS, 6)),
            "vocation": rng.choice(list(VOCATIONS)),
            "level": rng.randint(3, 8),
            "competency": rng.randint(2, 22),
            "player": f"Player{number}" if number < 9 and not is_npc else "",
            "interests": f"{rng.choice(THINGS)} 2",
            "manager": number % 4 == 0,
            "npc": is_npc,
        }
        return AddPersona(name=f"{name} {number}" if number >= 256 else name, sheet=sheet)

    def new_project(self, draft):
        rng, everyone = self.rng, list(draft.state.personas.values())
        team = sorted(rng.sample(everyone, min(4, len(everyone))), key=lambda each: -each.level)
        return AddProject(
            name=f"{rng.choice(WORLDS)} {rng.choice(THINGS)} {draft.next_id}",
            dd=str(rng.randint(100, 260)),
            leader=team[0].name,
            members=tuple(persona.name for persona in team[1:]),
            duration=f"{rng.randint(4, 40)} weeks",
            field=f"{rng.choice(SKILLS)}, {rng.choice(THINGS)}",
            after=tuple(each.name for each in draft.state.projects.values())[-1:]
            if rng.random() < 0.3
            else (),
            gifts=TypedGifts(lab=f"{rng.choice(WORLDS)} yard +5", stock="credits +5000"),
        )


def generate(folder, entries, persona_count=50, project_count=30, seed=1):
    save = Save.create(Path(folder), BeginCampaign(name="Long Haul").run)
    save.rng = Random(seed)
    player = Player(seed, entries, persona_count, project_count)

    def batch(draft):
        # Many actions to a commit, for speed; each is still undone by itself.
        while draft.next_id <= entries and len(draft.entries) < BATCH:
            if draft.next_id > entries - LONGEST_ACTION:
                MakeNote(text="The ship lifts for the next port.").run(draft)
            else:
                with suppress(Refusal):
                    player.act(draft)
            draft.finish()

    while save.snapshot.last_id < entries:
        save.commit(batch)
    return save


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder")
    parser.add_argument("--entries", type=int, required=True)
    parser.add_argument("--personas", type=int, default=50)
    parser.add_argument("--projects", type=int, default=30)
    asked = parser.parse_args()
    try:
        made = generate(asked.folder, asked.entries, asked.personas, asked.projects)
    except Refusal as refusal:
        sys.exit(str(refusal))
    print(f"{made.snapshot.last_id:,} entries in {made.folder}")
