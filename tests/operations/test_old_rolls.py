"""Each kind of roll can be put right long after, and the few limits say what to do instead."""

import pytest

COURSE = "activity add Course --takes 2d --who Marek --task 8+ --gives-skill Pilot"
LENS = "project new Lens --dd 150 --duration 9d --leader Marek"
# How it is rolled, the kind of its entry, a correction, and what the entry then says.
ROLLS = {
    "task": ("roll Marek 8+ --dice 6,6", "task", "--dice 1,2", "3 vs 8+"),
    "a task's time": (
        "roll Marek 'To fix: 8+; 1D hours' --time-dice 4 --pass",
        "task",
        "--task 'To fix: 8+; 2 hours'",
        "2 hours",
    ),
    "party": ("party 8+", "task", "--dice 1,2", "3 vs 8+"),
    "contest": ("contest Marek 8+ Pell --their-dice 4,4", "contest", "--dice 1,2", "Pell wins"),
    "free dice": ("dice 2D", "dice", "--dice 1,2", ": 3 (1, 2)"),
    "called task": ("call task Marek 8+", "task", "--dice 1,2", "3 vs 8+"),
    "called dice": ("call dice Marek 2D", "dice", "--dice 1,2", ": 3 (1, 2)"),
    "called contest": ("call contest Marek 8+ Pell", "contest", "--dice 1,2", "margins -5"),
    "project": (f"{LENS} && advance && project roll Lens", "attempt", "--dice 99+99", "succeeded"),
    "called project": (
        f"{LENS} && advance && call project Lens",
        "attempt",
        "--dice 99+99",
        "succeeded",
    ),
    "activity": (
        f"{COURSE} && advance && activity roll Course --dice 6,6",
        "task",
        "--dice 1,2",
        "3 vs 8+",
    ),
    "wound": ("roster hit Marek 'Str 1D' --dice 5", "persona", "--amount 2", "Str 6 → 4"),
    "healing": (
        "roster hit Marek 'Str 5' && roster heal Marek 'Str 1D' --dice 4",
        "persona",
        "--amount 1",
        "Str 1 → 2",
    ),
}


def rolled_long_ago(acme, lines, kind):
    for line in lines.split(" && "):
        acme(line)
    for call in acme("call list")[:1]:
        acme(f"call rest {call['id']}")
    entry_id = acme(f"log --kind {kind}")[-1]["id"]
    acme("session start")
    acme("advance 400d --through")
    acme("roster edit Marek --name Mark --level 4")
    acme("roster retire Pell")
    return entry_id


@pytest.mark.parametrize("name", ROLLS)
def test_an_old_roll_is_corrected_and_voided(crew, name):
    lines, kind, correction, wanted = ROLLS[name]
    entry_id = rolled_long_ago(crew, lines, kind)
    crew(f"correct {entry_id} {correction}")
    entry = crew.entry(entry_id)
    assert wanted in " ".join([entry["text"], *entry["details"]])
    crew(f"void {entry_id}")
    assert crew.entry(entry_id)["void"]
    assert crew("check")["ok"]


def test_dice_of_time_are_put_right_only_until_more_time_passes(acme):
    passage = acme.logs("advance '1D days'")
    acme(f"correct {passage} --duration 9d")
    assert acme("status")["date"] == "010-1105"
    acme("advance 1d")
    assert "Only the latest passage" in acme.refuses(f"correct {passage} --duration 2d")


@pytest.mark.parametrize("command", ["correct {} --dice 1,2", "void {}"])
def test_a_roll_of_an_activity_that_was_started_again_is_put_right_alone(crew, command):
    lines = f"{COURSE} && advance && activity roll Course --dice 6,6"
    entry_id = rolled_long_ago(crew, lines, "task")
    crew("activity again Course")
    today = crew("activity list"), crew("roster list")
    said = crew.text(command.format(entry_id), "--dry-run")
    assert "Stays (it has been started again since)" in said
    crew(command.format(entry_id))
    entry = crew.entry(entry_id)
    assert entry["void"] or "3 vs 8+" in entry["text"]
    assert (crew("activity list"), crew("roster list")) == today
    assert crew("check")["ok"]
