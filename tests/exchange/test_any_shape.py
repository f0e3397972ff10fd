"""Whatever the shape: the truth, or a warning that names what was lost."""

import os
from collections import Counter
from random import Random

import pytest

from acme_tui.exchange.characters.reader import read_characters
from acme_tui.rules.refusal import Refusal
from acme_tui.rules.words import bare
from tests.exchange.shapes import WRITERS, written

FILES = int(os.environ.get("ACME_TEST_SHAPES", "150"))  # of each kind


def read(file):
    try:
        found = read_characters(file.text)
    except Refusal as refusal:
        return [], str(refusal)
    return found.sheets, "\n".join(found.warnings)


def skill_mistakes(known, sheet, labels):
    skills = {bare(name): level for name, level in sheet.get("skills", {}).items()}
    for name, level in known.skills.items():
        if skills.get(bare(name), level) != level:
            yield []
        elif skills.pop(bare(name), None) is None:
            yield [name, labels["skills"]]
    yield from ([f"{name}{level}"] for name, level in skills.items())


def mistakes(known, sheet, labels):
    """For each mistake, the words of which a warning must have one."""
    if sheet["name"] != known.name:
        yield [known.name, labels["name"], "no name"]
    if sheet.get("upp") != known.upp:
        yield [] if "upp" in sheet else [known.upp, labels["upp"], "no UPP"]
    yield from skill_mistakes(known, sheet, labels)
    if sheet.get("retired", False) != known.dead:
        yield ["dead", "deceased", "killed", "KIA", "died"] if known.dead else []


def verdict(wrong, said):
    if not wrong:
        return "right"
    is_named = all(any(bare(word) in bare(said) for word in words) for words in wrong)
    return "warned" if is_named else "silent"


def verdicts(file):
    """`right`, `warned` or `silent` for each character, and `invented` for any other persona."""
    sheets, said = read(file)
    for known in file.people:
        same = (
            each for each in sheets if known.name in each["name"] or each.get("upp") == known.upp
        )
        if sheet := next(same, None):
            sheets.remove(sheet)
            wrong = list(mistakes(known, sheet, file.labels))
        else:
            wrong = [[known.name, known.upp, file.labels["name"]]]
        yield verdict(wrong, said)
    yield from ("invented" for _ in sheets)


@pytest.mark.parametrize("kind", WRITERS)
def test_the_truth_or_a_warning_that_names_the_part(kind):
    tally = Counter()
    for seed in range(FILES):
        file = written(Random(seed), kind)
        found = Counter(verdicts(file))
        assert found.keys() <= {"right", "warned"}, f"seed {seed}:\n{file.text}\n{read(file)}"
        tally += found
    assert tally["right"] > tally["warned"]  # or a reader that only warned would pass


@pytest.mark.parametrize("kind", ["json", "yaml", "csv", "labelled", "bold labels", "table"])
def test_pointing_at_the_files_own_labels_finishes_the_job(kind):
    for seed in range(FILES):
        file = written(Random(seed), kind)
        if "grade" in file.text:  # an unknown word for a skill's level cannot be pointed at
            continue
        pointed = {label: field for field, label in file.labels.items() if label != field}
        if "surname" in file.text.lower():  # and so no label for a whole name
            pointed.pop(file.labels["name"], None)
        found = read_characters(file.text, pointed).sheets
        got = [
            (each["name"], each.get("upp"), set(map(bare, each.get("skills", ()))))
            for each in found
        ]
        wanted = [(each.name, each.upp, set(map(bare, each.skills))) for each in file.people]
        assert got == wanted, f"seed {seed}:\n{file.text}"
