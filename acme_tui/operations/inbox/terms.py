"""An operation as a proposal saves it.

Personas, projects and stocks are saved by id. So a proposal follows a change of name, and is never
read as being about something secret that has a like one. The operations' names and fields here
are part of the save format.
"""

from collections.abc import Callable
from functools import partial
from typing import Any

import msgspec
from msgspec import Struct
from msgspec.structs import fields

from acme_tui.campaign.draft import Draft
from acme_tui.campaign.saved.state import State, named
from acme_tui.operations.base import Operation
from acme_tui.operations.downtime.activities import AddActivity
from acme_tui.operations.inbox.sheet_changes import on_sheet_as_it_stands, with_what_it_replaces
from acme_tui.operations.projects.adding import AddProject
from acme_tui.operations.projects.editing import EditProject
from acme_tui.operations.rolls.calls import CallTask
from acme_tui.operations.rolls.tasks import RollTask
from acme_tui.operations.roster.experience import ConfirmLevel
from acme_tui.operations.roster.personas import EditPersona
from acme_tui.operations.stocks.changing import ChangeStock
from acme_tui.operations.stocks.editing import EditStock, RemoveStock
from acme_tui.operations.stocks.giving import GiveStock
from acme_tui.parsing.profile_terms import INSIST
from acme_tui.parsing.text import printable
from acme_tui.rules.refusal import Refusal

AnyOperation = Operation[Any, Any]
Terms = dict[str, Any]


class Ids(Struct, frozen=True):
    """The fields that name records, by table."""

    personas: tuple[str, ...] = ()
    projects: tuple[str, ...] = ()
    stocks: tuple[str, ...] = ()  # of the persona in `whose`, or of the party


_OF_STOCK = Ids(personas=("whose",), stocks=("name",))
_SAVED: dict[type[AnyOperation], Ids] = {
    EditPersona: Ids(personas=("who",)),
    ConfirmLevel: Ids(personas=("who",)),
    CallTask: Ids(personas=("who",)),
    AddActivity: Ids(personas=("who", "paid_by")),
    AddProject: Ids(personas=("leader", "members"), projects=("after",)),
    EditProject: Ids(personas=("leader", "joining", "leaving"), projects=("project",)),
    ChangeStock: _OF_STOCK,
    GiveStock: Ids(personas=("whose", "to"), stocks=("name",)),
    EditStock: _OF_STOCK,
    RemoveStock: _OF_STOCK,
}
_BY_NAME: dict[str, type[AnyOperation]] = {kind.__name__: kind for kind in _SAVED}
_BY_NAME["RollTask"] = RollTask  # which is typed, but saved as a call


def _cleaned(value: Any) -> Any:
    """The value as JSON holds it, with no control character: it will fill in a form."""
    if isinstance(value, dict):
        return {key: _cleaned(each) for key, each in value.items()}
    if isinstance(value, list | tuple):
        return [_cleaned(each) for each in value]
    return printable(value) if isinstance(value, str) else value


class Typed(Struct, frozen=True):
    """An operation as plain values, so that another can hold it."""

    operation: str
    terms: Terms

    @classmethod
    def of(cls, operation: AnyOperation) -> "Typed":
        """Fields that have their defaults are left out."""
        given = {
            field.name: getattr(operation, field.name)
            for field in fields(operation)
            if getattr(operation, field.name) != field.default
        }
        return cls(type(operation).__name__, _cleaned(msgspec.to_builtins(given)))

    def read(self) -> AnyOperation:
        if self.operation not in _BY_NAME:
            raise Refusal("That cannot be proposed. Ask the referee in a note.")
        try:
            return msgspec.convert(self.terms, _BY_NAME[self.operation])
        except msgspec.ValidationError as error:
            raise Refusal(f"That proposal has a wrong value: {printable(str(error))}.") from None


def _each(value: object, change: Callable[[Any], object]) -> object:
    return [change(item) for item in value] if isinstance(value, list) else change(value)


def to_save(draft: Draft, operation: AnyOperation) -> Typed:
    """The operation names each record exactly."""
    state, ids, terms = draft.state, _SAVED[type(operation)], Typed.of(operation).terms
    if isinstance(operation, EditPersona):
        terms |= with_what_it_replaces(draft.persona(operation.who), operation.sheet)
    for name in terms.keys() & ids.personas:
        terms[name] = _each(terms[name], lambda who: state.persona(who).id)
    for name in terms.keys() & ids.projects:
        terms[name] = _each(terms[name], lambda which: state.project(which).id)
    for name in ids.stocks:
        stock = named(state.stocks_of(terms.get("whose")), terms[name])
        terms[name] = stock.id if stock else terms[name] + INSIST
    return Typed(type(operation).__name__, terms)


def _name_today(state: State, table: str, saved: int | str) -> str:
    if isinstance(saved, str):  # a stock that was not there yet
        return saved
    if saved not in state.table(table):
        raise Refusal(f"The {table.removesuffix('s')} that it is about is no longer there.")
    name: str = state.table(table)[saved].name
    return name


def as_it_stands(state: State, saved: Typed) -> AnyOperation:
    """A saved operation with today's names, and with its changes made to today's sheet."""
    terms = dict(saved.terms)
    ids = _SAVED.get(_BY_NAME.get(saved.operation, Operation), Ids())
    for table in Ids.__struct_fields__:
        for name in terms.keys() & getattr(ids, table):
            terms[name] = _each(terms[name], partial(_name_today, state, table))
    if "was" in terms:
        persona = state.personas[saved.terms["who"]]
        terms["sheet"] = on_sheet_as_it_stands(persona, terms["was"], terms["sheet"])
    return Typed(saved.operation, terms).read()
