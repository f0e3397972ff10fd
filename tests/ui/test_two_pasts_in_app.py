import shutil

from tests.store.test_two_pasts import forked, log
from tests.support import Shell
from tests.ui.playing import playing


def test_the_app_says_where_two_pasts_part_and_keeps_both(acme, saves):
    here, there = forked(acme, 3, 2, 4)
    logs = [log(here), log(there)]
    shutil.copy(there.folder / "campaign.json", here.folder / "campaign-LAPTOP.json")
    with playing(here.folder) as press:
        press(":check\r")
        press.wait_for("A new one will have 7 entries")
        assert "This campaign has another past" in press.text
        press("^r")
        press.wait_for('"Test other past" has 7 entries')
    assert [log(here), log(Shell(saves / "Test other past"))] == logs
