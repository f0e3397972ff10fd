"""Characters in .xlsx and .ods files."""

import zipfile

import openpyxl
import pytest
from odf import opendocument, style, table, text


def save_xlsx(sheets, hidden):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        sheet.sheet_state = "hidden" if name == hidden else "visible"
        for row in rows:
            sheet.append(row)
    book.save("crew.xlsx")
    return "crew.xlsx"


def save_ods(sheets, hidden):
    document = opendocument.OpenDocumentSpreadsheet()
    document.automaticstyles.addElement(unseen := style.Style(name="unseen", family="table"))
    unseen.addElement(style.TableProperties(display="false"))
    for name, rows in sheets.items():
        sheet = table.Table(name=name, **({"stylename": "unseen"} if name == hidden else {}))
        for row in rows:
            sheet.addElement(line := table.TableRow())
            for value in row or [""]:
                line.addElement(cell := table.TableCell(valuetype="string"))
                cell.addElement(text.P(text=str(value or "")))
        document.spreadsheet.addElement(sheet)
    document.save("crew.ods")
    return "crew.ods"


@pytest.fixture(params=[save_xlsx, save_ods])
def imported(request, acme):
    return lambda hidden="", **sheets: acme("roster import", request.param(sheets, hidden))


def test_each_sheet_with_a_header_is_read(imported):
    crew = [["The crew"], [], ["Name", "UPP", "Level", "Skills"], ["Ada", 777777, 3.0, "Pilot-2"]]
    found = imported(Crew=crew, Ships=[["Hull", "Tons"]])
    (ada,) = found["personas"]
    assert (ada["upp"], ada["level"], ada["skills"]) == ("777777", 3, {"Pilot": 2})
    assert "Ships" in found["warnings"][0]


def test_a_hidden_sheet_stays_hidden_from_players(acme, imported):
    header = ["Name", "UPP", "NPC"]
    found = imported("Plot", Crew=[header, ["Ada", 777777]], Plot=[header, ["Mole", 888888, "no"]])
    assert [each["npc"] for each in found["personas"]] == [False, True]
    assert "Plot (hidden)" in found["warnings"][0]
    assert "Mole" not in acme.text("log --players") + acme.text("roster export --players")


@pytest.mark.parametrize("error", ["#N/A", "#REF!", "#DIV/0!"])
def test_a_cell_that_holds_an_error_is_named(imported, error):
    found = imported(Crew=[["Name", "UPP", "Skills"], ["Ada", 777777, error]])
    assert found["warnings"] == [f"Ada: Skills is {error}, so it was not set."]


def test_one_far_cell_does_not_make_a_sheet_too_large(imported):
    rows = [["Name", "UPP"], ["Ada", 777777], *[[]] * 7_000, [*[None] * 26, "stray"]]
    found = imported(Crew=rows)
    assert [each["name"] for each in found["personas"]] == ["Ada"]
    assert "stray" in " ".join(found["warnings"])


def test_what_is_not_a_roster_is_refused(acme):
    book = openpyxl.Workbook()
    book.active["XFD1048576"] = "far"
    book.save("wide.xlsx")
    assert "too large" in acme.refuses("roster import wide.xlsx")
    with zipfile.ZipFile("other.zip", "w") as other:
        other.writestr("note.txt", "hello")
    assert "not an .xlsx" in acme.refuses("roster import other.zip")
