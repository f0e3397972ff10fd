"""Keys and pastes mean the same however they arrive."""

from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from textual import events

from acme_tui.ui.terminal.input import InputReader
from tests.ui.test_terminal import opened

KEYS = {
    **{letter: letter for letter in "abfOq2 ~é宇"},
    **{"\r": "enter", "\t": "tab", "\x03": "ctrl+c", "\x1b": "escape", "\x7f": "backspace"},
    **{
        "\x1b[A": "up",
        "\x1bOB": "down",
        "\x1b[6~": "pagedown",
        "\x1b[Z": "shift+tab",
        "\x1bOP": "f1",
    },
}
PASTES = ["", "two\r\nlines", "\x1b[31mred\x1b[0m", "宇宙\x1b", "\x1b[201", "mnote\r", "\x1b[200~"]
UNITS = [*KEYS.items(), *((f"\x1b[200~{text}\x1b[201~", ("paste", text)) for text in PASTES)]


def meaning(event):
    if isinstance(event, events.Paste):
        return "paste", event.text
    return event.character if event.is_printable else event.key


def read(pieces):
    """Each piece is bytes, and the seconds of silence after them."""
    reader, now, arrived = InputReader(), 0.0, []
    for data, silence in [*pieces, (b"", 5)]:
        arrived += reader.feed(data, now)
        now += silence
        arrived += reader.tick(now)
    return arrived


@settings(max_examples=300)
@given(st.lists(st.sampled_from(UNITS), max_size=8), st.data())
def test_slowly_in_a_burst_or_split_at_any_byte(units, data):
    wanted = [meant for _, meant in units]
    typed = [text.encode() for text, _ in units]
    assert list(map(meaning, read((each, 0.3) for each in typed))) == wanted
    assert list(map(meaning, read([(b"".join(typed), 0)]))) == wanted
    assert list(map(meaning, read((bytes([byte]), 0.01) for byte in b"".join(typed)))) == wanted
    pieces = []
    for each in typed:  # only a stall straight after an Escape cannot be told from that key
        at = data.draw(st.integers(2, len(each))) if each.startswith(b"\x1b[") else len(each)
        pieces += [(each[:at], 0.3), (each[at:], 0.3)]
    assert list(map(meaning, read(pieces))) == wanted


def test_a_paste_that_stalls_after_its_first_byte_is_still_text():
    pieces = [(b"\x1b", 0.3), (b"[2", 0.3), (b"00~mnote\r\x1b[201~", 0)]
    assert list(map(meaning, read(pieces))) == ["escape", ("paste", "mnote\r")]


def test_a_paste_that_never_ends_can_be_left():
    assert list(map(meaning, read([(b"\x1b[200~cut off", 2), (b"\x03", 0), (b"q", 0)]))) == [
        "ctrl+c",
        "q",
    ]


@settings(max_examples=300)
@given(
    st.lists(
        st.sampled_from(
            [
                b"\x1b[",
                b"\x1b",
                b"<",
                b";",
                b":",
                b"99999999",
                b"0",
                b"M",
                b"m",
                b"u",
                b"t",
                b"~",
                b"A",
                b"\xff",
            ]
        )
    )
)
def test_junk_is_only_ever_keys_or_clicks(junk):
    assert all(
        isinstance(event, events.Key | events.MouseEvent) for event in read([(b"".join(junk), 0)])
    )


def test_escape_then_enter_cancels_and_a_coloured_paste_is_text(crew):
    with opened(crew) as terminal:
        assert b"\x1b[>" not in terminal.received
        assert b"?2048" not in terminal.received
        terminal.cost("moops\x1b\r")
        terminal.cost("\x1b")
        terminal.cost("\x1b[200~\x1b[31mmine\r\x1b[201~")
        terminal.send("m\x1b2")
        terminal.wait_for("─ Log")
    assert len(crew("log")) == 6


def junk(rng, count, quitting):
    """Random keys, clicks, reports and bytes, without what would quit or suspend."""
    named = [
        "\r",
        "\r",
        "\t",
        "\x1b",
        "\x1b",
        "\x1b",
        "\x1b[A",
        "\x1b[B",
        "\x1b[48;24;80;0;0t",
        "\x1b[200~Jo 777777\x1b[201~",
    ]
    for _ in range(count):
        click = f"\x1b[<{rng.choice([0, 0, 2, 64, 65])};{rng.randint(0, 90)};{rng.randint(0, 12)}"
        piece = rng.choice(
            [
                rng.choice(named),
                rng.choice(named),
                chr(rng.randint(32, 126)),
                rng.choice("12345aerdtxm"),
                f"{click}M{click}m",
            ]
        )
        data = piece.encode() if rng.random() < 0.95 else rng.randbytes(3)
        yield bytes(byte for byte in data if byte not in quitting)


@pytest.mark.parametrize("seed", [1, 2])
@pytest.mark.parametrize("app", [[], ["watch"]], ids=["referee", "players"])
def test_random_input_ends_in_no_fault(demo, app, seed):
    rng = Random(seed)
    with opened(demo, *app) as terminal:
        for number, data in enumerate(junk(rng, 400, b"q\x03\x11\x1a/~")):
            terminal.send(data)
            terminal.read(0.002)
            if number % 80 == 40:
                terminal.resize(rng.randint(5, 200), rng.randint(3, 60))
        terminal.settle(1.2)
        terminal.send("\x11\x11")  # the second answers for a changed form
        terminal.wait_for_exit(60)
        assert terminal.process.exitstatus == 0, terminal.received[-3000:].decode(errors="replace")
    assert demo("check")["ok"]
