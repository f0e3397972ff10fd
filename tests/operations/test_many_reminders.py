"""Passing time among many reminders."""

import pytest

from acme_tui.operations import time
from acme_tui.rules import limits


def test_they_ring_by_date_and_then_in_the_order_set(acme):
    acme("remind Three 3d --every 3d --quiet")
    acme("remind Two 2d --every 2d --quiet")
    acme("remind Once 4d --quiet")
    # Days 2, 3, 4, 4, 6 and 6.
    assert acme("advance 7d")["reminders"] == ["Two", "Three", "Two", "Once", "Three", "Two"]


@pytest.fixture
def tight(acme, monkeypatch):
    """Six days make 6 passages, 6 + 3 rings, and 3 changes of stock."""
    monkeypatch.setattr(limits, "STOPS", 18)
    acme("remind Watch 1d --every 1d --quiet")
    acme("remind Pay 2d --every 2d --quiet --stock 'credits +5'")
    return acme


def test_the_limit_itself_is_allowed(tight):
    before = tight.last_id
    tight("advance 6d")
    assert tight.last_id == before + 18


def test_past_the_limit_is_refused_before_the_clock_moves(tight, monkeypatch):
    monkeypatch.setattr(time, "settle", None)
    assert "over 18 entries" in tight.refuses("advance 7d")


def test_only_the_way_to_the_first_halt_counts(tight):
    tight("remind Jump 3d")
    assert tight("advance '900 years'")["date"] == "004-1105"
    assert "over 18 entries" in tight.refuses("advance '900 years' --through")
