"""Known characters, written down in shapes that are drawn at random."""

import csv
import io
import json
from dataclasses import dataclass, field

import yaml

FIRST = "Ada Bertil Chiara Dov Éloïse Farid Gwen Hesper Ib Jun Katya Lio Mirela Odo".split()
LAST = [*"Voss Okoro Brandt Quill Marr-Tan O'Dell McRae Ångström Illwater".split(), "van Reede"]
SKILLS = [
    *"Pilot Medic Admin Gunnery Streetwise Recon Broker Air/Raft Stealth Carouse".split(),
    *["Vacc Suit", "Ship's Boat", "Jack-o-T", "Gun Combat (slug)", "Xenology", "Tea Making"],
]
SHORT = ["Str", "Dex", "End", "Int", "Edu", "Soc"]
LONG = ["Strength", "Dexterity", "Endurance", "Intelligence", "Education", "Social Standing"]
# The last of each are not in the vocabulary, and must not be added to it.
LABELS = {
    "name": ["name", "character name", "full name", "char name", "moniker", "who"],
    "upp": ["upp", "stats", "characteristics", "attributes", "final upp", "numbers", "build"],
    "skills": ["skills", "skill list", "known skills", "expertise", "talents", "good at"],
}
SECTIONS = ["details", "final", "overview", "sheet", "dossier", "part one"]
EXTRAS = {
    "age": "34",
    "homeworld": "Regina",
    "career": "Scout",
    "quirk": "Hums when nervous",
    "ship name": "Far Horizon",
    "cash": "125750",
    "goal": "Wants to reach Navigation-3 before long",
    "mother": "deceased",
}
PROSE = [
    "Raiders burned the relay on 584-736.",
    "The bounty on Black Maddox is 475325 and rising.",
    "They boarded Free Trader 7A8997 at dawn.",
    "Handouts are at https://example.org/t/482913 for next week.",
    "Anyone who boards needs Navigation-2 or better.",
    "Climbing the mast takes Str 9 and a rope.",
    "Two guards died at the gate.",
    "Invoice 482913",
    "Session 4",
]
ROLES = ["Navigator", "ex-Scout", "Female belter, age 30", "Age 34", "4 terms Cr30,000", "(M)"]


@dataclass
class Known:
    name: str
    scores: list
    skills: dict
    dead: bool

    @property
    def upp(self):
        return "".join(f"{score:X}" for score in self.scores)


@dataclass
class Written:
    kind: str
    people: list
    text: str = ""
    labels: dict = field(default_factory=dict)  # what it calls a name, a UPP and skills


def _someone(rng, first):
    skills = {name: rng.randint(0, 4) for name in rng.sample(SKILLS, rng.randint(0, 4))}
    scores = [rng.randint(2, rng.choice([9, 15])) for _ in SHORT]
    return Known(f"{first} {rng.choice(LAST)}", scores, skills, rng.random() < 0.2)


class Style:
    """One file's habits."""

    def __init__(self, rng, kind):
        self.rng, pick = rng, rng.choice
        cases = [str.title, str.upper, str.capitalize]
        if kind in ("json", "yaml", "csv"):
            cases += [lambda text: text.replace(" ", "_"), _camel]
        self.case = pick(cases)
        self.labels = {name: self.case(pick(labels)) for name, labels in LABELS.items()}
        self.six = [self.case(name.lower()) for name in pick([SHORT, SHORT, LONG])]
        self.level = pick(["{}-{}", "{}-{}", "{} {}", "{}: {}", "{} ({})", "{} –{}", "{}-{}*"])
        self.between = pick([", ", ",", "; ", " · ", " ", " | "])
        self.score = pick(["{} {}", "{}: {}", "{} {} ({:+})", "{} {}/{:+}", "{}={}"])
        self.death = pick(
            [
                ("status", "deceased"),
                ("dead", "yes"),
                ("alive", "no"),
                ("fate", "KIA"),
                ("outcome", "killed at Efate"),
            ]
        )
        self.mark = pick(["† {}", "{} †", "{} (deceased)", "{} [KIA]", "{} (died 1104)"])
        self.extras = rng.sample(list(EXTRAS), rng.randint(0, 3))
        self._chosen = {}

    def habit(self, name, choices):
        return self._chosen.setdefault(name, self.rng.choice(choices))

    def skills(self, known):
        return [self.level.format(*each) for each in known.skills.items()]

    def scores(self, known):
        pairs = zip(self.six, known.scores, strict=True)
        return [self.score.format(name, score, score // 3 - 2) for name, score in pairs]

    def upp(self, known):
        scores = self.habit("between scores", [" ", ", ", " · "]).join(self.scores(known))
        spaced = " ".join(map(str, known.scores))
        return [known.upp, known.upp, known.upp.lower(), scores, spaced][
            self.habit("upp", range(5))
        ]

    def fields(self, known):
        """As labels and text, in the file's order."""
        fields = [(self.labels["name"], known.name), (self.labels["upp"], self.upp(known))]
        if self.habit("a label for each score", [False, False, True]):
            fields[1:] = zip(self.six, map(str, known.scores), strict=True)
        fields.append((self.labels["skills"], self.between.join(self.skills(known))))
        if self.habit("skills first", [False, False, True]):
            fields.insert(1, fields.pop())
        extras = [(self.case(label), EXTRAS[label]) for label in self.extras]
        at = self.habit("extras", [0, 1, 9, 9])
        fields[at:at] = extras
        return [*fields, (self.case(self.death[0]), self.death[1] if known.dead else "")]


def _camel(label):
    first, *others = label.split()
    return first + "".join(map(str.title, others))


def _record(style, known):
    habit, labels = style.habit, style.labels
    scores = dict(zip(style.six, known.scores, strict=True))
    level = habit("level key", ["level", "rank", "value", "rating", "grade"])
    upps = [
        known.upp,
        known.scores,
        scores,
        {name: {"value": score, "dm": score // 3 - 2} for name, score in scores.items()},
        [{"name": name, "score": score} for name, score in scores.items()],
    ]
    skills = [
        style.between.join(style.skills(known)),
        style.skills(known),
        known.skills,
        [
            {habit("skill key", ["name", "skill"]): name, level: at}
            for name, at in known.skills.items()
        ],
        {name: {level: at} for name, at in known.skills.items()},
        [[name, at] for name, at in known.skills.items()],
    ]
    name = {labels["name"]: known.name}
    if habit("two names", [False, False, False, True]):
        name = dict(
            zip(map(style.case, ["first name", "surname"]), known.name.split(" ", 1), strict=True)
        )
    name |= {style.case(label): EXTRAS[label] for label in style.extras}
    sheet = {labels["upp"]: upps[habit("upp", range(5))]} if habit("grouped", [1, 1, 0]) else scores
    sheet = sheet | {labels["skills"]: skills[habit("skills", range(6))]}
    sheet |= {style.case(style.death[0]): style.death[1]} if known.dead else {}
    section = style.case(habit("section", SECTIONS))
    return [name | sheet, sheet | name, name | {section: sheet}, {section: name} | sheet][
        habit("nest", range(4))
    ]


def _records(style, people):
    records = [_record(style, known) for known in people]
    keyed = {f"id{at}": record for at, record in enumerate(records)}
    wrapped = {"title": "Spinward", "ships": [{"name": "Far Horizon"}], "crew": records}
    return style.rng.choice(
        [
            records,
            keyed,
            wrapped,
            {"data": {"list": records}},
            records[0] if len(records) == 1 else records,
        ]
    )


def _table(style, people):
    rows = [style.fields(known) for known in people]
    return [[label for label, _ in rows[0]], *([text for _, text in row] for row in rows)]


def _csv(style, people):
    out = io.StringIO()
    csv.writer(out, delimiter=style.rng.choice(",;\t")).writerows(_table(style, people))
    return style.rng.choice(["", "The crew\n\n"]) + out.getvalue()


def _labelled(style, known, forms=("{}: {}", "{}: {}", "- {}: {}", "{} = {}", "{}:\t{}")):
    form = style.habit("label", forms)
    return "\n".join(form.format(*each) for each in style.fields(known) if each[1])


def _unlabelled(style, known):
    habit = style.habit
    name = style.mark.format(known.name) if known.dead else known.name
    skills = habit("list", [style.between, style.between, "\n"]).join(style.skills(known))
    skills = skills and habit("skills label", ["", "Skills: ", "Skills\n"]) + skills
    role, upp = (
        habit("role", ["", *ROLES]),
        habit("upp label", ["", "UPP ", "UPP: "]) + style.upp(known),
    )
    return habit(
        "layout",
        [
            "{name} {upp} {skills}",
            "{name}    {upp}    {role}\n{skills}",
            "{name}\t{upp}\t{role}\n\n{skills}",
            "{name}, {role}, {upp}\n{skills}",
            "{name}\n{role}\n{upp}\n{skills}",
            "{name} — {role}\n{upp}\n{skills}",
            "{name}\n{skills}\n{upp}",
        ],
    ).format(name=name, upp=upp, skills=skills, role=role)


def _markdown_table(rows):
    lines = [f"| {' | '.join(cell.replace('|', '<br>') for cell in row)} |" for row in rows]
    return "\n".join([lines[0], "|---" * len(rows[0]) + "|", *lines[1:]])


def _note(style, known):
    habit = style.habit
    name = style.mark.format(known.name) if known.dead else known.name
    upps = [
        f"**{style.labels['upp']}:** {style.upp(known)}",
        _markdown_table([style.six, list(map(str, known.scores))]),
        _markdown_table(
            [
                ["Stat", "Score"],
                *([*map(str, each)] for each in zip(style.six, known.scores, strict=True)),
            ]
        ),
        "\n".join(f"- {each}" for each in style.scores(known)),
    ]
    lists = [
        f"**{style.labels['skills']}**: {style.between.join(style.skills(known))}",
        "### Skills\n\n" + "\n".join(f"- {each}" for each in style.skills(known)),
        _markdown_table(
            [["Skill", "Level"], *([*map(str, each)] for each in known.skills.items())]
        ),
    ]
    parts = [
        habit("heading", ["## {}", "**{}**", "## {} — Navigator", '## Fixer: "{}"']).format(name),
        habit("story", ["", "*A quiet sort, and slow to anger.*"]),
        upps[habit("upp form", range(4))],
        lists[habit("skills form", range(3))] if known.skills else "",
    ]
    return "\n\n".join(filter(None, parts))


def _paragraphs(style, people, write):
    rng, parts = style.rng, []
    for known in people:
        parts += [*rng.sample(PROSE, rng.choice([0, 0, 1, 2])), write(style, known)]
    return "\n\n".join([*parts, *rng.sample(PROSE, rng.choice([0, 1]))])


def _bold(style, known):
    return _labelled(style, known, ("- **{}:** {}", "**{}**: {}  "))


WRITERS = {
    "json": lambda style, people: json.dumps(
        _records(style, people), indent=style.rng.choice([None, 1])
    ),
    "yaml": lambda style, people: (
        "---\n" * style.rng.randint(0, 1)
        + yaml.safe_dump(_records(style, people), sort_keys=False, allow_unicode=True, width=999)
    ),
    "csv": _csv,
    "labelled": lambda style, people: _paragraphs(style, people, _labelled),
    "unlabelled": lambda style, people: _paragraphs(style, people, _unlabelled),
    "bold labels": lambda style, people: _paragraphs(style, people, _bold),
    "notes": lambda style, people: "# The crew\n\n" + _paragraphs(style, people, _note),
    "table": lambda style, people: f"# The crew\n\n{_markdown_table(_table(style, people))}\n",
}


def written(rng, kind):
    style = Style(rng, kind)
    people = [_someone(rng, first) for first in rng.sample(FIRST, rng.randint(1, 3))]
    return Written(kind, people, WRITERS[kind](style, people), style.labels)
