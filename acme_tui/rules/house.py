"""The rules a table may change. Each row here gives a rule its place on the form and in `set`."""

from typing import Annotated, Literal, get_args

from msgspec import Meta, Struct

from acme_tui.rules import limits

Game = Literal["both", "traveller", "exp"]
GAMES: tuple[Game, ...] = get_args(Game)


class HouseRule(Struct, frozen=True):
    label: str
    meaning: str
    low: int = 0
    high: int = 0
    hint: str = ""
    public: bool = False  # whether the players' view plays by it
    options: tuple[str, ...] = ()


class HouseRules(Struct, frozen=True, forbid_unknown_fields=True):
    exceptional_margin: Annotated[
        int,
        Meta(ge=1),
        HouseRule(
            "Exceptional margin",
            "A task won or lost by this much is exceptional; lost by this much, it is a mishap.",
            low=1,
            high=limits.TN,
            public=True,
        ),
    ] = 4
    jack_of_all_trades: Annotated[
        bool,
        HouseRule(
            "Jack-of-all-Trades",
            "Whether Jack-of-all-Trades cancels the -5 for lacking a skill.",
            public=True,
        ),
    ] = False
    month_days: Annotated[
        int,
        Meta(ge=1),
        HouseRule(
            "Days in a month",
            "Days in a month. Runs already started keep the month they began with.",
            low=1,
            high=365,
            public=True,
        ),
    ] = 28
    critical_from: Annotated[
        int,
        Meta(ge=1, le=100),
        HouseRule(
            "Critical from",
            "A natural d100 of this or more adds another. The Book's Critical Checks "
            "chapter has 95.",
            low=1,
            high=100,
            public=True,
        ),
    ] = 99
    critical_team_limit: Annotated[
        int | None,
        HouseRule(
            "Critical team limit",
            "No criticals for larger teams. none: no limit. 0: no criticals at all.",
            high=limits.LEVEL + 1,
            public=True,
        ),
    ] = None
    failure_reasons: Annotated[
        bool,
        HouseRule(
            "Failure reasons",
            "Whether a failed project roll gets a reason from the failure table.",
            public=True,
        ),
    ] = True
    exps_per_dd: Annotated[
        int,
        HouseRule(
            "EXPS per DD",
            "EXPS that a project pays for each point of DD.",
            high=10_000,
            public=True,
        ),
    ] = 42
    own_failures: Annotated[
        tuple[str, ...],
        HouseRule(
            "Own failure table",
            "Your own failure table, used on a 00. Set the reasons apart with semicolons.",
            hint="e.g. Gremlins; Funding cut",
        ),
    ] = ()
    competency_per_skill: Annotated[
        int,
        Meta(ge=0),
        HouseRule(
            "Competency per skill",
            "What each level of a Traveller skill in a project's field adds to competency.",
            high=100,
            public=True,
        ),
    ] = 5
    players_type_dice: Annotated[
        bool,
        HouseRule(
            "Players type dice",
            "Whether players at their own terminals may type the dice that they threw.",
            public=True,
        ),
    ] = True
    game: Annotated[
        Game,
        HouseRule(
            "Game",
            "traveller or exp takes the other game's fields off every screen. Nothing is erased.",
            public=True,
            options=GAMES,
        ),
    ] = "both"

    def plays(self, game: Game) -> bool:
        return "both" in (game, self.game) or game == self.game

    def critical_for(self, team_size: int) -> int | None:
        """The lowest natural d100 that is a critical for a team this large, if any is."""
        if self.critical_team_limit is not None and team_size > self.critical_team_limit:
            return None
        return self.critical_from


HOUSE_RULES: dict[str, HouseRule] = {
    key: get_args(annotation)[-1] for key, annotation in HouseRules.__annotations__.items()
}
