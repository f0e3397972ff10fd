"""Each limit that the manual states for the host, at the value that it states."""

import socket
from contextlib import ExitStack

from tests.host.door import PROMPT, hosting, needs_ssh, wait_until
from tests.support import ROOT
from tests.terminal import Terminal

pytestmark = needs_ssh


def states(words):
    return words in (ROOT / "docs" / "players.md").read_text(encoding="utf-8")


def test_five_minutes_to_log_in(demo, tmp_path):
    assert states("| Time to log in | 5 minutes |")
    code = demo("invite Kim")["code"]
    with (
        hosting(demo, tmp_path) as door,
        Terminal(door.ssh("Kim", "-oStrictHostKeyChecking=ask")) as careful,
    ):
        careful.wait_for("Are you sure")
        door.skip(285)
        careful.send("yes\r")
        careful.wait_for(PROMPT)
        careful.send(f"{code}\r")
        careful.wait_for("? help")
        with Terminal(door.ssh("Lee")) as slow:
            slow.wait_for(PROMPT)
            door.skip(300)
            slow.send("at last\r")
            slow.wait_for("That took too long")
        careful.send("mStill here\r")
        careful.wait_for("Still here")


def test_three_codes_in_a_connection(demo, tmp_path):
    assert states("3 in a connection")
    code = demo("invite Kim")["code"]
    with hosting(demo, tmp_path) as door:
        shown = door.answering(["a", "b", "c", code], "-oNumberOfPasswordPrompts=9")
        assert (shown.count(PROMPT), shown.count("That was not right")) == (3, 2)
        assert "Too many wrong codes. Check your name and your code" in shown
        assert "needs a terminal" in door.answering(["a", "b", code])


def test_ten_wrong_codes_from_an_address_in_ten_minutes(demo, tmp_path):
    assert states("10 from one address in ten minutes")
    with hosting(demo, tmp_path) as door:
        assert door.takes(demo("invite Kim")["code"])
        code, lee = demo("invite Lee")["code"], {"name": "Lee", "keys": ()}
        for _ in range(3):
            door.answering("abc", **lee)
        assert door.takes(code, **lee)
        door.skip(360)
        assert "Try again in 4 minutes" in door.answering("a", **lee)
        door.skip(180)
        barred = door.answering([code], **lee)
        assert "Try again in 1 minute" in barred
        assert PROMPT not in barred
        assert door.opens_to("kim")
        door.skip(60)
        assert door.takes(code, **lee)


def test_twenty_keys_are_tried_and_then_the_code_is_asked_for(demo, tmp_path):
    assert states("| Keys tried in a connection | 20")
    others = [f"other{number}" for number in range(25)]
    with hosting(demo, tmp_path) as door:
        assert door.takes(demo("invite Kim")["code"])
        assert door.opens_to(*others[:19], "kim")
        assert "Too many keys" in door.run(keys=[*others[:20], "kim"]).stderr
        assert not door.opens_to(*others[:20], "kim")
        code = demo("invite Lee")["code"]
        assert "needs a terminal" in door.answering(["a", "b", code], name="Lee", keys=others)
        assert door.opens_to(*others, name="Lee")


def is_greeted(door, stack, source="127.0.0.1"):
    link = socket.create_connection(("127.0.0.1", door.port), 20, source_address=(source, 0))
    try:
        return stack.enter_context(link).recv(4) == b"SSH-"
    except ConnectionResetError:
        return False


def test_ten_logging_in_from_an_address_and_32_connections(demo, tmp_path):
    assert states("32 in all")
    assert states("10 still logging in from one address")
    with hosting(demo, tmp_path) as door, ExitStack() as stack:
        assert [is_greeted(door, stack) for _ in range(11)] == [True] * 10 + [False]
        others = [f"127.0.0.{2 + number // 10}" for number in range(23)]
        assert [is_greeted(door, stack, each) for each in others] == [True] * 22 + [False]


def test_four_connections_for_a_player(demo, tmp_path):
    assert states("4 for each player")
    with hosting(demo, tmp_path) as door, ExitStack() as stack:
        assert door.takes(demo("invite Kim")["code"])
        for _ in range(4):
            last = stack.enter_context(Terminal(door.ssh("Kim", "-Nv"), (200, 200)))
            last.wait_for("Entering interactive session")
        assert "connected 4 times" in door.run().stderr
        assert door.takes(demo("invite Lee")["code"], name="Lee", keys=())
        last.process.close(force=True)
        wait_until(lambda: door.opens_to("kim") or None)


def test_a_window_of_400_by_120(demo, tmp_path):
    assert states("| Window | 400×120 |")
    code = demo("invite Kim")["code"]
    with hosting(demo, tmp_path) as door, door.logged_in("Kim", code, size=(410, 125)) as kim:
        drawn = [row.rstrip() for row in kim.text.rstrip().splitlines()]
    assert (max(map(len, drawn)), len(drawn)) == (400, 120)
