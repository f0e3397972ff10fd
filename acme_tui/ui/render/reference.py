"""The referee's reference. Its tables are drawn from the same data that play uses."""

import re

from rich.text import Text

from acme_tui.campaign.saved.state import State
from acme_tui.rules import experience, odds, profile, projects
from acme_tui.rules.game_words import in_game_words
from acme_tui.rules.house import HouseRules
from acme_tui.rules.tasks import player_is_told
from acme_tui.service import folders
from acme_tui.ui.render.text import Drawing, beside, line, lines, table

_ORIGIN_ROLES = {"text": "good", "book": "key", "ruling": "warn"}
_RULE = re.compile(r"^\| (.*) \| (Text|Book|Ruling) \|$", re.MULTILINE)
_LEGEND = "text: the two published texts. book: other chapters of EXP. ruling: ours."


def _rules(house: HouseRules, *sections: str) -> Drawing:
    """Draw rules from the manual's own tables, so that each is worded once."""

    def draw(width: int) -> list[Text]:
        found = []
        for section in re.split(r"^## ", folders.RULES.read_text("utf-8"), flags=re.MULTILINE):
            if section.partition("\n")[0] in sections:
                found += _RULE.findall(
                    in_game_words(house, section.replace("`", "").replace("*", ""))
                )
        return [
            *(
                line((f"{each.lower():8}", _ORIGIN_ROLES[each.lower()]), rule)
                for rule, each in found
            ),
            *lines([_LEGEND], "faint"),
        ]

    return draw


def _heading(title: str, origin: str) -> Text:
    return line((title, "bold"), "  ", (f"source: {origin}", _ORIGIN_ROLES[origin]))


def _target_numbers(width: int) -> list[Text]:
    needs = range(3, 13)
    chances = [odds.percent(odds.at_least(odds.dice_counts(2, 6), need)) for need in needs]
    names = {
        system: {tn: name for name, tn in known.items()}
        for system, known in profile.DIFFICULTIES.items()
    }
    rows = [[f"{tn}+", *(known.get(tn, "-") for known in names.values())] for tn in names["Acme"]]
    return [
        _heading("Difficulty names and conversions", "text"),
        *table([["TN", *names], *rows], width),
        Text(),
        _heading("Chance on 2D, by the TN less DMs", "text"),
        *table([[f"{need}+" for need in needs], chances], width),
    ]


def _uncertain(width: int) -> list[Text]:
    words = {"certain success": "success", "certain failure": "failure", "uncertain": "?"}
    rows = [
        [f"{need}+", *(words[player_is_told(die, need)] for die in range(1, 7))]
        for need in range(3, 13)
    ]
    return [
        _heading("What the player is told, by their die and the TN less DMs", "text"),
        *table([["", *map(str, range(1, 7))], *rows], width),
        *lines(["? is uncertain; the others are certain."], "faint"),
    ]


def _project_tables(width: int) -> list[Text]:
    names = [
        [name, str(dd), f"{unit}s" if unit else "none", str(low)]
        for name, (dd, unit, low) in projects.DIFFICULTIES.items()
    ]
    failures = [
        f"{5 * row + 1:02}-{min(5 * row + 5, 99):02} {reason}"
        for row, reason in enumerate(projects.FAILURES)
    ]
    failed = lines([*failures, f"00    {projects.OWN_TABLE}"])
    half = max(text.cell_len for text in failed) + 2
    return [
        _heading("Difficulty and duration", "text"),
        *table([["Name", "DD", "1d100", "Unit from DD"], *names], width),
        Text(),
        _heading("Why it failed", "text"),
        *(beside(failed[:11], failed[11:], half, width) if 2 * half <= width + 2 else failed),
    ]


def _levels(width: int) -> list[Text]:
    kinds = ("mechanic", "knite", "spie", "mercenary")
    rows = [
        [str(level), *(f"{experience.threshold(kind, level):,}" for kind in kinds)]
        for level in range(2, 14)
    ]
    like = (
        "Biologists, nomads and veterinarians go as mechanics, nothings as knites, and all others "
        "as mercenaries."
    )
    return [
        _heading("EXPS at which each Level starts", "book"),
        *table([["Level", *kinds], *rows], width),
        *lines([like], "faint"),
    ]


def pages_for(state: State) -> dict[str, Drawing]:
    """The pages of the games that the campaign plays, by their titles."""
    pages = {
        "TNs": _target_numbers,
        "Uncertain": _uncertain,
        "Task rules": _rules(state.house, "Tasks"),
    }
    if state.projects_in_play:
        pages["Project rules"] = _rules(state.house, "Projects", "Experience")
    pages["Time rules"] = _rules(state.house, "Time")
    if state.projects_in_play:
        pages["DDs"] = _project_tables
    if state.house.plays("exp"):
        pages["Levels"] = _levels
    return pages
