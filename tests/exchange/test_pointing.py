"""Pointing a part that was not understood at a field, for the whole file."""

from pathlib import Path

import pytest

from tests.ui.playing import playing, says

CREW = [("Ada", "777777", {"Xenology": 2}), ("Bo", "888888", {"Basketry": 1})]
FILES = {
    "json": '[{"handle": "Ada", "upp": "777777", "knacks": "Xenology 2"},'
    ' {"handle": "Bo", "upp": "888888", "knacks": "Basketry 1"}]',
    "yaml": "- handle: Ada\n  upp: 777777\n  knacks:\n    Xenology: 2\n"
    "- handle: Bo\n  upp: 888888\n  knacks:\n    Basketry: 1\n",
    "csv": "Handle,UPP,Knacks\nAda,777777,Xenology 2\nBo,888888,Basketry 1\n",
    "text": "Handle: Ada\nUPP: 777777\nKnacks: Xenology 2\n\n"
    "Handle: Bo\nUPP: 888888\nKnacks: Basketry 1\n",
    "table": "| Handle | UPP | Knacks |\n|---|---|---|\n| Ada | 777777 | Xenology 2 |\n"
    "| Bo | 888888 | Basketry 1 |\n",
}


def sheets(personas):
    return [(each["name"], each["upp"], each["skills"]) for each in personas]


@pytest.fixture(params=FILES)
def file(request, acme):
    Path("crew").write_text(FILES[request.param])
    return "crew"


def test_labels_are_pointed_at_fields_in_every_kind_of_file(acme, file):
    found = acme("roster import --field HANDLE=name --field knacks=Skills", file)
    assert sheets(found["personas"]) == CREW
    assert (found["warnings"], found["not_understood"]) == ([], [])


def test_the_preview_offers_the_parts_in_every_kind_of_file(acme, file):
    with playing(acme.folder) as press:
        press(f"i{file}\r")
        press("phandle\rname\r")
        assert says("Import 2 characters", press("pknacks\rskills\r"))
        press("\r")
    assert sheets(acme("roster list")) == CREW


def test_text_with_no_label_goes_by_its_place(acme):
    Path("crew").write_text("Ada 777777\nXenology 2\n\nBo 888888\nBasketry 1\n")
    found = acme("roster import crew --dry-run")
    assert found["not_understood"] == [{"label": "line 2", "example": "Xenology 2"}]
    assert "--field" in acme.text("roster import crew --dry-run")
    assert sheets(acme("roster import crew --field", "line 2=skills")["personas"]) == CREW


def test_a_guess_and_a_usual_meaning_both_give_way(acme):
    Path("crew").write_text("Name,Boss,UPP\nKim,Ada Voss,777777\n")
    (ada,) = acme("roster import crew --field boss=name --field name=player")["personas"]
    assert (ada["name"], ada["player"]) == ("Ada Voss", "Kim")


def test_slips_in_pointing_are_named(acme):
    Path("crew").write_text(FILES["csv"])
    assert 'point "Handle"' in acme.refuses("roster import crew")
    assert "LABEL=FIELD" in acme.refuses("roster import crew --field name")
    assert "not a field" in acme.refuses("roster import crew --field handle=hat")
    found = acme("roster import crew --field handle=name --field knaks=skills")
    assert 'Nothing was found under "knaks".' in found["warnings"]


def test_edits_and_skips_stay_with_their_characters_when_more_are_found(acme):
    with playing(acme.folder) as press:
        press.paste("Name,UPP,Handle\n,777777,Ada\nBo,888888,Bo\nCy,999999,Cy\n")
        press("n↓ phandle\rname\r\r")
    assert [(each["name"], each["npc"]) for each in acme("roster list")] == [
        ("Ada", False),
        ("Bo", True),
    ]


@pytest.mark.parametrize(
    "table", ["Who,Knacks\nAda,Xenology 2", "|Who|Knacks|\n|---|---|\n|Ada|Xenology 2|"]
)
def test_a_table_with_no_known_heading_can_be_pointed_at(acme, table):
    with playing(acme.folder) as press:
        press.paste(table)
        press("pwho\rname\rpknacks\rskills\r\r")
    assert sheets(acme("roster list")) == [("Ada", None, {"Xenology": 2})]


def test_a_column_of_levels_pointed_at_skills_is_that_skill(acme):
    Path("crew").write_text("Name,UPP,Xenology\nAda,777777,2\n")
    assert sheets(acme("roster import crew --field xenology=skills")["personas"]) == CREW[:1]


@pytest.mark.parametrize(
    "text",
    [
        '[{"tag": "Ada", "body": {"upp": "777777"}, "arts": {"Xenology": 2}}]',
        "Tag,Hex,Arts,Purse\nAda,777777,Xenology 2,5000",
    ],
)
def test_every_odd_label_is_offered(acme, text):
    with playing(acme.folder) as press:
        press.paste(text)
        press("ptag\rname\rparts\rskills\r\r")
    assert [each[1:] for each in sheets(acme("roster list"))] == [CREW[0][1:]]
