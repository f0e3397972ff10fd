"""Kill a writer again and again, and check the save each time.

python tests/store/kills.py --kills 1000
"""

import argparse
import multiprocessing
import os
import signal
import sys
import time
from collections import Counter
from contextlib import suppress
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

sys.path.insert(0, str(Path(__file__).resolve().parents[2]))

from acme_tui.rules.refusal import Refusal
from acme_tui.store import files, layout
from acme_tui.store.check import check
from acme_tui.store.save import Save
from tests.benchmarks.generate import Player, generate

KILLS_PER_CAMPAIGN = 50
# On Windows this is TerminateProcess, which is as sudden.
KILL = signal.SIGTERM if sys.platform == "win32" else signal.SIGKILL
layout.SEAL_ENTRIES = 6  # so that many kills land near a seal


def write_until_killed(folder, seed, acknowledge, die_after_sealing):
    save, player = Save(folder, Random(seed)), Player(seed, 40, 8, 4)
    write_whole, sealed = files.write_whole, []

    def dying(path, data, **more):
        if sealed and path.name == layout.HEAD:
            os.kill(os.getpid(), KILL)
        write_whole(path, data, **more)
        if path.parent.name == layout.HISTORY:
            sealed.append(path)

    if die_after_sealing:
        files.write_whole = dying
    acknowledge.send("ready")
    while True:
        with suppress(Refusal):
            last = save.commit(player.act)[1].entries[-1]
            acknowledge.send((last.id, last.text))


def kill_once(folder, rng, die_after_sealing):
    before, seed = Save(folder).snapshot.last_id, rng.getrandbits(32)
    acknowledged, acknowledge = multiprocessing.Pipe(duplex=False)
    writer = multiprocessing.Process(
        target=write_until_killed, args=(folder, seed, acknowledge, die_after_sealing)
    )
    writer.start()
    acknowledge.close()
    assert acknowledged.recv() == "ready"
    if not die_after_sealing:
        time.sleep(rng.uniform(0.005, 0.08))
        writer.kill()
    told = []
    with suppress(EOFError):
        while True:
            told.append(acknowledged.recv())
    writer.join()
    assert abs(writer.exitcode) == KILL

    # History replays to the records, so nothing is half applied.
    assert check(folder).problems == []
    snapshot = Save(folder).snapshot
    assert snapshot.last_id >= before
    assert all(snapshot.entry(entry_id).text == text for entry_id, text in told)
    return len(told)


def main(kills, seed):
    rng, counts = Random(seed), Counter()
    with TemporaryDirectory() as scratch:
        for kill in range(kills):
            folder = Path(scratch, str(kill // KILLS_PER_CAMPAIGN))
            if not folder.exists():
                generate(folder, 40, 8, 4)
            aimed = kill % 5 == 0
            counts.update(actions=kill_once(folder, rng, aimed), aimed=aimed)
    print(
        f"{kills} kills ({counts['aimed']} between sealing and the head), {counts['actions']} "
        "actions: none lost"
    )


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--kills", type=int, default=1_000)
    parser.add_argument("--seed", type=int, default=1)
    main(**vars(parser.parse_args()))
