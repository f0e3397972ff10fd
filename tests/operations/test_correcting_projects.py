"""A wrong DD, a wrong team and a wrong reason. The first cases are the rules' worked values."""

import pytest


@pytest.fixture
def lens(acme):
    acme("roster add Ada --competency 10 --manager")
    acme("roster add Bo --competency 8")
    acme.made = acme.logs("project new Lens --dd 150 --duration '8 weeks' --leader Ada")
    acme.rolls = []
    for die, d4 in ((95, 3), (20, 4)):
        acme("advance")
        acme.rolls.append(acme.logs(f"project roll Lens --dice {die} --reduction {d4} --reason 7"))
    assert standing(acme) == (143, 294, 0)
    return acme


def standing(acme):
    return acme("project show Lens")["dd"], *acme.exps().values()


def test_a_lower_dd_is_carried_through_every_roll(lens):
    before = lens.state.copy()
    lens(f"correct {lens.made} --dd 120")
    assert standing(lens) == (113, 294, 0)
    project = lens.state.project("Lens")
    assert (project.first_dd, project.run.dd_at_start) == (120, 120)
    assert lens.entry(lens.made)["text"] == "Lens: started. DD 120, 8 weeks, led by Ada"
    assert "150" not in lens.text("log --players --full")
    assert lens("check")["ok"]
    lens("undo")
    assert lens.state.copy() == before


def test_a_dd_that_the_first_roll_beat_ends_the_project_that_day(lens):
    lens(f"correct {lens.made} --dd 105")
    first, second = map(lens.entry, lens.rolls)
    assert (first["outcome"], first["date"], second["void"]) == ("success", "015-1105", True)
    assert (lens("project show Lens")["state"], lens.exps()["Ada"]) == ("succeeded", 4_410)


def test_a_finished_projects_dd_can_be_raised_and_its_own_d4s_come_back(lens):
    lens(f"correct {lens.made} --dd 105")
    said = lens.text(f"correct {lens.made} --dd 150")
    assert standing(lens) == (147, 126, 0)
    assert f"Stays (it is void): #{lens.rolls[1]}" in said
    assert "Lens goes on from today, 14 days late" in said


def test_a_corrected_dd_shows_wherever_the_story_gave_it(lens):
    lens("project abandon Lens")
    lens("project resume Lens")
    lens(f"correct {lens.made} --dd Tough")
    assert [each["text"] for each in lens("project story Lens")[-2:]] == [
        "Lens: abandoned at DD 119",
        "Lens: taken up again at DD 119",
    ]


def test_only_that_rolls_team_changes(lens):
    flags = "--member Ada --member Bo --dice 95,40 --reduction 3,1"
    said = lens.text(f"correct {lens.rolls[0]} {flags}")
    assert standing(lens) == (142, 252, 84)
    assert "Bo: 40 (typed) +18 = 58" in lens.entry(lens.rolls[0])["details"]
    assert list(lens("project show Lens")["bonuses"]) == ["Ada"]
    assert f"Lens's team in #{lens.rolls[1]}" in said
    assert "Lens is still led by Ada" in said
    assert [line["balance"] for line in lens("roster ledger Bo")] == [84]


def test_a_newcomer_takes_the_dice_of_whoever_left_with_the_sheet_of_that_day(lens):
    lens("roster edit Bo --competency 99")
    lens(f"correct {lens.rolls[0]} --member bo")
    assert "Bo: 95 (typed) +8 = 103" in lens.entry(lens.rolls[0])["details"]
    assert standing(lens) == (143, 168, 126)


def test_an_illegal_team_needs_an_override(lens):
    lens("roster add Cy")
    line = f"correct {lens.rolls[0]} --member 'Ada, Bo, Cy'"
    assert "can lead 1 member, not 2. Change the team, or override" in lens.refuses(line)
    lens(f"{line} --override")
    assert "Overridden: an illegal team was allowed" in lens.entry(lens.rolls[0])["details"]


def test_a_successs_gifts_go_to_the_right_team(lens):
    lens("project edit Lens --gives-toy 'lens +5' --gives-skill Pilot --gives-lab 'shed +5'")
    won = lens.logs("project declare Lens success")
    lens(f"correct {won} --member Bo")
    sheets = [(each["skills"], len(each["toys"])) for each in lens("roster list")]
    assert sheets == [({}, 0), ({"Pilot": 1}, 1)]
    assert lens("lab list") == [{"name": "shed", "bonus": 5}]


@pytest.mark.parametrize(
    ("typed", "reason", "marks"),
    [
        ("57", "Reason: 57 (typed), Sabotage", []),
        ("Moths", "Reason: 7 (typed), Moths", ["the reason, which was Chemical deterioration"]),
    ],
)
def test_a_failures_reason(lens, typed, reason, marks):
    lens(f"correct {lens.rolls[0]} --reason Gremlins")
    lens(f"correct {lens.rolls[0]} --reason {typed}")
    details = lens.entry(lens.rolls[0])["details"]
    assert reason in details
    assert [line[12:] for line in details if line.startswith("Overridden: ")] == marks
    assert standing(lens) == (143, 294, 0)
    assert not lens.entry(lens.rolls[1])["corrected"]


@pytest.mark.parametrize(
    ("flags", "said"),
    [
        ("--dice 99+99 --reason 7", "no reason"),
        ("--reason 101", "cannot show 101"),
        ("--member Nobody", "No persona"),
    ],
)
def test_bad_input_changes_nothing(lens, flags, said):
    assert said in lens.refuses(f"correct {lens.rolls[0]} {flags}")


def test_editing_the_dd_after_a_roll_says_how_to_correct_it_from_the_start(acme):
    acme("roster add Ada --competency 10 --manager")
    made = acme.logs("project new Lens --dd 510 --duration 8w --leader Ada")
    assert "correct #" not in acme.text("project edit Lens --dd 500")
    acme("undo")
    acme("advance")
    acme("project roll Lens --dice 5 --reduction 3")
    assert f"undo this and correct #{made}" in acme.text("project edit Lens --dd 150")
    acme("undo")
    acme(f"correct {made} --dd 150")
    assert acme("project show Lens")["dd"] == 147


def test_a_corrected_teams_preview_says_whose_die_is_whose(acme):
    acme("roster add Ada --competency 10 --manager")
    acme("roster add Bo --competency 8")
    acme("project new Lens --dd 150 --duration 8w --leader Ada")
    acme("advance")
    roll = acme.logs("project roll Lens --dice 95 --reduction 3")
    said = acme.text(f"correct {roll} --member Ada --member Bo --dice 95,40 --dry-run")
    assert "Ada 95 (typed) +18 = 113; Bo 40 (typed) +18 = 58" in said


@pytest.mark.parametrize(("terms", "named"), [("--duration 8w", False), ("", True)])
def test_only_a_rolled_duration_is_named_when_the_dd_changes_its_unit(acme, terms, named):
    acme("roster add Ada")
    made = acme.logs(f"project new Lens --dd 120 --leader Ada {terms}")
    assert ("first duration" in acme.text(f"correct {made} --dd 20")) == named


def test_the_roll_that_now_wins_comes_first_in_the_preview(acme):
    acme("roster add Ada --competency 10 --manager")
    made = acme.logs("project new Lens --dd 150 --duration 8w --leader Ada")
    for die in (20, 95):
        acme("advance")
        acme(f"project roll Lens --dice {die} --reduction 1")
    assert "Q2 succeeded" in acme(f"correct {made} --dd 105")["consequences"][1]
