"""Ranks and titles, and a name without them."""

import re

TITLES = (
    r"(?:pvt|pfc|l?cpl|s?sgt|lt|cpt|capt|maj|col|cdr|ens|mr|ms|mrs|dr|sir|dame|private|corporal"
    r"|sergeant|lieutenant|captain|major|colonel|commander|ensign|scout|merchant|marine|scientist"
    r"|navy|army|other)\.?"
)
_MORE_TITLES = (
    r"(?:baron(?:ess)?|duke|duchess|count(?:ess)?|lord|lady|admiral|general|doctor"
    r"|prof(?:essor)?|the|\d(?:st|nd|rd|th)|officer|agent)\.?"
)
_RANK = re.compile(rf"(?:(?:{TITLES}|{_MORE_TITLES}) )*", re.IGNORECASE)


def without_rank(name: str) -> str:
    rank = _RANK.match(name)
    return name[rank.end() :] if rank else name
