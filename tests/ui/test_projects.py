from tests.ui.playing import playing


def test_the_form_shows_bonuses_and_refuses_an_illegal_team(crew):
    with playing(crew.folder) as press:
        assert "Illegal team: Ysolde (Level 6) outranks" in press(
            "3aBetter Drives{dd}200{duration}11mo{lab}10{team}m y "
        )
        assert "outranks" in press("\r")
        assert crew("project list") == []
        shown = press("^t={toys}10\r")
        assert "Team +37 · lab +10" in shown
        assert "next roll  085-1105" in shown
        assert "only on a critical" in shown
        assert "No lab" in press("^o")
        press("\r\r")
    assert crew("project show drives")["bonuses"]["Ysolde"] == 57


def test_to_the_next_roll_rolled_and_accepted_in_four_keys(drives):
    with playing(drives.folder) as press:
        assert "? help" in press("t\r\r\r")
    assert (drives("status")["date"], drives("project show drives")["rolls_made"]) == (
        "085-1105",
        1,
    )


def test_the_roll_is_saved_before_it_is_shown_and_can_be_overruled(drives):
    with playing(drives.folder) as press:
        assert "needs 143" in press("t1 year\r")
        shown = press("10 20 30 40 50{reduction}3 1 4 2 3{reason}63\r")
        assert "DD 200→187" in shown
        assert "Sensor malfunction" in shown
        assert "110 EXPS" in shown
        assert drives("project show drives")["dd"] == 187
        assert "not shorter" in press("20{duration}12 months\r")
        press("^u8 months^g{share5}0\r\r")
        shown = drives("project show drives")
        assert (shown["dd"], shown["duration"], shown["rolls_made"], drives.exps()["Pell"]) == (
            180,
            "8 months",
            1,
            24_001,
        )
        assert "Ysolde: 10 (typed) +57 (toys +10) = 67" in drives("log")[-1]["details"]
        assert "281 days" in press("t")
        press("\x1bu")
    assert (drives("project show drives")["state"], drives("project show drives")["dd"]) == (
        "due",
        200,
    )


def test_needs_pauses_edits_and_the_story(drives):
    drives.fail()
    with playing(drives.folder) as press:
        assert "needs lanthanum" in press("3nlanthanum\r")
        assert "need met" in press("\r\r\x1b")
        assert "paused" in press(" ")
        assert "resumed" in press("\r")
        assert "shortened from 11 months to 8 months" in press("S8mo\r")
        assert "lab yard +20" in press("e{lab}yard +20\r")
        assert "abandoned at DD 187" in press("Dy")
        assert "taken up again" in press("\r")
        assert "DD over time: 200 → 187" in press("mThe yard is bugged\rl")
        assert "Without Pell" in press("qWo")
        assert "The yard is bugged" in press("q\x1bh")


def test_a_form_that_could_only_be_refused_says_so_before_anything_is_typed(drives):
    with playing(drives.folder) as press:
        assert "only after a failed quartile" in press("3S")
    drives("project declare drives success")
    with playing(drives.folder) as press:
        assert "has succeeded, so it cannot be shortened" in press("3S")
        assert "cannot be given a need" in press("\x1bn")


def test_reminders_stop_the_clock_and_a_run_through_is_reported(drives):
    with playing(drives.folder) as press:
        assert "Ship payment, every month" in press("4aShip payment\r{every}1 month\r")
        assert "Reminder: Ship payment" in press("T")
        assert "Better Drives: Q1" in press("t3 months{through} \r→")
        assert "Reminder removed" in press("q+-D")
    assert drives("status")["date"] == "113-1105"


def test_house_rules_and_the_reference(drives):
    with playing(drives.folder) as press:
        assert "from 1 to 100" in press(",{jack_of_all_trades}y{critical_from}500\r")
        press("^u95\r")
        assert "Staggering" in press("R")
        assert "ruling" in press("3")
    assert (drives("set")["critical_from"], drives("set")["jack_of_all_trades"]) == (95, True)


def test_a_replaced_leader_stays_on_the_team_unless_taken_off(drives):
    drives("roster edit Marek --level 6")
    with playing(drives.folder) as press:
        press("3e{team}m*\r")
        assert list(drives("project show drives")["bonuses"]) == [
            "Marek",
            "Ysolde",
            "Tamsin",
            "Brandt",
            "Pell",
        ]
        press("e{team}y*m b p \r")
    assert list(drives("project show drives")["bonuses"]) == ["Ysolde", "Tamsin"]


def test_the_news_covers_a_whole_jump_and_what_is_left_of_one(drives):
    with playing(drives.folder) as press:
        assert "16 days left to pass: t goes on" in press("t100 days\r1 1 1 1 1\r\r")
        drives("remind Rent --every 1w")
        press.wait_for("Rent")
        assert "Time passes: 30 days, to 115-1105, with 4 events" in press("t30 days{through} \rq")
        assert "stopped for something masked" in press("zT")


def test_tables_stack_on_a_narrow_terminal(drives):
    with playing(drives.folder, (60, 20)) as press:
        assert "┃ TN   BITS" in press("R")


def test_nobody_is_double_booked_by_the_project_that_is_waited_for(crew):
    crew("project new Cell --dd 100 --duration 8w --leader Pell")
    with playing(crew.folder) as press:
        assert "Pell is also on Cell" in press("3aTruck\t100\t8w^t")
        assert "is also on" not in press("{after}Cell")


def test_the_team_of_the_project_before_is_free_for_the_one_after(drives):
    with playing(drives.folder) as press:
        assert "Everyone is busy" in press("3aNext{dd}90{duration}6w^f")
        assert "lead " in press("{after}Better Drives^f")
