"""Bounds well above real use, so that a slip of the finger is refused instead of computed."""

from acme_tui.rules.refusal import Refusal

NAME = 120
PATH = 4_000
DIGITS = 40
ITEMS = 1_000  # in one list that an operation is given
ARGUMENTS = 50_000  # values in all that it is given
LINE = 2_000
LINES = 50_000
NOTE = 20_000
JOURNAL = 10_000
PAGE = 100_000
TAGS = 20
FILE_BYTES = 5_000_000
BETWEEN_CHARACTERS = 100_000
MARKUP = 500_000  # letters of Markdown, YAML or Traveller text, which are slow to read
MARKS = 20_000  # lines, cells and signs in Markdown
PAGE_MARKS = 10_000  # the same in a page, which is read while a screen waits
BRACKETS = 2_000  # in Markdown, where each may start a link that is looked for to the end
YAML_VALUES = 60_000
COLUMNS = 1_000
NESTING = 20
ALIASES = 100
VALUES = 500_000
WORKBOOK_BYTES = 20_000_000  # unpacked
LOOKED_AT = 100_000  # letters under unknown labels that turn out to be no field
CELLS = 500_000
IMPORTED = 1_000
PARTS = 200  # of an import, that can be pointed at a field
GEAR = 2_000  # things that one import makes into stock
RECORDS = 10_000  # in one JSON or YAML list, where one persona may have many saves
NEEDS = 25
PLANNED = 30  # projects in one plan
SKILLS = 200
SKILL_LEVEL = 99
ASSETS = 8
TASK_DICE = 10
FREE_DICE = 100
SIDES = 1_000
MULTIPLIER = 1_000_000
TN = 99
DM = 999
DD = 9_999
BONUS = 999
LEVEL = 99
EXPS = 999_999_999
STOCK = 999_999_999_999
YEARS = 1_000
STOPS = 50_000
TRIES = 99
CALLS = 100
PLAYER_NOTE = 1_000
UNREAD = 100  # notes from one player
PROPOSALS = 20  # waiting from one player
PROPOSAL = 2_000  # characters typed in one
REASON = 500
PLAYER_DICE = 20
PLAYER_RATE = 20  # actions in a minute


def within(what: str, value: int, low: int, high: int) -> int:
    if not low <= value <= high:
        raise Refusal(f"{what} must be from {low:,} to {high:,}, not {value:,}.")
    return value


def no_longer(what: str, text: str, limit: int) -> str:
    if len(text) > limit:
        raise Refusal(
            f"{what} is {len(text):,} characters long. The limit is {limit:,}; shorten it."
        )
    return text
