"""The rules a table may change."""

from typing import Annotated

from msgspec import Meta, Struct


class HouseRules(Struct, frozen=True, forbid_unknown_fields=True):
    exceptional_margin: Annotated[int, Meta(ge=1)] = 4
    jack_of_all_trades: bool = False
    month_days: Annotated[int, Meta(ge=1)] = 28
    critical_from: Annotated[int, Meta(ge=1, le=100)] = 99
    critical_team_limit: int | None = None
    failure_reasons: bool = True
    exps_per_dd: int = 42
    own_failures: tuple[str, ...] = ()

    def critical_for(self, team_size: int) -> int | None:
        """The lowest natural d100 that is a critical for a team this large, if any is."""
        if self.critical_team_limit is not None and team_size > self.critical_team_limit:
            return None
        return self.critical_from
