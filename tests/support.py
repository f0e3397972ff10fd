"""Running the `acme` command in this process."""

import io
import json
import shlex
from contextlib import redirect_stderr, redirect_stdout
from pathlib import Path

from acme_tui.cli.main import main
from acme_tui.store.save import Save

ROOT = Path(__file__).resolve().parents[1]
AIR_RAFT = "To repair the air/raft: 9+; Gravitics, Int"
CREW = (
    "Ysolde --upp 797A85 --skills Pilot-2 --vocation nomad --level 6 --competency 16",
    "Marek --upp 688894 --skills Gravitics-1 --vocation mechanic --level 3 --competency 21",
    "Tamsin --upp 596C97 --skills Gravitics-2 --vocation mechanic --level 3 --competency 12",
    "Brandt --vocation mercenary --level 3 --competency 6",
    "Pell --vocation nothing --level 5 --competency 3 --manager",
)
DRIVES = (
    "project new 'Better Drives' --dd 200 --duration '11 months' --leader Ysolde --member Marek "
    "--member Tamsin "
    "--member Brandt --member Pell --lab 10 --toy Ysolde=10"
)


def run(*args):
    """The exit code, stdout and stderr."""
    out, err = (
        io.TextIOWrapper(io.BytesIO(), encoding="utf-8", write_through=True) for _ in range(2)
    )
    with redirect_stdout(out), redirect_stderr(err):
        try:
            main(list(map(str, args)))
        except SystemExit as stopped:
            code = stopped.code
    return code, out.buffer.getvalue().decode(), err.buffer.getvalue().decode()


class Shell:
    """One campaign.

    Each method takes a command line, and then any arguments too awkward to quote.
    """

    def __init__(self, folder):
        self.folder = Path(folder)

    @classmethod
    def new(cls, folder, *flags):
        assert run("new", folder, *flags)[0] == 0
        return cls(folder)

    def with_crew(self):
        for persona in CREW:
            self(f"roster add {persona}")
        return self

    def with_drives(self):
        self(DRIVES)
        return self

    def run(self, line, *more):
        return run("-c", self.folder, *shlex.split(line), *more)

    def text(self, line, *more):
        code, out, err = self.run(line, *more)
        assert code == 0, err
        return out

    def __call__(self, line, *more):
        return json.loads(self.text(line, *more, "--json"))

    def files(self):
        """Apart from the lock, which is empty and comes with the first try at a write."""
        found = [path for path in self.folder.rglob("*") if path.is_file() and path.name != ".lock"]
        return {path: path.read_bytes() for path in found}

    def refuses(self, line, *more):
        """The message, having checked that it is one plain line and that nothing changed."""
        before = self.files()
        code, out, err = self.run(line, *more)
        assert code != 0
        assert out == ""
        assert err.count("\n") == 1
        assert "Traceback" not in err
        assert self.files() == before
        return err

    @property
    def state(self):
        return Save(self.folder).state

    @property
    def last_id(self):
        return self("log --limit 1")[0]["id"]

    def entry(self, number):
        return next(each for each in self("log --limit 0") if each["id"] == number)

    def logs(self, line, *more):
        """Run a command, and give the id of the first entry that it logged."""
        number = self.last_id + 1
        self(line, *more)
        return number

    def stock(self):
        return {each["name"]: each["amount"] for each in self("stock list")}

    def exps(self):
        return {persona["name"]: persona["exps"] for persona in self("roster list")}

    def fail(self, d4s="3,1,4,2,3", *more):
        """Go to the next roll of Better Drives, and lose it."""
        self("advance")
        return self("project roll Drives --dice 1,1,1,1,1 --reduction", d4s, *more)
