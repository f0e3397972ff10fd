"""A need that was a mistake. The first two cases are the rules' worked values."""

import pytest


@pytest.fixture
def lens(acme):
    """On 003-1105, two days into a run whose first roll is after 14."""
    acme("roster add Ada --competency 10 --manager")
    acme("project new Lens --dd 150 --duration '8 weeks' --leader Ada")
    acme("advance 003-1105")
    return acme


def standing(acme):
    shown = acme("project show Lens")
    return shown["state"], shown["roll_dates"][0]


def test_the_days_that_it_stalled_count_as_worked(lens):
    need = lens.logs("project need Lens parts")
    lens("advance 010-1105")
    before = lens.state.copy()
    assert "Lens gets back 7 days of work" in lens.text(f"void {need}")
    assert standing(lens) == ("active", "015-1105")
    assert "parts" not in lens.text("export --players")
    lens("undo")
    assert lens.state.copy() == before


def test_but_only_up_to_the_next_roll(lens):
    need = lens.logs("project need Lens parts")
    lens("advance 030-1105")
    assert "Lens is still 15 days behind" in lens.text(f"void {need}")
    assert lens("project show Lens")["roll_dates"][:2] == ["030-1105", "044-1105"]
    assert standing(lens)[0] == "due"


@pytest.mark.parametrize("order", [(0, 1), (1, 0)])
def test_only_the_time_for_which_it_alone_stalled_the_work(lens, order):
    needs = [lens.logs("project need Lens parts")]
    lens("advance 2d")
    needs.append(lens.logs("project need Lens wire"))
    for line in ("advance 3d", "project pause Lens", "advance 4d", "project resume Lens"):
        lens(line)
    lens(f"void {needs[order[0]]}")
    # Today is 012. Wire alone stalled none of it, and parts two days.
    assert standing(lens) == ("stalled", "024-1105" if order[0] else "022-1105")
    lens(f"void {needs[order[1]]}")
    assert standing(lens) == ("active", "019-1105")  # only the pause is lost


def test_a_need_that_was_met_returns_its_stock_and_its_days(lens):
    need = lens.logs("project need Lens steel --amount 10")
    lens("advance 5d")
    lens("stock add steel 12")
    lens("advance")
    lens("project roll Lens --dice 5")
    assert standing(lens) == ("active", "034-1105")
    lens(f"void {need}")
    assert (standing(lens), lens.stock()) == (("active", "029-1105"), {"steel": 12})
    assert lens("project show Lens")["needs"] == []


def test_a_mistyped_stock_is_spent_on_the_day_when_there_was_enough(lens):
    need = lens.logs("project need Lens lanthanun --amount 5")
    lens("advance 2d")
    lens("stock add lanthanum 8")
    lens("advance 5d")
    lens(f"correct {need} --text lanthanum")
    assert (standing(lens), lens.stock()) == (("active", "017-1105"), {"lanthanum": 3})
    assert lens("stock ledger lanthanum")[-1]["date"] == "005-1105"
    assert "lanthanun" not in lens.text("export --players")
    lens(f"correct {need} --amount 50")
    assert (standing(lens), lens.stock()) == (("stalled", "022-1105"), {"lanthanum": 8})


@pytest.mark.parametrize(
    ("flags", "after"),
    [
        ("--on 006-1105", ("active", "018-1105")),
        ("--on 3d", ("active", "018-1105")),
        ("--on 020-1105", ("stalled", "032-1105")),
        ("--on none", ("stalled", "022-1105")),
    ],
)
def test_a_wrong_date(lens, flags, after):
    need = lens.logs("project need Lens parts --on 008-1105")
    lens("advance 7d")
    lens(f"correct {need} {flags}")
    assert standing(lens) == after


def test_a_need_that_was_marked_met_stays_met_in_its_new_words(lens):
    need = lens.logs("project need Lens prats")
    lens("advance 2d")
    lens("project need Lens prats --met")
    lens(f"correct {need} --text parts")
    assert standing(lens) == ("active", "017-1105")
    assert "prats" not in lens.text("export --players")
    assert "circle" in lens.refuses(f"correct {need} --text Lens")


def test_a_need_for_a_success_that_is_taken_back_is_open_again(lens):
    lens("project new Cell --dd 10 --duration 2d --leader Ada --no-quartiles")
    lens("project need Lens Cell")
    lens("advance")
    won = lens.logs("project roll Cell --dice 50")
    lens("advance 3d")
    lens(f"void {won}")
    assert lens("project show Lens")["state"] == "stalled"
    lens("project roll Cell --dice 50")
    assert standing(lens) == ("active", "020-1105")  # 12 days of work are left on 008


def test_a_need_met_in_hindsight_has_its_place_in_the_story(lens):
    lens("stock add ore 5")
    need = lens.logs("project need Lens ore --amount 50")
    lens("advance 7d")
    lens("project edit Lens --lab 5")
    lens(f"correct {need} --amount 5")
    dates = [each["date"] for each in lens("project story Lens")]
    assert dates == sorted(dates)
