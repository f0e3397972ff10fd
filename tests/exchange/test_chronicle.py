"""What the chronicle says, read from its HTML. `tests/exchange/browser` has how it behaves."""

import re
from html.parser import HTMLParser

import pytest

from acme_tui.exchange.chronicle.charts import HEIGHT, WIDTH, step_chart
from acme_tui.exchange.chronicle.pages import page_html
from acme_tui.rules import limits

_INLINE = ("a", "b", "bdi", "span")


class Page(HTMLParser):
    """The words within each element that has an id."""

    def __init__(self, html):
        super().__init__()
        self.html, self.ids, self.links, self._words, self._open = html, [], [], {}, []
        self.feed(html)

    def handle_starttag(self, tag, attrs):
        given = dict(attrs)
        self.handle_data("" if tag in _INLINE else " ")
        self.ids += filter(None, [given.get("id")])
        self.links += filter(None, [given.get("href")])
        if tag not in ("meta", "input", "br", "hr"):
            self._open.append(given.get("id"))

    def handle_endtag(self, tag):
        if tag not in ("br", "hr"):
            self._open.pop()

    def handle_data(self, data):
        for name in filter(None, self._open):
            self._words[name] = self._words.get(name, "") + data

    def __getitem__(self, name):
        return " ".join(self._words[name].split())


def page_of(acme, flags="--players", who=""):
    return Page(acme.text(f"{who} export --format html {flags}"))


def play(acme, *lines):
    return [acme.logs(line) for line in lines]


def test_it_loads_nothing_and_the_players_source_has_no_secret(demo):
    source = page_of(demo).html
    assert not re.search(r"https?:|\bsrc=|<link|@import|url\(", source)
    assert "broker" not in source
    assert "broker" in page_of(demo, "").html


@pytest.mark.parametrize("flags", ["", "--players", "--session 2", "--search nothing"])
def test_every_link_leads_somewhere_and_no_id_is_used_twice(demo, flags):
    page = page_of(demo, flags)
    assert len(page.ids) == len(set(page.ids))
    assert {link.removeprefix("#") for link in page.links} <= set(page.ids)


def test_a_new_campaign_has_only_the_parts_that_it_uses(acme):
    page = page_of(acme)
    assert {"now", "sessions"} <= set(page.ids)
    assert not {"characters", "projects", "pages", "dice"} & set(page.ids)


def test_it_opens_on_the_date_the_last_recap_the_open_threads_and_what_is_coming(drives):
    play(drives, "session start", "note 'They land'", "session end", "session start")
    play(drives, "recap-opening 'A slow week'", "note 'They lift'", "advance 3d", "session end")
    play(drives, "page add Debt --text Owed --public --pin", "page add Plot --text Hush --pin")
    play(drives, "remind Rent 10d --public", "remind Ambush 9d", "note 'Marek shops'")
    page = page_of(drives)
    now = page["now"]
    assert page["chronicle"].startswith("Test 004-1105 · after session 2 Session 2")
    assert "A slow week What happened They lift. 3 days pass." in now
    assert "Open threads Debt Coming Rent 014-1105, in 10 days" in now
    assert "A roll for Better Drives 085-1105, in 81 days" in now
    assert "Marek shops" in now.partition("Since session 2")[2]
    assert not re.search("They land|Plot|Ambush", now)
    assert "Secret Ambush 013-1105" in page_of(drives, "")["now"]


def test_as_a_session_opens_it_still_tells_the_one_before(crew):
    play(crew, "session start", "note 'They land'", "session end", "session start")
    assert "Session 1 001-1105 What happened They land." in page_of(crew)["now"]


@pytest.mark.parametrize("flags", ["", "--players"])
def test_sessions_are_newest_first_each_with_its_recap_and_every_entry(demo, flags):
    page = page_of(demo, flags)
    sessions = [each for each in page.ids if re.fullmatch(r"session-\d", each)]
    assert sessions == ["session-4", "session-3", "session-2", "session-1"]
    for number in range(1, 5):
        for lines in demo(f"recap {number} {flags}")["story"].values():
            assert " ".join(" ".join(lines).split()) in page[f"session-{number}"]
    for entry in demo(f"log --limit 0 {flags}"):
        told = " ".join(" ".join([entry["text"], *entry["details"]]).split())
        assert told in page[f"entry-{entry['id']}"]
        assert not entry["session"] or told in page[f"session-{entry['session']}-log"]


def test_a_clue_is_told_when_it_comes_to_light(crew):
    _, early, late = play(crew, "session start", "note Knife --secret", "note Rope --secret")
    play(crew, "session end", "session start", f"reveal {early}", "session end", f"reveal {late}")
    page = page_of(crew)
    assert "What came to light In session 1: Knife." in page["session-2"]
    assert "Revealed in session 2 Knife" in page["session-1-log"]
    assert "Rope" in page["now"].partition("Revealed between sessions")[2]


def test_the_referees_log_strikes_what_was_undone_or_voided(crew):
    undone, _, void = play(crew, "note Oops", "undo", "note Wrong")
    crew(f"void {void}")
    page = page_of(crew, "")
    assert page[f"entry-{undone}"] == "Undone Oops"
    assert page[f"entry-{void}"].startswith("Void Wrong")
    assert not re.search("Oops|Wrong", page["now"])


def test_a_character_has_todays_sheet_work_luck_and_rolls(drives):
    play(drives, "award Marek 499", "roster hit Marek 'Str 2'", "stock add rope 3 --owner Marek")
    drives("roll Marek 'To mend it: 8+; Gravitics' --dice 4,4")
    drives("roll Marek 'To jump: 8+' --dice 1,3")
    sheet = page_of(drives, "")["character-marek"]
    assert "Str 4 of 6 Dex 8" in sheet
    assert "Skills Gravitics-1 Level 3 mechanic · competency 21" in sheet
    assert "EXPS 3,000 · 2,001 to Level 4" in sheet  # a mechanic's Levels: 2,501 and 5,001
    assert "Carries rope ×3 Doing Better Drives, next on 085-1105" in sheet
    assert "Luck won 1 of 2, expected 1.0" in sheet  # 21 in 36, and 15 in 36
    assert "Gravitics 1 1 0.6 No skill 1 0 0.4" in sheet
    assert sheet.index("To jump") < sheet.index("To mend it")


def test_a_traveller_table_sees_nothing_of_exps(crew):
    crew("set game traveller")
    assert not re.search("EXPS|Level|mechanic", page_of(crew)["characters"])


def test_a_project_agrees_with_its_commands(drives):
    drives.fail()
    drives("advance 4d")
    card, report = page_of(drives)["project-better-drives"], drives("project show Drives")
    forecast = drives("project forecast Drives")
    assert "DD 187 Duration 11 months Next roll Q2 on 169-1105, in 80 days" in card
    assert f"Chance {report['chance']:.0%}" in card
    assert f"Even odds by about {forecast['likely']}" in card
    assert f"nine in ten by about {forecast['ninety_percent']}" in card
    for name, bonus in report["bonuses"].items():
        assert re.search(rf"{name}\D* \+{bonus}", card)
    assert "001-1105 089-1105 187 DD over time: 200 → 187" in card
    drives("project need Drives 'a test pilot'")
    assert "stalled Needs a test pilot" in page_of(drives)["project-better-drives"]


def test_a_project_with_a_referee_persona_shows_players_no_odds(drives):
    play(drives, "roster add Spy --npc --competency 30", "project edit Drives --add-member Spy")
    card = page_of(drives)["project-better-drives"]
    assert "Chance hidden" in card
    assert not re.search("%|Even odds|Bonus", card)


def test_a_chart_puts_each_step_at_its_day_and_its_height():
    chart = step_chart([(100, 200), (150, 190), (175, 181)], until=200)
    assert chart.ticks == [(180, HEIGHT), (190, HEIGHT / 2), (200, 0)]
    assert chart.corners == [(0, 0), (WIDTH / 2, HEIGHT / 2), (WIDTH * 0.75, HEIGHT * 0.95)]


def test_a_filtered_copy_says_so_and_tells_nothing_that_was_left_out(crew):
    play(crew, "session start", "note Apples", "note Pears", "session end")
    play(crew, "session start", "note Plums")
    assert "partial" not in page_of(crew)["now"]
    page = page_of(crew, "--players --search apples")
    assert "partial. Its log is filtered (search: apples) to 1 of 12 entries" in page["now"]
    assert not re.search("Pears|Plums", page.html, re.IGNORECASE)
    assert "What happened Apples. Pears." in page_of(crew, "--players --session 1")["session-1"]


def test_a_filter_that_only_a_secret_matches_is_not_named(crew):
    crew("note 'The broker lies' --secret")
    page = page_of(crew, "--players --search broker")
    assert "partial" in page["now"]
    assert "broker" not in page.html


@pytest.fixture
def confided(crew):
    """With things that only Kim and the referee know."""
    play(crew, "roster edit Marek --player Kim", "roster edit Ysolde --player Lee")
    play(crew, "note 'You are followed' --to Kim", "page add Letter --text Midnight --to Kim")
    play(crew, "stock add stiletto 1 --owner Marek", "--as Kim roster edit Marek --journal Diary")
    crew("--as Kim --propose stock add cloak 1 --owner Marek")
    return crew


def test_a_players_own_copy_has_what_only_she_may_know(confided):
    page = page_of(confided, "", "--as Kim")
    assert "Kim’s own copy" in page["now"]
    assert "For you You are followed From the referee" in page["now"]
    assert "#page-letter" in page.links
    assert "cloak +1 Your proposal" in page["now"]
    assert page["page-letter"] == "Letter Private Midnight"
    assert page.ids.index("character-marek") < page.ids.index("character-ysolde")
    assert re.search("Carries stiletto.*Journal Private Diary", page["character-marek"])
    assert "Private Marek's stiletto" in page["sessions"]
    assert len(confided("--as Kim inbox")) == 3  # exporting reads nothing for her


def test_no_other_players_copy_has_what_only_she_may_know(confided):
    assert "Private: Kim Marek's stiletto" in page_of(confided, "")["sessions"]
    for other in (page_of(confided), page_of(confided, "", "--as Lee")):
        assert not re.search("followed|midnight|stiletto|diary|cloak", other.html, re.IGNORECASE)


def test_a_page_is_set_as_markdown_below_the_chronicles_own_headings():
    html = page_html(
        "# Terms\nA **fair**\nshare\n\n| a |\n|---|\n| b |\n\n[Map](https://a.example)"
    )
    for piece in (">Terms</h4>", "<strong>fair</strong><br>", "<td>b</td>", ">Map</a>"):
        assert piece in html


@pytest.mark.parametrize(
    "text",
    [
        "<img src=x onerror=alert(1)><script>alert(1)</script>",
        "![a](https://a.example/a.png) [![b](https://a.example/b.png)](https://a.example)",
        "![a][b]\n\n[b]: https://a.example/a.png",
        "![a](data:image/png;base64,AAAA)",
        "[a](javascript:alert(1)) <javascript:alert(1)> [b](JaVa&#83;cript:alert(1))",
        "[a](file:///etc/passwd) [b](//a.example) [c](other.html)",
        '```"><img src=x>\n<img src=x>\n```',
        "<img src=x>" + "[" * (limits.BRACKETS + 1),
    ],
)
def test_a_page_can_neither_load_nor_run_anything(text):
    html = page_html(text)
    assert set(re.findall(r"<(\w+)", html)) <= {"p", "a", "pre", "code"}
    assert all(link.startswith("https://") for link in Page(html).links)


@pytest.mark.parametrize(
    ("sessions", "folded"), [(13, []), (14, ["1 to 10"]), (24, ["11 to 20", "1 to 10"])]
)
def test_old_sessions_are_folded_away_in_tens(acme, sessions, folded):
    for _ in range(sessions):
        play(acme, "session start", "session end")
    page = page_of(acme)
    assert re.findall(r"<summary>Sessions (\d+ to \d+)", page.html) == folded
    assert all(f"session-{number + 1}" in page.ids for number in range(sessions))


def test_the_referees_copy_marks_what_players_see_only_in_part(crew):
    roll, _ = play(crew, "roll Marek '8+; uncertain' --dice 4,3", "page add Plot --text Hush --pin")
    page = page_of(crew, "")
    assert page[f"entry-{roll}"].startswith("Partly secret Marek")
    assert "Open threads Plot Secret" in page["now"]
    assert "secret" not in page_of(crew)["sessions"]
