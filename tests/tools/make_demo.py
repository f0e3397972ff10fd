"""Rebuild saves/demo by playing it: python tests/tools/make_demo.py"""

import shutil
import sys
from datetime import UTC, datetime
from itertools import count
from pathlib import Path
from random import Random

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
from acme_tui.campaign.persona import read_fields
from acme_tui.campaign.progress import Progress
from acme_tui.operations import task_input
from acme_tui.operations import team_input as teams
from acme_tui.operations.project_input import read_call, read_plan
from acme_tui.parsing import numbers, times
from acme_tui.store import paths
from acme_tui.store.save import Save

CREW = [
    # name, player, UPP, skills, vocation, Level, competency, anything else
    (
        "Ysolde Marr",
        "Kim",
        "797A85",
        "Pilot-2, Navigation-1, Survival-1, Vacc Suit-0",
        "nomad",
        6,
        16,
        {},
    ),
    (
        "Marek Dunn",
        "Lee",
        "688894",
        "Gravitics-1, Engineering-2, Mechanical-1, Vacc Suit-1",
        "mechanic",
        3,
        21,
        {},
    ),
    (
        "Tamsin Rook",
        "Ade",
        "596C97",
        "Gravitics-2, Electronics-2, Computer-1, Jack-o-T-1",
        "mechanic",
        3,
        12,
        {},
    ),
    (
        "Brandt Hale",
        "Jo",
        "B9A565",
        "Gun Combat-2, Brawling-1, Vacc Suit-2, Recon-1",
        "mercenary",
        3,
        6,
        {},
    ),
    (
        "Pell",
        "Sam",
        "5669AA",
        "Admin-2, Streetwise-1, Bribery-1, Steward-0",
        "nothing",
        5,
        3,
        {"manager": "yes"},
    ),
]
CLINIC = [
    (
        "Dr Ilse Okoro",
        "",
        "567BC8",
        "Medical-3",
        "veterinarian",
        4,
        16,
        {"notes": "Owes the broker Cr40,000."},
    ),
    ("Fen Adair", "", "", "", "veterinarian", 3, 12, {}),
    ("Oru Tane", "", "", "", "veterinarian", 3, 15, {}),
    ("Cass Merrow", "", "", "", "biologist", 3, 21, {}),
    ("Wick", "", "", "", "nomad", 2, 15, {"toys": "book on wing flaps +10"}),
]
LIBRARY = [
    "To repair the air/raft: 9+; Gravitics, Int; uncertain",
    "To patch the hull: 9+; Vacc Suit, Dex; hazardous",
    "To force the airlock: 8+; Mechanical or Electronics, Str",
    "To plot a jump: 6+; Navigation, Edu",
    "To get past customs: 8+; Admin or Bribery, Soc",
]
ERRANDS = [
    ("Ysolde", "To plot a jump"),
    ("Pell", "To get past customs"),
    ("Brandt", "To patch the hull"),
    ("Ysolde", "To land in a crosswind: 8+; Pilot, Dex; -1 dust"),
    ("Tamsin", "To crack the manifest: 10+; Computer, Int"),
    ("Marek", "To restart the power plant: 8+; Engineering, Edu; hasty"),
    ("Brandt", "To spot the ambush: 9+; Recon, Int"),
]


class Referee:
    def __init__(self, folder):
        self.evening = datetime(2026, 10, 2, 19, tzinfo=UTC).timestamp()
        minutes = count(0, 120)
        self.save = Save.create(
            folder,
            "Beowulf's Wake",
            "imperial",
            times.moment("300-1104", "imperial"),
            lambda: self.evening + next(minutes),
        )
        self.save.rng = Random(11)

    def do(self, action):
        return self.save.commit(action).value

    def enlist(self, rows, **shared):
        for *values, more in rows:
            typed = dict(
                zip(
                    ("name", "player", "upp", "skills", "vocation", "level", "competency"),
                    map(str, values),
                    strict=True,
                )
            )
            self.do(
                lambda draft, typed=typed | more | shared: personas.add(draft, read_fields(typed))
            )

    def attempt(self, who, task, check="", dice=""):
        state = self.save.state
        roller = task_input.read_roller(state, who)
        return task_input.read_try(
            roller, task_input.read_task(state, task, [roller]).profile, check, dice
        )

    def roll(self, *args, secret=False):
        return self.do(lambda draft: tasks.roll(draft, self.attempt(*args), secret=secret))

    def errands(self, times_over):
        for who, task in ERRANDS * times_over:
            self.roll(
                who,
                task,
                "",
                f"{self.save.rng.randint(1, 6)},{self.save.rng.randint(1, 6)}" * (who == "Brandt"),
            )

    def project(self, name, team, toys=(), planned=False, **typed):
        seats = teams.read_team(self.save.state, team[0], team[1:], toys)
        plan = read_plan(self.save.state, {"name": name, **typed}, seats)
        return self.do(lambda draft: projects.create(draft, plan, planned=planned))

    def project_roll(self, name, **typed):
        progress = Progress(self.save.state, self.save.state.project(name))
        self.do(lambda draft: attempts.roll(draft, progress.project, read_call(progress, typed)))

    def wait(self, text):
        self.do(lambda draft: time.advance(draft, times.seconds_ahead(text, draft.state)))

    def note(self, text, **more):
        self.do(lambda draft: journal.note(draft, text, **more))

    def next_session(self):
        if self.save.state.clock.in_session:
            self.do(journal.end_session)
            self.evening += 7 * 86_400
        self.do(journal.start_session)


def play(folder):
    ref = Referee(folder)
    ref.enlist(CREW)
    for line in LIBRARY:
        ref.do(
            lambda draft, line=line: tasks.keep_task(
                draft, task_input.read_task(draft.state, line).profile
            )
        )

    ref.next_session()
    ref.note("The crew takes on the Beowulf's Wake at Regina, forty years of payments and all.")
    ref.errands(2)
    ref.wait("2 weeks")
    ref.note("Brandt runs over a famous alien with the hovercar. Her wing flaps are in a bad way.")
    ref.enlist(CLINIC, npc="yes")
    ref.project(
        "Injured Alien", ["Ilse", "Fen", "Oru", "Cass", "Wick"], dd="100", duration="5 hours"
    )
    ref.wait("5 hours")
    ref.project_roll("Injured Alien", dice="41,17,72,8,55")
    for name in ("Fen", "Oru", "Wick"):
        ref.do(lambda draft, name=name: personas.retire(draft, draft.state.persona(name)))

    ref.next_session()
    ref.wait("340-1104")
    airlock = ref.roll("Marek", "To force the airlock", "6,5", "1,1")
    ref.do(
        lambda draft: journal.annotate(
            draft, airlock.id, "The outer door blew, and took the spare vacc suit."
        )
    )
    ref.do(
        lambda draft: personas.edit(draft, draft.state.persona("Brandt"), {"wounds": {"End": 3}})
    )
    ref.errands(2)
    ref.do(
        lambda draft: experience.award(
            draft, [(each, 250) for each in draft.state.party], "salvaging the derelict"
        )
    )
    ref.wait("001-1105")
    crew = ["Ysolde", "Marek", "Tamsin", "Brandt", "Pell"]
    ref.project(
        "Better Drives",
        crew,
        ["Ysolde=golden book +10"],
        dd="200",
        duration="11 months",
        lab="drive room +10",
    )

    ref.next_session()
    ref.wait("3 weeks")
    vat = ref.project(
        "Cloning Vat", ["Ilse", "Cass"], dd="200", duration="14 months", lab="sick bay +5"
    )
    ref.errands(2)
    arm = "To arm-wrestle for the cargo: 8+; Str"
    ref.do(
        lambda draft: tasks.contest(
            draft, ref.attempt("Brandt", arm), ref.attempt("@Dock boss", f"{arm}; +1 huge")
        )
    )
    ref.wait("5 weeks")
    ref.do(lambda draft: projects.add_need(draft, vat, "gene stock"))
    ref.note("The broker is selling their flight plans to the Duke's agents.", secret=True)
    ref.do(
        lambda draft: tasks.roll_dice(draft, numbers.free_dice("D66")[0], (), "rumours at Efate")
    )

    ref.next_session()
    ref.roll("Pell", "To fly the air/raft: 6+; Air/Raft, Dex")
    ref.do(undo.undo)
    ref.wait("085-1105")
    ref.project_roll("Better Drives", dice="74,31,58,12,66", reduction="3,1,4,2,3", reason="63")
    ref.project("Sensor Mask", ["Tamsin", "Marek"], dd="Hard", duration="6 weeks", planned=True)
    month = times.duration("1 month", 28)
    ref.do(
        lambda draft: time.set_reminder(draft, "Ship payment", draft.state.now + 28 * 86_400, month)
    )
    ref.note("They mean to look for gene stock on Alell, if the drives hold.")
    ref.roll("Marek", "To repair the air/raft", "3,4", "4,2")
    shutil.rmtree(folder / "backups")


if __name__ == "__main__":
    target = Path(sys.argv[1]) if sys.argv[1:] else paths.DEMO
    if paths.is_campaign(target) and target == paths.DEMO:
        shutil.rmtree(target)
    play(target)
