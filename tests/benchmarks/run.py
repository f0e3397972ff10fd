"""Every figure in docs/performance.md, side by side in one run: python tests/benchmarks/run.py"""

import compileall
import os
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

sys.path.insert(0, str(Path(__file__).resolve().parents[2]))

from acme_tui.store import paths
from tests.benchmarks import measures, sessions
from tests.benchmarks.generate import generate

missed = []


def row(measure, ours, against, value, unit, most=None, least=None):
    holds = (most is None or value <= most) and (least is None or value >= least)
    target = (
        f"at most {most:,}{unit}"
        if most is not None
        else f"at least {least}{unit}"
        if least
        else ""
    )
    figure = f"{value:,.2f}" if unit == "×" and value < 10 else f"{value:,.0f}"
    print(
        f"| {measure} | {ours} | {against} | {figure}{unit}{'' if holds else ' MISSED'} | "
        f"{target} |",
        flush=True,
    )
    if not holds:
        missed.append(measure)


def ms(seconds):
    return f"{seconds * 1000:,.1f} ms" if seconds < 0.1 else f"{seconds * 1000:,.0f} ms"


def ratio(measure, ours, theirs, most=None):
    row(measure, ms(ours), ms(theirs), ours / theirs, "×", most)


def limit(measure, value, unit, most=None):
    row(measure, "", "", value, unit, most)


def main(scratch):
    compileall.compile_dir(
        Path(paths.__file__).parents[1], quiet=1
    )  # as an install does, and as Textual has been
    os.environ["ACME_SAVES"] = str(scratch)
    small, large, crowded = scratch / "small", scratch / "large", scratch / "crowded"
    print("| Measure | acme | Yardstick | Result | Target |\n|---|---|---|---|---|")
    limit("Generating 100,000 entries", measures.timed(lambda: generate(large, 100_000)), " s", 30)
    generate(small, 1_000)
    generate(crowded, 100_000, 500, 300)

    minimal, frame, roll = sessions.start_up(large)
    ratio("First complete frame, against the minimal app", frame, minimal, 1.5)
    ratio("`acme roll`, against the minimal app's first frame", roll, minimal, 0.5)
    theirs, ours, keystroke, megabytes = sessions.cursor_and_memory(large)
    ratio("Cursor key to paint in the log, against the minimal app", ours, theirs, 2)
    limit("Slowest search keystroke to paint", keystroke * 1000, " ms", 100)
    limit("Memory with all history loaded and searched", megabytes, " MB", 150)

    saving, opening = measures.save_and_open([small, large, crowded])
    ratio("Saving an action, against 1,000 entries", saving[1], saving[0], 1.5)
    ratio("Opening, against 1,000 entries", opening[1], opening[0], 1.5)
    corrected = measures.with_corrections(large, scratch / "corrected", 1_000)
    later_saving, later_opening = measures.save_and_open([large, corrected])
    ratio("Saving with 1,000 corrections, against none", later_saving[1], later_saving[0], 1.2)
    ratio("Opening with 1,000 corrections, against none", later_opening[1], later_opening[0], 1.2)
    ratio(
        "Searching with 1,000 corrections, against none",
        *measures.searches([corrected, large]),
        1.2,
    )
    growth = measures.state_bytes(crowded) / measures.state_bytes(large)
    ratio(
        "Saving with 500 personas and 300 projects, against 50 and 30",
        saving[2],
        saving[1],
        round(growth, 1),
    )
    ratio(
        "Opening with 500 personas and 300 projects, against 50 and 30",
        opening[2],
        opening[1],
        round(growth, 1),
    )
    insert, stock_search = measures.stock_tinydb(large, scratch / "stock.json")
    (word,) = measures.searches([large])
    row(
        "Saving an action: times faster than a stock TinyDB insert",
        ms(saving[1]),
        ms(insert),
        insert / saving[1],
        "×",
        least=200,
    )
    row(
        "Searching: times faster than stock TinyDB",
        ms(word),
        ms(stock_search),
        stock_search / word,
        "×",
        least=20,
    )

    foreseen, picked = measures.planning()
    limit("Forecast for a team of 12 at DD 666", foreseen * 1000, " ms", 100)
    limit("Best team from 200 personas", picked * 1000, " ms", 100)
    limit("Reading four times as much awkward text", measures.parser_growth(), "×", 6)

    kinds = (
        "Idle for 5 s with a field focused",
        "Screen switch",
        "Page down",
        "Cursor move with its details",
        "Typed character",
    )
    budgets = (0, 10_000, 10_000, 4_000, 1_500)
    for kind, sent, budget in zip(
        kinds, sessions.wire_bytes(paths.scratch_demo(scratch)), budgets, strict=True
    ):
        limit(kind, sent, " B", budget)

    alone, watched, follows, follows_in_crowd = sessions.viewers(large)
    ratio("Referee's Enter to paint with 20 viewers, against none", watched, alone)
    limit("Slowest arrival at the players' view", follows * 1000, " ms", 500)
    limit("The same with 20 viewers", follows_in_crowd * 1000, " ms")


if __name__ == "__main__":
    with TemporaryDirectory(prefix="acme-benchmark-") as folder:
        main(Path(folder))
    sys.exit(f"Missed: {'; '.join(missed)}" if missed else 0)
