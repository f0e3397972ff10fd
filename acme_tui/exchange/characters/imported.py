"""What an import has read so far, and what it could not place."""

from msgspec import Struct

from acme_tui.campaign.saved.persona import Fields
from acme_tui.exchange.characters.leftovers import lookalikes, unsaid
from acme_tui.exchange.characters.values import as_words, look_of
from acme_tui.exchange.characters.vocabulary import CORE, NAMING, meaning_of
from acme_tui.rules import limits
from acme_tui.rules.refusal import Refusal, quoted
from acme_tui.rules.words import bare

_COST_OF_A_LOOK = 50  # in letters


class Part(Struct, frozen=True):
    """A label, or a place in each character's text, that the referee may point at a field."""

    label: str
    example: str
    read_as: str = ""  # the field that it was guessed to be, or pointed at


class Imported(Struct):
    pointed: dict[str, str] = {}  # fields, by the bare label of a part
    sheets: list[Fields] = []
    belongings: list[dict[str, int]] = []  # for each sheet
    warnings: list[str] = []
    parts: dict[str, Part] = {}  # by bare label
    unknown: dict[str, None] = {}  # the labels to warn of, in order
    left_out: int = 0
    nameless: int = 0
    letters_looked_at: int = 0  # in vain
    telling: set[str] = set()  # the labels whose values looked like something
    sorted: dict[int, tuple[object, set[str]]] = {}  # each record's meanings, by its id

    def meaning(self, label: str) -> str:
        if not self.pointed:
            return meaning_of(label)
        is_replaced = meaning_of(label) in NAMING and "name" in self.pointed.values()
        return self.pointed.get(bare(label)) or ("other" if is_replaced else meaning_of(label))

    def look(self, label: str, value: object) -> str:
        """The field that a value looks like. It is slow, so a long file tries only some labels."""
        if self.letters_looked_at > limits.LOOKED_AT and label not in self.telling:
            return ""
        letters = len(str(value))
        if letters > limits.NOTE:  # no field is as long, though a list of characters may be
            return ""
        if look := look_of(value):
            self.telling.add(label)
        else:
            self.letters_looked_at += _COST_OF_A_LOOK + letters
        return look

    def meanings_under(self, label: str, value: object) -> set[str]:
        """What the label and those in its sections mean, or their values look like."""
        meaning = self.meaning(label)
        is_figure = isinstance(value, int) or (isinstance(value, str) and value.isdecimal())
        if not (meaning or is_figure) and (look := self.look(label, value)) in CORE:
            meaning = look
        inner = self.meanings_in(value) if meaning in ("", "section", "name", "upp") else set()
        is_section = isinstance(value, dict) and meaning in ("name", "npc", "player")
        return inner if is_section else inner | {meaning}

    def meanings_in(self, record: object) -> set[str]:
        if not isinstance(record, dict):
            return set()
        if id(record) not in self.sorted:  # it is kept, so that its id is not used again
            found = {each for pair in record.items() for each in self.meanings_under(*pair)}
            self.sorted[id(record)] = record, found
        return self.sorted[id(record)][1]

    def offer(self, label: str, example: str, read_as: str = "") -> None:
        key = bare(label)
        is_new = key not in self.parts or (read_as and not self.parts[key].read_as)
        if is_new and (key in self.pointed or len(self.parts) < limits.PARTS):
            self.parts[key] = Part(label, " ".join(example[:200].split()), read_as)

    def offer_labels(self, record: object) -> None:
        """Offer the labels of what was left out, which pointing may show to be a character."""
        if isinstance(record, dict) and self.left_out <= limits.IMPORTED:
            for label, value in record.items():
                self.offer(label, as_words(value))

    def leave_out(self, why: str, text: str) -> None:
        """Warn of it. Past the limit only count it, or a long file of something else is slow."""
        self.left_out += 1
        if self.left_out <= limits.IMPORTED:
            start = quoted(" ".join(text[:200].split()))
            lost = ", ".join(unsaid(lookalikes(text), start))
            said = f"{why}, and was left out: {start}"
            # Before the others, since the preview has room for only the first few.
            self.warnings.insert(self.left_out - 1, f"{said}, with {lost}" if lost else said)

    def leave_out_nameless(self, where: str, text: str) -> None:
        self.leave_out(f"{where} has no name", text)
        self.nameless += 1
        if self.nameless > limits.IMPORTED:
            raise Refusal(f"Over {limits.IMPORTED:,} rows have no name. Check the Name column.")

    def add(self, sheet: Fields, belongings: dict[str, int]) -> None:
        room = limits.GEAR - sum(map(len, self.belongings))
        full = f"Past the first {limits.GEAR:,} things, cash and gear are only kept in the notes."
        if len(belongings) > room and full not in self.warnings:
            self.warnings.append(full)
        self.sheets.append(sheet)
        self.belongings.append(dict(list(belongings.items())[:room]))
        if len(self.sheets) > limits.IMPORTED:
            raise Refusal(f"An import takes at most {limits.IMPORTED:,} personas. Split the file.")
