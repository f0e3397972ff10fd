"""A persona, and the one table of its fields.

A field's row here gives it its flag, its place on the form and the sheet, its column in imports
and exports, and says whether players see it. Field names are the save format.
"""

from collections.abc import Callable, Mapping
from functools import partial
from typing import Annotated, Any, ClassVar, get_args

from msgspec import Meta, Struct

from acme_tui.campaign.saved.records import Positive, Record
from acme_tui.parsing import sheets
from acme_tui.parsing.numbers import whole, yes_or_no
from acme_tui.parsing.text import paragraphs, required
from acme_tui.rules import characteristics, experience, limits
from acme_tui.rules.bonus import Bonus, Count
from acme_tui.rules.house import Game
from acme_tui.rules.refusal import Refusal, blame_field, quoted
from acme_tui.rules.sheet import Sheet

UPP = Annotated[str, Meta(pattern="^[0-9A-HJ-NP-Z]{6}$")]
Fields = dict[str, Any]  # values by field name


class SheetField(Struct, frozen=True):
    label: str  # on the form and the sheet
    read: Callable[[str], object]
    hint: str = ""
    public: bool = False  # whether players see it on a player's persona
    players_own: bool = False  # its player reads and writes it, and no other player sees it
    log_word: str = ""  # by default the field's name
    heading: str = ""  # in exports; by default the field's name in title case
    other_headings: str = ""  # also understood in imports; set apart by commas
    editable: bool = True  # on the form and by a flag
    beside_last: bool = False  # it shares a row of the form with the field before it
    game: Game = "both"  # it shows only in a campaign that plays that game
    own_line: bool = True  # on the sheet; off where the sheet draws it in a way of its own


class Persona(Record, frozen=True):
    table = "personas"
    hidden: ClassVar[bool] = False

    name: Annotated[
        str,
        SheetField(
            "Name",
            partial(required, what="The name", limit=limits.NAME),
            public=True,
            other_headings=(
                "character, character name, char name, persona, persona name, full name, pc"
            ),
            own_line=False,
        ),
    ]
    player: Annotated[
        str | None,
        SheetField(
            "Player",
            partial(sheets.read_name, what="The player"),
            public=True,
            other_headings="player name, played by",
            beside_last=True,
            own_line=False,
        ),
    ] = None
    upp: Annotated[
        UPP | None,
        SheetField(
            "UPP",
            sheets.read_upp,
            hint="e.g. 779C99",
            game="traveller",
            public=True,
            log_word="UPP",
            heading="UPP",
            other_headings="stats, characteristics, universal personality profile",
            own_line=False,
        ),
    ] = None
    wounds: Annotated[
        dict[str, Count],  # points lost, by characteristic
        SheetField(
            "Wounds",
            sheets.read_wounds,
            hint="e.g. Str-3, End-2",
            game="traveller",
            public=True,
            beside_last=True,
            own_line=False,
        ),
    ] = {}
    skills: Annotated[
        dict[str, Count],
        SheetField(
            "Skills",
            sheets.read_skills,
            hint="e.g. Pilot-2, Vacc Suit-0",
            game="traveller",
            public=True,
            other_headings="skill, skill list",
            own_line=False,
        ),
    ] = {}
    vocation: Annotated[
        str | None,
        SheetField(
            "Vocation",
            sheets.read_vocation,
            hint="e.g. mechanic",
            game="exp",
            public=True,
            own_line=False,
        ),
    ] = None
    level: Annotated[
        Positive,
        SheetField(
            "Level",
            partial(whole, what="The Level", low=1, high=limits.LEVEL),
            hint="1",
            game="exp",
            public=True,
            log_word="Level",
            other_headings="lvl, exp level",
            beside_last=True,
            own_line=False,
        ),
    ] = 1
    competency: Annotated[
        Count,
        SheetField(
            "Competency",
            partial(whole, what="The competency", low=0, high=limits.BONUS),
            hint="0",
            game="exp",
            public=True,
            other_headings="competence",
            own_line=False,
        ),
    ] = 0
    exps: Annotated[
        Count,
        SheetField(
            "EXPS",
            partial(whole, what="EXPS", low=0, high=limits.EXPS),
            hint="the Level's threshold",
            game="exp",
            public=True,
            log_word="EXPS",
            heading="EXPS",
            other_headings="xp, exp, experience",
            beside_last=True,
            own_line=False,
        ),
    ] = 0
    toys: Annotated[
        tuple[Bonus, ...],
        SheetField(
            "Toys",
            sheets.read_toys,
            hint="e.g. book +10, scanner +20 (Repair)",
            public=True,
            other_headings="toy",
        ),
    ] = ()
    manager: Annotated[
        bool,
        SheetField(
            "Manager",
            partial(yes_or_no, what="Project management"),
            hint="has project management",
            public=True,
            log_word="project management",
            other_headings="project management",
            own_line=False,
        ),
    ] = False
    npc: Annotated[
        bool,
        SheetField(
            "Referee's",
            partial(yes_or_no, what="Referee persona"),
            hint="a referee persona, whose sheet is secret",
            public=True,
            log_word="referee persona",
            heading="NPC",
            other_headings="rp, referee persona",
            beside_last=True,
            own_line=False,
        ),
    ] = False
    retired: Annotated[
        bool,
        SheetField(
            "Retired",
            partial(yes_or_no, what="Retired"),
            public=True,
            editable=False,
            own_line=False,
        ),
    ] = False
    notes: Annotated[
        str,
        SheetField(
            "Notes", paragraphs, hint="yours alone; players never see them", other_headings="note"
        ),
    ] = ""
    short_name: Annotated[
        str | None,
        SheetField(
            "Short name",
            partial(sheets.read_name, what="The short name"),
            hint="in the log; blank: the first name",
            public=True,
            log_word="short name",
            other_headings="nickname, callsign",
            own_line=False,
        ),
    ] = None
    interests: Annotated[
        dict[str, Count],
        SheetField(
            "Interests",
            partial(sheets.read_skills, what="interest", example="Repair 3, Research 2"),
            hint="e.g. Repair 3, Research 2",
            public=True,
            game="exp",
        ),
    ] = {}
    expertise: Annotated[
        dict[str, Count],
        SheetField(
            "Expertise",
            partial(sheets.read_skills, what="expertise", example="Bombs 2"),
            hint="e.g. Bombs 2",
            public=True,
            game="exp",
        ),
    ] = {}
    journal: Annotated[
        str,
        SheetField(
            "Journal",
            partial(paragraphs, what="The journal", limit=limits.JOURNAL),
            hint="written by the player; only they and the referee read it",
            players_own=True,
            own_line=False,
        ),
    ] = ""

    @property
    def characteristics(self) -> dict[str, int]:
        """As they stand, after wounds."""
        full = characteristics.values(self.upp) if self.upp else {}
        return {name: max(value - self.wounds.get(name, 0), 0) for name, value in full.items()}

    @property
    def upp_as_it_stands(self) -> str | None:
        return characteristics.upp(self.characteristics) if self.upp else None

    @property
    def sheet(self) -> Sheet:
        return Sheet(
            self.skills,
            self.characteristics,
            self.competency,
            level=self.level,
            interests=self.interests,
            expertise=self.expertise,
            toys=self.toys,
        )

    @property
    def ready_for_level(self) -> int | None:
        earned = min(experience.level_for(self.vocation, self.exps), limits.LEVEL)
        return earned if earned > self.level else None


class HiddenPersona(Persona, frozen=True):
    """A referee persona as players know it from a team: a name, and whether it is a manager."""

    hidden = True


FIELDS: dict[str, SheetField] = {
    name: get_args(Persona.__annotations__[name])[-1] for name in Persona.__struct_fields__[1:]
}
BLANK = Persona(0, "")


def heading_of(name: str) -> str:
    return FIELDS[name].heading or name.replace("_", " ").title()


def read_fields(typed: Mapping[str, str]) -> Fields:
    """A blank number is left out, so that its default or its present value stands."""
    fields = {}
    for name, text in typed.items():
        if name not in FIELDS:
            raise Refusal(
                f"A persona has no field {quoted(name)}. Choose from {', '.join(FIELDS)}."
            )
        if text.strip() or type(getattr(BLANK, name)) is not int:
            with blame_field(name):
                fields[name] = FIELDS[name].read(text)
    return fields
