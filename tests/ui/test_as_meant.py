"""What a form saves is what was typed into it."""

from tests.ui.playing import playing


def test_each_item_of_a_list_of_stand_ins_counts(crew):
    with playing(crew.folder) as press:
        press("3aEngine{dd}300{duration}8 weeks{team} m p ")
        press("=10\rm=2{toys}map +5\ry={toys}compukit +20\r\r")
        assert crew("project show Engine")["bonuses"] == {"Ysolde": 46, "Marek": 31, "Pell": 26}
        press("e{team}b \r")
        assert crew("project show Engine")["bonuses"] == {
            "Ysolde": 46,
            "Marek": 31,
            "Pell": 26,
            "Brandt": 26,
        }
        before = crew.exps()
        press("T1 1 1 1{reduction}1111\r^g{share2}200{share3}50\r\r")
    assert [crew.exps()[name] - before[name] for name in ("Marek", "Pell")] == [200, 50]


def test_enter_takes_the_kept_task_that_is_showing(crew):
    crew("task add 'To engage the jump drive: 10+; Pilot'")
    with playing(crew.folder) as press:
        assert "10+ · +2 Pilot" in press("rYsolde\rengage")
        press("\r")
    assert crew("log")[-1]["results"][0]["tn"] == 10


def test_a_typed_reason_outlasts_an_override_and_d4s_can_follow_the_failure(drives):
    with playing(drives.folder) as press:
        assert "DD 200→195" in press("T1 1 1 1 1{reason}A cat in the coils\r{reduction}11111")
        press("\r")
    assert "A cat in the coils. DD 200→195" in drives("log")[-1]["text"]


def test_a_typed_critical_waits_for_its_extra_die(drives):
    with playing(drives.folder) as press:
        assert "critical: add" in press("T99")
        assert "99+?" in press("\r")
        assert drives("project show drives")["rolls_made"] == 0
        assert "SUCCESS" in press("+60\r")
        assert "00+?" in press("\rrPell\rTo defuse: DD 150{dice}00\r")


def test_a_paste_past_the_limit_is_refused_whole(acme):
    with playing(acme.folder) as press:
        press("m")
        assert "30,000 characters" in press.paste("abcdefgh\n\n" * 3_000)
        assert "empty" in press("\r")
    assert len(acme("log")) == 1


def test_typing_in_a_list_adds_to_it(crew):
    with playing(crew.folder) as press:
        press("e{skills}Recon-1\rwStr-2\rwStr-1\r")
    ysolde = crew("roster list")[0]
    assert (ysolde["skills"], ysolde["wounds"]) == ({"Pilot": 2, "Recon": 1}, {"Str": 3})


def test_the_form_names_every_double_booking_and_a_missing_manager(drives):
    with playing(drives.folder, (140, 40)) as press:
        shown = press("3aLens{dd}50{team}m t ")
        assert "Marek and Tamsin are also on Better Drives" in shown
        assert "no quartile rolls" in shown


def test_the_rest_of_a_passage_is_offered_in_days_and_hours(acme):
    acme("remind Early '15 hours'")
    acme("advance '91 days'")
    with playing(acme.folder) as press:
        assert "90 days 9 hours" in press("t").partition("Pass time from")[2].splitlines()[1]
        press("\r")
    assert acme("status")["date"] == "092-1105"
