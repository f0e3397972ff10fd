"""The HTML chronicle, as a browser shows it."""

import re
import shutil
import subprocess
from html.parser import HTMLParser
from pathlib import Path

import pytest

CHROMIUM = shutil.which("chromium") or shutil.which("chromium-browser")
HOSTILE = "</script><img src=x onerror=\"document.title='run'\"> {{ 7*7 }} &amp;"


class Shown(HTMLParser):
    """The text and the tags of a page, without what is hidden."""

    def __init__(self, html):
        super().__init__()
        self.text, self.tags, self._open = "", set(), []
        self.feed(html)

    def handle_starttag(self, tag, attrs):
        self.tags.add(tag)
        if tag not in ("meta", "input", "img"):
            self._open.append(tag in ("script", "style") or "hidden" in dict(attrs))

    def handle_endtag(self, tag):
        self._open.pop()

    def handle_data(self, data):
        self.text += "" if any(self._open) else data


def in_chromium(path, query=""):
    flags = [
        "--headless",
        "--no-sandbox",
        "--disable-gpu",
        "--disable-background-networking",
        f"--user-data-dir={Path('profile').absolute()}",
        "--dump-dom",
    ]
    done = subprocess.run(
        [CHROMIUM, *flags, Path(path).absolute().as_uri() + query],
        capture_output=True,
        text=True,
        timeout=90,
    )
    return Shown(done.stdout)


def test_it_loads_nothing_and_the_players_source_has_no_secret(demo):
    source = demo.text("export --format html --players")
    assert not re.search(r"https?:|\bsrc=|<link|@import|url\(", source)
    assert all(word in source for word in ("Session 4", "DD over time: 200 → 187", "fair dice"))
    assert "broker" not in source and "broker" in demo.text("export --format html")


@pytest.mark.skipif(not CHROMIUM, reason="Chromium is not installed")
def test_text_stays_text_and_search_narrows_the_page(demo):
    demo("note", HOSTILE)
    demo("page add", HOSTILE, "--text", HOSTILE, "--public")
    demo("note 'Ferrán opens the AIRLOCK'")
    demo("export --format html --players -o out.html")
    whole = in_chromium("out.html")
    assert (
        whole.text.count(HOSTILE) == 4 and "img" not in whole.tags and "Beowulf" in whole.text[:60]
    )
    found = in_chromium("out.html", "?q=airlock+ferran").text
    assert "1 found" in found and "Ferrán opens" in found
    assert "Session 4" in found and "Session 3" not in found and "Better Drives" not in found
