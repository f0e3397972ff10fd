"""Make a campaign of N realistic entries by playing it: python tests/benchmarks/generate.py FOLDER
--entries N
"""

import argparse
import sys
from contextlib import suppress
from pathlib import Path
from random import Random

sys.path.insert(0, str(Path(__file__).resolve().parents[2]))

from acme_tui.campaign.actions import (
    attempts,
    experience,
    journal,
    personas,
    projects,
    tasks,
    time,
    undo,
)
from acme_tui.campaign.progress import due
from acme_tui.campaign.records import Member
from acme_tui.parsing.profiles import read_profile
from acme_tui.rules.clock import DAY, Duration, imperial
from acme_tui.rules.dice import Die, FreeDice
from acme_tui.rules.experience import VOCATIONS
from acme_tui.rules.refusal import Refusal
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
LONGEST_ACTION = 3


class Player:
    """Plays the real actions at random. The safety tests use it too."""

    def __init__(self, seed, entries, persona_count=50, project_count=30):
        self.rng, self.entries = Random(seed), entries
        self.persona_count, self.project_count = (
            min(persona_count, max(entries // 4, 1)),
            project_count,
        )
        pick = self.rng.choice
        self.profiles = [
            read_profile(
                f"To {pick(DEEDS)} the {pick(THINGS)} at {pick(WORLDS)}: "
                f"{self.rng.randint(5, 11)}+; "
                f"{pick(SKILLS)}, {pick(['Str', 'Dex', 'Int', 'Edu'])}{pick(QUALIFIERS)}"
            ).profile
            for _ in range(min(entries, 1_500))
        ]

    def act(self, draft):
        state, rng = draft.state, self.rng
        if len(state.personas) < self.persona_count:
            return self.enlist(draft)
        if len(state.projects) < min(
            self.project_count, 1 + 3 * self.project_count * draft.next_id // self.entries
        ):
            return self.start_project(draft)
        who, luck = rng.choice(list(state.personas.values())), rng.random()
        if luck < 0.72:
            dice = [Die(rng.randint(1, 6), typed=True) for _ in range(2)] if luck < 0.3 else ()
            return tasks.roll(
                draft, tasks.Try(who, rng.choice(self.profiles), (), dice), secret=luck < 0.02
            )
        if luck < 0.82:
            if waiting := due(state):
                return attempts.roll(draft, waiting[0], attempts.Call())
            return time.advance(draft, rng.randint(1, 3) * DAY)
        if luck < 0.90:
            text = f"{who.name} hears of a {rng.choice(THINGS)} for sale on {rng.choice(WORLDS)}."
            return journal.note(draft, text, secret=luck < 0.84)
        if luck < 0.93:
            return tasks.roll_dice(draft, FreeDice(2, 6), (), "an encounter")
        if luck < 0.96:
            return experience.award(draft, [(who, rng.randint(1, 20) * 10)], "good play")
        if luck < 0.98:
            return undo.undo(draft)
        return (
            journal.end_session
            if state.clock.in_session and luck < 0.985
            else journal.start_session
        )(draft)

    def enlist(self, draft):
        rng, number = self.rng, len(draft.state.personas)
        name = f"{GIVEN[number % 16]} {FAMILY[(number + number // 16) % 16]}" + (
            f" {number}" * (number >= 256)
        )
        fields = {
            "name": name,
            "upp": "".join(rng.choices("456789ABC", k=6)),
            "skills": {skill: rng.randint(0, 3) for skill in rng.sample(SKILLS, 6)},
            "vocation": rng.choice(list(VOCATIONS)),
            "level": rng.randint(3, 8),
            "competency": rng.randint(2, 22),
            "manager": number % 4 == 0,
            "npc": number % 7 == 6,
        }
        return personas.add(draft, fields)

    def start_project(self, draft):
        rng, everyone = self.rng, list(draft.state.personas.values())
        team = sorted(
            rng.sample(everyone, min(4, len(everyone))), key=lambda persona: -persona.level
        )
        name = f"{rng.choice(WORLDS)} {rng.choice(THINGS)} {draft.next_id}"
        seats, length = (
            tuple(Member(persona.id) for persona in team),
            Duration(rng.randint(4, 40), "week"),
        )
        return projects.create(draft, projects.Plan(name, rng.randint(100, 260), seats, length))


def generate(folder, entries, persona_count=50, project_count=30, seed=1):
    save = Save.create(Path(folder), "Long Haul", "imperial", imperial(1, 1105))
    save.rng = Random(seed)
    player = Player(seed, entries, persona_count, project_count)

    def batch(draft):
        # Many actions to a commit, for speed; each is still undone by itself.
        while draft.next_id <= entries and len(draft.entries) < BATCH:
            if draft.next_id > entries - LONGEST_ACTION:
                journal.note(draft, "The ship lifts for the next port.")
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
