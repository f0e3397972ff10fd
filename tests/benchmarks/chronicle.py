"""Writing the chronicle, and reading and searching it in Chromium."""

import os
import subprocess
import sys
import time
from collections import defaultdict
from pathlib import Path
from statistics import median

from selenium.webdriver import Keys

from tests.benchmarks.measures import timed
from tests.benchmarks.refusals import COMMAND
from tests.exchange.browsers import browser

PAINTED = "requestAnimationFrame(() => setTimeout(arguments[0]))"
TIMING_KEYS = """
addEventListener("keydown", key => {
  window.took = new Promise(done =>
    requestAnimationFrame(() => setTimeout(() => done(performance.now() - key.timeStamp))));
}, true);
"""


def _written(folder, flags, page):
    """Seconds, and the peak of resident megabytes."""
    peak = page.with_suffix(".peak")
    export = ["-c", folder, "export", "--format", "html", *flags, "-o", page]
    command = [sys.executable, "-c", COMMAND, peak, *export]
    seconds = timed(lambda: subprocess.run(command, check=True, capture_output=True))
    return seconds, int(peak.read_text()) / 1024


def writing(folders, times=5):
    """For each campaign: the players' page, then the seconds and megabytes of the costlier copy."""
    taken = defaultdict(list)
    for folder in list(folders) * times:
        for flags in ((), ("--players",)):
            taken[folder, flags].append(_written(folder, flags, folder.with_suffix(".html")))
    found = []
    for folder in folders:
        copies = [zip(*each, strict=True) for (of, _), each in taken.items() if of == folder]
        medians = [list(map(median, copy)) for copy in copies]
        found.append((folder.with_suffix(".html"), *map(max, zip(*medians, strict=True))))
    return found


def _renderers(reader):
    """The processor seconds of each process that draws pages, with all of its threads."""
    parents, seconds = {}, {}
    for process in Path("/proc").glob("[0-9]*"):
        try:
            fields = (process / "stat").read_text().rpartition(")")[2].split()
            parents[int(process.name)] = int(fields[1])
            if b"--type=renderer" in (process / "cmdline").read_bytes():
                ticks = int(fields[11]) + int(fields[12])
                seconds[int(process.name)] = ticks / os.sysconf("SC_CLK_TCK")
        except OSError:  # it has just ended
            continue

    def is_ours(pid):
        return pid == reader.driver.service.process.pid or (pid > 1 and is_ours(parents[pid]))

    return {pid: used for pid, used in seconds.items() if is_ours(pid)}


def _opened(page):
    """Processor seconds to the first paint of the whole page, then the slowest key and clearing."""
    with browser("chromium") as reader:
        time.sleep(2)  # for the browser's own start
        before = _renderers(reader)
        reader.open(page).driver.execute_async_script(PAINTED)
        used = sum(now - before.get(pid, 0) for pid, now in _renderers(reader).items())
        reader.js(TIMING_KEYS)
        reader.js("document.getElementById('session-20').scrollIntoView()")
        reader.press("/")
        seconds = []
        for key in [*"the airlock", Keys.ESCAPE]:
            reader.press(key)
            seconds.append(reader.driver.execute_async_script("took.then(arguments[0])") / 1000)
        return used, max(seconds[:-1]), seconds[-1]


def reading(pages, times=5):
    """For each page, the medians of what `_opened` gives. Each time is in a new browser."""
    taken = defaultdict(list)
    for page in list(pages) * times:
        taken[page].append(_opened(page))
    return [list(map(median, zip(*taken[page], strict=True))) for page in pages]
