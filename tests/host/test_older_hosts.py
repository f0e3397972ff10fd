"""Whoever release 1.1.0 let in still gets in, to a host that their client still knows."""

import pytest

from tests.host.door import hosting, needs_ssh
from tests.store.frozen import Hosted

pytestmark = needs_ssh


@pytest.fixture
def hosted(tmp_path):
    return Hosted(tmp_path)


@pytest.fixture
def door(hosted, tmp_path):
    """The client knows the old host key, so it would refuse a host that showed another."""
    with hosting(hosted.campaign, tmp_path) as door:
        (tmp_path / "known").write_text(f"[127.0.0.1]:{door.port} {hosted.logins['host_key']}\n")
        yield door


def test_the_old_key_opens_the_app_at_the_open_call_and_no_other_key_does(hosted, door):
    assert door.opened["fingerprint"] == hosted.logins["fingerprint"]
    with door.logged_in("Kim", keys=["kim"]) as kim:
        kim.wait_for("To land in a crosswind")
    assert "Permission denied" in door.run(keys=["other"]).stderr
    assert "Permission denied" in door.run(name="Ade", keys=["kim"]).stderr


def test_the_old_password_and_the_unused_code_each_let_in_their_own_player(hosted, door):
    password, code = hosted.logins["Ade's password"], hosted.logins["Lee's code"]
    assert not door.takes(password, name="Lee", keys=())
    assert door.takes(password, name="Ade", keys=())
    assert door.takes(code, name="Lee", keys=["lee"])
    assert door.opens_to("lee", name="Lee")
