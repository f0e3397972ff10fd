"""The chronicle on a phone, by keyboard, without scripts, in the dark and on paper."""

import subprocess
import sys

import pytest
from selenium.webdriver import Keys

from tests.exchange.browsers import browser, programs
from tests.support import ROOT

HOSTILE = "</script><img src=x onerror=\"document.title='run'\"> {{ 7*7 }} &amp; <!--"
OPEN_ALL = "for (const each of document.querySelectorAll('details')) each.open = true;"
ARITHMETIC = "DD drop: 3+1+4+2+3 (typed) = 13"


@pytest.fixture
def page(demo):
    demo("export --format html -o out.html")
    return "out.html"


def opened_wide(reader):
    """Opening a log makes the folds within it."""
    for _ in range(2):
        reader.js(OPEN_ALL)
        reader.wait_for_paint()


def test_text_stays_text_wherever_it_is_shown(demo, reader):
    demo("note", HOSTILE)
    demo("recap-opening", HOSTILE)
    demo("page add", HOSTILE, "--text", HOSTILE, "--public", "--pin")
    demo("roster add", HOSTILE, "--player", HOSTILE, "--journal", HOSTILE)
    demo("project edit Drives --name", HOSTILE)
    demo("remind", HOSTILE, "1d")
    demo("export --format html -o out.html")
    reader.open("out.html")
    opened_wide(reader)
    for part in ("#now", "#characters", "#projects", "#sessions", "#pages"):
        assert HOSTILE in reader.text(part)
    reader.one("#now .side a[href*=script]").click()
    assert reader.text(":target h3") == HOSTILE
    reader.press("/onerror")
    assert HOSTILE in reader.text("#matches")
    assert reader.js("return document.images.length") == 0
    assert reader.driver.title.startswith("Beowulf")


def test_at_320_px_nothing_spills_over_and_all_can_be_tapped(demo, reader):
    long_word = "Llanfair" * 14
    demo("roster add", long_word, "--upp", "FFFFFF", "--skills", f"{'Pilot' * 10}-1")
    demo("project edit Drives --name", long_word)
    demo("stock add", long_word, "999999999999")
    wide = f"{'| cell ' * 12}|\n{'|---' * 12}|\n\n    {long_word}"
    demo("page add", long_word, "--text", wide, "--pin")
    demo("export --format html -o out.html")
    reader.open("out.html", width=320)
    for keys in ("", "/llanfair"):
        reader.press(keys)
        opened_wide(reader)
        assert reader.js(
            "const all = document.documentElement; return all.scrollWidth <= all.clientWidth"
        )
        too_small = reader.js(
            "return [...document.querySelectorAll('a, summary, button, input')]"
            ".filter(each => each.checkVisibility() && each.getBoundingClientRect().height < 43.5)"
            ".map(each => each.outerHTML)"
        )
        assert too_small == []


def test_focus_is_never_behind_the_bar(page, reader):
    reader.open(page, "#sessions", height=500)
    reader.js("document.querySelector('#session-1 summary').focus()")
    seen = set()
    for _ in range(25):
        reader.driver.switch_to.active_element.send_keys(Keys.SHIFT, Keys.TAB)
        text, top, bar = reader.js(
            "const edges = each => each.getBoundingClientRect(), focus = document.activeElement;"
            "return [focus.textContent, edges(focus).top,"
            " edges(document.getElementById('bar')).bottom]"
        )
        assert top >= bar - 1, text
        seen.add(text)
    assert len(seen) > 15


def test_a_log_and_its_arithmetic_open_by_keyboard(page, reader):
    reader.open(page, "#session-4")
    reader.press(Keys.TAB, Keys.TAB, Keys.ENTER)
    reader.wait_for_paint()
    assert "Q1 failed" in reader.text("#session-4-log")
    assert ARITHMETIC not in reader.text("#session-4-log")
    while "Q1 failed" not in reader.driver.switch_to.active_element.text:
        reader.press(Keys.TAB)
        assert reader.texts("#session-4-log :focus")
    reader.press(Keys.ENTER)
    assert ARITHMETIC in reader.text("#session-4-log")


@pytest.mark.parametrize("session", [1, 12])
def test_a_sessions_link_opens_on_it(long_page, reader, session):
    reader.open(long_page, f"#session-{session}")
    reader.wait_for_paint()
    top = reader.js("return document.querySelector(':target').getBoundingClientRect().top")
    assert 96 <= top < 130


def test_right_to_left_text_runs_from_the_right(acme, reader):
    acme("roster add Ada --player Kim")
    acme("--as Kim note", "שלום, עולם!")
    acme("export --format html -o out.html")
    reader.open("out.html")
    first, last = reader.js(
        "const text = [...document.querySelectorAll('#now .entry summary')].at(-1).lastChild;"
        "return [0, text.length - 1].map(at => { const range = new Range();"
        " range.setStart(text, at); range.setEnd(text, at + 1);"
        " return range.getBoundingClientRect().left; })"
    )
    assert first > last > 195


def test_without_scripts_it_all_reads_and_offers_no_search(page, browser_name):
    with browser(browser_name, scripts=False) as reader:
        reader.open(page)
        assert not reader.texts("#search")
        reader.one("nav a[href='#sessions']").click()
        reader.one("#session-4 summary").click()
        assert ARITHMETIC in reader.text("#session-4-log")


CONTRASTS = """
const light = colour => {
  const [r, g, b] = colour.match(/[\\d.]+/g).map(each => each / 255)
    .map(each => each <= 0.04045 ? each / 12.92 : ((each + 0.055) / 1.055) ** 2.4);
  return 0.2126 * r + 0.7152 * g + 0.0722 * b + 0.05;
};
const behind = each => {
  const colour = getComputedStyle(each).backgroundColor;
  return colour.startsWith("rgba") ? behind(each.parentNode) : colour;
};
const ratios = [...document.querySelectorAll("body :not(progress)")].map(each => {
  const ratio = light(getComputedStyle(each).color) / light(behind(each));
  return Math.max(ratio, 1 / ratio);
});
return [light(behind(document.body)), Math.min(...ratios)];
"""


@pytest.mark.parametrize("dark", [False, True])
def test_it_follows_the_dark_and_all_its_text_stands_out(page, browser_name, dark):
    with browser(browser_name, dark=dark) as reader:
        paper, least_contrast = reader.open(page, "?q=airlock").js(CONTRASTS)
    assert (paper < 0.5) == dark
    assert least_contrast >= 4.5  # WCAG's level AA


@pytest.mark.skipif(not programs("chromium"), reason="Only Chromium can be put into print's layout")
@pytest.mark.parametrize("scripts", [True, False])
def test_on_paper_everything_is_unfolded_and_there_is_no_search_box(page, scripts):
    with browser("chromium", scripts=scripts, dark=True) as reader:
        reader.open(page).driver.execute_cdp_cmd("Emulation.setEmulatedMedia", {"media": "print"})
        assert ARITHMETIC in reader.text("#session-4-log")
        assert not reader.texts("input, nav, button")
        assert reader.one("body").value_of_css_property("color") == "rgba(34, 33, 31, 1)"


@pytest.mark.skipif(not programs("chromium"), reason="It is drawn by Chromium")
def test_the_manuals_picture_can_be_made_again(tmp_path):
    subprocess.run(
        [sys.executable, ROOT / "tests/tools/chronicle_picture.py", tmp_path], check=True
    )
    assert (tmp_path / "chronicle.png").read_bytes().startswith(b"\x89PNG")


def test_a_right_to_left_name_or_task_leaves_the_sentence_running_from_the_left(acme, reader):
    acme("session start")
    acme("roster add ليلى")
    acme("roll ليلى 'לתפור: 12+' --dice 1,1")
    acme("export --format html -o out.html")
    reader.open("out.html", width=1200)
    opened_wide(reader)
    lefts = """
    const line = [...document.querySelectorAll(arguments[0])].at(-1);
    return [...line.childNodes].map(piece => {
      const range = new Range();
      range.selectNodeContents(piece);
      return range.getClientRects()[0].left;
    });
    """
    for line in ("#now .story li", ".log .entry summary"):
        pieces = reader.js(lefts, line)
        assert len(pieces) >= 4
        assert pieces == sorted(pieces)
