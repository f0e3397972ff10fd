"""Tab, Enter and Escape each mean one thing, in every form."""

import ast
from unittest.mock import patch

import pytest

from acme_tui.ui.dialogs.form import Form
from acme_tui.ui.dialogs.question import Question
from acme_tui.ui.player.app import PlayerApp
from acme_tui.ui.widgets.fields import TextField
from tests.support import ROOT
from tests.ui.playing import driving, playing

# The keys that open each form, by the function or class that makes it.
REFEREES = {
    "activities.activity_form": "7a",
    "activity_roll.open_activity_roll": "T",
    "answers.answer_with_dice": "@\r",
    "attempts.open_roll": "3!\r",
    "attempts._show_result": "3!↓↓\r",
    "campaigns.new": "On",
    "campaigns._open_by_path": "Op",
    "campaigns.back_up": ":backup\r",
    "campaigns.restore": ":restore\r",
    "clipboard.copy_text": "2y",
    "corrections.void": "2D",
    "corrections.CorrectionForm": "2/storm\rF",
    "entries.annotate": "2e",
    "experience.level_form": "L",
    "experience.award": "x",
    "exports.export": "E",
    "guides._change_key": ":key bind\r\r",
    "history.go_to_entry": "2#",
    "history.filter_log": "2f",
    "history.go_to_date": "2g",
    "hosting.invite": "@i",
    "hosting._offer_to_start": "@h",
    "imports.import_characters": "i",
    "journal.NoteForm": "m",
    "journal.house_rules": ",",
    "needs.add_need": "3n",
    "party_roll.party": "p",
    "contests.contest": "c",
    "free_dice.free_dice": "d",
    "personas.sheet_form": "e",
    "personas.wounds": "w",
    "plan_wishes.pin": "3Pt",
    "page_tables.roll_on_table": "6o",
    "prep.write_page": "6n",
    "prep.keep_task": "6a",
    "prep.import_tasks": "6i",
    "project_form.ProjectForm": "3e",
    "project_form._ask_gifts": "3e^g",
    "project_form._ask_stand_ins": "3e{team}=",
    "projects.shorten": "3S",
    "recap.ask_opening": "Co",
    "reminders.add_reminder": "4a",
    "roll_fields.ask_group": "p^o",
    "rolls.open_roll_bar": "r",
    "shares.ask_shares": "x\r100^g",
    "stock_forms.change_form": "$a",
    "stock_forms.give_form": "$g",
    "stock_forms.lab_form": "$n",
    "stock_forms.rename_form": "$e",
    "stock_forms.toy_form": "$↓g",
    "inbox.decline": "IN",
    "inbox.reply": "Im",
    "personas.write_journal": "j",
    "time.pass_time": "t",
}
WITHOUT_FIELDS = {"hosting._offer_to_stop"}
PLAYERS = {
    "handlers.ask": "a",
    "handlers.free_dice": "d",
    "handlers.note": "m",
    "rolls.task_to_try_form": "pt",
    "stock_forms.spend_form": "$\r",
    "proposing.ask_why": "ps\r",
}


@pytest.fixture
def table(drives):
    drives("session start")
    drives.fail()
    drives("roster edit Marek --player Lee")
    drives("award Ysolde 90000")
    drives("roll Ysolde 'To land in a storm: 8+; Pilot'")
    drives("activity add Course --takes 1d --who Pell --task 8+")
    drives("call task Marek 8+")
    drives("stock add credits 900")
    drives("roster edit Ysolde --toys 'book +10'")
    drives("--as Lee --propose roll Marek 8+")
    drives("page add Rumours --text", "1. Pirates\n2. Plague")
    drives("note", "word " * 1_000)
    return drives


def names_a_form(node):
    return isinstance(node, ast.Name) and node.id in ("Form", "SourceForm")


def makes_a_form(node):
    if isinstance(node, ast.ClassDef):
        return any(map(names_a_form, node.bases))
    calls = [each for each in ast.walk(node) if isinstance(each, ast.Call)]
    return isinstance(node, ast.FunctionDef) and any(names_a_form(each.func) for each in calls)


def test_every_form_is_listed_here():
    ui = ROOT / "acme_tui" / "ui"
    makers = {
        f"{path.stem}.{node.name}"
        for path in [*ui.glob("handlers/*.py"), *ui.glob("player/*.py")]
        for node in ast.walk(ast.parse(path.read_text(encoding="utf-8")))
        if makes_a_form(node)
    }
    assert makers == {*REFEREES, *PLAYERS, *WITHOUT_FIELDS}


def shown_fields(form):
    return [name for name, widget in form.inputs.items() if widget.display]


def check_tab_and_enter(press, form):
    """Tab goes to the next field. Enter finishes, or goes on where the foot says so."""
    names, values = shown_fields(form), form.values
    for _ in names:
        field = form.current
        following = names[(names.index(field.name) + 1) % len(names)]
        if field.leads_on:
            assert ("enter", "next") in form.hints()
            press.keys("\r")
        else:
            with patch.object(form, "submit") as submit:
                press.keys("^s\t" if field.many_lines else "\r\t")
            submit.assert_called_once()
        assert (form.current.name, form.values) == (following, values)


def change(press, form):
    """Something in each field, so that any key which loses one is caught."""
    for _ in shown_fields(form):
        widget = form.inputs[form.current.name]
        if form.current.options or form.current.picker:
            press.keys(" \t")
        elif form.current.name != "who":
            press.keys("^u3\t" if isinstance(widget, TextField) else "3\t")
        else:
            press.keys("\t")


def check_ways_out(press, form):
    values = form.values
    for way_out in ("\x1b", "^c", "^q"):
        press.keys(way_out + "any\r\tkeys\r")
        assert isinstance(press.app.screen, Question)
        press.keys("←")
        assert (press.app.screen, form.values) == (form, values)


def check_own_keys(press, form):
    """One may swap the form for another, which must then ask in its place."""
    for own in form.keys:
        press.keys(own.key.replace("ctrl+", "^"))
        if form.closed:
            assert press.app.screen.is_changed
            return
        if press.app.screen is not form:
            press.keys("\x1b")
        assert press.app.screen is form


def check_form(press, keys):
    press(keys)
    form = press.app.screen
    assert isinstance(form, Form)
    assert not form.is_changed
    check_tab_and_enter(press, form)
    change(press, form)
    check_ways_out(press, form)
    check_own_keys(press, form)
    form = press.app.screen
    press("\x1b\x1b")
    assert form.closed


@pytest.mark.parametrize("maker", REFEREES)
def test_a_referees_form(table, maker):
    with playing(table.folder) as press:
        check_form(press, REFEREES[maker])


@pytest.mark.parametrize("maker", PLAYERS)
def test_a_players_form(table, maker):
    with driving(PlayerApp(table.folder, "Lee")) as press:
        check_form(press, PLAYERS[maker])
