"""Real files and real processes."""

import subprocess
import sys
import threading
from pathlib import Path

import pytest

from acme_tui.campaign.past.history import History
from acme_tui.operations.journal.undo import Undo
from acme_tui.operations.roster.personas import EditPersona
from acme_tui.rules.refusal import Refusal
from acme_tui.service.live import LiveCampaign
from acme_tui.store import recovery
from acme_tui.store.save import Save
from tests.support import run
from tests.ui.playing import playing

WRITER = """
import sys
from acme_tui import Campaign
from acme_tui.operations import AwardExps
from acme_tui.store import layout
from acme_tui.store.save import Save
layout.SEAL_ENTRIES, Save.lock_timeout = 20, 60
campaign = Campaign.open(sys.argv[1])
for number in range(40):
    campaign.do(AwardExps(who="Pell", exps=1, reason=f"{sys.argv[2]} {number}"))
"""


def test_kills_at_random_moments():
    kills = "15" if sys.platform == "win32" else "40"  # each starts a whole Python there
    done = subprocess.run(
        [sys.executable, Path(__file__).with_name("kills.py"), "--kills", kills],
        capture_output=True,
        text=True,
    )
    assert done.returncode == 0, done.stderr
    assert "none lost" in done.stdout, done.stderr


def test_four_writers_and_a_reader(crew):
    writers = [
        subprocess.Popen([sys.executable, "-c", WRITER, crew.folder, name]) for name in "abcd"
    ]
    reads = 0
    while any(writer.poll() is None for writer in writers):
        snapshot = Save(crew.folder).snapshot
        awards = [row for row in History(snapshot).load_all().rows if row.kind == "award"]
        assert snapshot.state.persona("Pell").exps == 24_001 + len(awards)
        recovery.write_portable(snapshot, Path("during.zip"))
        assert recovery.read_portable(Path("during.zip")).campaign.entries == snapshot.last_id
        reads += 1
    assert reads
    assert [writer.returncode for writer in writers] == [0] * 4
    reasons = {entry["text"].partition(": ")[2] for entry in crew("log --kind award --limit 0")}
    assert reasons == {f"{name} {number}" for name in "abcd" for number in range(40)}
    assert crew("check")["ok"]


def test_a_stale_screen_never_overwrites_another_terminals_work(crew):
    campaign = LiveCampaign(crew.folder)
    seen = campaign.view().state.persona("Pell")
    crew("award Pell 100")
    with pytest.raises(Refusal, match="Another terminal"):
        campaign.perform(Undo(), unless_stale=True)
    with pytest.raises(Refusal, match="Another terminal"):
        campaign.perform(EditPersona(who=seen, sheet={"exps": 30_000}))
    campaign.perform(EditPersona(who=seen, sheet={"exps": seen.exps, "competency": 9}))
    merged = crew.state.persona("Pell")
    assert (merged.exps, merged.competency) == (24_101, 9)


def test_a_form_left_open_over_a_restore_is_stale(acme):
    acme("backup -o early.zip")
    acme("roster add Bob")
    with playing(acme.folder) as press:
        press("e{player}Kim")
        acme("restore early.zip")
        acme("roster add Cat")
        assert "stale" in press("\r")
    assert acme("roster list")[0]["player"] is None


def test_a_save_waits_for_a_reader_that_has_the_head_open(acme):
    with (acme.folder / "campaign.json").open("rb") as reader:
        closing = threading.Timer(0.3, reader.close)
        closing.start()
        acme("note saved")
        closing.join()
    assert acme("log")[-1]["text"] == "saved"


def test_a_held_lock_refuses_a_second_process_and_ends_with_its_holder(acme, monkeypatch):
    holding = (
        "import sys, pathlib; from acme_tui.store.files import locked\n"
        "with locked(pathlib.Path(sys.argv[1]), 5): print(flush=True); input()"
    )
    monkeypatch.setattr(Save, "lock_timeout", 0.2)
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    with subprocess.Popen([sys.executable, "-c", holding, acme.folder], **pipes) as holder:
        holder.stdout.readline()
        code, _, said = acme.run("note blocked")
        holder.kill()
    assert code != 0
    assert "lock" in said
    acme("note saved")
    assert [entry["text"] for entry in acme("log --kind note")] == ["saved"]


@pytest.mark.parametrize(
    ("name", "folder"),
    [("CON", "CON-"), ("aux.1105", "aux-.1105"), ("To be continued...", "To be continued")],
)
def test_a_campaigns_folder_has_a_name_that_windows_allows(saves, name, folder):
    assert run("new", name)[0] == 0
    assert (saves / folder / "campaign.json").is_file()
    assert run("-c", name, "note", "found again")[0] == 0
