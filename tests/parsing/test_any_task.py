"""Whatever the shape of a task line: the truth, or a warning that names what was lost."""

import os
from collections import Counter
from random import Random

import pytest

from acme_tui.campaign.saved.persona import Persona
from acme_tui.parsing.profiles import read_profile
from acme_tui.rules.house import HouseRules
from acme_tui.rules.refusal import Refusal
from acme_tui.rules.tasks import prepare
from acme_tui.rules.words import bare
from tests.parsing.task_shapes import SKILLS, SPELT, TIMES, WRITERS, written

LINES = int(os.environ.get("ACME_TEST_SHAPES", "150"))  # of each kind


def span(time):
    return time and tuple(time.seconds(pips, 28) for pips in (time.dice, time.dice * time.sides))


def asset_mistakes(known, profile):
    read = {bare(name) for choice in profile.assets for name in choice}
    wanted = [*known.skills, *filter(None, [known.characteristic])]
    for name in wanted:
        if bare(name) not in read:
            yield [name.split(" (")[0], SPELT.get(name, name)]
    yield from ([name] for name in read - set(map(bare, wanted)))
    if sum(not set(known.skills).isdisjoint(choice) for choice in profile.assets) > 1:
        yield []  # both would count


def mistakes(known, profile):
    """For each mistake, the words of which a warning must have one."""
    if (profile.tn, profile.percentile, profile.dice) != (known.tn, False, 2):
        yield ["plain 8+"] if (profile.tn, profile.dice) == (8, 2) else []
    yield from asset_mistakes(known, profile)
    if known.time and not profile.time:
        yield [known.time]
    elif span(profile.time) != TIMES.get(known.time):
        yield []
    if (dm := sum(read.value for read in profile.dms)) != known.dm:
        yield [] if dm else [f"DM{known.dm}", f"{known.dm}DM", f"{known.dm:+}"]
    if known.other_rule:
        yield [known.other_rule.split()[-1]]


def verdict(known):
    try:
        reading = read_profile(known.line)
    except Refusal:
        return "refused"
    sheet = Persona(0, "Ada", upp="777777", skills=dict.fromkeys(SKILLS, 1)).sheet
    setup = prepare(reading.profile, sheet, HouseRules())
    said = " ".join(reading.remarks + setup.warnings).replace("–", "-")  # as `odds` would
    wrong = list(mistakes(known, reading.profile))
    named = [
        any(word in said if word[0] in "+-" else bare(word) in bare(said) for word in words)
        for words in wrong
    ]
    if not all(named):
        return "silent"
    expected = 1 if known.other_rule else 0  # another game's rule is always warned of
    return "warned" if len(wrong) > expected else "right"


@pytest.mark.parametrize("kind", WRITERS)
def test_the_truth_or_a_warning_that_names_the_part(kind):
    tally = Counter()
    for seed in range(LINES):
        known = written(Random(seed), kind)
        tally[verdict(known)] += 1
        assert not tally["silent"], f"seed {seed}: {known.line}\n{read_profile(known.line)}"
    assert tally["right"] > LINES / 2  # or a reader that only warned would pass
