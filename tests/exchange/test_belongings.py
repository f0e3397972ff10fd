"""An import puts a character's cash and equipment on their sheet."""

import json

import pytest

from acme_tui.exchange.characters.reader import read_characters
from tests.support import ROOT

ADA = "Ada Voss 777777 Pilot-1\n"
KIT = {"credits": 1_500, "Rifle": 1, "Grenade": 3}
ACTOR = {
    "name": "Ada",
    "type": "traveller",
    "system": {"characteristics": {}, "finances": {"cash": "1500", "debt": "90000"}},
    "items": [
        {"name": "Rifle", "type": "weapon", "system": {"quantity": 1}},
        {"name": "Grenade", "type": "weapon", "system": {"quantity": 3}},
        {"name": "Brave", "type": "trait", "system": {}},
    ],
}


@pytest.mark.parametrize(
    "text",
    [
        ADA + "Cash: Cr1,500\nEquipment: Rifle, Grenade x3",
        ADA + "MONEY: 1500 credits\ngear: Rifle; 3 Grenade.",
        ADA + "4 terms   1.5KCr\nPossessions: Rifle, Grenade (x3)",
        ADA + "Benefits: Cr4,000/yr Retirement Pay, +1 Edu, Cr1,500, Rifle, 3x Grenade",
        ADA + "Credits: 1500\nEquipment:\n- Rifle\n- Grenade x3\nShe is tall.",
        "# Ada Voss\nUPP: 777777\n\n**Cash:** Cr1,500\n\n## Equipment\n\n- Rifle\n- Grenade x3\n",
        'Name,UPP,Credits,Equipment\nAda,777777,"1,500","Rifle, Grenade x3"',
        "name: Ada\nupp: 77777A\ncash: 1500\ninventory:\n  Rifle: 1\n  Grenade: 3",
        '{"name": "Ada", "upp": "77777A", "finances": {"cash": 1500, "pension": 4000}, '
        '"gear": ["Rifle", {"name": "Grenade", "qty": 3}]}',
        json.dumps(ACTOR),
    ],
)
def test_each_way_of_writing_them(text):
    read = read_characters(text)
    assert read.belongings == [KIT]
    assert not [each for each in read.warnings if "Equipment" in each or "Credits" in each]


@pytest.mark.parametrize(
    "line",
    [
        "She owes Cr50,000",
        "Pension: Cr4,000",
        "Cr4,000/yr",
        "Notes: Cash: Cr500",
        "Service History:\nCr10,000",
        "Cash: lots",
        "Equipment: none",
    ],
)
def test_other_money_is_nobodys_cash(line):
    assert read_characters(ADA + line).belongings == [{}]


def test_an_import_gives_them_once_and_keeps_the_words(acme):
    file = ROOT / "tests/exchange/inputs/book-style.txt"

    def odile():
        return {each["name"]: each["amount"] for each in acme("stock list --owner Odile")}

    acme("roster import", file)
    assert (odile(), acme.stock()) == ({"credits": 300_000, "Low Passage": 1}, {})
    assert "Cr300000" in acme.state.persona("Odile").notes
    acme("stock spend credits 1000 --owner Odile")
    acme("roster import", file)
    assert odile() == {"credits": 299_000, "Low Passage": 1}


def test_past_the_limit_they_stay_in_the_notes():
    kit = "; ".join(f"thing {letter}" for letter in "abcdefghij")
    rows = [f"P{number},777777,{kit}" for number in range(201)]
    read = read_characters("\n".join(["Name,UPP,Gear", *rows]))
    assert [len(each) for each in read.belongings] == [10] * 200 + [0]
    assert ("thing j" in read.sheets[-1]["notes"], len(read.warnings)) == (True, 1)
