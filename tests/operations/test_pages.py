import json
import subprocess

from acme_tui.store import layout
from tests.terminal import ACME


def test_a_page_is_secret_until_it_is_shown(acme):
    acme("session start")
    written = acme(
        "page add 'The Duke' --tag Efate --tag plot --pin --text", "He pays.\n  - in gold"
    )
    assert written == {
        "title": "The Duke",
        "text": "He pays.\n  - in gold",
        "public": False,
        "pinned": True,
        "tags": ["Efate", "plot"],
    }
    assert "Open threads: The Duke" in acme.text("status")
    assert acme("page list --players") == []
    assert "Duke" not in acme.text("export --players --format html")
    acme("page edit duke --text 'He is kind.' --public")
    shown = acme.text("export --players --format html")
    assert "He is kind." in shown
    assert "gold" not in shown
    assert "plot" not in shown
    assert acme("recap --players")["sections"] == {"Clues": ["Page shown: The Duke"]}
    acme("undo")
    assert acme("page show duke") == written


def test_a_page_is_removed(acme):
    acme("page add 'The Duke' --public")
    acme("page remove duke")
    assert acme("page list") == []
    assert acme("check")["ok"]


def test_pages_are_found_by_any_word_and_titles_are_unique(acme):
    acme("page add Efate --text 'A rainy world'")
    acme("page add Alell --tag rainy")
    acme("page add Regina")
    assert [page["title"] for page in acme("page list --search RAINY")] == ["Efate", "Alell"]
    assert "already a page" in acme.refuses("page add efate")
    assert "limit is 100,000" in acme.refuses("page add Long --text", "x" * 100_001)


def test_text_comes_from_stdin_and_does_not_stay_in_the_head(acme):
    text = "word " * 19_000 + "end"
    for title in "ABC":
        command = [*ACME, "-c", acme.folder, "page", "add", title, "--text", "-", "--json"]
        assert json.loads(subprocess.check_output(command, input=text, text=True))["text"] == text
    assert (acme.folder / layout.HEAD).stat().st_size < 2_000
    assert acme("page show A")["text"] == text


def test_a_persona_answers_to_a_short_name_or_its_player(acme):
    acme("roster add 'Dr Ann Murdoc' --player Kim")
    acme("roster add 'Lt Joanna Hale' --short-name Doc")
    assert [acme(f"roll {name} 8+")["who"] for name in ("ann", "kim", "doc")] == [
        "Dr Ann Murdoc",
        "Dr Ann Murdoc",
        "Lt Joanna Hale",
    ]
