"""Known tasks, written down in shapes that are drawn at random."""

from dataclasses import dataclass

TITLES = ["To force the hatch", "Talking past the guard", "To find the leak", "Docking by hand"]
SKILLS = ["Pilot", "Admin", "Vacc Suit", "Stealth", "Gun Combat (slug)", "Bribery", "Steward"]
SPELT = {"Str": "Strength", "Dex": "Dexterity", "Int": "Intelligence", "Soc": "Social Standing"}
MONGOOSE = {4: "Easy", 6: "Routine", 8: "Average", 10: "Difficult", 12: "Very Difficult"}
T4 = {6: "Average (2D)", 8: "Difficult (2.5D)", 10: "Formidable (3D)", 12: "Impossible (4D)"}
# Each with its least and most, in seconds.
TIMES = {
    "1D minutes": (60, 360),
    "1D6 hours": (3_600, 21_600),
    "1D x 10 seconds": (10, 60),
    "1D×10 minutes": (600, 3_600),
    "10–60 seconds": (10, 60),
    "2D days": (172_800, 1_036_800),
    "1D6 kiloseconds": (1_000, 6_000),
    "1D rounds": None,  # which has no length in our rules
    "2-5 hours": None,
}
OTHER_RULES = ["with a Bane", "with a Boon", "Bane", "BOON", "at disadvantage", "cautious"]


@dataclass
class Known:
    tn: int
    skills: list  # any one of them
    characteristic: str
    time: str
    dm: int
    other_rule: str
    line: str = ""


def _joined(separator, *parts):
    return separator.join(filter(None, parts))


def _bracketed(*parts):
    return f"({_joined(', ', *parts)})" if any(parts) else ""


class Words:
    """The parts of one task, each in one of its spellings."""

    def __init__(self, rng, known):
        pick, tn, short = rng.choice, known.tn, known.characteristic
        self.title = pick(["", *TITLES])
        self.skill = " or ".join(known.skills)
        self.stat = short and pick([short, short.upper(), SPELT[short]])
        self.time, self.rule = known.time, known.other_rule
        dms = ["DM{:+}", "DM {:+}", "{:+} DM", "{:+} in the dark", "DM{:+} if hurried"]
        self.dm = pick(dms).format(known.dm).replace("-", pick("-–")) if known.dm else ""
        self.number = f"{tn}+"
        self.mongoose = pick([f"{MONGOOSE[tn]} ({tn}+)"] * 3 + [f"{MONGOOSE[tn]}({tn}+)"])
        self.cepheus = f"{MONGOOSE[tn]} ({8 - tn:+})".replace("-", pick("-–"))
        self.t4 = T4.get(tn, self.number)
        self.any = pick([self.number, self.mongoose, self.cepheus])


def _acme(rng, w):
    rest = _joined(", ", w.time, w.dm, w.rule)
    return _joined(": ", w.title, _joined("; ", w.number, _joined(", ", w.skill, w.stat), rest))


def _mongoose(rng, w):
    check = rng.choice(["check", "check", "skill check", "roll", "task", ""])
    inner = rng.sample([w.time, w.stat], 2)
    brackets = rng.choice([_bracketed(*inner), _joined(" ", *map(_bracketed, inner))])
    task = _joined(" ", w.mongoose, w.skill, check, brackets)
    return _joined(": ", w.title, _joined(rng.choice([" ", ", ", ". "]), task, w.rule, w.dm))


def _cepheus(rng, w):
    task = _joined(", ", w.skill, w.stat, w.time, w.cepheus, w.dm, w.rule)
    return _joined(": ", w.title, f"{task}.")


def _t4(rng, w):
    assets = _joined(" + ", *rng.sample([w.stat, w.skill], 2))
    sides = rng.sample([rng.choice([assets, _bracketed(assets)]), w.t4], 2)
    task = _joined(rng.choice([" < ", " > "]), *sides)
    return _joined(". ", w.title, _joined(" ", task, _bracketed(w.time, w.dm, w.rule)))


def _prose(rng, w):
    based = w.stat and f"{w.stat}-based"
    task = rng.choice(
        [
            _joined(" ", based, w.any, w.skill, "check"),
            _joined(" ", w.any, based, w.skill, "check"),
            _joined(" ", w.any, _joined(" + ", w.stat, w.skill), "check"),
            _joined(" ", w.any, "check", w.skill and f"using {w.skill}", _bracketed(w.stat)),
            _joined(" ", w.skill, _bracketed(w.stat), w.number, "throw"),
        ]
    )
    start = rng.choice([f"{w.title or 'This'} requires a", "Make a", "The Travellers must pass a"])
    time = w.time and rng.choice(["taking {}", "which takes {}", "({})"]).format(w.time)
    return _joined(" ", start, task, w.rule, time, w.dm and f"with {w.dm}") + "."


def _shuffled(rng, w):
    parts = rng.sample([w.any, w.skill, w.stat, w.time, w.dm, w.rule], 6)
    return _joined(": ", w.title, _joined(rng.choice([", ", "; ", " ", " | ", " / "]), *parts))


WRITERS = {
    "Acme": _acme,
    "Mongoose": _mongoose,
    "Cepheus": _cepheus,
    "T4": _t4,
    "prose": _prose,
    "shuffled": _shuffled,
}


def written(rng, kind):
    def sometimes(share, choices, otherwise=""):
        return rng.choice(choices) if rng.random() < share else otherwise

    known = Known(
        tn=rng.choice(list(MONGOOSE)),
        skills=rng.sample(SKILLS, rng.choice([0, 1, 1, 1, 2])),
        characteristic=sometimes(0.7, list(SPELT)),
        time=sometimes(0.6, list(TIMES)),
        dm=sometimes(0.25, [-2, -1, 1], 0),
        other_rule=sometimes(0.2, OTHER_RULES),
    )
    known.line = WRITERS[kind](rng, Words(rng, known))
    return known
