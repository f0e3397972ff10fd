"""The referee's reference. Its tables are drawn from the same data that play uses."""

from collections.abc import Mapping

from rich.text import Text

from acme_tui.rules import experience, odds, profile, projects
from acme_tui.rules.tasks import player_is_told
from acme_tui.ui.render.text import Drawing, beside, line, lines, table

_ORIGIN_ROLES = {"text": "good", "book": "key", "ruling": "warn"}
_LEGEND = "text: the two published texts. book: other chapters of EXP. ruling: ours."

_TASK_RULES = (
    (
        "text",
        "Roll 2D, add the DMs, and reach the TN, which is 8+ unless given. "
        "No roll wins or loses by itself.",
    ),
    (
        "text",
        "A listed characteristic is checked first: 2D at or under it is +1, and at or under it "
        "less 10 is +2.",
    ),
    (
        "text",
        "A listed skill adds its level. Without it, even at level 0, the DM is -5. Hasty is -2.",
    ),
    (
        "text",
        "Uncertain: the player throws one die and you the other. "
        "They learn only what their die proves.",
    ),
    ("text", "With A or B, the one better for the persona counts."),
    (
        "ruling",
        "Several assets all add. The -5 applies once, and only if none of the skills is held.",
    ),
    ("ruling", "3D, 4D and so on add dice. If uncertain, you hide one."),
    ("ruling", "A margin of 4 either way is exceptional (a house rule)."),
    (
        "ruling",
        "An exceptional failure is a mishap; hazardous makes every failure one, and safe none.",
    ),
    ("ruling", "Unskilled OK lifts the -5. So does Jack-of-all-Trades, if the house rules say so."),
    ("ruling", "In a contest the higher margin wins, and equal margins tie."),
    (
        "ruling",
        "A difficulty name is Acme's unless a system is named, only MT has it, or the line has "
        "MT's shape.",
    ),
    (
        "book",
        "A DD task is d100 + competency + DMs, with criticals. "
        "Winning offers 42 EXPS a point of DD.",
    ),
)
_PROJECT_RULES = (
    ("text", "A leader takes one member for each of their Levels, and nobody of a higher Level."),
    (
        "text",
        "Each member rolls d100 + the two best competencies + lab + own toys. "
        "One reaching the DD is enough.",
    ),
    (
        "text",
        "A natural 99 or 100 adds one more d100 (a house rule, as is a limit on the team's size).",
    ),
    ("text", "The duration is 1d100 of the difficulty's unit, or what the table agrees."),
    ("ruling", "A named difficulty takes its own row's unit. From DD 666 you give the duration."),
    ("ruling", "A month is 28 days on the Imperial calendar and 30 on the others (a house rule)."),
    (
        "text",
        "The team rolls at the end of the run, or at each quartile if a member has project "
        "management.",
    ),
    (
        "ruling",
        "Quartiles are rounded up to whole units; under 4 units, the next smaller unit is used.",
    ),
    (
        "text",
        "A failure lowers the DD by 1d4 a member, earns EXPS, and has a reason. "
        "A new run must be shorter.",
    ),
    (
        "ruling",
        "The drop is at most 20 for each failure. "
        "The next run shrinks as the DD did, by at least one unit.",
    ),
    ("text", "A project may need materiel, information or personnel."),
    (
        "ruling",
        "An open need or a pause stalls the work. An abandoned project keeps its lowered DD.",
    ),
    ("book", "A project pays 42 EXPS a point of DD (a house rule), shared by the team."),
    (
        "ruling",
        "A failure pays for the points it removed, and success for the rest. "
        "The leader takes any remainder.",
    ),
)


def _rules(rules: tuple[tuple[str, str], ...]) -> list[Text]:
    return [
        *(line((f"{origin:8}", _ORIGIN_ROLES[origin]), rule) for origin, rule in rules),
        *lines([_LEGEND], "faint"),
    ]


def _heading(title: str, origin: str) -> Text:
    return line((title, "bold"), "  ", (origin, _ORIGIN_ROLES[origin]))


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


PAGES: Mapping[str, Drawing] = {
    "TNs": _target_numbers,
    "Uncertain": _uncertain,
    "Task rules": lambda width: _rules(_TASK_RULES),
    "Project rules": lambda width: _rules(_PROJECT_RULES),
    "DDs": _project_tables,
    "Levels": _levels,
}
