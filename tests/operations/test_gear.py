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


def test_several_share_equally_and_the_remainder_stays(table):
    changed = table("stock give credits 1000 --to Ysolde --to 'Marek, Pell'")
    assert [(each["owner"], each["amount"]) for each in changed] == [
        (None, 9_000 - 999),
        ("Ysolde", 1_500 + 333),
        ("Marek", 333),
        ("Pell", 333),
    ]
    assert "too few to share among 5" in table.refuses("stock give credits 4 --to party")
    assert "someone else" in table.refuses("stock give credits 4")


def test_a_giver_among_the_receivers_keeps_a_share(table):
    table("stock give credits all --from Ysolde --to party")
    assert [held(table, who)["credits"] for who in ("Ysolde", "Brandt")] == [300, 300]


def test_giving_is_corrected_and_voided_on_every_side(table):
    given = table.logs("stock give credits 100 --to Marek --to Pell --reason loot")
    assert f"Void #{given} instead" in table.refuses(f"void {given + 1}")
    assert f"Correct #{given} instead" in table.refuses(f"correct {given + 1} --amount 5")
    table(f"correct {given} --amount 1KCr")
    assert (table.stock(), held(table, "Pell")) == ({"credits": 8_000}, {"credits": 500})
    assert table.entry(given + 1)["text"] == "Marek's credits +500 from the party: loot"
    table(f"void {given}")
    assert (table.stock(), held(table, "Pell")) == ({"credits": 9_000}, {"credits": 0})


def test_a_player_gives_only_their_own_and_learns_no_other_balance(table):
    table("stock add credits 77777 --owner Marek")
    changed = table("--as Kim stock give credits 500 --from Ysolde --to Marek")
    assert [(each["owner"], each["amount"]) for each in changed] == [("Ysolde", 1_000)]
    assert table("--as Lee log")[-1]["text"] == "Marek's credits +500 from Ysolde"
    assert "has only 1,000" in table.refuses("--as Kim stock give credits 1001 --from Ysolde")
    for line in ("--to Ysolde", "--from Marek --to Ysolde"):
        assert "the referee" in table.refuses(f"--as Kim stock give credits 1 {line}")


def test_giving_to_the_party_can_meet_a_need(table):
    table.with_drives()("project need Drives credits --amount 10KCr")
    table("--as Kim stock give credits 1000 --from Ysolde")
    assert (table.stock(), table("project show Drives")["state"]) == ({"credits": 0}, "active")


def test_giving_names_no_referee_persona(table):
    table("roster add Fence --npc --toys 'lockpick +5'")
    table("stock give credits 5 --to Fence")
    table("stock give credits 5 --from Fence --to Ysolde")
    table("roster give-toy lock --from Fence --to Ysolde")
    assert "Fence" not in table.text("--as Kim log --json")


def test_a_toy_is_handed_over(table):
    table("roster edit Ysolde --toys 'book +10, scanner +5 (Repair), book +10'")
    assert "the referee" in table.refuses("--as Lee roster give-toy book --from Ysolde --to Marek")
    taker = table("--as Kim roster give-toy book --from Ysolde --to Marek")
    assert (taker["name"], taker["toys"]) == ("Marek", [{"bonus": 10, "name": "book"}])
    assert list(map(str, table.state.persona("Ysolde").toys)) == ["scanner +5 (Repair)", "book +10"]


def test_gear_goes_by_a_name_and_not_by_a_rank(acme):
    acme("roster add 'Merchant 2nd Officer Odile Ferrán'")
    assert acme.text("stock add cutlass 1 --owner Odile").startswith("Odile's cutlass +1")


def test_a_player_with_nothing_is_told_so(table):
    assert table.text("--as Lee stock list --owner Marek").strip() == "None."
    table("stock spend credits 1600 --owner Ysolde")
    assert "has no credits" in table.refuses("--as Kim stock spend credits 1 --owner Ysolde")
