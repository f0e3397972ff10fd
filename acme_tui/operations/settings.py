"""Beginning a campaign, and changing its house rules."""

from collections.abc import Mapping

from msgspec.structs import replace

from acme_tui.campaign.draft import Draft
from acme_tui.campaign.saved.records import Clock, Settings
from acme_tui.operations.base import DicelessOperation
from acme_tui.parsing import settings, times
from acme_tui.parsing.text import required
from acme_tui.rules import limits
from acme_tui.rules.clock import Calendar, default_month_days
from acme_tui.rules.house import Game, HouseRules
from acme_tui.rules.refusal import Refusal, blame_field


class BeginCampaign(DicelessOperation[None], frozen=True, kw_only=True):
    name: str
    calendar: Calendar = "imperial"
    date: str = ""
    game: Game = "both"

    def run(self, draft: Draft) -> None:
        if draft.next_id > 1:
            raise Refusal("This campaign has already begun.")
        name = required(self.name, "The name", limits.NAME, "name")
        house = HouseRules(month_days=default_month_days(self.calendar), game=self.game)
        draft.put(Settings(1, name=name, calendar=self.calendar, house=house))
        with blame_field("date"):
            draft.put(Clock(1, now=times.first_day(self.date, self.calendar)))
        draft.log("campaign", "The campaign begins")
        draft.finish(undoable=False)


class ChangeHouseRules(DicelessOperation[HouseRules], frozen=True, kw_only=True):
    changes: Mapping[str, str]
    seen: HouseRules | None = None  # as a form showed them

    def run(self, draft: Draft) -> HouseRules:
        seen = self.seen or draft.state.house
        for typed_key, text in self.changes.items():
            key, house = settings.setting_key(typed_key), draft.state.house
            with blame_field(key):
                value = settings.read_setting(key, text)
            if value in (getattr(seen, key), getattr(house, key)):
                continue
            if getattr(house, key) != getattr(seen, key):
                raise Refusal(
                    f"Another terminal has just changed {key}. Close this and open it again to see."
                )
            changed = replace(house, **{key: value})
            draft.put(replace(draft.state.settings, house=changed))
            old, new = (settings.show_setting(each, key) or "none" for each in (house, changed))
            draft.log("setting", f"{key}: {old} → {new}")
        return draft.state.house
