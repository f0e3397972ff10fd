"""What a correction is to make different, as typed."""

from msgspec import Struct

CLEARED = "none"  # takes a need's amount or date away


class Amendment(Struct, frozen=True, kw_only=True):
    """A blank leaves that part as it was. The table of kinds says which parts an entry has."""

    who: str = ""
    task: str = ""
    dice: str = ""
    check: str = ""
    against: str = ""
    their_task: str = ""
    their_dice: str = ""
    their_check: str = ""
    text: str = ""
    amount: str = ""
    reduction: str = ""
    duration: str = ""
    heal: str = ""
    on: str = ""
    dd: str = ""
    members: tuple[str, ...] = ()  # the whole team, leader first
    reason: str = ""
    override: bool = False  # allow a team that was illegal
