"""Measurements inside one process: the store, search and parsing."""

import json
import shutil
import sqlite3
import time
from contextlib import closing, suppress
from functools import partial
from random import Random
from statistics import mean, median

import msgspec
from tinydb import JSONStorage, Query, TinyDB
from tinydb.middlewares import CachingMiddleware

from acme_tui.campaign.past.history import Filter, History
from acme_tui.exchange.characters.reader import read_characters
from acme_tui.exchange.task_files import read_task_file
from acme_tui.operations.correcting.amendment import Amendment
from acme_tui.operations.correcting.void_and_correct import Correct
from acme_tui.operations.rolls.tasks import RollTask
from acme_tui.parsing.profiles import read_profile
from acme_tui.rules.refusal import Refusal
from acme_tui.service.campaign import Campaign
from acme_tui.store.layout import SEAL_ENTRIES
from acme_tui.store.save import Save

ROLL = RollTask(who="Ysolde Marr", task="To force the airlock: 8+; Mechanical, Str")


def timed(work):
    start = time.perf_counter()
    work()
    return time.perf_counter() - start


def typical(work, times=5):
    return median(timed(work) for _ in range(times))


def open_campaign(folder):
    Campaign.open(folder).view()


def save_and_open(folders):
    """Mean seconds to save a roll and to open, for each campaign, over a whole seal cycle."""
    campaigns = [Campaign.open(folder) for folder in folders]
    saving, opening = [[] for _ in folders], [[] for _ in folders]
    for _ in range(SEAL_ENTRIES):
        for place, campaign in enumerate(campaigns):
            saving[place].append(timed(partial(campaign.do, ROLL)))
            opening[place].append(timed(partial(open_campaign, campaign.folder)))
    return list(map(mean, saving)), list(map(mean, opening))


def state_bytes(folder):
    head = json.loads((folder / "campaign.json").read_bytes())
    return len(json.dumps([head["personas"], head["projects"]]))


def against_sqlite(folder, path):
    """Mean seconds to save a roll, and for SQLite to insert and commit its entry, taking turns."""
    campaign, ours, theirs = Campaign.open(folder), [], []
    entry = msgspec.json.encode(campaign.commit(ROLL)[1].entries[0]).decode()
    with closing(sqlite3.connect(path)) as db:
        db.execute("create table history (entry)")

        def insert():
            db.execute("insert into history values (?)", (entry,))
            db.commit()

        for _ in range(SEAL_ENTRIES):
            ours.append(timed(partial(campaign.do, ROLL)))
            theirs.append(timed(insert))
    return mean(ours), mean(theirs)


def stock_tinydb(folder, path):
    """Seconds for an insert, a search from disk and a search in memory, with the same entries in
    one stock TinyDB file.
    """
    entries = {}
    for file in [*sorted((folder / "history").glob("*.json")), folder / "campaign.json"]:
        entries |= json.loads(file.read_bytes())["history"]
    path.write_text(json.dumps({"history": entries}))
    last = entries.popitem()[1]
    del entries
    wanted = Query().text.search("airlock")
    with TinyDB(path) as db:
        table = db.table("history", cache_size=0)
        insert = min(timed(lambda: table.insert(last)) for _ in range(2))
        cold = typical(lambda: table.search(wanted), 3)
    with TinyDB(path, storage=CachingMiddleware(JSONStorage)) as db:
        table = db.table("history", cache_size=0)
        table.search(wanted)
        return insert, cold, typical(lambda: table.search(wanted))


def search_from_disk(folder):
    return typical(lambda: History(Save(folder).snapshot).load_all().find(Filter("airlock")), 3)


def first_dd_preview(folder):
    """Of the oldest project, with history loaded."""
    campaign = Campaign.open(folder)
    oldest = min(campaign.view().state.projects)
    preview = partial(campaign.preview, Correct(entry=oldest, amendment=Amendment(dd="400")))
    preview()
    return typical(preview, 3)


def searches(folders):
    """Median seconds for a search of each campaign, once it is loaded. They take turns."""
    histories = [History(Save(folder).snapshot).load_all() for folder in folders]
    words = ("airlock", "courier") * 8  # in turn, so that no search can build on the last
    rounds = [[timed(partial(each.find, Filter(word))) for each in histories] for word in words]
    return [median(column) for column in zip(*rounds, strict=True)]


def with_corrections(folder, copy, count):
    """A copy in which that many tasks, from all through its history, have other dice."""
    campaign = Campaign.open(shutil.copytree(folder, copy))
    tasks = list(campaign.view().history.scan(Filter(kind="task", hide_undone=True)))
    tasks = [row for row in tasks if not row.activity]  # a past course's rolls are fixed
    campaign.db()  # loads its history once, for all the corrections
    for row in Random(1).sample(tasks, count):
        campaign.do(Correct(entry=row.id, amendment=Amendment(dice="3,4")))
    return copy


def parser_growth():
    """The most that four times as much awkward text multiplies the time to read it.

    Linear is 4; quadratic, 16.
    """

    def attempt(read, text):
        with suppress(Refusal):
            read(text)

    def growth(read, piece):
        texts = [piece * (length // len(piece)) for length in (1_900, 475)]
        rounds = [[timed(partial(attempt, read, text)) for text in texts] for _ in range(7)]
        return median(long / short for long, short in rounds)

    pieces = ("a", "a ", "1", "1,", "a-1 ", "(", "a: ", "or a ", "777777 ", "1d ", '"a",')
    pieces += ("**a** 1 ", "STR 7 ", "a: 1\n", "| a ", "Easy check ", "- a:\n ", "Ann\n")
    return max(
        growth(read, piece)
        for piece in pieces
        for read in (
            lambda text: read_characters(f"Jo Vane 777777\n{text}"),
            lambda text: read_characters(f"# Jo Vane\n{text}"),
            lambda text: read_profile(f"To try: 8+; {text}"),
            lambda text: read_profile(f"Routine (6+) {text}"),
            read_profile,
            read_task_file,
        )
    )
