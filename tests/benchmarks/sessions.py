"""Measurements of whole processes, on a pseudo-terminal at 80x24 with 256 colours."""

import re
import signal
import subprocess
import sys
import time
from collections import defaultdict
from contextlib import ExitStack, contextmanager
from functools import partial
from itertools import cycle
from pathlib import Path
from statistics import median

from acme_tui import Campaign
from acme_tui.store import paths
from acme_tui.store.preferences import Preferences
from tests.benchmarks.measures import timed
from tests.terminal import ACME, DOWN, PAGE_DOWN, Terminal

MINIMAL = [sys.executable, Path(__file__).with_name("minimal_app.py")]
STOCK = [sys.executable, Path(__file__).with_name("stock_output.py")]
SEARCHED = "the airlock"


def on_log(folder):
    Preferences(paths.saves_folder()).set(f"view {folder}", {"screen": "log"})
    return [*ACME, "-c", folder]


def _until(terminal, *marks):
    """Marks are looked for in the raw bytes, so that the emulator's time is not counted."""
    start = len(terminal.received)
    while not all(mark in terminal.received[start:] for mark in marks):
        assert terminal.read(20), terminal.text


def first_frame(command, *marks):
    start = time.perf_counter()
    with Terminal(command) as terminal:
        _until(terminal, *marks)
        return time.perf_counter() - start


def start_up(folder, times=11):
    """Seconds to the minimal app's first frame, to ours, and for a whole `acme roll`.

    They take turns.
    """
    roll = [*ACME, "-c", folder, "roll", "Ysolde Marr", "To force the airlock: 8+; Mechanical, Str"]
    rounds = [
        (
            first_frame(MINIMAL, b"Row 20", b"Quit"),
            first_frame(on_log(folder), b"Log", b"#", b"help"),
            timed(lambda: subprocess.run(roll, check=True, capture_output=True)),
        )
        for _ in range(times)
    ]
    return [median(column) for column in zip(*rounds, strict=True)]


def key_to_paint(terminal, key=DOWN, times=40):
    """To the last byte of the answer."""
    waits = []
    for _ in range(times):
        start = time.perf_counter()
        terminal.send(key)
        terminal.read(5)
        last = time.perf_counter()
        while terminal.read(0.08):
            last = time.perf_counter()
        waits.append(last - start)
    return median(waits)


def loaded(terminal):
    terminal.wait_for("help")
    terminal.settle(1)
    assert "loading" not in terminal.text


def _roll_to_paint(terminal):
    terminal.send("rYsolde\rTo force the airlock: 8+; Mechanical, Str")
    terminal.settle(0.25)
    return key_to_paint(terminal, "\r", 1)


def keys_and_memory(folder):
    """Seconds to paint, by the kind of key, and our peak MB. The two apps take turns."""
    seconds = defaultdict(list)
    with Terminal(MINIMAL) as minimal, Terminal(on_log(folder)) as terminal:
        minimal.wait_for("Row 20")
        loaded(terminal)
        for _ in range(5):
            seconds["minimal"].append(key_to_paint(minimal, times=8))
            seconds["cursor"].append(key_to_paint(terminal, times=8))
            seconds["roll"] += [_roll_to_paint(terminal) for _ in range(4)]
            terminal.cost("/")
            for place, letter in enumerate(SEARCHED):
                seconds[place].append(key_to_paint(terminal, letter, 1))
            terminal.cost("\x1b")
        status = Path(f"/proc/{terminal.process.pid}/status").read_text()
    usual = {kind: median(each) for kind, each in seconds.items()}
    usual["search"] = max(usual[place] for place in range(len(SEARCHED)))
    return usual, int(re.search(r"VmHWM:\s+(\d+)", status)[1]) / 1000


def switch_bytes(app, folder):
    with Terminal([*app, "-c", folder]) as terminal:
        loaded(terminal)
        return max(terminal.cost(key) for key in "2345671")


def wire_bytes(folder):
    """The most bytes that each kind of key sent, on the demo."""
    with Terminal([*ACME, "-c", folder]) as terminal:
        loaded(terminal)
        moves, switches = [terminal.cost(DOWN) for _ in range(3)], []
        for key in "2345671":
            switches.append(terminal.cost(key))
            moves += [terminal.cost(DOWN) for _ in range(3)]
        terminal.cost("2")
        pages = [terminal.cost(PAGE_DOWN) for _ in range(3)]
        terminal.cost("r\rTo fix the")
        typed = [terminal.cost(letter) for letter in " hull"]
        idle = terminal.settle(5)
    return idle, max(switches), max(pages), max(moves), max(typed)


def viewers(folder, count=20):
    """Seconds from the referee's Enter to paint, alone and with viewers, and for a note to reach
    one viewer.
    """
    letters = cycle("QZXJK")

    def notes(referee, watcher=None):
        answers, arrivals = [], []
        for _ in range(12):
            mark = (
                next(letters) * 12
            )  # only changed cells are sent, so each note must differ from the last in all
            referee.cost(f"m{mark}")
            start = time.perf_counter()
            referee.send("\r")
            _until(referee, b"help")
            answers.append(time.perf_counter() - start)
            if watcher:
                _until(watcher, mark.encode())
                arrivals.append(time.perf_counter() - start)
            for each in watching:
                each.settle(0.01)
        return median(answers), max(arrivals, default=0)

    with ExitStack() as stack:
        watching = []
        referee = stack.enter_context(Terminal(on_log(folder)))
        loaded(referee)
        alone = notes(referee)[0]
        for number in range(count):
            watching.append(stack.enter_context(Terminal([*ACME, "-c", folder, "watch"])))
            watching[-1].wait_for("players' view")
            if number == 0:
                follows = notes(referee, watching[0])[1]
        watched, follows_in_crowd = notes(referee, watching[-1])
        return alone, watched, follows, follows_in_crowd


def players(folder):
    """Median seconds, by what was waited for, and the bytes sent to idle players."""
    seconds = defaultdict(list)
    party = [each for each in Campaign.open(folder).view().state.party if each.player]
    assert len(party) == 8
    with ExitStack() as stack:
        referee = stack.enter_context(Terminal(on_log(folder)))
        loaded(referee)
        seated = []
        for persona in party:
            seated.append(
                stack.enter_context(Terminal([*ACME, "-c", folder, "--as", persona.player]))
            )
            seated[-1].wait_for("played by")
        for persona, player in [*zip(party, seated, strict=True)] * 3:
            _roll_to_paint(referee)  # not counted: it also clears the last answer from the screen
            with _stopped(seated):
                seconds["alone"].append(_roll_to_paint(referee))
            seconds["with players"].append(_roll_to_paint(referee))
            referee.send(f"r{persona.name}\rTo mend it: 8+; Pilot")
            for each in (referee, *seated):
                each.settle(0.2 if each is referee else 0.01)
            seconds["call"].append(timed(partial(_passes, referee, "\x12", player, b"\a")))
            for each in (referee, player):
                each.settle(0.2)
            seconds["answer"].append(timed(partial(_passes, player, "\r", referee, b"=")))
            referee.settle(0.2)
        for each in seated:
            each.settle(0.2)
        time.sleep(5)
        idle = sum(each.settle(0.01) for each in seated)
    return {kind: median(each) for kind, each in seconds.items()}, idle


@contextmanager
def _stopped(terminals):
    """As good as gone, so that rolls with and without them can take turns."""
    for each in terminals:
        each.process.kill(signal.SIGSTOP)
    yield
    for each in terminals:
        each.process.kill(signal.SIGCONT)
    for each in terminals:
        each.settle(0.1)


def _passes(sender, key, receiver, mark):
    sender.send(key)
    _until(receiver, mark)
