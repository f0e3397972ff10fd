"""EXPS, shares and Levels."""

from bisect import bisect_right

# Where Levels 2 to 11 start, and the step for each Level after those.
_TRADES = (1_251, 2_501, 5_001, 10_001, 20_001, 42_501, 70_001, 110_001, 220_001, 450_001), 230_000
_KNITES = (
    (3_001, 6_001, 12_001, 24_001, 48_001, 100_001, 200_001, 400_001, 600_001, 850_001),
    250_000,
)
_SPIES = (
    (2_751, 5_501, 12_001, 24_001, 45_001, 95_001, 175_001, 350_001, 700_001, 1_000_001),
    300_000,
)
_OTHERS = (2_001, 4_001, 8_001, 18_001, 35_001, 70_001, 125_001, 250_001, 500_001, 800_001), 300_000

VOCATIONS = {
    **dict.fromkeys(("biologist", "mechanic", "nomad", "veterinarian"), _TRADES),
    **dict.fromkeys(("knite", "nothing"), _KNITES),
    "spie": _SPIES,
    **dict.fromkeys(("mercenary", "alien", "robot"), _OTHERS),
}
_ALSO_CALLED = {"vet": "veterinarian", "spy": "spie", "knight": "knite"}


def _table(vocation: str | None) -> tuple[tuple[int, ...], int]:
    name = (vocation or "").lower()
    return VOCATIONS.get(_ALSO_CALLED.get(name, name), _OTHERS)


def threshold(vocation: str | None, level: int) -> int:
    starts, step = _table(vocation)
    return (0, *starts)[level - 1] if level <= 11 else starts[-1] + step * (level - 11)


def level_for(vocation: str | None, exps: int) -> int:
    starts, step = _table(vocation)
    return 1 + bisect_right(starts, exps) + max(exps - starts[-1], 0) // step


def equal_shares(exps: int, team_size: int) -> list[int]:
    """Whole shares, the leader's first; the leader takes the remainder."""
    share, remainder = divmod(exps, team_size)
    return [share + remainder] + [share] * (team_size - 1)
