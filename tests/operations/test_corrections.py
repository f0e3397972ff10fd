from pathlib import Path
from tempfile import TemporaryDirectory

import pytest
from hypothesis import Phase, given, settings
from hypothesis import strategies as st

from acme_tui.store import layout
from tests.support import Shell


@pytest.fixture
def ada(acme):
    """The rules' own case: two failed quartiles. `rolls` are their entries."""
    acme("roster add Ada --competency 10 --manager")
    acme("project new Lens --dd 100 --duration '8 weeks' --leader Ada")
    acme.rolls = []
    for die, d4 in ((15, 3), (20, 4)):
        acme("advance")
        acme(f"project roll Lens --dice {die} --reduction {d4}")
        acme.rolls.append(acme.last_id)
    assert (acme("project show Lens")["dd"], acme.exps()["Ada"]) == (93, 294)
    return acme


def test_a_corrected_d4_moves_the_later_dds_and_the_exps(ada):
    before = ada.files()
    said = ada(f"correct {ada.rolls[0]} --reduction 1 --dry-run")["consequences"]
    assert "Lens: DD 93 → 95" in said
    assert "Ada: EXPS 294 → 210" in said
    assert ada.files() == before
    assert ada(f"correct {ada.rolls[0]} --reduction 1")["consequences"] == said
    assert (ada("project show Lens")["dd"], ada.exps()["Ada"]) == (95, 210)
    assert [(line["exps"], line["balance"]) for line in ada("roster ledger Ada")] == [
        (42, 42),
        (168, 210),
    ]
    assert "DD 99→95" in ada.entry(ada.rolls[1])["text"]
    assert ada("check")["ok"]


def test_only_the_referee_sees_what_a_corrected_roll_once_said(ada):
    ada(f"correct {ada.rolls[0]} --reduction 1")
    assert any("DD 100→97" in line for line in ada.entry(ada.rolls[0])["details"])
    assert "DD 100→97" not in ada.text("export --players")


def test_a_roll_that_now_wins_voids_the_later_ones_until_it_is_undone(ada):
    before = ada.state.copy()
    ada(f"correct {ada.rolls[0]} --dice 95")
    assert (ada("project show Lens")["state"], ada.exps()["Ada"], ada("status")["date"]) == (
        "succeeded",
        4_200,
        "029-1105",
    )
    first, second = (ada.entry(number) for number in ada.rolls)
    assert (first["date"], first["corrected"], first["outcome"], second["void"]) == (
        "015-1105",
        True,
        "success",
        True,
    )
    assert ada("stats")["projects"]["rolls"] == 1
    assert "Q2" not in ada.text("project story Lens") + ada.text("export --players")
    ada("undo")
    assert ada.state.copy() == before
    assert not ada.entry(ada.rolls[1])["void"]


def test_a_success_that_becomes_a_failure_goes_on_from_today(ada):
    ada(f"correct {ada.rolls[0]} --dice 95")
    ada(f"correct {ada.rolls[0]} --dice 15 --reduction 2")
    shown = ada("project show Lens")
    assert (shown["state"], shown["dd"], shown["roll_dates"][0], ada.exps()["Ada"]) == (
        "active",
        98,
        "043-1105",
        84,
    )


def test_only_the_latest_project_roll_can_be_voided_and_is_then_due_again(ada):
    assert "latest roll" in ada.refuses(f"void {ada.rolls[0]}")
    ada("advance '3 days'")
    ada(f"void {ada.rolls[1]}")
    shown = ada("project show Lens")
    assert (shown["state"], shown["dd"], shown["rolls_made"], ada.exps()["Ada"]) == (
        "due",
        97,
        1,
        126,
    )


def played(folder, throws):
    acme = Shell.new(folder)
    acme("roster add Ada --competency 10 --manager")
    acme("roster add Bo --competency 5")
    acme("project new Lens --dd 110 --duration '40 weeks' --leader Ada --member Bo")
    rolls = []
    for dice, d4s in throws:
        if acme("project show Lens")["state"] != "succeeded":
            acme("advance")
            acme(f"project roll Lens --dice {dice} --reduction {d4s}")
            rolls.append(acme.last_id)
    return acme, rolls


throw = st.tuples(
    st.builds("{},{}".format, st.sampled_from([3, 60, 75, 82, 88, 97]), st.integers(1, 70)),
    st.builds("{},{}".format, st.integers(1, 4), st.integers(1, 4)),
)


@settings(max_examples=40, phases=[Phase.generate])
@given(st.lists(throw, min_size=1, max_size=7), throw, st.integers(0, 6))
def test_correcting_a_die_is_the_same_as_having_typed_it_right(throws, right, pick):
    with TemporaryDirectory() as parent:
        wrong, rolls = played(Path(parent, "wrong"), throws)
        at = pick % len(rolls)
        # A last roll that stops being a success needs d4s, and none were recorded for it.
        wrong(f"correct {rolls[at]} --dice {right[0]} --reduction {right[1]}")
        if at < len(rolls) - 1 and not wrong.entry(rolls[-1])["void"]:
            wrong(f"correct {rolls[-1]} --reduction {throws[len(rolls) - 1][1]}")
        straight, _ = played(
            Path(parent, "right"), [*throws[:at], right, *throws[at + 1 : len(rolls)]]
        )
        one, other = wrong("project show Lens"), straight("project show Lens")
        for key in ("dd", "state", "rolls_made"):
            assert one[key] == other[key]
        assert wrong.exps() == straight.exps()
        assert wrong("check")["ok"]
        assert wrong("roster ledger Ada")[-1]["balance"] == wrong.exps()["Ada"]


def test_a_task_is_worked_out_with_the_sheet_and_rules_of_its_moment(crew, monkeypatch):
    monkeypatch.setattr(layout, "SEAL_ENTRIES", 3)
    crew("session start")
    rolled = crew("roll Pell 'To fly: 9+; Pilot' --dice 4,3")["id"]
    assert "mishap" in crew.text("recap")
    crew("roster edit Ysolde --skills Pilot-5")
    crew("set exceptional_margin 1")
    crew(f"correct {rolled} --who Ysolde --task 'To land: 8+; Pilot'")
    now = crew.entry(rolled)
    assert (now["text"], now["personas"]) == ("Ysolde: To land: success by 1 (9 vs 8+)", ["Ysolde"])
    assert "mishap" not in crew.text("recap")
    assert crew("stats Pell")["tasks"]["rolls"] == 0
    assert crew("log --kind task --search fly") == []
    assert len(crew("log --kind task --search land")) == 1
    crew(f"correct {rolled} --dice ?,1")
    assert "failure by 1" in crew("log --players --kind task")[0]["text"]


def test_exps_follow_the_task_that_granted_them(crew):
    before = crew.exps()
    rolled = crew("roll Pell 'To defuse: DD 42' --dice 50 --grant")["id"]
    crew(f"correct {rolled} --who Brandt")
    assert crew.exps() == before | {"Brandt": before["Brandt"] + 42 * 42}
    crew(f"void {rolled} --reason 'there was no bomb'")
    assert crew.exps() == before
    assert "no bomb" in crew.entry(rolled)["details"][-1]
    assert "defuse" not in crew.text("export --players")
    assert "is void" in crew.refuses(f"void {rolled}")


def test_contests_free_dice_notes_and_annotations(crew):
    crew("contest Marek 8+ Pell --dice 5,5 --their-dice 4,3")
    crew("dice 2d6 for loot --dice 1,2")
    crew("note 'They reach Efate'")
    crew("annotate 7 'a close thing'")
    for number, flags in {
        7: "--their-dice 6,6",
        8: "--task 2d6+1",
        9: "--text 'They reach Alell'",
        10: "--text 'a rout'",
    }.items():
        crew(f"correct {number} {flags}")
    shown = crew("log --players --limit 3")
    assert ["Pell wins" in shown[0]["text"], shown[0]["details"][-1]] == [True, "Note: a rout"]
    assert [each["text"] for each in shown[1:]] == ["2d6+1 for loot: 4 (1, 2)", "They reach Alell"]
    crew("void 10")
    assert "rout" not in crew.text("export --players")


def test_an_award_is_taken_off_todays_total_and_a_level_stays(acme):
    acme("roster add Ada")
    acme("award Ada 2500 --secret")
    acme("correct 3 --amount 2100")
    assert acme.exps() == {"Ada": 2_100}
    assert "100" not in acme.text("roster export --players")
    acme("roster level-up Ada")
    acme("award Ada 10")
    assert "stays at Level 2" in acme("void 3")["warnings"][0]
    assert acme.exps() == {"Ada": 10}


def test_the_latest_passage_of_time(drives):
    drives("remind Rent '10 days' --every '10 days'")
    drives("advance '10 days'")
    passage = drives.last_id - 1
    note = drives("note later")["id"]
    drives("project pause drives")
    drives(f"correct {passage} --duration '4 days'")
    assert (drives("status")["date"], drives.entry(note)["date"]) == ("005-1105", "005-1105")
    assert drives("remind")[0]["date"] == "011-1105"
    assert drives("project resume drives")["roll_dates"][0] == "085-1105"
    assert "go past Rent" in drives.refuses(f"correct {passage} --duration '20 days'")
    drives(f"correct {passage} --duration 011-1105")
    assert drives("remind")[0]["date"] == "021-1105"
    drives(f"void {passage}")
    assert (drives("status")["date"], drives("remind")[0]["date"]) == ("001-1105", "011-1105")
    assert drives("project show drives")["roll_dates"][0] == "085-1105"
    assert drives("check")["ok"]


@pytest.mark.parametrize(
    ("line", "said"),
    [
        ("void 2", "Retire the persona"),
        ("void 3", "Abandon the project, or correct #3"),
        ("void 4", "depends on that time"),
        ("void 99", "no entry 99"),
        ("correct 5", "dice, reduction"),
        ("correct 5 --text x", "dice, reduction"),
        ("correct 5 --dice 1,2", "had 1 to roll"),
        ("correct 5 --reduction 5", "cannot show 5"),
    ],
)
def test_what_cannot_be_done_says_what_can(ada, line, said):
    assert said in ada.refuses(line)


def test_hide_is_the_opposite_of_reveal(crew):
    rolled = crew("roll Marek 'To sneak: 8+; uncertain' --dice 4,2")["id"]
    seen = []
    for word in ("reveal", "hide", "hide", "reveal", "hide"):
        crew(f"{word} {rolled}")
        seen.append([each["outcome"] for each in crew("log --players --kind task")])
    assert seen == [["failure"], ["uncertain"], [], ["failure"], ["uncertain"]]
    crew("award Pell 500")
    crew(f"hide {crew.last_id}")
    assert "24001" in crew.text("roster export --players")


def test_the_recap_tells_the_story(crew):
    crew("session start")
    clue = crew("note 'The broker lies' --secret")["id"]
    crew("session end")
    crew("session start")
    crew("remind Rent '2 days'")
    crew("advance 1w --label 'jump to Efate' --through")
    crew("star", crew("roll Marek 'To hop: 8+' --dice 4,4")["id"])
    crew("roster edit Marek --wounds Str-3")
    crew(f"reveal {clue}")
    assert (
        crew("recap --players")["sections"]
        == crew("recap")["sections"]
        == {
            "Highlights": ["Marek: To hop: success, exactly (8 vs 8+)"],
            "Time": ["7 days: jump to Efate, to 008-1105"],
            "Wounds": ["Marek loses 3 Str"],
            "Clues": ["The broker lies"],
        }
    )
    assert crew("recap 1 --players")["sections"] == {}


def test_a_note_keeps_its_lines(acme):
    assert acme("note", "One\r\n\r\n  two ")["text"] == "One\n\ntwo"
    assert "- One\\\n  two" in acme.text("export")


def test_a_dd_set_by_hand_outlasts_the_void_of_an_earlier_roll(ada):
    ada("project edit Lens --dd 80")
    ada(f"void {ada.rolls[1]}")
    assert ada("project show Lens")["dd"] == 80


def test_a_dd_set_by_hand_is_where_later_rolls_go_on_from(ada):
    edit = ada.logs("project edit Lens --dd 80")
    ada("advance")
    ada("project roll Lens --dice 5 --reduction 2")
    assert f"set by hand): #{edit}" in ada.text(f"correct {ada.rolls[0]} --reduction 1")
    assert (ada("project show Lens")["dd"], ada.exps()["Ada"]) == (78, 42 * (1 + 4 + 2))


def test_an_overruled_share_and_drop_outlast_a_correction(ada):
    ada("advance")
    third = ada.logs("project roll Lens --dice 5 --reduction 2 --drop 10 --share Ada=7")
    ada(f"correct {ada.rolls[0]} --reduction 1")
    assert (ada("project show Lens")["dd"], ada.exps()["Ada"]) == (85, 42 * (1 + 4) + 7)
    assert "Overridden: DD drop 10, not 2" in ada.entry(third)["details"]


def test_an_earlier_passage_of_time_cannot_be_changed(acme):
    first = acme.logs("advance 3d")
    acme("advance 4d")
    for line in (f"void {first}", f"correct {first} --duration 2d"):
        assert "Only the latest passage" in acme.refuses(line)


def test_a_run_that_has_begun_keeps_its_length_and_is_named(acme):
    acme("roster add Ada")
    acme("project new Lens --dd 100 --duration 100d --leader Ada")
    acme("advance")
    roll = acme.logs("project roll Lens --dice 5 --reduction 1")
    acme(f"correct {roll} --reduction 4")
    assert acme("project show Lens")["duration"] == "96 days"
    acme("advance 1d")
    assert "run 2 is 96 days long, not 98 days" in acme.text(f"correct {roll} --reduction 2")
    assert acme("project show Lens")["duration"] == "96 days"
