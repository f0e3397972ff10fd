"""Small files that would unfold into very large ones."""

import io
import zipfile
from pathlib import Path
from string import ascii_uppercase

import pytest

from acme_tui.exchange.characters.reader import read_characters
from acme_tui.exchange.text_files import read_text
from acme_tui.rules.refusal import Refusal

MAIN = 'xmlns="http://schemas.openxmlformats.org/spreadsheetml/2006/main"'
RELATIONS = "http://schemas.openxmlformats.org/officeDocument/2006/relationships"


def zipped(members):
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, text in members.items():
            archive.writestr(name, text)
    return packed.getvalue()


def xlsx(text, *, rows, columns, first_row=1, first_column=""):
    """With one shared string in every cell."""
    letters = [first_column] if first_column else ascii_uppercase[:columns]
    cell = '<c r="{}{}" t="s"><v>0</v></c>'
    sheet = "".join(
        f'<row r="{row}">{"".join(cell.format(letter, row) for letter in letters)}</row>'
        for row in range(first_row, first_row + rows)
    )
    return xlsx_of(sheet, [text])


def xlsx_of(sheet, strings, sheets=1):
    listed = "".join(f'<sheet name="S{n}" sheetId="{n + 1}" r:id="one"/>' for n in range(sheets))
    shared = "".join(f"<si><t>{text}</t></si>" for text in strings)
    link = '<Relationships><Relationship Id="one" Type="{}/{}" Target="{}"/></Relationships>'
    return zipped(
        {
            "_rels/.rels": link.format(RELATIONS, "officeDocument", "xl/workbook.xml"),
            "xl/workbook.xml": (
                f'<workbook {MAIN} xmlns:r="{RELATIONS}"><sheets>{listed}</sheets></workbook>'
            ),
            "xl/_rels/workbook.xml.rels": link.format(RELATIONS, "worksheet", "worksheets/a.xml"),
            "xl/sharedStrings.xml": f"<sst {MAIN}>{shared}</sst>",
            "xl/worksheets/a.xml": f"<worksheet {MAIN}><sheetData>{sheet}</sheetData></worksheet>",
        }
    )


def ods(text, *, rows, columns):
    """With one cell, repeated."""
    content = (
        '<office:document-content><office:body><office:spreadsheet><table:table table:name="S">'
        f'<table:table-row table:number-rows-repeated="{rows}">'
        f'<table:table-cell table:number-columns-repeated="{columns}" office:value-type="string">'
        f"<text:p>{text}</text:p></table:table-cell></table:table-row>"
        "</table:table></office:spreadsheet></office:body></office:document-content>"
    )
    return zipped(
        {
            "mimetype": "application/vnd.oasis.opendocument.spreadsheet",
            "META-INF/manifest.xml": "<manifest:manifest/>",
            "content.xml": content,
        }
    )


# Each is only a little past a limit, so that a test which fails does no harm.
WORKBOOKS = {
    "a shared string": lambda: xlsx("x" * 30_000, rows=20, columns=10),
    "a repeated cell": lambda: ods("x" * 30_000, rows=20, columns=10),
    "repeated spaces": lambda: ods('<text:s text:c="6000000"/>', rows=1, columns=1),
    "a far cell": lambda: xlsx("x", rows=1, columns=1, first_row=18_519, first_column="AA"),
}


@pytest.mark.parametrize("kind", WORKBOOKS)
def test_a_workbook_is_refused_before_the_library_unfolds_it(monkeypatch, kind):
    monkeypatch.setattr("acme_tui.exchange.workbooks.CalamineWorkbook", None)
    with pytest.raises(Refusal, match="too large"):
        read_text(io.BytesIO(WORKBOOKS[kind]()))


def test_a_workbook_just_within_the_limits_is_read():
    far = xlsx("far", rows=1, columns=1, first_row=18_518, first_column="AA")  # times 27 columns
    assert read_text(io.BytesIO(far)).endswith("," * 26 + "far\r\n")
    for book in (xlsx, ods):
        text = read_text(io.BytesIO(book("x" * 30_000, rows=16, columns=10)))
        assert text.count("x") == 4_800_000


def test_a_sheet_that_is_listed_many_times_counts_each_time():
    book = xlsx_of('<row r="1"><c r="A1" t="s"><v>0</v></c></row>', ["x" * 30_000], sheets=200)
    with pytest.raises(Refusal, match="too large"):
        read_text(io.BytesIO(book))


TEXTS = {
    "number of lines": "a\n" * 50_001,
    "apart from notes": ("Jo Vane 777777 " + "a" * 986 + "\n") * 500,
    "number of columns": "Name,UPP" + ",a" * 999,
    "60,000 keys and values": "---\nname: [" + "a," * 60_000 + "]",
    "10,000 records": '{"name": "Jo", "upp": "777777"}\n' * 10_001,
    "number of \\[": "# Jo\n\n" + "[a](" * 2_001,
    "cells and signs": "|a" * 200 + "|\n" + "|---" * 200 + "|\n" + "a\n" * 100,
}


@pytest.mark.parametrize("said", TEXTS)
def test_text_past_a_limit_names_it(said):
    with pytest.raises(Refusal, match=said):
        read_characters(TEXTS[said])


@pytest.mark.parametrize("bullets", ["- " * 9, "1. " * 9, "+ 2) - " * 3])
def test_each_bullet_of_a_nested_list_counts_as_a_sign(bullets):
    with pytest.raises(Refusal, match=r"cells and signs.*not 20,012"):  # 2 + 2,001 × (1 + 9)
        read_characters("# Jo\n\n" + f"{bullets}a\n" * 2_001 + "end")


def test_empty_rows_at_the_end_do_not_count():
    sheets = read_characters("Name,UPP\nJo,777777\n" + ",\n" * 1_000_000).sheets
    assert [(sheet["name"], sheet["upp"]) for sheet in sheets] == [("Jo", "777777")]


def test_a_backup_with_a_huge_file_is_not_unpacked(acme):
    Path("huge.zip").write_bytes(zipped({"campaign.json": bytes(50_000_001)}))
    assert "more than 50 MB" in acme.refuses("restore huge.zip")
