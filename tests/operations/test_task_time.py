"""Tasks that take time, dice as they are called, tries, and groups."""

import pytest

from tests.support import AIR_RAFT, Shell

HOUR, DAY = 3_600, 86_400


@pytest.mark.parametrize(
    ("task", "dice", "seconds"),
    [
        ("8+; Pilot; 2 hours", "", 2 * HOUR),
        ("8+; Pilot; 1D days", "4", 4 * DAY),
        ("8+ pilot dex 1d6 minutes hasty", "3", 90),
        ("8+; 1D x 10 minutes", "5", 3_000),
        ("8+; 1D × 10 min", "5", 3_000),
        ("8+; 10–60 minutes", "2", 1_200),
        ("8+; Pilot; 1D seconds, hasty", "5", 3),
        ("Routine, Engineering, Int, 5 minutes, (hazardous)", "1,2,3", 1_800),
        ("8+; Pilot", "", None),
    ],
)
def test_the_time_is_thrown_and_reads_back(crew, task, dice, seconds):
    assert crew("roll Ysolde", task, "--time-dice", dice)["takes"] == seconds
    profile = crew("odds Ysolde", task)["profile"]
    assert crew("roll Ysolde", profile, "--time-dice", dice)["takes"] == seconds


def test_passing_it_stops_for_what_is_due_and_is_one_action(crew):
    crew("remind Rent '2 days'")
    crew("roll Marek '8+; 1D days' --time-dice 5 --pass")
    assert crew("status")["date"] == "003-1105"
    crew("undo")
    assert crew("status")["date"] == "001-1105"
    rolls = crew("party '8+; 1D hours' --who Pell --who Marek --dice '6,6 / =3' --pass")
    assert [(each["who"], each["total"]) for each in rolls] == [("Pell", 12), ("Marek", 3)]
    assert (
        crew("status")["date"] == f"001-1105 {max(each['takes'] for each in rolls) // HOUR:02}:00"
    )


def test_totals_and_four_dice_in_one_field(crew):
    for dice in ("3,4,4,2", "3442", "=7,=6", "3 4 =6"):
        assert crew("roll Marek", AIR_RAFT, "--dice", dice)["total"] == 8
    assert crew("stats")["2D typed"]["counts"][4:6] == [4, 4]
    assert "cannot total 13" in crew.refuses("roll Marek 8+ --dice =13")
    assert "apart" in crew.refuses("roll Marek '8+; uncertain' --dice =7")
    assert "takes 2 dice" in crew.refuses("roll Marek", AIR_RAFT, "--dice", "1,2,3")
    rolled = crew("roll Marek 8+ --dice =7")
    crew(f"correct {rolled['id']} --task 6+")
    assert crew("log --kind task")[-1]["outcome"] == "success"
    assert crew("dice 3d6+1 --dice =11")["total"] == 12


def test_tries_are_counted_for_the_referee_alone(crew):
    def tries(*dice):
        return [crew("roll Marek 'To pick it: 8+' --dice", each)["try_number"] for each in dice]

    assert tries("1,1", "1,1", "6,6", "1,1") == [1, 2, 3, 1]
    crew("undo")
    assert tries("1,1", "1,1") == [1, 2]
    crew("session start")
    assert tries("1,1") == [1]
    assert "Try 2" in crew.text("log --full")
    assert "Try" not in crew.text("log --full --players")


def test_a_kept_task_can_be_secret_and_take_another_time(crew):
    crew("task add 'To spot the tail: 9+; Recon; secret, 1 hour'")
    assert crew("roll Pell 'spot the tail 2 hours'")["takes"] == 2 * HOUR
    assert "tail" not in crew.text("log --players")


def test_times_of_day_and_dice_of_days(acme):
    passages = ("14:00", "morning", "13:30", "tomorrow", "tomorrow at noon", "9:00")
    assert [acme("advance", each)["date"] for each in passages] == [
        "001-1105 14:00",
        "002-1105 06:00",
        "002-1105 13:30",
        "003-1105",
        "004-1105 12:00",
        "005-1105 09:00",
    ]
    assert "006" <= acme("advance 1d6 days in port")["date"][:3] <= "011"


def test_monthly_keeps_the_day_and_a_mortgage_pays_itself(saves):
    acme = Shell.new(saves / "G", "--calendar", "gregorian", "--date", "2027-12-31")
    acme("stock add credits 1200")
    acme("remind Mortgage --every monthly --quiet --public --stock 'credits -500'")
    acme("remind Ambush 2028-02-01")
    assert acme("advance 100d --through")["date"] == "2028-04-09"
    paid = [(each["date"], each["balance"]) for each in acme("stock ledger credits --players")]
    assert paid[1:] == [("2028-01-31", 700), ("2028-02-29", 200), ("2028-03-31", -300)]
    assert acme("status")["reminders"] == ["Ambush"]
    acme("remind Ambush --done")
    assert acme("advance 21d")["reminders"] == ["Mortgage"]
    assert not acme("status")["reminders"]
    acme(f"void {acme('log --kind time')[-1]['id']}")
    assert (acme("stock list")[0]["amount"], acme("remind")[0]["date"]) == (-300, "2028-04-30")
