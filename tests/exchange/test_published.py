"""Characters and tasks as they are published."""

import json
from pathlib import Path
from random import Random

import pytest

from acme_tui.exchange.characters.reader import read_characters
from acme_tui.exchange.task_files import read_task_file
from acme_tui.parsing.profiles import read_profile
from acme_tui.rules.refusal import Refusal
from tests.support import ROOT

INPUTS = ROOT / "tests" / "exchange" / "inputs"
PUBLISHED, MORE = INPUTS / "published", INPUTS / "more"
EXPECTED = {
    folder / name: people
    for folder in (PUBLISHED, MORE)
    for name, people in json.loads((folder / "expected.json").read_text("utf-8")).items()
}
TASKS = [
    task
    for folder in (PUBLISHED, MORE)
    for task in json.loads((folder / "tasks.json").read_text("utf-8"))
]


@pytest.mark.parametrize(
    "file", [file for file in EXPECTED if file.name != "unclosed-quote.csv"], ids=lambda f: f.name
)
def test_each_kind_of_character(acme, file):
    found = acme("roster import", file)
    assert len(found["personas"]) == len(EXPECTED[file])
    for persona, expected in zip(found["personas"], EXPECTED[file], strict=True):
        expected = {"retired": False, **expected}
        assert expected.pop("keeps", "") in persona["notes"]
        assert {key: persona[key] for key in expected} == expected


def test_an_unclosed_quote_is_named(acme):
    assert "unclosed quote" in acme.refuses("roster import", PUBLISHED / "unclosed-quote.csv")


ADA = {"name": "Ada Voss", "upp": "0777A5", "skills": {"Pilot": 2}}


@pytest.mark.parametrize(
    "written",
    [
        "name: Ada Voss\nupp: 0777A5\nskills:\n  Pilot: 2\n",
        "name:\xa0Ada Voss\nupp: 0777A5\nskills:\n\tPilot: 2\n",
        "Ada Voss:\n  UPP: 0777A5\n  Skills: [Pilot 2]\n",
        "crew:\n- &b {name: Bo, upp: 0777A5}\n- {<<: *b, name: Ada Voss, skills: [Pilot-2]}",
        "name: Ada Voss\nupp: 0777A5\nskills: [{name: Pilot, level: 2}]",
        '{"name": "Crew", "members": [{"Name": "Ada Voss", "sheet": {"stats": [0,7,7,7,10,5], '
        '"skills": [{"skill": "Pilot", "rank": 2}]}}]}',
        '{"data": {"pcs": [{"character_name": "Ada Voss", "attributes": {"Strength": {"value": 0}, '
        '"Dexterity": 7, "Endurance": 7, "Intellect": 7, "Education": "A", "Social": 5}, '
        '"skills": ["Pilot-2"]}]}}',
        '{"character": {"identity": {"name": "Ada Voss"}, "upp": "0777A5", "skills": "Pilot-2"}}',
        "# Crew\n\n| Name | UPP | Skills |\n|---|---|---|\n| **Ada Voss** | 0777A5 | "
        "Pilot-2 |\n\nBye.",
        "## Ada Voss\n\n*A pilot*\n\n- **UPP:** 0777A5\n- **Skills:** Pilot-2\n",
        "# The crew\n## Ada Voss\n### Stats\n**UPP** 0777A5\n### Skills\n- Pilot 2\n",
        "# Ada Voss\nUPP: 0777A5\n\n| Skill | Level |\n|---|---|\n| Pilot | 2 |",
        "---\ntags: [pc]\nupp: 0777A5\n---\n# Ada Voss\n\n**Skills:** Pilot 2\n",
        "---\ntitle: Ada Voss\n---\n\nUPP: 0777A5\n\nSkills: Pilot-2\n",
        "Ada Voss\nSTR 0 (-3) DEX 7 (+0) END 7 (+0)\nINT 7 (+0) EDU 10 (+1) SOC 5 (-1)\nPilot 2",
        "Ada Voss: Str 0, Dex 7, End 7, Int 7, Edu 10, Soc 5; Pilot-2",
        "Ada Voss\nSTR 0 INT 7\nDEX 7 EDU 10\nEND 7 SOC 5\nSKILLS Pilot 2",
        "Name,UPP,Skill 1,Level 1,Skill 2,Level 2\nAda Voss,0777A5,Pilot,2,,",
        "[b]Name:[/b] Ada Voss\n[b]UPP:[/b] 0777A5\nSkills: [[Pilot]]-2",
        "Ada Voss 0777A5\nSkills: Pilot +2, Stealth -3",
        "# Ada Voss\nUPP: 0777A5\nPilot-2\n\n## Door Code\n448812",
        "Ada Voss\nStr 0/-3 Dex 7/+0 End 7/+0 Int 7/+0 Edu 10/+1 Soc 5/-1\nPilot 2",
        "- &a {name: Al, upp: 0777A5}\n- &b {name: Bo, skills: [Pilot-2]}\n"
        "- {<<: [*a, *b], name: Ada Voss}",
    ],
)
def test_other_ways_of_writing_one_character(written):
    sheet = read_characters(written).sheets[-1]
    assert {key: sheet.get(key) for key in ADA} == ADA


def test_a_character_is_found_at_any_depth_and_after_much_else():
    junk = [{f"key {n}": f"word {n}" for n in range(1_000)}] * 8
    crew = [{"moniker": f"Ada {name}", "build": "7A8694"} for name in ("Voss", "Marr")]
    deep = '{"a": ' * 17 + json.dumps([crew[0], *junk, crew[1]]) + "}" * 17
    found = read_characters(deep)
    assert [(each["name"], each["upp"]) for each in found.sheets] == [
        (*each.values(),) for each in crew
    ]


def test_a_figure_in_a_name_is_not_a_year():
    found = read_characters("Unit RX-1138 777777\nJo V1000 888888")
    assert [each["name"] for each in found.sheets] == ["Unit RX-1138", "Jo V1000"]


@pytest.mark.parametrize(
    ("written", "part"),
    [
        ("## Crew\n- Ada Voss 777777\n\n## Dead\n- Bo Lind 888888", '"Dead"'),
        ("Name,UPP,Notes\nAda,777777,KIA at Efate", '"KIA"'),
        ('{"name": "Ada", "upp": "777777", "terms": [{"survived": false}]}', "survived"),
        ("Name,UPP,Status\nAda,777777,Executed", '"Executed"'),
        ("=== Sheet: Graveyard\nName,UPP\nAda,777777", '"Graveyard"'),
        ("Name: Ada\nSTR 7 -> 8\nDEX 9\nEND 5\nINT 9\nEDU 6\nSOC 5", '8"'),
    ],
)
def test_a_likely_death_or_change_is_named(written, part):
    assert part in " ".join(read_characters(written).warnings)


@pytest.mark.parametrize(
    "more",
    [
        "They are met by Anders Casarii (577A98), who has Admin-2 and wants them gone.",
        "Her brother Kal Telemon (577A98) has Admin-2.",
        "Bo Lind\nAdmin-2",
    ],
)
def test_anothers_skills_are_named_and_given_to_nobody(more):
    found = read_characters(f"Ada Voss 777777\nPilot-1\n{more}")
    assert [each["skills"] for each in found.sheets] == [{"Pilot": 1}]
    assert "Admin-2" in " ".join(found.warnings)


@pytest.mark.parametrize("heading", ["The Engine Room", "Dramatis Personae"])
def test_a_heading_is_not_a_name(heading):
    (sheet,) = read_characters(f"{heading}\nChief Engineer A68765 Age 22\nPilot-1").sheets
    assert sheet["name"] == "Chief Engineer"


def test_a_specialty_may_hold_a_comma_or_wrap():
    text = "Ada 777777\nSkills: Pilot (boat, ship) 1, Recon 1, Gun Combat\n(slug) 2, Vacc\nSuit 0"
    skills = {"Pilot (boat/ship)": 1, "Recon": 1, "Gun Combat (slug)": 2, "Vacc Suit": 0}
    assert read_characters(text).sheets[0]["skills"] == skills


def test_labels_down_the_side_are_not_personas():
    assert not read_characters("Name,Ada Voss,,Player,Kim\nStr,7,,Pilot,2\nDex,9,,Medic,1").sheets[
        1:
    ]


def test_a_line_break_in_a_markdown_cell_parts_two_skills():
    (ada,) = read_characters("| Name | Skills |\n|---|---|\n| Ada | Pilot-1<br>Medic-2 |").sheets
    assert ada["skills"] == {"Pilot": 1, "Medic": 2}


def test_nothing_is_dropped_without_a_word():
    def said(written):
        found = read_characters(written)
        return " ".join([*found.warnings, *(sheet.get("notes", "") for sheet in found.sheets)])

    assert "Level is n/a" in said("Name,Level\nAda,n/a")
    assert "-9" in said("Name,UPP\nAda,777777-9")
    assert "Owes money" in said('{"name": "Ada", "upp": "777777", "bio": "Owes money"}')
    actors = [
        {"name": "Laser", "type": "weapon", "system": {"damage": "3d6"}},
        {"name": "Efate", "type": "world", "system": {"uwp": "A646930-D"}},
        {"name": "Ada", "type": "traveller", "system": {"bio": "<p>Born &amp; bred</p>"}},
    ]
    words = said(json.dumps(actors))
    assert "Laser is a weapon" in words
    assert "Efate is a world" in words
    assert "Born & bred" in words


def test_exp_game_tools_namesakes_bins_and_levels():
    def record(file, **more):
        fields = {"Persona_Name": "Gub", "File_Name": file, "Vocation": "Nomad", "Level": 3}
        return json.dumps(fields | more)

    lists = {"Interests": ["Biomes"] * 2, "Skills": ["Arid"], "Biome_skill": "Arid, Reef"}
    saves = [record("a"), record("b", Bin=True), record("a", EXPS=6_300, **lists)]
    found = read_characters("\n".join(saves))
    first, second = found.sheets
    assert (first["interests"], first["expertise"]) == ({"Biomes": 2}, {"Arid": 2, "Reef": 1})
    assert (second["name"], second["retired"]) == ("Gub 2", True)
    assert "tables differ" in found.warnings[0]
    assert "bin" in found.warnings[1]


def laughs(count):
    lines = [f"k{n + 1}: &a{n + 1} [{', '.join([f'*a{n}'] * 8)}]" for n in range(count)]
    return "\n".join(["k0: &a0 [x, x]", *lines])


@pytest.mark.parametrize(
    "written",
    [
        laughs(12),
        laughs(13),
        "a: " + "[" * 5_000,
        '{"a": ' * 100 + "1" + "}" * 100,
        "# Notes\n" + "word " * 200_000,
    ],
    ids=["values", "aliases", "deep YAML", "deep JSON", "long Markdown"],
)
def test_past_a_limit_it_is_refused(written):
    with pytest.raises(Refusal, match="limit"):
        read_characters(written)


def imported_name(acme, task):
    kept = acme("task import tasks.txt")["tasks"]
    assert len(kept) == task.get("tasks", 1)
    assert kept[0]["notes"] == task["line"].partition("Referee: ")[2].strip()
    return kept[0]["name"]


@pytest.mark.parametrize("task", TASKS, ids=lambda task: task["note"].partition(":")[0])
def test_each_kind_of_task(acme, task):
    held = task.get("sheet") or ", ".join(f"{skill}-1" for skill in task["skills"])
    acme("roster add Ada --upp 777777 --skills", held)
    line = task["line"]
    Path("tasks.txt").write_text(line, "utf-8")
    if task["note"].startswith(("skill-then-number-twice", "table-of-tasks")):
        assert task["refusal_will_do"]
        assert "Line 1" in acme.refuses("task import tasks.txt")
        return
    if task.get("file"):
        line = imported_name(acme, task)
    acme("roll Ada", line)
    result = acme("log")[-1]["results"][0]
    assert result["tn"] == task["tn"]
    assert [dm["value"] for dm in result.get("dms", [])] == [int(level) for level in held[-1:]]
    assert [each["characteristic"] for each in result.get("checks", [])] == task["characteristics"]


@pytest.mark.parametrize(
    ("line", "read"),
    [
        (
            "Docking: Routine (6+) Pilot (small craft) check (1D x 10 seconds, INT or EDU).",
            "Docking: 6+; Pilot (small craft), Int or Edu; 1D x 10 seconds",
        ),
        ("Easy (4+) Athletics (strength) check (STR)", "4+; Athletics (strength), Str"),
        ("Average (8+) DEX check", "8+; Dex"),
        ("Formidable (14+) Medic or Science check (2D hours)", "14+; Medic or Science; 2D hours"),
        ("Picking it requires a Difficult (10+) Mechanic check", "Picking it: 10+; Mechanic"),
        ("Make an Easy (4+) Pilot check to land safely", "To land safely: 4+; Pilot"),
        ("Very Difficult Admin check", "12+; Admin"),
        ("Mechanic check (9+)", "9+; Mechanic"),
        (
            "Hot-wiring: Electronics, Education, 10–60 seconds, Very Difficult (–4).",
            "Hot-wiring: 12+; Electronics, Edu; 1D x 10 seconds",
        ),
        ("Haggling: Broker, Int, 1–6 hours, Average (+0)", "Haggling: 8+; Broker, Int; 1D hours"),
        ("Sneaking: Recon, Dexterity, 2 minutes, Routine.", "Sneaking: 6+; Recon, Dex; 2 minutes"),
        ("To jump: Impossible (4D); Navigation", "To jump: 12+; Navigation"),
        ("To mend it. (Int + Engineering) < Difficult (2.5D)", "To mend it: 8+; Int, Engineering"),
        ("Average (8+) Pilot and Navigation check", "8+; Pilot, Navigation"),
        ("Average (8+) Pilot check (DEX), darkness -2", "8+; Pilot, Dex; -2 darkness"),
        ("Dr. Voss's lock, Average (8+) Mechanic check", "Dr. Voss's lock: 8+; Mechanic"),
        ("Basketry, Dex, 1D minutes, Average (+0)", "8+; Basketry, Dex; 1D minutes"),
        ("Throw 8+ to land, DM +1 per level of Pilot", "To land: 8+; Pilot"),
        ("Throw 5+ on 1D to find the hatch", "To find the hatch: 5+; 1D"),
        ("Opposed Melee (blade) check (STR or DEX)", "8+; Melee (blade), Str or Dex; (Opposed)"),
        ("Easy (4+) Pilot check or take DM-2 next time", "4+; Pilot; (or take DM-2 next time)"),
        ("Throw 9+ to land, DM +1 for Pilot", "To land: 9+; +1 for Pilot"),
        ("Easy (4+) Recon check, DM-2 against Admin", "4+; Recon; -2 against Admin"),
        ("Routine (6+) Admin check (1-6 x 10 minutes, EDU)", "6+; Admin, Edu; 1D x 10 minutes"),
        ("Roll Medic 10+ to save him", "To save him: 10+; Medic"),
        ("MT Formidable Pilot check", "12+; Pilot"),
        ("Make a 6+ throw: 9+", "Make a 6+ throw: 9+"),
        ("To make a difficult check of the hold: 9+", "To make a difficult check of the hold: 9+"),
    ],
)
def test_other_task_lines(line, read):
    assert str(read_profile(line).profile) == read
    assert str(read_profile(read).profile) == read


@pytest.mark.parametrize(
    "line", ["7- law level", "Quick Repair (24)", "a formidable climb", "fly with Pilot skill"]
)
def test_what_was_not_understood_is_never_a_silent_8(crew, line):
    assert "plain 8+" in crew("roll Ysolde", line)["warnings"][0]


def test_a_task_file_has_headings_notes_and_a_dry_run(acme):
    Path("tasks.md").write_text(
        "# Station\n\n## Lab\n\n- **Opening the door:** Average (8+) Mechanic check\n"
        "  (1D minutes, STR).\n\x1b[31mReferee:\x1b[0m It is trapped,\nand loud.\n\n"
        "Difficult (10+) Carouse check\n\n"
        "ACT TWO\nTo flee.\nDex + Pilot < Formidable (3D)\nThe guards come running at once.\n"
    )
    found = acme("task import tasks.md --dry-run")
    assert [(each["profile"], each["tags"]) for each in found["tasks"]] == [
        ("Opening the door: 8+; Mechanical, Str; 1D minutes", ["Station", "Lab"]),
        ("Carousing check: 10+; Carousing", ["Station", "Lab"]),
        ("To flee: 10+; Dex, Pilot", ["Station", "Lab", "ACT TWO"]),
    ]
    assert found["tasks"][0]["notes"] == "It is trapped, and loud."
    assert "guards" in found["warnings"][0]
    assert acme("task list") == []


@pytest.mark.parametrize("seed", range(3))
def test_mangled_input_is_read_or_refused(seed):
    rng = Random(seed)
    samples = [file.read_text("utf-8") for file in EXPECTED]
    samples += [task["line"] for task in TASKS]
    pieces = [
        *"()[]{}:,;|*#-+\"'\n <>&/²",
        "**",
        "\n---\n",
        "check",
        "STR 7",
        "null",
        "1D",
        "9" * 11,
    ]
    outcomes = set()
    for _ in range(700):
        letters = list(rng.choice(samples))
        for _ in range(rng.randint(1, 5)):
            place = rng.randrange(len(letters) + 1)
            piece = rng.choice([*pieces, rng.choice(samples)])
            letters[place : place + rng.choice([0, 1, 5])] = piece
        for read in (read_characters, read_profile, read_task_file):
            try:
                read("".join(letters))
                outcomes.add("read")
            except Refusal:
                outcomes.add("refused")
    assert outcomes == {"read", "refused"}
