"""What the app's forms can do, done with commands."""

import pytest

RENT = {
    "date": "011-1105",
    "text": "Rent",
    "every": "monthly",
    "public": True,
    "quiet": True,
    "stock": "credits -500",
}


@pytest.fixture
def renting(acme):
    acme("remind Rent 10d --every monthly --public --quiet --stock 'credits -500'")
    return acme


@pytest.mark.parametrize(
    ("flags", "changes"),
    [
        ("", {}),
        ("--text Mortgage", {"text": "Mortgage"}),
        ("020-1105", {"date": "020-1105"}),
        ("--every 2w", {"every": "2 weeks"}),
        ("--every '' --stock ''", {"every": None, "stock": None}),
        ("--no-public --no-quiet", {"public": False, "quiet": False}),
    ],
)
def test_editing_a_reminder_changes_only_what_is_given(renting, flags, changes):
    renting("stock add 'credits in the bank' 5")
    assert renting(f"remind rent --edit {flags}") == [RENT | changes]


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("remind Tax --edit", "No reminder matches"),
        ("remind --edit", "Name a reminder"),
        ("remind Rent --text Tax", "Add --edit"),
        ("remind Rent --edit --remove", "does not go with"),
        ("remind Rent 001-1105 --edit", "already come"),
        ("--as Kim remind Rent --edit --no-public", "Only the referee"),
    ],
)
def test_a_wrong_edit_of_a_reminder_is_refused(renting, line, cause):
    assert cause in renting.refuses(line)


def test_a_kept_task_is_renamed_and_keeps_its_notes(acme):
    acme("task add 'To land: 8+' --tag Efate --notes Windy")
    acme("task edit land 'To dock: 9+'")
    (task,) = acme("task list")
    assert (task["profile"], task["tags"], task["notes"]) == ("To dock: 9+", ["Efate"], "Windy")
    assert acme("task edit dock --tag '' --notes Calm")["tags"] == []


def test_a_proposal_is_accepted_with_changes(crew):
    crew("roster edit Pell --player Kim")
    number = crew("--as Kim --propose stock add rifle 3 --owner Pell")["id"]
    assert "Decline it" in crew.refuses(f"--instead-of {number} advance 3d")
    assert "referee's" in crew.refuses(f"--as Kim --instead-of {number} stock add rifle 9")
    crew(f"--instead-of {number} stock add rifle 1 --owner Pell")
    assert [stock["amount"] for stock in crew("stock list --owner Pell")] == [1]
    assert crew("inbox") == []


def test_an_import_can_skip_a_character(acme, tmp_path):
    (tmp_path / "crew.csv").write_text("name,upp\nAnn,777777\nBo,888888\n")
    assert "no number 3" in acme.refuses("roster import crew.csv --skip 3")
    acme("roster import crew.csv --skip 1")
    assert list(acme.exps()) == ["Bo"]


def test_a_recovery_can_start_after_the_wound(crew):
    crew("roster hit Marek 'Str 3'")
    assert crew("roster heal Marek --recovery 5d")["wounds"] == {"Str": 3}
    crew("advance 5d")
    assert crew.state.persona("Marek").wounds == {}


def test_an_award_and_a_declared_roll_take_uneven_shares(drives):
    before = drives.exps()
    drives("award 'Marek, Pell' 10 --share Pell=3")
    assert [drives.exps()[name] - before[name] for name in ("Marek", "Pell")] == [10, 3]
    failed = drives("project declare Drives failure --drop 7 --share Pell=1")
    assert (failed["dd"], failed["exps"]["Pell"]) == (193, 1)


@pytest.mark.parametrize(
    ("command", "name", "form"),
    [
        ("export", "x.html", "html"),
        ("export", "x.HTM", "html"),
        ("export", "x.csv", "csv"),
        ("export", "x.json", "json"),
        ("export", "x.txt", "md"),
        ("export --format md", "x.html", "md"),
        ("roster export", "x.csv", "csv"),
        ("roster export", "x.html", "text"),
    ],
)
def test_an_export_goes_by_its_files_ending(crew, tmp_path, command, name, form):
    crew(f"{command} -o {name}")
    crew(f"{command} --format {form} -o wanted")
    assert (tmp_path / name).read_bytes() == (tmp_path / "wanted").read_bytes()


def test_an_export_of_a_session_not_yet_played_is_refused(acme):
    acme("session start")
    assert "no session 99. Choose from 1 to 1" in acme.refuses("export --session 99")
    assert "Session 1" in acme.text("export --session 1")


def test_a_plan_keeps_a_pinned_team(drives):
    (planned,) = drives("plan --pin 'Drives=Marek, Tamsin'")["projects"]
    assert (planned["leader"], planned["members"]) == ("Marek", ["Tamsin"])
    assert "PROJECT=LEADER" in drives.refuses("plan --pin Drives")
    assert "Level limits" in drives.refuses("plan --pin Drives=Marek,Ysolde")
