"""Stock with an owner: a persona's cash and gear."""

import pytest


@pytest.fixture
def table(crew):
    crew("roster edit Ysolde --player Kim")
    crew("roster edit Marek --player Lee")
    crew("stock add credits 9000")
    crew("stock add credits Cr1,500 --owner Ysolde")
    return crew


def held(acme, who, actor=""):
    return {each["name"]: each["amount"] for each in acme(f"{actor} stock list --owner {who}")}


def test_a_personas_stock_is_apart_from_the_partys(table):
    assert table("stock spend cred 200 --owner Ysolde") == {
        "name": "credits",
        "amount": 1_300,
        "secret": False,
        "owner": "Ysolde",
    }
    assert table("stock list") == [
        {"name": "credits", "amount": 9_000, "secret": False, "owner": None}
    ]
    assert [each["balance"] for each in table("stock ledger credits --owner Kim")] == [1_500, 1_300]
    assert [each["balance"] for each in table("stock ledger credits")] == [9_000]


def test_a_need_takes_only_the_partys_stock(table):
    table.with_drives()("stock add ore 9 --owner Ysolde")
    table("project need Drives ore --amount 5")
    assert table("project show Drives")["state"] == "stalled"
    assert held(table, "Ysolde")["ore"] == 9


def test_gear_is_added_by_its_whole_name(table):
    table("stock add 'laser rifle' 1 --owner Ysolde")
    table("stock add rifle 1 --owner Ysolde")
    assert held(table, "Ysolde") == {"credits": 1_500, "laser rifle": 1, "rifle": 1}


def test_a_purchase_is_voided_with_its_price(table):
    bought = table.logs("stock add rifle 1 --owner Ysolde --costs Cr200")
    assert held(table, "Ysolde") == {"credits": 1_300, "rifle": 1}
    table(f"void {bought}")
    assert held(table, "Ysolde") == {"credits": 1_500, "rifle": 0}
    assert table.stock() == {"credits": 9_000}


def test_a_correction_changes_the_owners_stock_and_names_an_overdraft(table):
    given = table.last_id
    table("stock spend credits 1000 --owner Ysolde")
    said = table(f"correct {given} --amount 150")["consequences"]
    assert "Ysolde's credits: 500 → -850" in said
    assert any("it overdraws Ysolde's credits" in line for line in said)
    assert table.stock() == {"credits": 9_000}


def test_only_the_owners_player_sees_it(table):
    table("stock add sapphire 1 --owner Ysolde")
    assert held(table, "Ysolde", "--as Kim") == {"credits": 1_500, "sapphire": 1}
    assert "sapphire" in table.text("--as Kim log")
    assert held(table, "Ysolde", "--as Lee") == {}
    for line in ("--as Lee log", "export --players", "stock list --owner Ysolde --players"):
        assert "sapphire" not in table.text(line)
    table("roster edit Ysolde --player Lee")
    assert "sapphire" in table.text("--as Lee log")
    assert "sapphire" not in table.text("--as Kim log")


def test_it_can_be_secret_from_its_owner(table):
    table("stock add tracker 1 --owner Ysolde --secret")
    table("stock spend credits 1400 --owner Ysolde --secret")
    hidden = table.logs("stock add credits 7 --owner Ysolde")
    table(f"hide {hidden}")
    assert held(table, "Ysolde", "--as Kim") == {"credits": 1_500}
    assert table("--as Kim stock spend credits 500 --owner Ysolde")["amount"] == 1_000
    assert held(table, "Ysolde")["credits"] == 1_500 - 1_400 + 7 - 500
    table("stock edit tracker --owner Ysolde --no-secret")
    assert held(table, "Ysolde", "--as Kim")["tracker"] == 1


def test_a_player_spends_their_own_down_to_zero_and_nothing_else(table):
    assert "has only 1,500" in table.refuses("--as Kim stock spend credits 1501 --owner Ysolde")
    for line in (
        "--as Lee stock spend credits 1 --owner Ysolde",
        "--as Kim stock spend credits 1",
        "--as Kim stock add credits 1 --owner Ysolde",
        "--as Kim stock spend credits 1 --owner Ysolde --secret",
        "--as Kim stock add credits -1 --owner Ysolde --costs 'gems 1'",
    ):
        assert "the referee" in table.refuses(line)
    assert table("--as Kim stock spend credits 1500 --owner Ysolde")["amount"] == 0
    assert table("log --limit 1")[0]["by"] == "Kim"
