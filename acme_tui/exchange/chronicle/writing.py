"""Putting the chronicle together. Jinja escapes all of the users' text."""

from base64 import b64encode
from collections.abc import Callable, Iterator
from hashlib import sha256
from importlib.resources import files
from operator import attrgetter

from jinja2 import Environment, PackageLoader, StrictUndefined
from markupsafe import Markup

from acme_tui.campaign.past.filters import show_filter
from acme_tui.campaign.reports.statistics import tallies
from acme_tui.exchange.chronicle import charts
from acme_tui.exchange.chronicle.characters import characters
from acme_tui.exchange.chronicle.direction import isolated, isolated_unless_most
from acme_tui.exchange.chronicle.log import Log, read_log
from acme_tui.exchange.chronicle.now import how_things_stand
from acme_tui.exchange.chronicle.projects import project_cards
from acme_tui.exchange.chronicle.search import search_index
from acme_tui.exchange.chronicle.sessions import chapters, shelves
from acme_tui.exchange.chronicle.source import Source, anchor
from acme_tui.rules.words import counted


def _asset(name: str) -> Markup:
    return Markup((files(__package__) / "templates" / name).read_text(encoding="utf-8"))


def _page_html(text: str) -> Markup:
    from acme_tui.exchange.chronicle.pages import page_html  # its library is slow to import

    return page_html(text)


def _environment() -> Environment:
    environment = Environment(
        loader=PackageLoader(__package__),
        autoescape=True,
        optimized=False,  # each template is compiled for one use
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.globals |= {
        "anchor": anchor,
        "counted": counted,
        "page_html": _page_html,
        "WIDTH": charts.WIDTH,
        "HEIGHT": charts.HEIGHT,
    }
    environment.filters |= {
        "number": "{:,}".format,
        "isolated": isolated,
        "isolated_unless_most": isolated_unless_most,
    }
    environment.policies["json.dumps_kwargs"] = {"ensure_ascii": False, "separators": (",", ":")}
    return environment


def _filter_terms(source: Source, log: Log) -> str:
    """The filter in words, unless nothing matches: it may then hold a secret word."""
    terms = show_filter(source.state, source.wanted) if log else {}
    return "; ".join(f"{name}: {value}" for name, value in terms.items())


def chronicle(source: Source, on_progress: Callable[[float], None]) -> Iterator[str]:
    log = read_log(source, on_progress)
    told, luck = chapters(source, log), tallies(source.history)
    script = Markup("\n").join(map(_asset, ("folds.js", "words.js", "search.js")))
    pages = sorted(source.pages, key=attrgetter("pinned"))[::-1]  # then the newest first
    page = _environment().get_template("chronicle.html")
    return page.generate(
        source=source,
        state=source.state,
        log=log,
        filter_terms=_filter_terms(source, log),
        now=how_things_stand(source, log, told),
        characters=characters(source, log, luck),
        projects=project_cards(source, log),
        chapters=told,
        shelves=shelves(told),
        pages=pages,
        tally=luck[None],
        dice_charts=charts.dice_charts(luck[None]),
        index=search_index(log, pages),
        style=_asset("style.css"),
        script=script,
        script_hash=b64encode(sha256(script.encode()).digest()).decode(),
    )
