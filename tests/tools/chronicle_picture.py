"""Redraw the manual's picture of the chronicle: python tests/tools/chronicle_picture.py [FOLDER]"""

import os
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

sys.path.insert(0, str(Path(__file__).resolve().parents[2]))

from acme_tui.store import paths
from tests.exchange.browsers import browser
from tests.support import ROOT, Shell

OPENING = "You came to Efate with a hold full of salvage, and the drives still will not hold."

if __name__ == "__main__":
    folder = Path(sys.argv[1] if sys.argv[1:] else ROOT / "docs" / "pictures")
    with TemporaryDirectory() as scratch, browser("chromium") as reader:
        os.environ["ACME_SAVES"] = scratch
        acme, page = Shell(paths.scratch_demo(Path(scratch))), Path(scratch) / "chronicle.html"
        acme("recap-opening", OPENING)
        acme("page edit Efate --pin")
        acme("export --format html --players -o", page)
        reader.open(page, width=390, height=900).driver.save_screenshot(folder / "chronicle.png")
