"""For any campaign, each edit form reads back what it shows."""

from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryDirectory
from unittest.mock import patch

from hypothesis import Phase, given, settings
from hypothesis import strategies as st

from acme_tui import Campaign, Refusal
from acme_tui.operations.downtime.reminders import SetReminder
from acme_tui.operations.projects.adding import AddProject
from acme_tui.operations.roster.personas import AddPersona
from acme_tui.operations.settings import ChangeHouseRules
from acme_tui.operations.tasks.library import KeepTask
from acme_tui.operations.time import PassTime
from acme_tui.ui.dialogs.form import Form
from tests.support import Shell
from tests.ui.playing import playing

PIECES = [
    "Ann",
    "Bo",
    "party",
    "none",
    "Zoë",
    "宇宙",
    ",",
    ";",
    "=",
    ":",
    "+",
    "-",
    "2",
    "//",
    "[/]",
    "@",
    " ",
    " ",
]
words = st.lists(st.sampled_from(PIECES), min_size=1, max_size=5).map("".join)
notes = st.lists(words | st.just(" // ") | st.just(""), max_size=4).map("\n".join)
bonus = st.builds("{} +{}".format, words, st.integers(0, 30))
durations = st.sampled_from(["11 months", "1500 days", "90 min", "2w3d", "1 fortnight"])
sheets = st.fixed_dictionaries(
    {"level": st.just(5)},
    optional={
        "player": words,
        "upp": st.just("779C99"),
        "skills": st.lists(st.builds("x{}-{}".format, words, st.integers(0, 3)), max_size=2).map(
            ", ".join
        ),
        "vocation": words | st.sampled_from(["mech", "Mechanic"]),
        "toys": st.lists(bonus, max_size=2).map(", ".join),
        "manager": st.booleans(),
        "npc": st.booleans(),
        "notes": notes,
    },
)
tasks = st.builds(
    "To {}: 9+; {}".format,
    words,
    st.sampled_from(["Pilot or Dex; hasty, -1 fog", "Gravatics!", "Int; (slowly), 3D"]),
)


def build(campaign, draw):
    def attempt(operation):
        with suppress(Refusal):  # whatever is accepted has to read back
            campaign.do(operation)

    attempt(
        AddPersona(name="Leader", sheet={"level": 9, "upp": "777777", "wounds": "Str-2, End-1"})
    )
    for _ in range(3):
        attempt(AddPersona(name=draw(words), sheet=draw(sheets)))
    leader, *members = [persona.name for persona in campaign.view().personas]
    for name in members[:2] or [leader]:
        stand_ins = {
            "toys": (f"{name}={draw(bonus)}", f"{leader}={draw(bonus)}"),
            "competencies": (f"{name}=7",),
        }
        terms = {"duration": draw(durations), "lab": draw(bonus), "notes": draw(notes)}
        attempt(
            AddProject(
                name=draw(words),
                dd="150",
                leader=leader,
                members=tuple(members),
                **stand_ins,
                **terms,
            )
        )
    attempt(SetReminder(name=draw(words), when="100000 sec", every=draw(durations)))
    attempt(KeepTask(task=draw(tasks)))
    attempt(ChangeHouseRules(changes={"own_failures": f"{draw(words)}; {draw(words)}"}))
    attempt(PassTime(time="61 sec"))


def submit_every_edit_form(press, state):
    forms = [",\r", *(["be\r"] if state.tasks else [])]
    for row in range(len(state.personas)):
        forms += ["1e\r↓"] if row else ["1↑↑↑e\r", "w\r↓"]
    forms += ["3↑e\r", "↓e\r"] if state.projects else []
    for keys in forms:
        assert "? help" in press(keys), keys
    press("4")
    for row, stop in enumerate(press.app.frame.rows.items):
        if stop.what in state.reminders.values():
            assert "? help" in press("↑" * 9 + "↓" * row + "e\r")


@settings(max_examples=8, phases=[Phase.generate])
@given(st.data(), st.booleans())
def test_submitting_a_form_as_it_opened_changes_nothing(data, retyped):
    """With `retyped`, every field is read as if it had been typed again."""
    with TemporaryDirectory() as parent:
        acme = Shell.new(Path(parent, "game"))
        build(Campaign.open(acme.folder), data.draw)
        before = acme("log --limit 0")
        every_field = (lambda form, values: dict(values)) if retyped else Form.changes_in
        with patch.object(Form, "changes_in", every_field), playing(acme.folder) as press:
            submit_every_edit_form(press, acme.state)
        assert acme("log --limit 0") == before
