"""Redraw the README's picture from the real app: python tests/tools/screenshot.py [FILE]"""

import os
import re
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

sys.path.insert(0, str(Path(__file__).resolve().parents[2]))

from acme_tui.store import paths
from tests.support import ROOT
from tests.ui.playing import playing

if __name__ == "__main__":
    with TemporaryDirectory() as scratch:
        os.environ.pop("NO_COLOR", None)
        os.environ |= {"ACME_SAVES": scratch, "TERM": "xterm-256color", "COLORTERM": "truecolor"}
        with playing(paths.scratch_demo(Path(scratch))) as press:
            press("3")
            picture = press.screenshot()
    # Without its web fonts, the picture asks nothing of the network.
    picture = re.sub(r"@font-face \{.*?\}\s*", "", picture, flags=re.DOTALL)
    picture = picture.replace(
        "Fira Code, monospace", "DejaVu Sans Mono, Menlo, Consolas, monospace"
    )
    picture = picture.replace("<svg ", '<svg xml:space="preserve" ', 1)
    Path(sys.argv[1] if sys.argv[1:] else ROOT / "docs" / "board.svg").write_text(
        picture, encoding="utf-8"
    )
