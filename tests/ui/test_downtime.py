from tests.ui.playing import playing


def test_downtime_from_one_screen_ends_in_a_digest(drives):
    drives("roster hit Marek 'End 3'")
    drives("stock add credits 9000")
    drives("remind Mortgage --every monthly --quiet --public --stock 'credits -1000'")
    drives("remind Inspection 100d")
    with playing(drives.folder) as press:
        shown = press("7aPilot course{takes}6w{task}2+{successes}2{gives_skill}Pilot")
        assert "100% in the end" in shown
        assert "Ysolde is also on Better Drives" in shown
        assert "about 085-1105" in press("\r")
        press("↓↓aRest{takes}2w{heals}y\r")
        shown = press("P168 days\r")
        assert "Pilot course: succeeded on 085-1105 (2 rolls)" in shown
        assert "gains Pilot-3" in shown
        assert "gains full health" in shown
        assert "credits -6,000, now 3,000" in press("↓" * 30)
        assert "◆ 101-1105 Inspection" in press("q")
        assert "◆" not in press("k")
        assert "Rest: started" in press("A\r")


def test_one_key_passes_a_tasks_time_and_one_makes_it_secret(crew):
    crew("roster add Spy --npc")
    with playing(crew.folder) as press:
        assert "takes 30 minutes to 3 hours" in press("rMarek\rTo mend: 8+; hasty, 1D hours")
        assert "It took 2 hours: > passes" in press("{time_dice}4^x\r")
        assert "001-1105 02:00" in press(">")
        assert "has passed" in press(">")
        assert "Secret: Spy" in press("rSpy\r9+\r")
    assert [entry["secret"] for entry in crew("log --kind task")] == [True, True]


def test_some_of_the_party_roll_and_the_roster_is_searched(crew):
    with playing(crew.folder) as press:
        assert "Dice order: Marek / Pell" in press("p8+^op m \r")
        press("{dice}66 21\r\r")
        shown = press("fgravitics")
        assert "Tamsin" in shown
        assert "Ysolde" not in shown
    assert [entry["personas"] for entry in crew("log --kind task")] == [["Marek"], ["Pell"]]


def test_a_due_activity_opens_its_roll(crew):
    crew("activity add Course --takes 6w --who Pell --task 8+ --gives-skill Admin")
    with playing(crew.folder) as press:
        assert "Roll Course · try 1" in press("T")
        assert "Course: succeeded" in press("=9\r")


def test_a_reminders_stock_can_be_seen_and_typed(demo):
    with playing(demo.folder) as press:
        assert "Stock       credits -150" in press("4e")
        press("{stock}^ucredits -90\r")
    assert "-90" in str(demo("remind")[0]["stock"])


def test_the_timeline_draws_an_activity_and_explains_only_its_own_marks(crew):
    crew("activity add Course --takes 6w --who Marek --task 8+")
    with playing(crew.folder) as press:
        chart = press("4").split("Coming")[0]
    assert "Course" in chart
    assert "○ coming" in chart
    assert "stalled" not in chart


def test_a_traveller_table_meets_no_projects_until_it_asks(acme):
    acme("set game traveller")
    acme("roster add Oska")
    with playing(acme.folder) as press:
        assert "Projects" not in press.text
        assert "Gives +1" in press("7a")
        assert "Toy" not in press.text
        assert "Projects" in press("\x1b3")


def test_a_persona_is_offered_only_the_projects_that_they_are_not_on(demo):
    with playing(demo.folder) as press:
        offered = press("7↓↓↓↓↓j").partition("Put Brandt Hale on")[2]
        assert "Cloning Vat" in offered
        assert "Better Drives" not in offered
        press("↓\r\r")
    assert "Brandt Hale" in demo("project show", "Sensor Mask")["bonuses"]
