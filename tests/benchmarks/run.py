"""Every figure in docs/performance.md, side by side in one run: python tests/benchmarks/run.py"""

import compileall
import os
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

sys.path.insert(0, str(Path(__file__).resolve().parents[2]))

from acme_tui.store import paths
from tests.benchmarks import chronicle, costs, future, measures, refusals, sessions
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
    figure = f"{value:,.2f}" if unit in ("×", "%", " s") and value < 10 else f"{value:,.0f}"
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


def faster(measure, ours, theirs, least=None):
    row(f"{measure}: times faster", ms(ours), ms(theirs), theirs / ours, "×", least=least)


def keys(large):
    minimal, frame, roll = sessions.start_up(large)
    ratio("First complete frame, against the minimal app", frame, minimal, 1.15)
    ratio("`acme roll`, against the minimal app's first frame", roll, minimal, 0.5)
    usual, megabytes = sessions.keys_and_memory(large)
    minimal = usual["minimal"]
    ratio("Cursor key to paint in the log, against the minimal app's", usual["cursor"], minimal, 2)
    ratio("Enter to paint for a roll, against the same", usual["roll"], minimal, 3)
    ratio("Slowest search keystroke, against the same", usual["search"], minimal, 3)
    limit("Memory with all history loaded and searched", megabytes, " MB", 150)


def store(large):
    small, crowded = large.with_name("small"), large.with_name("crowded")
    generate(small, 1_000)
    generate(crowded, 100_000, 500, 300)
    ours, sqlite = measures.against_sqlite(large, large.with_name("sqlite.db"))
    ratio("Saving an action, against one SQLite insert and commit", ours, sqlite, 5)
    corrected = measures.with_corrections(large, large.with_name("corrected"), 1_000)
    saving, opening = measures.save_and_open([small, large, crowded, corrected])
    growth = round(measures.state_bytes(crowded) / measures.state_bytes(large), 1)
    for name, (few, usual, many, mended) in {"Saving": saving, "Opening": opening}.items():
        ratio(f"{name}, against 1,000 entries", usual, few, 1.5)
        ratio(f"{name} with 500 personas and 300 projects, against 50 and 30", many, usual, growth)
        ratio(f"{name} with 1,000 corrections, against none", mended, usual, 1.2)
    mended, warm = measures.searches([corrected, large])
    ratio("Searching with 1,000 corrections, against none", mended, warm, 1.2)
    insert, stock_cold, stock_warm = measures.stock_tinydb(large, large.with_name("stock.json"))
    faster("Saving, against a stock TinyDB insert", saving[1], insert, 200)
    faster("Searching in memory, against stock TinyDB in memory", warm, stock_warm)
    cold = measures.search_from_disk(large)
    faster("Searching from disk, against stock TinyDB from disk", cold, stock_cold)
    previewed = measures.first_dd_preview(large)
    ratio("Previewing a correction of the oldest DD, against searching from disk", previewed, cold)


def rules(large):
    few, many, again = future.boards(large.parent)
    limit("Forecast for a board of 30 projects", few * 1000, " ms", 100)
    ratio("Forecast for 300 projects, against 30", many, few, 12)
    ratio("The 30 again after a note, against afresh", again, few, 0.1)
    advised, planned = future.choices(large.parent)
    limit("Advice for the last of a chain of ten", advised, " s", 1)
    limit("A plan for 10 projects and 12 personas", planned, " s", 3)
    foreseen, picked = future.large_teams(large.with_name("teams"))
    limit("Forecast for a team of 12 at DD 666", foreseen * 1000, " ms", 100)
    limit("Best team from 200 personas", picked * 1000, " ms", 100)
    limit("Reading four times as much awkward text", measures.parser_growth(), "×", 6)


def wire(large):
    demo = paths.scratch_demo(large.parent)
    budgets = {
        "Idle for 5 s with a field focused": 0,
        "Screen switch": 5_000,
        "Page down": 10_000,
        "Cursor move with its details": 4_000,
        "Typed character": 1_500,
    }
    for (kind, budget), sent in zip(budgets.items(), sessions.wire_bytes(demo), strict=True):
        limit(kind, sent, " B", budget)
    ours, stock = (
        sessions.switch_bytes(app, paths.scratch_demo(large.with_name(name)))
        for name, app in {"ours": sessions.ACME, "stock": sessions.STOCK}.items()
    )
    fewer = "Screen switch, against stock Textual: times fewer bytes"
    row(fewer, f"{ours:,} B", f"{stock:,} B", stock / ours, "×")


def table(large):
    alone, watched, follows, follows_in_crowd = sessions.viewers(large)
    limit("Slowest arrival of an action at a viewer", follows * 1000, " ms", 100)
    limit("The same with 20 viewers", follows_in_crowd * 1000, " ms")
    ratio("Referee's Enter to paint with 20 viewers, against none", watched, alone)
    usual, idle = sessions.players(large)
    limit("A call reaches its player, with 8 connected", usual["call"] * 1000, " ms", 100)
    limit("The answer reaches the referee", usual["answer"] * 1000, " ms", 100)
    crowded, alone = usual["with players"], usual["alone"]
    ratio("Referee's Enter to paint with 8 players, against none", crowded, alone, 1.25)
    limit("Sent to 8 idle players in 5 s", idle, " B", 0)


def cost(large):
    lines = ["--as Kim status", "--as Kim log", "--as Kim recap", "recap"]
    seconds = costs.commands(large, ["status", *lines])
    for line in lines:
        ratio(f"`acme {line}`, against `acme status`", seconds[line], seconds["status"], 3)
    (large / "host" / "outline").unlink()
    first = costs.commands(large, [lines[0]], times=1)[lines[0]]
    ratio("The first such command ever, with no outline yet", first, seconds["status"])
    limit("Processor time of an idle app", costs.idle_share(large) * 100, "%", 0.3)
    opening, key = costs.beside_a_busy_program(paths.scratch_demo(large.with_name("busy")))
    ratio("A player's first frame beside a busy program, against the referee's", *opening, 3)
    ratio("A player's key beside it, against the referee's", *key, 3)
    slowest, megabytes = refusals.worst_refusal()
    limit("Slowest refusal of input past a limit", slowest, " s", 2)
    limit("Most memory for such a refusal", megabytes, " MB", 300)


def web_page(large):
    usual = large.with_name("usual")
    generate(usual, 10_000)
    (page, seconds, memory), (large_page, *more) = chronicle.writing([usual, large])
    limit("Writing the chronicle of 10,000 entries", seconds, " s", 1.5)
    ratio("Writing that of 100,000, against 10,000", more[0], seconds, 10)
    sizes = f"{more[1]:,.0f} MB", f"{memory:,.0f} MB"
    row("Memory for it, against 10,000", *sizes, more[1] / memory, "×", 10)
    (opening, key, clearing), more = chronicle.reading([page, large_page])
    limit("Processor time to open the chronicle of 10,000 in Chromium", opening, " s", 0.5)
    limit("Its slowest search key", key * 1000, " ms", 100)
    limit("Clearing its search", clearing * 1000, " ms", 100)
    ratio("Opening that of 100,000, against 10,000", more[0], opening, 10)
    ratio("Its slowest search key, against 10,000", more[1], key, 10)


def main(scratch):
    # As an install does, and as Textual has been.
    compileall.compile_dir(Path(paths.__file__).parents[1], quiet=1)
    os.environ["ACME_SAVES"] = str(scratch)
    large = scratch / "large"
    print("| Measure | acme | Yardstick | Result | Target |\n|---|---|---|---|---|")
    limit("Generating 100,000 entries", measures.timed(lambda: generate(large, 100_000)), " s", 30)
    for part in (keys, store, rules, wire, table, cost, web_page):
        part(large)


if __name__ == "__main__":
    with TemporaryDirectory(prefix="acme-benchmark-") as folder:
        main(Path(folder))
    sys.exit(f"Missed: {'; '.join(missed)}" if missed else 0)
