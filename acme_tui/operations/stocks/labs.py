"""The labs that are kept by name."""

from msgspec.structs import replace

from acme_tui.campaign.draft import Draft
from acme_tui.campaign.reports.objects import Report
from acme_tui.campaign.saved.entries import link_to
from acme_tui.campaign.saved.records import Lab
from acme_tui.campaign.saved.state import find, named
from acme_tui.campaign.today.progress import Progress
from acme_tui.operations.base import DicelessOperation
from acme_tui.operations.lab_steps import refuse_slip
from acme_tui.parsing import numbers
from acme_tui.parsing.text import required
from acme_tui.rules import limits
from acme_tui.rules.refusal import Refusal, blame_field, quoted
from acme_tui.rules.words import fold, subject


class LabReport(Report, frozen=True, kw_only=True):
    name: str
    bonus: int


class KeepLab(DicelessOperation[LabReport], frozen=True, kw_only=True):
    """Keep a new lab or, with `existing`, change the bonus of one. By default it is +0."""

    name: str
    bonus: int | str = ""
    existing: bool = False

    def _bonus(self, name: str, known: list[str]) -> int:
        if self.existing or str(self.bonus).strip():
            with blame_field("bonus"):
                return numbers.whole(str(self.bonus), "The bonus", 0, limits.BONUS)
        with blame_field("name"):
            refuse_slip(name, [other for other in known if fold(other) != fold(name)])
        return 0

    def run(self, draft: Draft) -> LabReport:
        labs, name = draft.state.labs, required(self.name, "The name", limits.NAME, "name")
        bonus = self._bonus(name, [lab.name for lab in labs.values()])
        if self.existing:
            lab = replace(find(labs.values(), name, "lab"), bonus=bonus)
        elif named(labs.values(), name):
            raise Refusal(f"There is already a lab called {quoted(name)}. Edit it.", field="name")
        else:
            lab = Lab(draft.next_id, name, bonus)
        if lab != labs.get(lab.id):
            draft.put(lab)
            draft.log("lab", f"Lab kept: {lab.name} {bonus:+}", links=(link_to(lab),))
        return LabReport(name=lab.name, bonus=lab.bonus)


class RemoveLab(DicelessOperation[LabReport], frozen=True, kw_only=True):
    name: str

    def run(self, draft: Draft) -> LabReport:
        lab = find(draft.state.labs.values(), self.name, "lab")
        users = [
            project.name
            for project in draft.state.projects.values()
            if lab.name in project.labs and not Progress(draft.state, project).finished
        ]
        if users:
            losing = subject(users, "no longer gets", "no longer get")
            draft.warn(f"{losing} its {lab.bonus:+}.")
        draft.remove(lab)
        draft.log("lab", f"Lab removed: {lab.name}", links=(link_to(lab),))
        return LabReport(name=lab.name, bonus=lab.bonus)
