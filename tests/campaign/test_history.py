import csv
import io
from collections import Counter
from random import Random

import pytest
from markdown_it import MarkdownIt

from acme_tui.campaign.past.history import Filter, History
from acme_tui.campaign.reports.statistics import FAIR_2D, FAIR_D100, Score, Spread
from acme_tui.campaign.saved.kinds import MARKS
from acme_tui.rules.words import fold
from acme_tui.store.save import Save
from tests.support import AIR_RAFT

HOSTILE = [
    "=cmd|'/c calc'!A1",
    "+1",
    "-2",
    "@sum",
    "# *a* _b_ `c` [d](e) <b>f</b> ~~g~~ &amp; \\",
    "1. x",
    "[/] [[y]] ==z==",
]


def texts(entries):
    return [entry["text"] for entry in entries]


def test_search_ignores_case_and_accents_and_filters_combine(demo):
    demo("note 'Ferrán opens the AIRLOCK'")
    assert texts(demo("log --search 'airlock ferran'")) == ["Ferrán opens the AIRLOCK"]
    (found,) = demo(
        "log --persona marek --skill mech --outcome failure --session 2 --since 340-1104 --until "
        "340-1104"
    )
    assert "To force the airlock" in found["text"]
    assert "outer door blew" in found["details"][-1]
    assert demo("log --persona marek --skill mech --until 339-1104") == []
    assert {entry["project"] for entry in demo("log --project alien")} == {"Injured Alien"}


@pytest.mark.parametrize(
    ("search", "wanted"),
    [
        ("zephyr", ["zephyr quay", "zephyr quay vixen", "zephyr vixen"]),
        ("zeph zephyr ZEPHYR", ["zephyr quay", "zephyr quay vixen", "zephyr vixen"]),
        ("vix zephyr", ["zephyr quay vixen", "zephyr vixen"]),
        ("vixen quay zephyr", ["zephyr quay vixen"]),
        ("zephyrquay", []),
    ],
)
def test_search_needs_every_word_in_any_order(crew, search, wanted):
    for text in ("zephyr quay", "quay vixen", "zephyr quay vixen", "zephyr vixen"):
        crew("note", text)
    assert sorted(texts(crew("log --search", search))) == wanted


def test_a_kept_search_takes_in_new_entries_and_a_detached_copy_does_not(crew):
    crew("note 'zephyr one'")
    history = History(Save(crew.folder).snapshot).load_all()
    assert len(history.find(Filter("zephyr"))) == 1
    twin = history.detached()
    for text in ("quay", "zephyr two"):
        crew("note", text)
    history.catch_up(Save(crew.folder).snapshot)
    assert [row.text for row in history.find(Filter("zephyr"))] == ["zephyr two", "zephyr one"]
    assert [row.text for row in twin.find(Filter("zephyr"))] == ["zephyr one"]


def test_an_entry_stays_true_after_a_rename_and_a_change_of_settings(crew):
    crew("roll Marek", AIR_RAFT, "--check", "3,4", "--dice", "2,?")
    before = crew("log")[-1]
    assert "2 (typed) +" in before["details"][2]
    assert "(rolled)" in before["details"][2]
    crew("roster edit Marek --name Mara --skills Gravitics-3")
    crew("set exceptional_margin 1")
    assert crew("log --persona Mara --kind task") == [before]


def test_undone_rolls_count_in_nothing(crew):
    crew("session start")
    crew("roll Marek 8+ --dice 6,6")
    crew("award Marek 100")
    crew("undo")
    crew("undo")
    assert crew("stats")["tasks"]["rolls"] == 0
    assert crew("recap")["sections"] == {}
    assert [line["exps"] for line in crew("roster ledger Marek")] == [2_501]


def test_recap_and_ledger(drives):
    drives("session start")
    drives("roll Marek 'To leap: 8+' --dice 6,6")
    drives("roll Marek 'To hop: 8+' --dice 4,4")
    drives.fail()
    drives("award party 50 --reason rescue")
    drives("session end")
    drives("note later")
    recap = drives("recap")
    assert "84 days passed, 2 tasks" in recap["summary"]
    assert ["leap" in line for line in recap["sections"]["Notable rolls"]] == [True]
    assert "Ysolde +160" in recap["sections"]["EXPS"][0]
    assert "Notes" not in recap["sections"]
    assert [(line["exps"], line["balance"]) for line in drives("roster ledger Ysolde")] == [
        (20_001, 20_001),
        (110, 20_111),
        (50, 20_161),
    ]


def test_statistics_keep_typed_and_rolled_dice_apart(crew):
    for dice in ("6,6", "1,1", "3,4"):
        crew("roll Marek 8+ --dice", dice)
    crew("roll Pell 7+")
    marek, party = crew("stats Marek"), crew("stats")
    assert (marek["tasks"]["successes"], marek["tasks"]["expected"]) == (
        1,
        pytest.approx(3 * 15 / 36),
    )
    assert marek["2D typed"]["counts"] == [1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1]
    assert (sum(marek["2D rolled"]["counts"]), sum(party["2D rolled"]["counts"])) == (0, 1)
    assert "too few" in marek["tasks"]["verdict"]
    assert "too few" in marek["2D typed"]["verdict"]


def test_verdicts():
    # Chi-squared of 20 on 9 degrees of freedom has p = 0.01791, and 10 on 10 has p = 0.44049
    # (standard tables).
    tens = Spread(FAIR_D100, Counter({**dict.fromkeys(range(10), 10), 0: 20, 1: 0}))
    pairs = Spread(
        FAIR_2D,
        Counter({total: round(180 * share) for total, share in FAIR_2D.items()} | {2: 10, 12: 0}),
    )
    assert (tens.fairness, pairs.fairness) == pytest.approx((0.01791, 0.44049), abs=1e-5)
    assert Spread(FAIR_D100, Counter({9: 100})).verdict.startswith("odd")
    assert Score(100, 70, 50, 25).verdict.startswith("luckier")


def test_users_text_stays_text_in_every_export(acme):
    for text in HOSTILE:
        acme("note", text)
    acme("note", "red \x1b[31malert\x9b\u202e")
    wanted = [*HOSTILE, "red alert"]
    assert texts(acme("export --format json --kind note")["entries"]) == wanted

    sheet = acme.text("export --format csv --kind note")
    assert sheet.startswith("\ufeff")
    cells = [row["text"] for row in csv.DictReader(io.StringIO(sheet))]
    assert cells == [f"'{text}" if text[0] in "=+-@" else text for text in wanted]

    tokens = (
        MarkdownIt("commonmark")
        .enable(["strikethrough", "table"])
        .parse(acme.text("export --kind note"))
    )
    items = [token.children for token in tokens if token.type == "inline"][2:]
    assert [[(child.type, child.content) for child in item] for item in items] == [
        [("text", text)] for text in wanted
    ]


def test_a_search_finds_the_same_whatever_was_searched_before(demo):
    history, rng = History(Save(demo.folder).snapshot).load_all(), Random(3)
    typed, counts = "", set()
    for _ in range(400):
        typed = rng.choice([typed + rng.choice("tera "), typed[:-1], typed[1:]])
        hide_marks = rng.random() < 0.8
        expected = [
            row
            for row in history.rows
            if all(word in fold(" ".join((row.text, *row.skills))) for word in typed.split())
            and not (hide_marks and row.kind in MARKS)
        ]
        assert history.find(Filter(typed, hide_marks=hide_marks)) == expected
        counts.add(len(expected))
    assert len(counts) > 10
