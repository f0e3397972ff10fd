"""A task profile, and the difficulty names that give its TN."""

from acme_tui.rules.task_time import TaskTime
from acme_tui.rules.value import Value

DEFAULT_TN = 8

DIFFICULTIES: dict[str, dict[str, int]] = {
    "Acme": {
        "Easy": 4,
        "Average": 6,
        "Difficult": 8,
        "Formidable": 10,
        "Staggering": 12,
        "Impossible": 14,
        "Hopeless": 16,
    },
    "MT": {"Simple": 4, "Routine": 6, "Difficult": 8, "Formidable": 12, "Impossible": 14},
    "TNE": {"Easy": 4, "Average": 6, "Difficult": 8, "Formidable": 10, "Impossible": 12},
    "T4": {"Easy": 4, "Average": 6, "Difficult": 8, "Formidable": 10, "Impossible": 12},
    "BITS": {
        "Easy": 4,
        "Average": 6,
        "Difficult": 8,
        "Formidable": 10,
        "Staggering": 12,
        "Impossible": 14,
        "Hopeless": 16,
    },
}

# Mongoose's. Cepheus has the same names, as DMs on 8+ that come to the same TNs.
PRINTED_DIFFICULTIES = {
    "Simple": 2,
    "Easy": 4,
    "Routine": 6,
    "Average": 8,
    "Difficult": 10,
    "Very Difficult": 12,
    "Formidable": 14,
}

QUALIFIERS = ("hasty", "uncertain", "unskilled OK", "hazardous", "safe", "secret")


class DM(Value, frozen=True):
    value: int
    label: str = ""

    def __str__(self) -> str:
        return f"{self.value:+} {self.label}".rstrip()


class Profile(Value, frozen=True):
    description: str = ""
    tn: int = DEFAULT_TN
    percentile: bool = False  # EXP's own task: `tn` is a DD
    assets: tuple[tuple[str, ...], ...] = ()  # each is a choice: A or B
    dice: int = 2
    qualifiers: tuple[str, ...] = ()
    dms: tuple[DM, ...] = ()
    notes: tuple[str, ...] = ()
    time: TaskTime | None = None

    @property
    def target(self) -> str:
        return f"DD {self.tn}" if self.percentile else f"{self.tn}+"

    @property
    def idle(self) -> tuple[str, ...]:
        """A warning for each term that has no effect, whoever rolls."""
        words = [word for word in self.qualifiers if self.percentile and word != "secret"]
        on_dd = (f"{word}: no effect on a DD task" for word in words)
        return (*(f"{note}: no effect" for note in self.notes), *on_dd)

    def __str__(self) -> str:
        assets = ", ".join(" or ".join(choice) for choice in self.assets)
        dice = [f"{self.dice}D"] if self.dice != 2 else []
        notes, time = [f"({note})" for note in self.notes], [str(self.time)] if self.time else []
        rest = ", ".join([*self.qualifiers, *dice, *time, *map(str, self.dms), *notes])
        terms = "; ".join(filter(None, (self.target, assets, rest)))
        return f"{self.description}: {terms}" if self.description else terms
