import subprocess
import sys
import zipfile

from tests.support import ROOT
from tests.terminal import ACME, Terminal


def test_the_wheel_runs_with_its_styles_and_demo(tmp_path):
    subprocess.run(
        [sys.executable, "-m", "hatchling", "build", "-t", "wheel", "-d", tmp_path],
        cwd=ROOT,
        check=True,
    )
    with zipfile.ZipFile(next(tmp_path.glob("*.whl"))) as wheel:
        wheel.extractall(tmp_path / "site")
    assert "CC BY-SA 4.0" in next((tmp_path / "site").rglob("NOTICE")).read_text()
    installed = {
        "PYTHONPATH": str(tmp_path / "site"),
        "ACME_SAVES": "",
        "HOME": str(tmp_path),
        "XDG_DATA_HOME": "",
    }
    with Terminal([*ACME, "demo"], **installed) as terminal:
        terminal.send("3")
        terminal.wait_for("╭─ When it will succeed")
    with Terminal([*ACME, "new", "Away"], size=(300, 24), **installed) as terminal:
        terminal.wait_for(f"Made Away in {tmp_path}/")
