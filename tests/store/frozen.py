"""Campaigns saved by earlier releases. The samples are frozen: never make them again."""

import json
import zipfile
from pathlib import Path

from tests.support import Shell

SAMPLES = Path(__file__).with_name("samples")


class Hosted:
    """A campaign that release 1.1.0 played, hosted on 127.0.0.1 and let two players into.

    Its host key, Kim's key, Ade's password and Lee's code were made for these tests alone, and
    open nothing else. Lee was invited with the clock at 2100, so that the code has not run out.
    """

    def __init__(self, folder):
        with zipfile.ZipFile(SAMPLES / "hosted-by-1.1.0.zip") as sample:
            sample.extractall(folder)
        (folder / "kim").chmod(0o600)  # or ssh will not use the key
        self.campaign = Shell(folder / "Long Haul")
        # What that release answered, by command line.
        self.answers = json.loads((folder / "answers.json").read_bytes())
        self.logins = json.loads((folder / "logins.json").read_bytes())
