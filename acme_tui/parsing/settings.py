"""The house rules as typed and shown."""

import re

from acme_tui.campaign.actions.personas import show_field
from acme_tui.parsing.numbers import whole, yes_or_no
from acme_tui.parsing.text import paragraphs
from acme_tui.rules import limits
from acme_tui.rules.house import HouseRules
from acme_tui.rules.refusal import Refusal, quoted
from acme_tui.rules.words import bare

MEANINGS = {
    "exceptional_margin": (
        "A task won or lost by this much is exceptional; lost by this much, it is a mishap."
    ),
    "jack_of_all_trades": "Whether Jack-of-all-Trades cancels the -5 for lacking a skill.",
    "month_days": "Days in a month. Runs already started keep the month they began with.",
    "critical_from": (
        "A natural d100 of this or more adds another. The Book's Critical Checks chapter has 95."
    ),
    "critical_team_limit": "No criticals for larger teams. none: no limit. 0: no criticals at all.",
    "failure_reasons": "Whether a failed project roll gets a reason from the failure table.",
    "exps_per_dd": "EXPS that a project pays for each point of DD.",
    "own_failures": "Your own failure table, used on a 00. Set the reasons apart with semicolons.",
}
_RANGES = {
    "exceptional_margin": (1, limits.TN),
    "month_days": (1, 365),
    "critical_from": (1, 100),
    "critical_team_limit": (0, limits.LEVEL + 1),
    "exps_per_dd": (0, 10_000),
}


def setting_key(text: str) -> str:
    for key in MEANINGS:
        if bare(key) == bare(text):
            return key
    raise Refusal(f"There is no setting {quoted(text)}. Choose from {', '.join(MEANINGS)}.")


def read_setting(key: str, text: str) -> object:
    if key == "own_failures":
        reasons = [reason.strip() for reason in re.split(r"[;\n]", paragraphs(text, "The table"))]
        return () if text.strip().lower() == "none" else tuple(filter(None, reasons))
    if key == "critical_team_limit" and bare(text) in ("", "none", "null", "nolimit", "unlimited"):
        return None
    return whole(text, key, *_RANGES[key]) if key in _RANGES else yes_or_no(text, key)


def show_setting(house: HouseRules, key: str) -> str:
    return (
        "; ".join(house.own_failures)
        if key == "own_failures"
        else show_field(getattr(house, key)) or "none"
    )
