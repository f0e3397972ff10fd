"""What a player's commands, an idle app and a busy neighbour cost, as whole processes."""

import os
import subprocess
import sys
import time
from collections import defaultdict
from contextlib import ExitStack, contextmanager
from functools import partial
from pathlib import Path
from statistics import median

from tests.benchmarks.measures import timed
from tests.benchmarks.sessions import first_frame, key_to_paint, loaded, on_log
from tests.terminal import ACME, Terminal


def commands(folder, lines, times=7):
    """Median seconds for each command. They take turns."""
    seconds = defaultdict(list)
    for line in lines * times:
        command = [*ACME, "-c", folder, *line.split()]
        run = partial(subprocess.run, command, check=True, capture_output=True)
        seconds[line].append(timed(run))
    return {line: median(each) for line, each in seconds.items()}


def _processor_seconds(pid):
    threads = Path(f"/proc/{pid}/task").glob("*/schedstat")
    return sum(int(each.read_text().split()[0]) for each in threads) / 1e9


def idle_share(folder, seconds=20):
    """Of one core, for the hungriest of the referee's app, a player's and a viewer."""
    apps = [on_log(folder), [*ACME, "-c", folder, "--as", "Kim"], [*ACME, "-c", folder, "watch"]]
    with ExitStack() as stack:
        terminals = [stack.enter_context(Terminal(app)) for app in apps]
        loaded(terminals[0])
        for terminal in terminals:
            terminal.settle(3)
        pids = [terminal.process.pid for terminal in terminals]
        before = list(map(_processor_seconds, pids))
        time.sleep(seconds)
        used = [_processor_seconds(pid) - was for pid, was in zip(pids, before, strict=True)]
    return max(used) / seconds


@contextmanager
def _one_busy_core():
    """Everything started within shares one core with a program that never rests."""
    cores = os.sched_getaffinity(0)
    os.sched_setaffinity(0, {min(cores)})
    busy = subprocess.Popen([sys.executable, "-c", "while True: pass"], start_new_session=True)
    try:
        yield
    finally:
        busy.kill()
        busy.wait()
        os.sched_setaffinity(0, cores)


def beside_a_busy_program(demo, times=3):
    """Seconds to open and for a key, each as the player's and the referee's."""
    apps = [[*ACME, "-c", demo, "--as", "Kim"], [*ACME, "-c", demo]]
    opening, keys = ([], []), ([], [])
    with _one_busy_core():
        for place in (0, 1) * times:
            opening[place].append(first_frame(apps[place], b"help"))
            with Terminal(apps[place]) as terminal:
                terminal.wait_for("help")
                terminal.settle(3)
                keys[place].extend(key_to_paint(terminal, key, 1) for key in "3131")
    return list(map(median, opening)), list(map(median, keys))
