import io
import json
import unicodedata
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from msgspec.structs import replace

from acme_tui.campaign.saved.persona import Persona
from acme_tui.exchange.characters import spreadsheet, traveller
from acme_tui.exchange.characters.reader import read_characters
from acme_tui.exchange.text_files import read_text
from acme_tui.rules import limits
from acme_tui.rules.bonus import Bonus
from acme_tui.rules.characteristics import EXTENDED_HEX
from acme_tui.rules.refusal import Refusal
from acme_tui.rules.skills import CLASSIC

INPUTS = Path(__file__).with_name("inputs")
EXPECTED = json.loads((INPUTS / "expected.json").read_text(encoding="utf-8"))
SAVED_AS = {
    "plain": lambda text: text.encode(),
    "windows": lambda text: text.replace("\n", "\r\n").encode("cp1252"),
    "notepad": lambda text: text.replace("\n", "\r\n").encode("utf-8-sig"),
    "utf-16": lambda text: text.encode("utf-16"),
    "old mac": lambda text: text.replace("\n", "\r").encode(),
    "spaced": lambda text: f"\n\n{text}".replace("\n", " \n\n").encode(),
}


def imported(acme, data):
    Path("in").write_bytes(data)
    return acme("roster import in --dry-run")


def assert_matches(personas, expected):
    assert len(personas) == len(expected)
    for persona, wanted in zip(personas, expected, strict=True):
        assert wanted["name"] in persona["name"]
        assert {key: persona[key] for key in wanted} == wanted | {"name": persona["name"]}


@pytest.mark.parametrize("name", EXPECTED)
@pytest.mark.parametrize("how", SAVED_AS)
def test_every_kind_of_file_however_it_was_saved(acme, name, how):
    before = acme.files()
    assert_matches(
        imported(acme, SAVED_AS[how]((INPUTS / name).read_text(encoding="utf-8")))["personas"],
        EXPECTED[name],
    )
    assert acme.files() == before


@pytest.mark.parametrize(
    "change",
    [
        lambda text: "The party,,,\n,,,\n" + text + ",,,,,,,\n",
        lambda text: (
            "sep=;\n" + text.replace(",", ";").replace("2; S", "2, S").replace("25000", "25 000")
        ),
        lambda text: text.replace(",", ";").replace("25000", "25.000").replace(";6;", ";6.00E+00;"),
        lambda text: "```csv\n" + text.replace("Pell", "\x1b[32mPell\x1b[0m") + "```\n",
        lambda text: text.replace(",", "\t").replace("2\t S", "2, S"),
        lambda text: text.replace("Name,Player,UPP", " NAME , player , upp ").replace(
            "797A85", "797a85"
        ),
        lambda text: (
            text.replace("25000", '"25,000.00"')
            .replace(",6,", ",6.0,")
            .replace("688894", '"688,894"')
        ),
    ],
)
def test_csv_as_spreadsheets_save_it(acme, change):
    found = imported(acme, change((INPUTS / "party.csv").read_text()).encode())
    assert_matches(found["personas"], EXPECTED["party.csv"])
    assert found["warnings"] == []


@pytest.mark.parametrize(
    ("text", "name", "upp", "skills"),
    [
        (
            "Jo Vane 777777 Cr 456789 Age 34 4 terms Pilot-1 Vacc Suit-2",
            "Jo Vane",
            "777777",
            {"Pilot": 1, "Vacc Suit": 2},
        ),
        ("Jo Vane 68a9b7\n123456 CR\npilot-1", "Jo Vane", "68A9B7", {"pilot": 1}),
        (
            "1. **Jo Vane** (F) UPP: ABCABC\nSkills: Pilot 1, Tea 2",
            "Jo Vane",
            "ABCABC",
            {"Pilot": 1, "Tea": 2},
        ),
        (
            "Jo Vane\n779C99 Age 38\nPilot-1, Vacc\nSuit-1",
            "Jo Vane",
            "779C99",
            {"Pilot": 1, "Vacc Suit": 1},
        ),
        ("779C99 Jo Vane, age 38\nZero-G Combat-1", "Jo Vane", "779C99", {"Zero-G Combat": 1}),
        (
            "Name: Jo Vane\nSTR 7 DEX 8 END 9 INT 10 EDU 11 SOC 12\nPilot-1",
            "Jo Vane",
            "789ABC",
            {"Pilot": 1},
        ),
        (
            "Jo Vane 777777\nSkills: Pilot-2\nService History:\nLearned Pilot-1",
            "Jo Vane",
            "777777",
            {"Pilot": 2},
        ),
        ("Jo Vane 777777\nPilot-1\nPVT Raw Recruit 19\nRifle-1", "Jo Vane", "777777", {"Pilot": 1}),
        ("Jo Vane 777777\nPilot-1\nAl Short 77777\nRifle-1", "Jo Vane", "777777", {"Pilot": 1}),
        (
            "Jo Vane 7A8997 Age 34 Navy Pilot-2, Gauss Rifle-1",
            "Jo Vane",
            "7A8997",
            {"Pilot": 2, "Gauss Rifle": 1},
        ),
        ("Jo Vane 777777\nPilot-1 Cutlass Medic-1", "Jo Vane", "777777", {"Pilot": 1, "Medic": 1}),
        (
            "Jo Vane 777777\nPilot-1. Medic-2/Admin-1.",
            "Jo Vane",
            "777777",
            {"Pilot": 1, "Medic": 2, "Admin": 1},
        ),
        (
            "Jo Vane, 7A8997, age 34, is a scout with Pilot-2 and Recon-1.",
            "Jo Vane",
            "7A8997",
            {"Pilot": 2, "Recon": 1},
        ),
        (
            "Jo Vane 777777\nArmor: Cloth-5\nShe served on the ISS-12 for years",
            "Jo Vane",
            "777777",
            {},
        ),
        (
            "Jo Vane 777777\nBalance 125750\nBirthdate: 123-871\nPilot-1",
            "Jo Vane",
            "777777",
            {"Pilot": 1},
        ),
        ("Jo Vane 777777\nEquipment:\nCutlass\n\nPilot-2", "Jo Vane", "777777", {"Pilot": 2}),
        (
            "Jo Vane 777777\nHistory:\nStarted with UPP 6A8887.\nBo Lund Age 30\nSkills: Rifle-3",
            "Jo Vane",
            "777777",
            {},
        ),
        ("Jo Vane 777777\nPVT Bloggs 19 Medic-1", "Jo Vane", "777777", {}),
        ("Jo Cash 778994 Age 22", "Jo Cash", "778994", {}),
        ("Jo Vane\nScout 7A8997 Age 34", "Jo Vane", "7A8997", {}),
        ("1  Scout  777A87  Age 34", "Scout", "777A87", {}),
        ("NPC: Jo Vane 778994 Rifle-3", "Jo Vane", "778994", {"Rifle": 3}),
        (
            "Name,Character,UPP,Skills\nKim,Jo Vane,777777,Pilot-1/Medic-1",
            "Jo Vane",
            "777777",
            {"Pilot": 1, "Medic": 1},
        ),
        ("Name,Str,Dex,End,Int,Edu,Soc\nJo Vane,7,8,9,10,B,12", "Jo Vane", "789ABC", {}),
    ],
)
def test_other_shapes(text, name, upp, skills):
    (sheet,) = read_characters(text).sheets
    assert (sheet["name"], sheet["upp"], sheet.get("skills", {})) == (name, upp, skills)


def test_accents_saved_apart_from_their_letters_read_the_same():
    text = "Zoë Brandt 797A85 Age 30\nPilot-1, Épée-2\n\nÉloïse Marr Age 34\nMedic-1"
    joined, apart = (read_characters(unicodedata.normalize(form, text)) for form in ("NFC", "NFD"))
    assert (apart.sheets, apart.warnings) == (joined.sheets, joined.warnings)
    assert apart.sheets[0]["name"] == "Zoë Brandt"


def test_the_order_of_a_records_keys_makes_no_difference():
    record = {"Persona_Name": "Gudrun", "AWE": 12, "DEX": 9}
    for pairs in (record.items(), reversed(record.items())):
        (sheet,) = read_characters(json.dumps(dict(pairs))).sheets
        assert (sheet["name"], sheet["notes"]) == ("Gudrun", "AWE: 12\nDex: 9")


def test_the_case_of_a_foundry_type_makes_no_difference(acme):
    text = (INPUTS / "twodsix-actor.json").read_text().replace('"skills"', '"Skills"')
    found = imported(
        acme, f'[{text}, {{"name": "Beowulf", "type": "Ship", "system": {{"name": ""}}}}]'.encode()
    )
    assert_matches(found["personas"], EXPECTED["twodsix-actor.json"])
    assert found["warnings"] == ["Record 2: Beowulf is a Ship, not a character, and was left out."]


def test_a_torn_line_costs_only_itself():
    first, last = (INPUTS / "exp-game-tools.jsonl").read_text().splitlines()
    found = read_characters("\n".join([first, first[:60], last]))
    assert [sheet["level"] for sheet in found.sheets] == [4]
    assert "line 2" in found.warnings[0]


def test_older_foundry_files_say_data(acme):
    text = (
        (INPUTS / "twodsix-actor.json")
        .read_text()
        .replace('"system"', '"data"')
        .replace('"damage": 0', '"damage": 2', 1)
    )
    found = imported(acme, text.encode())["personas"]
    assert_matches(found, EXPECTED["twodsix-actor.json"])
    assert found[0]["wounds"] == {"Str": 2}


def test_what_is_not_understood_is_warned_of_and_kept(acme):
    found = imported(acme, (INPUTS / "one-line.txt").read_bytes())
    assert any(
        "Unrolled Recruit" in warning and "no UPP" in warning for warning in found["warnings"]
    )
    found = imported(acme, b"Name,UPP,Homeworld\nJo,7.97E+87,Regina\n")
    assert len(found["warnings"]) == 2
    assert found["personas"][0]["notes"] == "UPP: 7.97E+87\nHomeworld: Regina"


def test_a_row_of_totals_is_not_a_persona_and_a_doubtful_number_is_not_guessed(acme):
    found = imported(acme, b"Name,Level,EXPS\nJo,1,25.000\nTotal,1,25\n")
    assert [(each["name"], each["exps"]) for each in found["personas"]] == [("Jo", 0)]
    assert "25.000" in found["warnings"][0]
    assert "sum" in found["warnings"][1]


def test_a_known_name_is_updated_and_one_undo_takes_it_all_back(acme):
    acme("roster add 'dagny holt' --level 4 --competency 9")
    before = acme("roster list")
    acme("roster import", INPUTS / "one-line.txt")
    dagny, *others = acme("roster list")
    assert (dagny["name"], dagny["upp"], dagny["level"], len(others)) == (
        "dagny holt",
        "8A7966",
        4,
        2,
    )
    acme("undo")
    assert acme("roster list") == before


@pytest.mark.parametrize(
    ("data", "said"),
    [
        (b"", "No characters"),
        (b"\x89PNG\x00\x00\x81\x8d" * 50, "No characters"),
        (b'{"name": "Cut', "not whole JSON"),
        (b"Player,UPP,Level\nKim,777777,1\n", "Row 2 has no name"),
        (b"x" * 5_000_001, "5 MB"),
        (b"Name,Level\n" + b"Jo,1\n" * 1_001, "1,000 personas"),
        (b"Jo 777777 " + b"Pilot-1, " * 500, "limit is 2,000"),
    ],
    ids=["empty", "picture", "cut short", "nameless", "huge", "crowd", "long line"],
)
def test_bad_files_are_refused(acme, data, said):
    Path("in").write_bytes(data)
    assert said in acme.refuses("roster import in")


personas = st.builds(
    Persona,
    id=st.just(0),
    name=st.sampled_from(
        ["Jo", "Voy, Jr.", "Unit 77", "=Bob [wounded]", "Zoë 123456", 'A "B": C', "NA", "-"]
    ),
    player=st.sampled_from([None, "Kim", "@lee"]),
    upp=st.none()
    | st.text(EXTENDED_HEX, min_size=6, max_size=6)
    | st.sampled_from(["797E85", "077777", "120000"]),
    skills=st.dictionaries(
        st.sampled_from([*CLASSIC, "Tea (Green)", "Jump", "Level Design"]),
        st.integers(0, 15),
        max_size=6,
    ),
    vocation=st.sampled_from([None, "nothing", "Juggler"]),
    level=st.integers(1, 12),
    competency=st.integers(0, 40),
    exps=st.integers(0, 900_000),
    toys=st.sampled_from([(), (Bonus(10, "book"), Bonus(5))]),
    manager=st.booleans(),
    npc=st.booleans(),
    retired=st.booleans(),
    notes=st.sampled_from(["", "Al Other 777777\nPilot-3", "-owes; money"]),
)


@settings(max_examples=200)
@given(
    st.lists(personas, min_size=1, max_size=3, unique_by=lambda persona: persona.name),
    st.sampled_from([traveller, spreadsheet]),
)
def test_our_own_exports_read_back(roster, form):
    roster = [
        replace(persona, wounds={"End": 2} if persona.upp and persona.manager else {})
        for persona in roster
    ]
    found = read_characters(form.write(roster))
    assert [Persona(0, **sheet) for sheet in found.sheets] == roster
    assert found.warnings == []


PIECES = [
    "\n",
    " ",
    ",",
    ";",
    ":",
    '"',
    "\t",
    "Name",
    "UPP",
    "Skills",
    "Jo Vane",
    "777777",
    "Pilot-1",
    "Str 9",
    "Age 34",
    "(",
    "-",
    "{",
    "}",
    "[",
    "é",
    "İ",
]
json_values = st.recursive(
    st.none() | st.integers() | st.floats() | st.text(max_size=5),
    lambda inner: (
        st.lists(inner, max_size=3)
        | st.dictionaries(
            st.sampled_from(
                [
                    "name",
                    "system",
                    "items",
                    "type",
                    "characteristics",
                    "strength",
                    "value",
                    "Persona_Name",
                    "Level",
                    "skills",
                ]
            ),
            inner,
        )
    ),
)


@settings(max_examples=800)
@given(
    st.text()
    | st.lists(st.sampled_from(PIECES), max_size=40).map("".join)
    | json_values.map(json.dumps)
)
def test_any_text_gives_characters_or_a_refusal(text):
    try:
        assert all(sheet["name"] for sheet in read_characters(text).sheets)
    except Refusal as refusal:
        assert str(refusal)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("name", ["Inès d’Été", "Zoë Ångström", "Ñu Peña", "Éa Çé", "Jo Œuf"])
def test_a_short_file_is_read_in_its_own_encoding(acme, name, encoding):
    assert imported(acme, f"{name} 777777".encode(encoding))["personas"][0]["name"] == name


@pytest.mark.parametrize("sign", "×·½°±§«µÃÂ€—’†中")
def test_valid_utf_8_is_always_taken_for_it(sign):
    text = f"To trace the leak: 8+; Mechanic; 1D{sign}10 minutes"
    assert read_text(io.BytesIO(text.encode())) == text


def test_an_empty_file_is_no_text_and_no_complaint(caplog):
    assert (read_text(io.BytesIO(b"")), caplog.records) == ("", [])


@pytest.mark.parametrize(
    ("start", "line", "said"),
    [
        ("", "A " * 990, "no new name"),
        ("Jo Vane 777777", "A " * 990, "no new name"),
        ("Name,UPP", ",777777", "no name"),
    ],
)
def test_a_long_file_of_something_else_is_refused_near_its_start(start, line, said):
    with pytest.raises(Refusal, match=said):
        read_characters(start + f"\n{line}" * min(2_000, limits.MARKUP // 2 // len(line)))
