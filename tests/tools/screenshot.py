"""Redraw the manual's pictures from the real app: python tests/tools/screenshot.py [FOLDER]"""

import os
import re
import sys
from pathlib import Path
from tempfile import TemporaryDirectory
from unittest.mock import patch

sys.path.insert(0, str(Path(__file__).resolve().parents[2]))

from acme_tui.service.seats import Seats
from acme_tui.store import paths
from acme_tui.ui.player.app import PlayerApp
from tests.support import AIR_RAFT, ROOT, Shell
from tests.ui.playing import driving, playing

KEYS = {
    "roster": "1",
    "log": "2",
    "board": "3",
    "plan": "3P\r",
    "timeline": "\x1b\x1b4",
    "who": "7",
    "roll": f"1rMarek\r{AIR_RAFT}; uncertain",
}
BETWEEN_SESSIONS = [
    "stock add credits Cr1,500 --owner Marek",
    "stock add toolkit 1 --owner Marek",
    "--as Lee --propose --because 'For the next port' stock add rifle 1 --owner Marek"
    " --costs Cr200",
    "--as Kim --propose --because 'To slip past the patrol' project new 'Ghost Beacon' --dd Hard"
    " --duration 6w --leader Ysolde",
    "--as Kim note 'Does the broker know my face?' --secret",
]


def pictures(demo):
    with playing(demo) as press:
        for name, keys in KEYS.items():
            press(keys)
            yield name, press.screenshot()
    acme = Shell(demo)
    for line in BETWEEN_SESSIONS:
        acme(line)
    with playing(demo) as press:
        press("1I↓")
        yield "inbox", press.screenshot()
    acme("call task Marek", AIR_RAFT)
    with driving(PlayerApp(demo, "Lee")) as press:
        yield "player", press.screenshot()
    acme("undo")
    yield "group", group_roll(acme)


def group_roll(acme):
    calls = acme("call task party 'To spot the ambush: 8+; Recon; uncertain, unskilled OK'")
    acme(f"--as Kim call answer {calls[0]['id']} --dice 1")
    acme(f"--as Lee call ask {calls[1]['id']} Gravitics --reason 'I hear their air/raft'")
    with (
        patch.object(Seats, "connected", return_value=["Kim", "Lee"]),
        playing(acme.folder) as press,
    ):
        press("1G53\r4")
        return press.screenshot()


def without_web_fonts(picture):
    """So that it asks nothing of the network."""
    picture = re.sub(r"@font-face \{.*?\}\s*", "", picture, flags=re.DOTALL)
    picture = picture.replace("Fira Code,", "DejaVu Sans Mono, Menlo, Consolas,")
    return picture.replace("<svg ", '<svg xml:space="preserve" ', 1)


if __name__ == "__main__":
    folder = Path(sys.argv[1] if sys.argv[1:] else ROOT / "docs" / "pictures")
    folder.mkdir(exist_ok=True)
    with TemporaryDirectory() as scratch:
        os.environ.pop("NO_COLOR", None)
        os.environ |= {"ACME_SAVES": scratch, "TERM": "xterm-256color", "COLORTERM": "truecolor"}
        for name, picture in pictures(paths.scratch_demo(Path(scratch))):
            (folder / f"{name}.svg").write_text(without_web_fonts(picture), encoding="utf-8")
