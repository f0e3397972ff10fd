"""Ranks and titles, and a name without them."""

import re

TITLES = (
    r"(?:pvt|pfc|l?cpl|[sm]?sgt|lt|cpt|capt|maj|col|gen|adm|cm?dr|ens|c?po|mr|ms|mrs|miss|dr|sir"
    r"|dame|private|corporal|sergeant|lieutenant|captain|major|colonel|brigadier|general|ensign"
    r"|sublieutenant|midshipman|commander|commodore|admiral|marshal|officer|chief|cadet|trooper"
    r"|spacehand|scout|merchant|marines?|scientist|navy|army|other|agent|inspector|detective"
    r"|ambassador|governor|senator|director|doctor|prof(?:essor)?|reverend|knight|baron(?:ess)?"
    r"|marquis|marchioness|count(?:ess)?|(?:arch)?du(?:ke|chess)|lord|lady|the|\d(?:st|nd|rd|th))\.?"
)
# Part of a rank only before a title: Lance Corporal Ames has one, and Lance Ames has none.
_BEFORE_A_TITLE = (
    r"(?:ex|former|retired|ret\.?|acting|imperial|naval|special|force|flight|fleet|field|wing|group"
    r"|squadron|lance|staff|gunnery|master|senior|junior|petty|warrant|rear|vice|grand|sub|able"
    r"|leading|first|second|third|fourth)"
)
RANK = rf"(?:{_BEFORE_A_TITLE}[ -]){{0,3}}{TITLES}"
_RANKS = re.compile(rf"(?:{RANK}(?:-{TITLES})?,? )*", re.IGNORECASE)


def without_rank(name: str) -> str:
    rank = _RANKS.match(name)
    return name[rank.end() :] if rank else name
