"""The commonest actions, each in no more keys than a pencil would take. Typed text is free."""

from tests.ui.playing import playing


def test_an_informal_task_takes_three(crew):
    with playing(crew.folder) as press:
        press("r" + "Marek" + "\r" + "patch the hull" + "\r")
    assert crew("log")[-1]["text"].startswith("Marek: patch the hull")


def test_a_kept_task_takes_three(demo):
    with playing(demo.folder) as press:
        press("r" + "Ysolde" + "\r" + "plot" + "\r")
    assert demo("log")[-1]["text"].startswith("Ysolde Marr: To plot a jump")


def test_passing_time_to_a_project_roll_and_accepting_it_takes_three(drives):
    with playing(drives.folder) as press:
        assert "? help" in press("T\r\r")
    assert drives("project show Drives")["rolls_made"] == 1


def test_voiding_the_roll_under_the_cursor_takes_two(demo):
    with playing(demo.folder) as press:
        press("2")
        press("D\r")
    assert demo("log --kind task")[-1]["void"]
