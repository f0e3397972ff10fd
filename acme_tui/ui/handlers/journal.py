"""Notes, sessions, undo and the house rules."""

from acme_tui.operations.journal.notes import EndSession, MakeNote, StartSession
from acme_tui.operations.journal.undo import Redo, Undo
from acme_tui.operations.settings import ChangeHouseRules
from acme_tui.parsing.settings import show_setting
from acme_tui.parsing.text import printable
from acme_tui.rules import limits
from acme_tui.rules.house import HOUSE_RULES
from acme_tui.rules.refusal import Refusal
from acme_tui.ui.campaign_app import CampaignApp
from acme_tui.ui.dialogs.dialog import Key
from acme_tui.ui.dialogs.field import Field, FormRows, Values
from acme_tui.ui.dialogs.form import Form
from acme_tui.ui.dialogs.reader import Reader, fixed_page
from acme_tui.ui.handlers.common import is_on, performing, to_field, toggle
from acme_tui.ui.handlers.recap import recap
from acme_tui.ui.referee import Referee
from acme_tui.ui.render.text import Lines, line, lines

_TRAVELLERS_RULES = {"jack_of_all_trades", "competency_per_skill"}
_PROJECTS_RULES = {
    "critical_from",
    "critical_team_limit",
    "failure_reasons",
    "exps_per_dd",
    "own_failures",
    "competency_per_skill",
}


def undo(app: CampaignApp) -> None:
    player, seen = app.campaign.last_actor, app.view
    if player is None:
        app.perform(Undo(), unless_stale=True)
        return

    def take_back() -> None:
        if app.view is not seen:
            raise Refusal("Something else has happened since. Close this, and look at the log.")
        app.perform(Undo(), unless_stale=True)
        reader.close()

    what = [entry.text for entry in app.campaign.dry_run(Undo())[1].entries]
    said = lines([f"The last action was {player}'s."], "warn") + lines(
        each.removeprefix("Undid: ") for each in what
    )
    # Not Enter, and not u: a key typed ahead must never answer this.
    reader = Reader(
        "Undo a player's action?", fixed_page(said), [Key("y", "take it back", take_back)]
    )
    reader.leave_word = "keep it"
    app.open(reader)


def redo(app: Referee) -> None:
    app.perform(Redo(), unless_stale=True)


class NoteForm(Form):
    """One line, which Enter saves. ctrl+n, or a paste of several lines, opens it up."""

    def __init__(self, referee: Referee, typed: Values, *, many_lines: bool = False) -> None:
        self.referee = referee
        self.persona, self.project = (
            referee.campaign_screen.persona,
            referee.campaign_screen.project,
        )
        choices = [toggle("secret", "Secret", is_on(typed, "secret"))]
        if subject := self.project or self.persona:
            linked = is_on(typed, "linked") if typed else bool(self.project)
            name = referee.view.state.short_names.get(subject.id, subject.name)
            choices.append(toggle("linked", f"About {name[:24]}", linked))
        rows: FormRows = [Field("text", "Note", many_lines=many_lines), choices]
        rows += to_field(referee, typed.get("to", ""))
        keys = [] if many_lines else [Key("ctrl+n", "more lines", self._open_up)]
        super().__init__("Make a note", rows, performing(referee, self._operation), keys=keys)
        self._text_so_far = typed.get("text", "")

    def on_mount(self) -> None:
        if self._text_so_far:
            self.inputs["text"].set_text(self._text_so_far)

    def _operation(self, values: Values) -> MakeNote:
        linked = is_on(values, "linked")
        return MakeNote(
            text=values["text"],
            secret=is_on(values, "secret"),
            persona=self.persona if linked else None,
            project=self.project if linked else None,
            to=(values.get("to", ""),),
        )

    def _open_up(self, more: str = "") -> None:
        typed = self.values | {"text": self.values["text"] + more}
        self.close()
        longer = NoteForm(self.referee, typed, many_lines=True)
        longer.holds_work = self.is_changed
        self.referee.open(longer)

    def take_paste(self, text: str) -> None:
        pasted = printable("\n".join(text.strip().splitlines()))
        if "\n" in pasted and len(text) <= limits.NOTE and not self.fields["text"].many_lines:
            self._open_up(pasted)
        else:
            super().take_paste(text)


def note(app: Referee) -> None:
    """Make a note, which can join the selected project's story or persona's history."""
    app.open(NoteForm(app, {}))


def start_or_end_session(app: Referee) -> None:
    if app.view.state.clock.in_session:
        app.perform(EndSession())
        recap(app)
    else:
        app.perform(StartSession())


def house_rules(app: Referee) -> None:
    seen = app.view.state.house

    def field(key: str) -> Field:
        rule, value = HOUSE_RULES[key], getattr(seen, key)
        if isinstance(value, bool):
            return toggle(key, rule.label, value)
        if rule.options:
            return Field(key, rule.label, value, options=rule.options)
        separator = "; " if isinstance(value, tuple) else ""
        return Field(key, rule.label, show_setting(seen, key), rule.hint, separator=separator)

    def operation(values: Values) -> ChangeHouseRules:
        return ChangeHouseRules(changes=form.changes_in(values), seen=seen)

    def preview(values: Values) -> Lines:
        meaning = line(HOUSE_RULES[form.current.name].meaning)
        try:
            app.campaign.preview(operation(values))
        except Refusal as refusal:
            return [meaning, line((str(refusal), "warn"))]
        return [meaning, line(("A change affects what happens next, never the past.", "faint"))]

    unused = set() if seen.plays("traveller") else _TRAVELLERS_RULES
    if not app.view.state.projects_in_play:
        unused = _PROJECTS_RULES
    rows = [field(key) for key in HOUSE_RULES if key not in unused]
    form = Form("House rules", rows, performing(app, operation), preview=preview, classes="tall")
    form.previews_focus = True
    app.open(form)
