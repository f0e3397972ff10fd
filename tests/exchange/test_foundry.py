"""Actors with the fields that each Foundry system's own template.json gives them."""

import json
import re
from pathlib import Path

import pytest

SIX = dict(zip(("STR", "DEX", "END", "INT", "EDU", "SOC"), (9, 8, 7, 6, 10, 5), strict=True))
SPELT = ("strength", "dexterity", "endurance", "intelligence", "education", "socialStanding")


def mongoose(kind="traveller"):
    scores = {key: {"value": score, "current": score, "show": True} for key, score in SIX.items()}
    slug = {"slug": {"value": "2"}, "energy": {"value": "0"}}
    system = {
        "speed": {"base": 6, "value": 6},
        "size": 0,
        "rads": 0,
        "modifiers": {"guncombat": {"custom": 0, "auto": 0, "effect": 0, "dm": 0}},
        "hits": {"value": 21, "max": 24, "damage": 3, "tmpDamage": 0},
        "description": "",
        "settings": {"hideUntrained": False, "columns": 3},
        "characteristics": scores | {"PSI": {"value": 7, "show": False}},
        "damage": {"STR": {"value": 1}, "DEX": {"value": 0}, "END": {"value": 2, "tmp": 0}},
        "skills": {
            "admin": {"trained": False, "value": 0},
            "guncombat": {"trained": True, "value": 0, "specialities": slug},
            "vaccsuit": {"trained": True, "value": "1"},
        },
        "protection": 0,
        "tl": 0,
        "sophont": {"age": 34, "species": "Vilani", "weight": 80, "homeworld": "Efate"},
        "finance": {"cash": 1200, "pension": 0, "medicalDebt": 5000},
        "player": "Kim",
        "terms": 4,
        "startAge": 18,
        "entryYear": 1105,
    }
    items = [
        {"name": "Medikit", "type": "item", "system": {"quantity": 2}},
        {"name": "Old Tam", "type": "associate", "system": {"associate": {"affinity": 1}}},
    ]
    return {"name": "Ada Voss", "type": kind, "img": "a.png", "system": system, "items": items}


def twodsix(kind="traveller"):
    scores = {
        key: {"key": key, "value": score, "damage": 2 * (key == "endurance"), "shortLabel": short}
        for key, (short, score) in zip(SPELT, SIX.items(), strict=True)
    }
    system = {
        "name": "",
        "homeWorld": "Efate",
        "age": {"value": 34, "min": 0},
        "hits": {"value": 22, "min": 0, "max": 24},
        "radiationDose": {"value": 0, "max": 0, "min": 0},
        "primaryArmor": {"value": 0},
        "untrainedSkill": "k3J9aQ",
        "experience": {"value": 3, "totalEarned": 5},
        "notes": "",
        "finances": {"cash": "1200", "pension": "0", "debt": "5000", "financial-notes": ""},
        "characteristics": scores | {"alternative1": {"value": 7, "damage": 0}},
    }
    items = [
        {"name": "Untrained", "type": "skills", "system": {"value": -3}},
        {"name": "Admin", "type": "skills", "system": {"value": -3}},
        {"name": "Vacc Suit", "type": "skills", "system": {"value": 1}},
        {"name": "Medikit", "type": "equipment", "system": {"quantity": 2}},
    ]
    return {"name": "Ada Voss", "type": kind, "system": system, "items": items}


def imported(acme, *actors):
    Path("actors.json").write_text(json.dumps(actors))
    return acme("roster import actors.json")


def test_mongoose_keeps_damage_apart_and_runs_skill_names_together(acme):
    found = imported(acme, mongoose())
    (ada,) = found["personas"]
    assert (ada["upp"], ada["player"], ada["wounds"]) == ("9876A5", "Kim", {"Str": 1, "End": 2})
    assert ada["skills"] == {"Gun Combat": 0, "Gun Combat (slug)": 2, "Vacc Suit": 1}
    assert "Vilani" in ada["notes"]
    assert "Old Tam" in ada["notes"]
    assert not found["warnings"]


def test_twodsix_keeps_skills_among_the_items(acme):
    found = imported(acme, twodsix())
    (ada,) = found["personas"]
    assert (ada["upp"], ada["wounds"], ada["exps"]) == ("9876A5", {"End": 2}, 0)
    assert ada["skills"] == {"Vacc Suit": 1}
    assert not found["warnings"]


@pytest.mark.parametrize("actor", [mongoose, twodsix])
def test_age_money_and_gear_are_not_dropped(acme, actor):
    (ada,) = imported(acme, actor())["personas"]
    assert all(word in ada["notes"] for word in ("age: 34", "Efate", "5000"))
    carried = {each["name"]: each["amount"] for each in acme("stock list --owner Ada")}
    assert carried == {"credits": 1200, "Medikit": 2}


@pytest.mark.parametrize("other", [mongoose("package"), mongoose("creature"), twodsix("animal")])
def test_packages_and_beasts_are_named_and_left_out(acme, other):
    found = imported(acme, twodsix(), other | {"name": "Groat"})
    assert [each["name"] for each in found["personas"]] == ["Ada Voss"]
    assert re.search(f"Groat is an? {other['type']}, not", found["warnings"][0])
