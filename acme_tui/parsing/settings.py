"""The house rules as typed and shown."""

import re

from acme_tui.parsing.numbers import whole, yes_or_no
from acme_tui.parsing.sheets import show_field
from acme_tui.parsing.text import paragraphs
from acme_tui.rules.house import HOUSE_RULES, HouseRules
from acme_tui.rules.refusal import Refusal, quoted
from acme_tui.rules.words import bare

_NO_LIMIT = ("", "none", "null", "nolimit", "unlimited")


def setting_key(text: str) -> str:
    for key in HOUSE_RULES:
        if bare(key) == bare(text):
            return key
    raise Refusal(f"There is no setting {quoted(text)}. Choose from {', '.join(HOUSE_RULES)}.")


def read_setting(key: str, text: str) -> object:
    """A rule is read as one of its options, or else by the kind of its default."""
    default, rule = getattr(HouseRules(), key), HOUSE_RULES[key]
    if rule.options:
        if bare(text) not in rule.options:
            raise Refusal(f"{key} must be one of {', '.join(rule.options)}, not {quoted(text)}.")
        return bare(text)
    if isinstance(default, tuple):
        items = map(str.strip, re.split(r"[;\n]", paragraphs(text, "The table")))
        return () if text.strip().lower() == "none" else tuple(filter(None, items))
    if isinstance(default, bool):
        return yes_or_no(text, key)
    if default is None and bare(text) in _NO_LIMIT:
        return None
    return whole(text, key, rule.low, rule.high)


def show_setting(house: HouseRules, key: str) -> str:
    value = getattr(house, key)
    return "; ".join(value) if isinstance(value, tuple) else show_field(value) or "none"
