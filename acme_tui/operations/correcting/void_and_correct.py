"""Voiding and correcting old entries. History is never rewritten: each is a new entry."""

from msgspec.structs import asdict, replace

from acme_tui.campaign.draft import Draft
from acme_tui.campaign.reports.objects import EntryReport, Report, report_entry
from acme_tui.operations.base import Operation
from acme_tui.operations.correcting.amendment import Amendment
from acme_tui.operations.correcting.by_kind import correct_entry, void_entry
from acme_tui.operations.correcting.consequences import consequences
from acme_tui.operations.correcting.ways_out import correctable, saying_how_to_unblock, voidable
from acme_tui.parsing.text import one_line
from acme_tui.rules.refusal import Refusal


class Consequences(Report, frozen=True, kw_only=True):
    """Those that tell of something that stays are in `warnings` too."""

    consequences: list[str]


class Void(Operation[EntryReport, Consequences], frozen=True, kw_only=True):
    """Make an entry count in nothing."""

    entry: int
    reason: str = ""

    def run(self, draft: Draft) -> EntryReport:
        entry = voidable(draft, self.entry)
        with saying_how_to_unblock(draft):
            void_entry(draft, entry, one_line(self.reason, "The reason"))
        return report_entry(draft.state, draft.entries[0])

    def preview(self, draft: Draft) -> Consequences:
        self.run(draft)
        return Consequences(consequences=consequences(draft), warnings=tuple(draft.warnings))


class Correct(Operation[Consequences, Consequences], frozen=True, kw_only=True):
    """Change what an entry says, and everything that follows from it."""

    entry: int
    amendment: Amendment

    def run(self, draft: Draft) -> Consequences:
        entry = correctable(draft, self.entry)
        allowed = entry.kind_row.correct
        given = [name for name, typed in asdict(self.amendment).items() if typed]
        if not given or not set(given) <= set(allowed):
            flags = ", ".join(allowed).replace("_", "-").replace("members", "member")
            said = f"Say what is to change. For that entry it can be: {flags}."
            if "who" in given and "amount" in allowed:
                said += " To give it to someone else, void it and make it again."
            raise Refusal(said)
        with saying_how_to_unblock(draft):
            correct_entry(draft, entry, self.amendment)
        return Consequences(consequences=consequences(draft))

    def preview(self, draft: Draft) -> Consequences:
        """The consequences.

        With nothing typed yet, it only checks that the entry can be corrected.
        """
        if self.amendment == Amendment():
            correctable(draft, self.entry)
            return Consequences(consequences=[])
        return replace(self.run(draft), warnings=tuple(draft.warnings))
