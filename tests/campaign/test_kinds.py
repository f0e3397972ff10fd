"""The table of kinds, and the facts that entries carry."""

import shutil
from random import Random
from typing import get_args

import pytest

from acme_tui import Campaign
from acme_tui.campaign.draft import Draft
from acme_tui.campaign.past import wording
from acme_tui.campaign.saved.entries import Entry, Facts, WoundPoints
from acme_tui.campaign.saved.kinds import KINDS, Kind, KindRow
from acme_tui.campaign.saved.records import Need
from acme_tui.store.save import Save
from tests.support import ROOT


def test_every_kind_has_a_row_that_agrees_with_the_kind_it_is_listed_under():
    assert set(get_args(Kind)) == set(KINDS)
    for row in KINDS.values():
        listed = KINDS[row.under] if row.under else row
        assert listed.under is None
        assert (row.bookkeeping, row.mark, row.sets_sheets) == (
            listed.bookkeeping,
            listed.mark,
            listed.sets_sheets,
        )


def test_every_fact_is_a_field_of_an_entry():
    assert set(Facts.__annotations__) <= set(Entry.__struct_fields__)


def test_a_kind_with_no_row_cannot_be_logged(acme):
    draft = Draft(Save(acme.folder).snapshot, Random(0))
    with pytest.raises(KeyError):
        draft.log("omen", "A comet")
    assert draft.entries == []


def test_a_new_row_shows_players_nothing_until_it_says_so(acme, monkeypatch):
    monkeypatch.setitem(KINDS, "ring", KindRow(under="reminder"))
    acme("remind Comet 1d --public")
    acme("advance")
    assert "Reminder: Comet" not in acme.text("export --players")
    assert "Players never see" in acme.refuses("reveal 4")
    monkeypatch.setitem(KINDS, "ring", KindRow(under="reminder", players="summary"))
    assert "Reminder: Comet" in acme.text("export --players")


def test_a_reworded_message_loses_no_reason_or_label(crew, monkeypatch):
    with monkeypatch.context() as reworded:
        for name in ("award_text", "stock_text", "dice_text"):
            reworded.setattr(wording, name, lambda *facts: "In other words")
        crew("award Pell 5 --reason grace")
        crew("stock add ore 5 --reason mined")
        crew("dice 2d6 loot --dice 1,2")
    for line in ("7 --amount 6", "8 --amount 6", "9 --dice 3,3"):
        crew(f"correct {line}")
    assert [each["text"] for each in crew("log --players --limit 3")] == [
        "6 EXPS to Pell: grace",
        "ore +6: mined",
        "2d6 for loot: 6 (3, 3)",
    ]


def test_entries_saved_by_release_1_1_0_read_with_their_facts(tmp_path):
    folder = shutil.copytree(ROOT / "tests/store/samples/format-2-mistakes", tmp_path / "old")
    entry = Campaign.open(folder).view().history.entry_numbered
    reasons = [entry(number).reason for number in (5, 10, 12)]
    assert reasons == ["To defuse", "style: and grace", "bought: cheap"]
    assert (entry(11).label, entry(27).label) == ("loot: the best", "Pilot-1")
    assert entry(21).wound == WoundPoints(hit={"Str": 4})
    assert entry(22).wound == WoundPoints(healed={"Str": 1})
    assert entry(20).need == entry(28).need == Need("wire")
    subkinds = {
        13: "new_project",
        17: "need",
        18: "stock_for_need",
        19: "need_met",
        23: "activity",
        25: "activity_roll",
        26: "activity_end",
        33: "project_start",
        37: "persona",
        38: "reminder",
        40: "ring",
    }
    assert {number: entry(number).subkind for number in subkinds} == subkinds


def test_an_entry_with_no_subkind_still_names_its_player():
    assert wording.details(Entry(1, "note", 0, "Hello", by="Kim")) == ["By Kim"]
