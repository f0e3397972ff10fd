"""The chronicle's search, in real browsers, from a file."""

import sys
import unicodedata

import pytest
from selenium.webdriver import Keys
from selenium.webdriver.support.wait import WebDriverWait

from acme_tui.rules.words import fold

NOTES = [
    "Søren O’Brien signs on",
    "Soren O'Brien signs off",
    "Ferrán opens the AIRLOCK",
    "Ferra\u0301n shuts it",
    "Łucja and Ælfred cross the Straße to İzmir",
    "ΟΔΟΣ, the cœur of the ﬁord",
    "שָׁלוֹם from the Duke, किताब, 東京 and Ｒｅｇｉｎａ ❤️",
    "Two lines:\n100% <sure> & [so] on... (a+b)*",
]
WORDS = [
    *"""Soren Søren SØREN O'Brien O’Brien o‘brien ferran Ferrán lucja Łucja aelfred ælf strasse
    STRAẞE straße izmir İzmir οδος οδοσ coeur fiord ﬁord שלום שָׁלוֹם किताब कताब 東京 regina ❤ ❤️
    100% <sure> & [so] (a+b)* ... . e a ' Kim lee to gravitics pilot chance typed secret undone
    private session mishap 085-1105 star wrong right undo oops Marek zzz""".split(),
    "airlock ferran",
    "  signs   o'brien ",
    "lines: 100%",
    "air\u200block",
]
FOUND = """
const box = document.getElementById("search"), more = document.getElementById("more");
box.value = arguments[0];
box.dispatchEvent(new Event("input"));
while (!more.hidden) more.click();
return [...document.querySelectorAll("#matches > div")].map(match => ({
  link: match.querySelector("a").getAttribute("href"),
  marks: [...match.querySelectorAll("mark")]
    .filter(mark => mark.checkVisibility()).map(mark => mark.textContent),
}));
"""
TOP_OF = "return Math.round(document.querySelector(arguments[0]).getBoundingClientRect().top)"


def top_of(reader, selector):
    reader.wait_for_paint()
    return reader.js(TOP_OF, selector)


@pytest.mark.parametrize(("who", "flags"), [("", ""), ("", "--players"), ("--as Kim", "")])
def test_it_finds_what_the_commands_find_and_marks_each(demo, reader, who, flags, tmp_path):
    for note in NOTES:
        demo("note", note)
    demo("--as Kim note 'Cover me' --to Lee")
    demo("--as Kim dice 2d6")
    demo("note Oops")
    demo("undo")
    wrong = demo.logs("note Wrong")
    demo(f"correct {wrong} --text Right")
    demo(f"star {wrong}")
    demo("page add Søren --text 'A **pilot**, of Regina' --public")
    page = tmp_path / "out.html"
    page.write_bytes(demo.text(f"{who} export --format html {flags}").encode())
    reader.open(page)
    totals = []
    for words in WORDS:
        entries = demo(f"{who} log --limit 0 {flags} --search", words)
        pages = demo(f"{who} page list {flags} --search", words.replace("\u200b", ""))
        found = reader.js(FOUND, words)
        links = [match["link"] for match in found]
        assert links[len(pages) :] == [f"#entry-{each['id']}" for each in entries[::-1]], words
        assert all(link.startswith("#page-") for link in links[: len(pages)]), words
        for match in found[len(pages) :]:
            marked = fold(" ".join(match["marks"]))
            assert all(word in marked for word in fold(words.replace("\u200b", "")).split()), words
        totals.append(len(entries))
    assert min(totals[:6]) >= 2  # each spelling finds both of the first notes
    assert max(totals) > 50


def test_it_folds_every_letter_as_the_app_does(acme, reader):
    known = map(chr, range(33, sys.maxunicode + 1))
    letters = [each for each in known if unicodedata.category(each)[0] not in "CZ"]
    acme("export --format html -o out.html")
    reader.open("out.html", "?q=a")
    folded = reader.js("return [...arguments[0]].map(each => window.fold(each))", "".join(letters))
    assert [each for each, its in zip(letters, folded, strict=True) if its != fold(each)] == []


def test_clearing_it_gives_back_the_place_and_what_was_open(long_page, reader):
    reader.open(long_page, "#session-2-log")
    reader.js("scrollBy(0, 900)")
    place = top_of(reader, "#session-2-log")
    for clearing in ([Keys.BACKSPACE] * 7, [Keys.ESCAPE], [Keys.ENTER, Keys.TAB, Keys.ENTER]):
        reader.js("document.getElementById('search').focus({preventScroll: true})")
        reader.press("airlock")
        assert "entries found" in reader.text("#found")
        assert 0 < top_of(reader, "#matches mark") < 700
        assert not reader.texts("#session-2-log")
        reader.js("scrollBy(0, 500)")
        reader.press(*clearing)
        assert abs(top_of(reader, "#session-2-log") - place) <= 1
        assert not reader.texts("#results")


def test_more_matches_come_as_the_reader_nears_the_end(long_page, reader):
    def drawn():
        return reader.js("return document.getElementById('matches').childElementCount")

    reader.open(long_page, "?q=e")
    WebDriverWait(reader.driver, 30).until(lambda _: drawn() == 500)
    reader.js("scrollTo(0, document.body.scrollHeight)")
    top_of(reader, "#more")
    assert 500 < drawn() < 1_000


def test_a_match_leads_to_its_place_in_its_session(long_page, reader):
    reader.open(long_page)
    reader.press("/", "session 3 start", Keys.ENTER)
    link = reader.driver.find_elements("css selector", "#matches a")[-1]
    target = link.get_dom_attribute("href")
    link.click()
    assert 96 <= top_of(reader, target) < 200
    assert "Session 3 start" in reader.text(f"#session-3-log {target}")


def test_a_characters_rolls_are_all_listed_on_request(demo, reader):
    demo("export --format html --players -o out.html")
    entries = demo("log --players --limit 0 --persona Brandt")
    rolls = [each for each in entries if each["kind"] in ("task", "contest", "attempt", "dice")]
    reader.open("out.html", "#character-brandt-hale")
    reader.one("#character-brandt-hale summary").click()
    reader.one("#character-brandt-hale button").send_keys(Keys.ENTER)
    assert reader.text("#found") == f"Brandt Hale: {len(rolls)} rolls"
    for shown, roll in zip(reader.texts("#matches .entry"), reversed(rolls), strict=True):
        assert roll["text"] in shown
    reader.press(Keys.ESCAPE)
    assert reader.driver.switch_to.active_element.text == f"All {len(rolls)} rolls"


def went_back(reader):
    reader.driver.back()
    reader.wait_for_paint()
    return reader.js("return Math.round(scrollY)")


def test_the_browsers_back_returns_from_a_link(long_page, reader):
    reader.open(long_page)
    for link, place in (("nav [href='#projects']", 700), ("nav [href='#sessions']", 3_000)):
        reader.js(f"scrollTo(0, {place})")
        reader.js("document.querySelector(arguments[0]).click()", link)
        assert 96 <= top_of(reader, ":target") < 130
        assert went_back(reader) == place


def test_the_browsers_back_returns_from_a_match_to_the_results_and_then_out(long_page, reader):
    reader.open(long_page)
    reader.js("scrollTo(0, 700)")
    reader.press("/airlock")
    WebDriverWait(reader.driver, 30).until(lambda _: not reader.texts("#more"))
    reader.js("scrollTo(0, 9000)")
    reader.js("document.querySelectorAll('#matches a')[50].click()")
    assert 96 <= top_of(reader, ":target") < 200
    assert not reader.texts("#results")
    assert abs(went_back(reader) - 9_000) < 30
    assert reader.one("#search").get_property("value") == "airlock"
    assert reader.texts("#matches mark")
    assert went_back(reader) == 700
    assert not reader.texts("#results")
    assert reader.one("#search").get_property("value") == ""


def test_with_no_match_it_says_what_is_searched(acme, reader):
    acme("export --format html -o out.html")
    assert "not searched" in reader.open("out.html", "?q=zzz").text("#results")
    assert "not searched" not in reader.open("out.html", "?q=campaign").text("#results")
