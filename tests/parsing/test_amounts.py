"""Amounts of stock, as Traveller writes them."""

import pytest

from acme_tui.parsing.numbers import amount
from acme_tui.parsing.sheets import read_amounts
from acme_tui.rules.refusal import Refusal


@pytest.mark.parametrize(
    ("typed", "value"),
    [
        ("1500", 1_500),
        ("Cr1,500", 1_500),
        ("cr 1500", 1_500),
        ("Cr. 1 500", 1_500),
        ("1,500 Cr", 1_500),
        ("10KCr", 10_000),
        ("KCr10", 10_000),
        ("1.1 kcr", 1_100),
        ("MCr2.5", 2_500_000),
        ("MCr2,5", 2_500_000),
        ("MCr.5", 500_000),
        ("MCr37.08", 37_080_000),
        ("MCr1,500", 1_500_000_000),
        ("-Cr200", -200),
        ("Cr−200", -200),
        ("+ 2KCr", 2_000),
    ],
)
def test_money_is_read(typed, value):
    assert amount(typed) == value


@pytest.mark.parametrize(
    ("typed", "why"),
    [
        ("Cr1.5", "whole number"),
        ("Cr1.000", "whole number"),
        ("KCr1.2345", "whole number"),
        ("MCr9,999,999", "must be from"),
        ("Cr", "whole number"),
        ("Cr lots", "not an amount"),
        ("MCr1.2.3", "not an amount"),
    ],
)
def test_other_money_is_refused(typed, why):
    with pytest.raises(Refusal, match=why):
        amount(typed)


def test_a_list_takes_money_too():
    assert read_amounts("credits -Cr1,500, ore 2; MCr2.5, fund 10KCr, -2KCr") == [
        ("credits", -1_500),
        ("ore", 2),
        ("credits", 2_500_000),
        ("fund", 10_000),
        ("credits", -2_000),
    ]


def test_every_amount_of_stock_takes_money(drives):
    drives("stock add credits MCr2.5")
    spent = drives.logs("stock spend credits 10KCr")
    drives(f"correct {spent} --amount Cr1,500")
    drives("project need Drives credits --amount 500KCr")
    drives("remind Rent 1d --quiet --stock 'credits -Cr1,000'")
    drives("advance 2d")
    assert drives.stock() == {"credits": 2_500_000 - 1_500 - 500_000 - 1_000}


@pytest.mark.parametrize("cost", ["1300", " 1,300", "-1300", "Cr1,300", "credits 1300"])
def test_a_cost_with_no_name_is_in_credits(crew, cost):
    crew("stock add credits 2000")
    crew("stock add rifle 1 --costs", cost)
    assert crew.stock() == {"credits": 700, "rifle": 1}
    crew.refuses("stock add rifle 1 --costs 1,5")
