"""The top line: the campaign's name, the tabs and the date."""

from collections.abc import Sequence

from msgspec import Struct
from rich.cells import cell_len
from rich.text import Text

from acme_tui.campaign.saved.state import State
from acme_tui.campaign.today.schedule import due, next_stop
from acme_tui.rules.clock import show_brief_span, weekday
from acme_tui.ui.render.text import fit, line

_SHORT_NAME = 5  # cells; the tabs give up their titles before the name gets fewer
_RULE = "│"


class Tab(Struct, frozen=True):
    key: str  # that a click on it presses
    key_name: str
    title: str
    is_open: bool


def _tab(tab: Tab, *, spaced: bool, titled: bool) -> Text:
    if tab.is_open and spaced:
        return line((f" {tab.key_name} {tab.title} ", "tab"))
    if tab.is_open:
        return line(" ", (f"{tab.key_name} {tab.title}", "tab"))
    shown = line(" ", (tab.key_name, "key"))
    if titled:
        shown.append(f" {tab.title}")
    return shown + " " if spaced else shown


def _dates(state: State, mark: str) -> list[Text]:
    """The date with all that can be said beside it, and then with less and less."""
    date, day = (state.date(), "bold"), weekday(state.now, state.settings.calendar)
    session = f"session {state.clock.session}, " if state.clock.in_session else ""
    role, ahead, least = "faint", "", ""
    if due(state):
        role, ahead, least = "warn", " · roll due", " due"
    elif stop := next_stop(state):
        ahead = f" · next in {show_brief_span(stop.at - state.now)}"
    choices = [(f"{session}{day} ".lstrip(), ahead), (session, ahead), ("", ahead), ("", least)]
    return [
        line((mark, "secret"), (before, "faint"), date, (after, role)) for before, after in choices
    ]


class _Layout(Struct, frozen=True):
    date: Text
    name_needs: int  # cells
    spaced: bool = True
    titled: bool = True


def _layouts(state: State, mark: str) -> list[_Layout]:
    """From the fullest to the barest. The name is cut only as a last resort."""
    name = cell_len(state.settings.name)
    *full, with_next, bare = _dates(state, mark)
    return [
        *(_Layout(date, name) for date in full),
        _Layout(with_next, name),
        _Layout(with_next, name, spaced=False),
        _Layout(bare, name),
        _Layout(bare, min(name, _SHORT_NAME), spaced=False),
        _Layout(bare, 0, spaced=False, titled=False),
    ]


def top_line(
    state: State, tabs: Sequence[Tab], mark: str, date_key: str, width: int
) -> list[tuple[Text, str]]:
    """The line's pieces, each with the key that a click on it presses."""
    for layout in _layouts(state, mark):
        drawn = [(_tab(tab, spaced=layout.spaced, titled=layout.titled), tab.key) for tab in tabs]
        end = line("" if layout.spaced else " ", (f"{_RULE} ", "line"), layout.date)
        room = width - end.cell_len - sum(text.cell_len for text, _ in drawn)
        if room >= layout.name_needs + len(f" {_RULE}"):
            break
    start = _name(state.settings.name, room - len(f" {_RULE}"))
    return [(start, ""), *drawn, (line(" " * (room - start.cell_len)), ""), (end, date_key)]


def _name(name: str, room: int) -> Text:
    if room < min(cell_len(name), _SHORT_NAME):
        return line()
    return line((fit(name, min(room, cell_len(name))), "bold"), (f" {_RULE}", "line"))
