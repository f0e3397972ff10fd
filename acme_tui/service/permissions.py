"""Who may do what. The referee may do anything; for the others, what is not listed is refused."""

from typing import Any

from acme_tui.operations import stock, time
from acme_tui.operations.base import Operation
from acme_tui.operations.downtime import activities, wounds
from acme_tui.operations.journal import marks, undo
from acme_tui.operations.journal import notes as journal
from acme_tui.operations.projects import attempts, needs
from acme_tui.operations.projects import stages as project_stages
from acme_tui.operations.rolls import answers, calls, dice, tasks
from acme_tui.operations.roster import experience, personas
from acme_tui.rules.refusal import NeedsUnmasking, Refusal

PLAYERS: frozenset[type] = frozenset(
    {answers.AnswerCall, calls.AskInstead, dice.RollDice, journal.MakeNote}
)

# These refuse only over what is on the masked screen, so their refusals can be shown as they are.
MASKED_WITH_OWN_REFUSALS: frozenset[type] = frozenset(
    {attempts.OverruleRoll, journal.Annotate, marks.Hide, marks.Reveal, marks.Star}
)
MASKED = MASKED_WITH_OWN_REFUSALS | {
    answers.AnswerCall,
    calls.AnswerRequest,
    calls.CallActivity,
    calls.CallProject,
    calls.CallTask,
    calls.WithdrawCall,
    activities.RollActivity,
    activities.StopActivity,
    wounds.Wound,
    attempts.RollProject,
    dice.RollDice,
    experience.AwardExps,
    experience.ConfirmLevel,
    journal.EndSession,
    journal.MakeNote,
    journal.StartSession,
    personas.AddPersona,
    personas.EditPersona,
    personas.RetirePersona,
    project_stages.AbandonProject,
    needs.AddNeed,
    needs.MeetNeed,
    stock.ChangeStock,
    stock.KeepLab,
    stock.RemoveLab,
    project_stages.PauseProject,
    project_stages.ResumeProject,
    project_stages.ShortenRun,
    project_stages.StartProject,
    tasks.RollContest,
    tasks.RollParty,
    tasks.RollTask,
    time.PassTime,
    undo.Redo,
    undo.Undo,
}


def check_allowed(operation: Operation[Any, Any], *, player: str | None) -> None:
    """For a player or, with None, for the referee under the mask."""
    if player is None:
        if type(operation) not in MASKED:
            raise NeedsUnmasking
    elif type(operation) not in PLAYERS:
        raise Refusal("Only the referee can do that.")
