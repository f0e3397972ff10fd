"""An app that stays open reuses its last write. What it saves must not depend on that."""

from contextlib import suppress
from random import Random

import pytest

from acme_tui.operations.downtime.reminders import SetReminder
from acme_tui.operations.journal.undo import Redo, Undo
from acme_tui.rules.refusal import Refusal
from acme_tui.service.campaign import Campaign
from acme_tui.store import layout
from acme_tui.store.head import parse_head
from acme_tui.store.save import Save
from tests.benchmarks.generate import Player
from tests.store.test_repair import LAYOUTS


@pytest.mark.parametrize("relaid", LAYOUTS)
def test_a_save_may_be_reformatted_after_a_record_was_removed(acme, relaid):
    campaign, head = Campaign.open(acme.folder), acme.folder / layout.HEAD
    campaign.do(SetReminder(name="Mortgage", every="monthly"))
    campaign.do(Undo())
    head.write_bytes(LAYOUTS[relaid](head.read_bytes()))
    assert acme("check")["ok"]
    assert acme("remind") == []


@pytest.mark.parametrize("seed", [1, 2])
def test_every_head_of_a_long_sitting_reads_back_in_any_layout(acme, monkeypatch, seed):
    monkeypatch.setattr(layout, "SEAL_ENTRIES", 25)
    save, rng = Save(acme.folder, Random(seed)), Random(seed)
    player = Player(seed, 150, persona_count=8, project_count=4)
    for _ in range(150):
        with suppress(Refusal):
            save.commit(rng.choice([player.act] * 4 + [Undo().run] * 2 + [Redo().run]))
        for relay in LAYOUTS.values():
            read = parse_head(relay(save.snapshot.data), acme.folder)
            assert read == save.snapshot.head
    assert read.sealed
    assert read.projects
