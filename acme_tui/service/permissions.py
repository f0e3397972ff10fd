"""Who may do what. The referee may do anything; for the others, what is not listed is refused.

The service enforces this list, and the apps' keys and the command line's commands follow from it.
It holds operations by name, so that asking imports none of them.
"""

from enum import Flag, auto

from acme_tui.rules.refusal import NeedsUnmasking, Refusal

# What can be asked for, other than an operation.
VIEW = "view"  # to read one's own view
SECRETS = "secrets"  # to read what only the referee's view holds
MACHINE = "machine"  # to use this machine's files, other campaigns and settings
REHEARSAL = "rehearsal"  # to run an operation on the real campaign, and save nothing


class Who(Flag):
    NOBODY = 0
    MASK = auto()  # the referee, on a screen that players can see
    PLAYER = auto()
    OWNER = auto()  # only the player whom `Operation.owner` names
    PROPOSER = auto()  # a player may preview it, and leave it for the referee


MAY: dict[str, Who] = {
    VIEW: Who.MASK | Who.PLAYER,
    "MakeNote": Who.MASK | Who.PLAYER,
    "RollDice": Who.MASK | Who.PLAYER,
    "ReadMessages": Who.PLAYER,
    "Propose": Who.PLAYER,
    "WithdrawProposal": Who.PLAYER,
    "AnswerCall": Who.MASK | Who.OWNER,
    "AskInstead": Who.OWNER,
    "ChangeStock": Who.MASK | Who.OWNER | Who.PROPOSER,
    "EditPersona": Who.OWNER | Who.PROPOSER,
    "GiveStock": Who.MASK | Who.OWNER | Who.PROPOSER,
    "GiveToy": Who.MASK | Who.OWNER,
    "AddActivity": Who.PROPOSER,
    "AddProject": Who.PROPOSER,
    "CallTask": Who.MASK | Who.PROPOSER,
    "ConfirmLevel": Who.MASK | Who.PROPOSER,
    "EditProject": Who.PROPOSER,
    "EditStock": Who.PROPOSER,
    "RemoveStock": Who.PROPOSER,
    "RollTask": Who.MASK | Who.PROPOSER,
    MACHINE: Who.MASK,
    REHEARSAL: Who.MASK,
    "AbandonProject": Who.MASK,
    "AddNeed": Who.MASK,
    "AddPersona": Who.MASK,
    "Annotate": Who.MASK,
    "AnswerRequest": Who.MASK,
    "AwardExps": Who.MASK,
    "CallActivity": Who.MASK,
    "CallContest": Who.MASK,
    "CallDice": Who.MASK,
    "CallProject": Who.MASK,
    "DropLine": Who.MASK,
    "EndSession": Who.MASK,
    "Hide": Who.MASK,
    "KeepLab": Who.MASK,
    "MeetNeed": Who.MASK,
    "OverruleRoll": Who.MASK,
    "PassTime": Who.MASK,
    "PauseProject": Who.MASK,
    "Redo": Who.MASK,
    "RemoveLab": Who.MASK,
    "ResumeProject": Who.MASK,
    "RetirePersona": Who.MASK,
    "Reveal": Who.MASK,
    "RollActivity": Who.MASK,
    "RollContest": Who.MASK,
    "RollParty": Who.MASK,
    "RollProject": Who.MASK,
    "RollTheRest": Who.MASK,
    "ShortenRun": Who.MASK,
    "Star": Who.MASK,
    "StartProject": Who.MASK,
    "StartSession": Who.MASK,
    "StopActivity": Who.MASK,
    "Undo": Who.MASK,
    "WithdrawCall": Who.MASK,
    "Wound": Who.MASK,
    "WriteOpening": Who.MASK,
}


def may(what: str, player: str | None) -> bool:
    """Whether a player may do it, on at least their own records.

    With None, whether the referee may under the mask.
    """
    wanted = Who.MASK if player is None else Who.PLAYER | Who.OWNER
    return bool(MAY.get(what, Who.NOBODY) & wanted)


def require(what: str, player: str | None) -> None:
    if may(what, player):
        return
    if player is None:
        raise NeedsUnmasking
    raise Refusal(f"Only the referee can do that.{_way_round(what)}")


def may_propose(what: str) -> bool:
    return Who.PROPOSER in MAY.get(what, Who.NOBODY)


def require_proposable(what: str) -> None:
    if may_propose(what):
        return
    if may(what, player=""):
        raise Refusal("That needs no proposal. Leave out --propose.")
    raise Refusal("Only the referee can do that, and it cannot be proposed. Ask in a note.")


def _way_round(what: str) -> str:
    return (
        " For your own persona or the party, you can propose it with --propose."
        if may_propose(what)
        else ""
    )


def needs_ownership(what: str) -> bool:
    """Whether a player may do it only to what is theirs."""
    return Who.PLAYER not in MAY[what]


def not_theirs(what: str) -> Refusal:
    if may_propose(what):
        return Refusal(f"Only the referee can do that.{_way_round(what)}")
    return Refusal("That is not yours. Only its own player or the referee can do that.")
