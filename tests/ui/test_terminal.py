"""The real program on a pseudo-terminal."""

import os
import re
import signal
import subprocess
import sys
import termios
from pathlib import Path

import pytest
from rich.cells import cell_len

from acme_tui.rules.skills import CLASSIC
from acme_tui.ui import commands
from acme_tui.ui.commands import COMMANDS
from acme_tui.ui.terminal.output import in_ascii
from tests.terminal import ACME, DOWN, PAGE_DOWN, Terminal
from tests.ui.playing import playing


def opened(campaign, *more, size=(80, 24), **env):
    terminal = Terminal([*ACME, "-c", campaign.folder, *more], size, **env)
    terminal.wait_for("leave" if "watch" in more else "? help")
    terminal.settle()
    return terminal


def test_the_wire_is_thin(demo):
    with opened(demo) as terminal:
        for screen in "23451":
            assert terminal.cost(screen) <= 10_000
            assert 0 < terminal.cost(DOWN) <= 4_000
        terminal.cost("2")
        assert 0 < terminal.cost(PAGE_DOWN) <= 10_000
        terminal.cost("r\rTo fix")
        assert 0 < terminal.cost("e") <= 1_500
        assert terminal.settle(1.5) == 0


def test_sending_only_differences_draws_the_same_screen(demo):
    demo("roster add", "宇宙 Zoë e\u0301\u0323")
    with opened(demo) as terminal:
        for keys in ("3", "e", "\x03", "5", "1" + DOWN * 5, "2", "r"):
            terminal.cost(keys)
        seen = (
            terminal.text,
            [
                [
                    (cell.bg, cell.data.strip() and cell.fg)
                    for _, cell in sorted(terminal.screen.buffer[y].items())
                ]
                for y in range(24)
            ],
        )
        terminal.screen.reset()
        terminal.cost("\x0c")
        assert (
            terminal.text,
            [
                [
                    (cell.bg, cell.data.strip() and cell.fg)
                    for _, cell in sorted(terminal.screen.buffer[y].items())
                ]
                for y in range(24)
            ],
        ) == seen


@pytest.mark.parametrize("between", ["\t", "\r"])
def test_keys_typed_ahead_land_where_they_were_meant_to(crew, between):
    with Terminal([*ACME, "-c", crew.folder]) as terminal:
        terminal.send(
            f"rMarek{between}To fixx\x7f it: 9+; Gravitics\rmdone\r\xff".encode("latin-1")
        )  # before it has even started
        terminal.wait_for(" done")
        terminal.send(b"\xc3\x28\xfe3")
        terminal.wait_for("No projects yet")
    assert [entry["text"][:16] for entry in crew("log --limit 2")] == ["Marek: To fix it", "done"]


@pytest.mark.parametrize("ignoring", [False, True])
def test_after_a_hang_up_it_is_gone_and_reopens_where_it_was(demo, ignoring):
    nohup = ["sh", "-c", 'trap "" HUP; exec "$@"', "sh"] if ignoring else []
    with Terminal([*nohup, *ACME, "-c", demo.folder]) as terminal:
        terminal.send(f"3{DOWN}mLast words\r")
        terminal.wait_for("Cloning Vat · 14 months")
        terminal.wait_for("Last words")
        terminal.settle()
        terminal.process.ptyproc.fileobj.close()
        terminal.process.wait()
    assert demo("log")[-1]["text"] == "Last words"
    assert demo("note again")
    with opened(demo) as terminal:
        assert "▸ Cloning Vat" in terminal.text


def test_sigterm_restores_the_terminal(demo):
    with opened(demo) as terminal:
        assert not termios.tcgetattr(terminal.process.child_fd)[3] & termios.ECHO
        os.kill(terminal.process.pid, signal.SIGTERM)
        terminal.wait_for_exit()
        assert termios.tcgetattr(terminal.process.child_fd)[3] & termios.ECHO
        assert b"\x1b[?1049l" in terminal.received
        assert b"Traceback" not in terminal.received


@pytest.mark.parametrize("env", [{"TERM": "xterm"}, {"NO_COLOR": "1"}, {"TERM": "tmux-256color"}])
def test_plain_terminals_show_the_cursor_and_outcomes_in_words(demo, env):
    with opened(demo, **env) as terminal:
        terminal.cost("2")
        assert re.search("▸ 085-1105 .* fails by 1", terminal.text)
        cells = [
            cell
            for row in terminal.screen.buffer.values()
            for cell in row.values()
            if cell.data.strip()
        ]
        assert all(cell.fg != cell.bg or cell.fg == "default" for cell in cells)
        if "NO_COLOR" in env:
            assert {(cell.fg, cell.bg) for cell in cells} == {("default", "default")}
        assert bool(re.search(rb"[34]8;5;", terminal.received)) == ("256" in env.get("TERM", ""))


@pytest.mark.parametrize(
    ("flags", "env"),
    [(["--ascii"], {}), ([], {"LC_ALL": "C"}), ([], {"LC_ALL": "", "LC_CTYPE": "", "LANG": "C"})],
)
def test_ascii_mode(demo, flags, env):
    demo("note Ferrán")
    with opened(demo, *flags, **env) as terminal:
        for keys in "2345r":
            terminal.cost(keys)
        assert terminal.received.isascii()
        assert b"Ferran" in terminal.received


def test_it_survives_resizing(demo):
    with opened(demo) as terminal:
        terminal.cost("3e")
        for size in ((200, 60), (10, 4), (60, 20)):
            terminal.resize(*size)
            terminal.settle()
        terminal.wait_for("esc cancel")
        terminal.send("\x03")
        terminal.wait_for("Cloning Vat")


ACT_AT_ONCE = (
    commands.STAR,
    commands.HIDE,
    commands.FIND_PREP,
    commands.SHOW_PAGE,
    commands.PIN_PAGE,
    commands.REMOVE_PREP,
    commands.LIBRARY,
    commands.LEVEL_UP,
    commands.HAND_OVER,
    commands.FIND_PERSONA,
    commands.STOP_ACTIVITY,
    commands.GO_ON_WITH_WORK,
    commands.PASS_TIME_TAKEN,
    commands.TICK_OFF,
    commands.AGREE,
    commands.REFUSE,
    commands.RETIRE,
    commands.PERSONA_HISTORY,
    commands.REVEAL,
    commands.COPY_ENTRY,
    commands.COPY_WHOLE_ENTRY,
    commands.TOGGLE_UNDONE,
    commands.PAUSE,
    commands.PROJECT_HISTORY,
    commands.ABANDON,
    commands.REMOVE_REMINDER,
    commands.ZOOM_IN,
    commands.DICE_HISTORY,
    commands.DICE_BY_SKILL,  # it refuses, on the row of the whole party
    commands.GROUP_ROLL,  # likewise, with no group called
    commands.ROLL_ON_TABLE,  # likewise, on a page with no table
    commands.PASS_TO_NEXT,
    commands.UNDO,
    commands.SEARCH,
    commands.MASK,
    commands.CHECK,
    *commands.GO_TO.values(),
)
TESTED_ELSEWHERE = (commands.QUIT, commands.ZOOM_OUT, commands.REDO, commands.ASCII_MODE)


@pytest.mark.parametrize("size", [(60, 20), (140, 40)])
def test_every_command_opens_a_dialog_with_a_way_out_or_acts_at_once(demo, size):
    with playing(demo.folder, size) as press:
        for command in [each for each in COMMANDS if each not in ACT_AT_ONCE + TESTED_ELSEWHERE]:
            press.run(commands.GO_TO[command.screen or "roster"])
            bottom = "".join(press.run(command).splitlines()[-2:])
            assert press.app.screen is not press.app.frame, command.title
            assert "esc" in bottom or "q leave" in bottom, command.title
            press.close_dialogs()
        for command in ACT_AT_ONCE:
            there = command.screen or ("log" if command is commands.GO_TO["roster"] else "roster")
            press.run(commands.GO_TO[there])
            before = press("↑")  # which clears what the last command said
            assert press.run(command) != before, command.title
            press.close_dialogs()


def test_the_players_view_follows_writes_nothing_and_is_still_for_secrets(demo, saves):
    with opened(demo, "watch") as view:
        demo("note 'They lift off'")
        view.wait_for("They lift off")
        view.settle()
        demo("note 'A stowaway' --secret")
        demo("roll Marek 8+ --secret")
        assert view.settle(1) == 0
        before = demo.files()
        view.cost(
            "".join(
                map(
                    chr,
                    [
                        *range(1, 3),
                        *range(4, 17),
                        *range(18, 27),
                        *range(32, 113),
                        *range(114, 127),
                    ],
                )
            )
        )
        assert view.process.isalive()
        assert demo.files() == before
        assert not saves.exists()
        assert not any(secret in view.received for secret in (b"stowaway", b"broker"))


@pytest.mark.parametrize("app", [["watch"], ["--as", "Kim"]])
def test_players_give_way_to_the_referee(demo, app):
    with Terminal([*ACME, "-c", demo.folder, *app]) as terminal:
        terminal.wait_for("Marek")
        assert os.getpriority(os.PRIO_PROCESS, terminal.process.pid) == os.nice(0) + 6
        session = Path(f"/proc/{terminal.process.pid}/autogroup")
        assert not session.exists() or session.read_text().endswith("nice 6\n")


def test_a_crash_in_the_players_view_prints_no_variables(demo):
    sabotage = (
        "import sys; from pathlib import Path; from acme_tui.store.save import Save\n"
        "from acme_tui.ui.screens import players; from acme_tui.cli.main import main\n"
        "def fail(state): raise ValueError(Save(Path(sys.argv[2])).state)\n"
        "players.board = fail; main()"
    )
    with Terminal([sys.executable, "-c", sabotage, "-c", demo.folder, "watch"]) as view:
        view.wait_for_exit()
        assert b"ValueError" in view.received
        assert b"Owes" not in view.received
        assert b"Traceback" not in view.received


def test_a_fault_in_reading_input_gives_the_plain_message_and_a_failing_status(demo):
    sabotage = (
        "from acme_tui.ui.terminal import input; from acme_tui.cli.main import main\n"
        "input.InputReader.feed = None; main()"
    )
    with Terminal([sys.executable, "-c", sabotage, "-c", demo.folder, "watch"]) as view:
        view.wait_for("leave")
        view.send("x")
        view.wait_for_exit()
        assert b"stopped on a fault" in view.received
        assert b"Traceback" not in view.received
        assert view.process.exitstatus == 1


def test_one_ctrl_c_too_many_does_not_quit(crew):
    with playing(crew.folder) as press:
        for keys in ("m^c^c^c", "/^c^c", "V^c^c"):
            assert "q quits" in press(keys)
            assert press.app.return_code is None
        assert "? help" in press("V\r\x1b\x1b")


def test_in_the_players_view_escape_goes_back_and_an_enlarged_list_wraps(crew):
    crew("roster edit Ysolde --skills", ", ".join(f"{skill}-1" for skill in CLASSIC[:12]))
    with opened(crew, "watch") as view:
        view.cost("\t\r")
        assert f"{CLASSIC[11].split()[-1]}-1" in view.text
        view.cost("\x1b")
        view.cost("\x1b\x1a")
        assert "─ Log" in view.text
        assert process_state(view) != "T"


def process_state(terminal):
    return subprocess.check_output(
        ["ps", "-o", "stat=", "-p", str(terminal.process.pid)], text=True
    ).strip()[0]


@pytest.mark.parametrize("how", ["ctrl+z", "SIGSTOP"])
def test_the_referee_can_suspend_and_resume(crew, how, monkeypatch):
    monkeypatch.delenv("SSH_CONNECTION", raising=False)
    with opened(crew) as terminal:
        if how == "ctrl+z":
            terminal.cost("\x1a")
        else:
            terminal.process.kill(signal.SIGSTOP)
        terminal.settle()
        assert process_state(terminal) == "T"
        terminal.process.kill(signal.SIGCONT)
        terminal.settle(1)
        terminal.send("2")
        terminal.wait_for("─ Log")
        terminal.send("q")
        terminal.wait_for_exit()
        assert termios.tcgetattr(terminal.process.child_fd)[3] & termios.ECHO


_SIGNALLED_IN_A_WRITE = """
import signal, sys
from textual.drivers._writer_thread import WriterThread
from acme_tui.cli.main import main

def write(self, text, write=WriterThread.write):
    if "zephyr" in text:
        WriterThread.write = write
        with self._queue.mutex:
            signal.raise_signal(getattr(signal, sys.argv[1]))
    write(self, text)

WriterThread.write = write
main(["-c", sys.argv[2]])
"""


@pytest.mark.parametrize("name", ["SIGCONT", "SIGTSTP"])
def test_a_signal_in_the_middle_of_a_frame_does_not_hang_it(crew, name):
    with Terminal([sys.executable, "-c", _SIGNALLED_IN_A_WRITE, name, crew.folder]) as terminal:
        terminal.wait_for("help")
        crew("note zephyr")
        terminal.settle(1)
        terminal.process.kill(signal.SIGCONT)
        terminal.settle(1)
        terminal.send("2")
        terminal.wait_for("─ Log", timeout=10)


def test_with_no_shell_to_come_back_from_it_does_not_suspend(crew):
    with opened(crew, SSH_CONNECTION="yes") as terminal:
        terminal.send("\x1a")
        terminal.wait_for("no shell")


def test_settings_that_are_empty_or_zero_are_off(demo):
    with opened(demo, NO_COLOR="", ACME_ASCII="0") as terminal:
        assert "╭" in terminal.text
        assert re.search(rb"[34]8;5;", terminal.received)
    with Terminal([*ACME, "-c", demo.folder], TERM="dumb") as terminal:
        terminal.wait_for("TERM=dumb")


def test_a_huge_window_is_drawn_only_so_large(demo):
    with Terminal([*ACME, "-c", demo.folder, "watch"]) as view:
        view.process.setwinsize(2_000, 2_000)
        while b"\x1b[120H" not in view.received:
            assert view.read(20)
        view.settle()
        assert b"\x1b[121" not in view.received


def test_ascii_mode_keeps_the_width_of_emoji():
    for text in ("a👩‍🚀b", "❤️ x", "🇬🇧", "宇宙", "e\u0301"):
        assert in_ascii(text).isascii()
        assert len(in_ascii(text)) == cell_len(text)
