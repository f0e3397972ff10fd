"""Rebuild saves/demo by playing it: python tests/tools/make_demo.py"""

import shutil
import sys
from datetime import UTC, datetime
from itertools import count
from pathlib import Path
from random import Random

from acme_tui.operations.correcting.amendment import Amendment
from acme_tui.operations.correcting.void_and_correct import Correct
from acme_tui.operations.downtime.activities import AddActivity
from acme_tui.operations.downtime.reminders import SetReminder
from acme_tui.operations.gifts import TypedGifts
from acme_tui.operations.journal.marks import Star
from acme_tui.operations.journal.notes import Annotate, EndSession, MakeNote, StartSession
from acme_tui.operations.journal.pages import AddPage
from acme_tui.operations.journal.undo import Undo
from acme_tui.operations.projects.adding import AddProject
from acme_tui.operations.projects.attempts import RollProject
from acme_tui.operations.projects.needs import AddNeed
from acme_tui.operations.rolls.contests import RollContest
from acme_tui.operations.rolls.dice import RollDice
from acme_tui.operations.rolls.tasks import RollTask
from acme_tui.operations.roster.experience import AwardExps
from acme_tui.operations.roster.personas import AddPersona, EditPersona, RetirePersona
from acme_tui.operations.settings import BeginCampaign
from acme_tui.operations.stocks.changing import ChangeStock
from acme_tui.operations.tasks.library import KeepTask
from acme_tui.operations.time import PassTime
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
        self.minutes = count(0, 120)
        begin = BeginCampaign(name="Beowulf's Wake", date="300-1104")
        self.save = Save.create(folder, begin.run, self.real_time)
        self.save.rng = Random(11)

    def real_time(self):
        return self.evening + next(self.minutes)

    def do(self, operation):
        return self.save.commit(operation.run)[0]

    def enlist(self, rows, **shared):
        columns = ("player", "upp", "skills", "vocation", "level", "competency")
        for name, *values, more in rows:
            sheet = dict(zip(columns, values, strict=True))
            self.do(AddPersona(name=name, sheet=sheet | more | shared))

    def errands(self):
        for who, task in ERRANDS * 2:
            dice = f"{self.save.rng.randint(1, 6)},{self.save.rng.randint(1, 6)}"
            self.do(RollTask(who=who, task=task, dice=dice if who == "Brandt" else ""))

    def project(self, name, team, **terms):
        self.do(AddProject(name=name, leader=team[0], members=tuple(team[1:]), **terms))

    def wait(self, text):
        self.do(PassTime(time=text))

    def note(self, text, secret=False):
        self.do(MakeNote(text=text, secret=secret))

    def next_session(self):
        if self.save.state.clock.in_session:
            self.do(EndSession())
            self.evening += 7 * 86_400
        self.do(StartSession())


def play(folder):
    ref = Referee(folder)
    ref.enlist(CREW)
    for line in LIBRARY:
        ref.do(KeepTask(task=line))

    ref.next_session()
    ref.note("The crew takes on the Beowulf's Wake at Regina, forty years of payments and all.")
    ref.errands()
    ref.wait("2 weeks")
    ref.note("Brandt runs over a famous alien with the hovercar. Her wing flaps are in a bad way.")
    ref.enlist(CLINIC, npc="yes")
    ref.project(
        "Injured Alien", ["Ilse", "Fen", "Oru", "Cass", "Wick"], dd="100", duration="5 hours"
    )
    ref.wait("5 hours")
    ref.do(RollProject(project="Injured Alien", dice="41,17,72,8,55"))
    for name in ("Fen", "Oru", "Wick"):
        ref.do(RetirePersona(who=name))

    ref.next_session()
    ref.wait("340-1104")
    airlock = ref.do(RollTask(who="Marek", task="To force the airlock", check="6,5", dice="1,1"))
    ref.do(Annotate(entry=airlock.id, text="The outer door blew, and took the spare vacc suit."))
    ref.do(Star(entry=airlock.id))
    ref.do(EditPersona(who="Brandt", sheet={"wounds": "End-3"}))
    ref.errands()
    ref.do(AwardExps(who="party", exps=250, reason="salvaging the derelict"))
    ref.do(ChangeStock(name="credits", amount=420_000, reason="the derelict's cargo"))
    ref.wait("001-1105")
    crew = ["Ysolde", "Marek", "Tamsin", "Brandt", "Pell"]
    ref.project(
        "Better Drives",
        crew,
        toys="Ysolde=golden book +10",
        dd="200",
        duration="11 months",
        lab="drive room +10",
        gifts=TypedGifts(lab="test bench +10"),
    )

    ref.next_session()
    ref.wait("3 weeks: jump to Efate, and a refit")
    ref.project("Cloning Vat", ["Ilse", "Cass"], dd="200", duration="14 months", lab="sick bay +5")
    ref.errands()
    arm = "To arm-wrestle for the cargo: 8+; Str"
    ref.do(RollContest(who="Brandt", task=arm, against="@Dock boss", their_task=f"{arm}; +1 huge"))
    ref.wait("5 weeks")
    ref.do(AddNeed(project="Cloning Vat", need="gene stock"))
    ref.note("The broker is selling their flight plans to the Duke's agents.", secret=True)
    plot = "He has sold three flight plans so far.\nDr Okoro owes him, and may be leaned on."
    ref.do(
        AddPage(
            title="Who is paying for the flight plans?", text=plot, pinned=True, tags=("Efate",)
        )
    )
    chart = (
        "Starport A, thin air, and rain that never stops.\nGene stock is rumoured on Alell, "
        "one jump away."
    )
    ref.do(AddPage(title="Efate", text=chart, public=True, tags=("Efate",)))
    ref.do(RollDice(roll="D66 rumours at Efate"))
    misheard = ref.do(MakeNote(text="The starport wants Cr20 a day for the berth."))
    ref.do(Correct(entry=misheard.id, amendment=Amendment(text="The berth is Cr200 a day.")))
    ref.do(KeepTask(task="To trace the fault: 8+; Electronics, Int; 1D hours"))

    ref.next_session()
    ref.do(RollTask(who="Pell", task="To fly the air/raft: 6+; Air/Raft, Dex"))
    ref.do(Undo())
    ref.wait("085-1105")
    ref.do(RollProject(project="Drives", dice="74,31,58,12,66", reduction="3,1,4,2,3", reason="63"))
    ref.project(
        "Sensor Mask",
        ["Tamsin", "Marek"],
        dd="Hard",
        duration="6 weeks",
        field="Electronics, Gravitics",
        after="Better Drives",
        lab="test bench",
    )
    ref.do(SetReminder(name="Ship payment", every="1 month", public=True, stock="credits -150000"))
    course = AddActivity(
        name="Pilot course",
        takes="13 weeks",
        who=("Brandt",),
        task="7+; Edu",
        successes=2,
        gifts=TypedGifts(skill="Pilot"),
    )
    ref.do(course)
    ref.note("They mean to look for gene stock on Alell, if the drives hold.")
    ref.do(RollTask(who="Marek", task="To repair the air/raft", check="3,4", dice="4,2"))
    shutil.rmtree(folder / "backups")
    (folder / ".lock").unlink()


if __name__ == "__main__":
    target = Path(sys.argv[1]) if sys.argv[1:] else paths.DEMO
    if paths.is_campaign(target) and target == paths.DEMO:
        shutil.rmtree(target)
    play(target)
