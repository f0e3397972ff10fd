"""However we end a connection, the player's terminal is as it was, and they are told why."""

import os
import shutil
import signal

import pytest

from acme_tui.host.farewell import Farewell
from tests.host.door import hosting, needs_ssh, wait_until

pytestmark = needs_ssh
CLOSED, STOPPED = "The referee has closed the table", "Your app was stopped"


def signal_host(number):
    return lambda demo, door, kim: door.process.send_signal(number)


def signal_app(number):
    def send(demo, door, kim):
        (here,) = (demo.folder / "host").glob("*.here")
        os.kill(int(here.name.partition("-")[0]), number)

    return send


def revoke_and_invite_again(demo, door, kim):
    demo("invite Kim --revoke")
    demo("invite Kim")


def remove_the_folder(demo, door, kim):
    def is_gone():  # the player's app may note its look in the folder while it is being removed
        shutil.rmtree(demo.folder, ignore_errors=True)
        return None if demo.folder.exists() else True

    wait_until(is_gone)


def stop_while_the_client_sleeps(demo, door, kim):
    kim.process.kill(signal.SIGSTOP)
    for _ in range(6):  # each misses a keepalive
        door.skip(20)
    demo("host --stop")
    kim.process.kill(signal.SIGCONT)


ENDINGS = {
    "ctrl+c": (signal_host(signal.SIGINT), CLOSED),
    "kill": (signal_host(signal.SIGTERM), CLOSED),
    "hang-up": (signal_host(signal.SIGHUP), CLOSED),
    "quit signal": (signal_host(signal.SIGQUIT), CLOSED),
    "stop": (lambda demo, door, kim: demo("host --stop"), CLOSED),
    "asleep": (stop_while_the_client_sleeps, CLOSED),
    "folder removed": (remove_the_folder, "The referee has"),
    "revoke": (lambda demo, door, kim: demo("invite Kim --revoke"), "ended your invitation"),
    "revoke and invite": (revoke_and_invite_again, "ended your invitation"),
    "app killed": (signal_app(signal.SIGKILL), STOPPED),
    "app ended": (signal_app(signal.SIGTERM), STOPPED),
    "player quits": (lambda demo, door, kim: kim.send("\x11"), "closed."),
}


@pytest.mark.parametrize("ending", ENDINGS)
def test_the_terminal_is_put_back(demo, tmp_path, ending):
    end, reason = ENDINGS[ending]
    code = demo("invite Kim")["code"]
    with hosting(demo, tmp_path) as door, door.logged_in("Kim", code) as kim:
        assert 1049 in kim.modes_left_changed()
        end(demo, door, kim)
        kim.wait_for_exit()
        assert kim.modes_left_changed() == []
        assert kim.received.count(b"\x1b[?1049l") == 1
        assert kim.received.rpartition(b"\x1b[?1049l")[2].count(reason.encode()) == 1


def test_a_sequence_that_comes_in_two_pieces_is_still_noticed():
    sent = b"\x1b[?1049h drawn \x1b[?1049l"
    for cut in range(len(sent)):
        farewell = Farewell()
        farewell.note(sent[:cut])
        assert (b"\x1b[?1049l" in farewell.saying("Bye.")) == (cut >= 8)
        farewell.note(sent[cut:])
        assert b"\x1b[?1049l" not in farewell.saying("Bye.")
