"""What input past a limit costs before it is refused: python tests/benchmarks/refusals.py

Each is a whole `acme` command, in a process whose memory is capped. It needs POSIX.
"""

import io
import os
import resource
import shutil
import subprocess
import sys
import time
import zipfile
from pathlib import Path
from tempfile import TemporaryDirectory

from acme_tui.operations.downtime.reminders import SetReminder
from acme_tui.operations.roster.personas import AddPersona
from acme_tui.operations.settings import BeginCampaign
from acme_tui.rules import limits
from acme_tui.store.save import Save
from tests.exchange.test_large_files import ods, xlsx

CAP = 1_000_000_000
# The peak is read in the process itself: a parent's figure for it starts from the parent's size.
COMMAND = """
import sys
from acme_tui.cli.main import main
try:
    main(sys.argv[2:])
finally:
    with open("/proc/self/status") as status, open(sys.argv[1], "w") as peak:
        peak.write(status.read().split("VmHWM:")[1].split()[0])
"""
FULL = limits.FILE_BYTES - 100


def filled(piece, size=FULL, start=""):
    return (start + piece * (size // len(piece.encode()))).encode()


def numbered(piece, count, start=""):
    return (start + "".join(piece.format(number) for number in range(count))).encode()


def zipped(names, megabytes):
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        for name in names:
            with archive.open(name, "w") as member:
                for _ in range(megabytes):
                    member.write(bytes(1_000_000))
    return packed.getvalue()


def character_files():
    markup = limits.MARKUP - 100
    heading = "# Jo Vane\n\n"
    yield "a file over the limit", filled("a", 50_000_000)
    yield "bytes that are no text", bytes(range(128, 256)) * 39_000
    yield "one line", filled("a ")
    yield "short lines", filled("a\n")
    yield "blank lines", filled("\n") + b"a"
    yield "accents", filled("e\u0301" * 900 + "\n")
    yield "prose", filled("and so on " * 150 + "\n", start="Jo Vane 777777\n")
    yield "Traveller characters", numbered("Jo Vane{} 777777 Pilot-1\n", 49_000)
    yield "Traveller characters, long", numbered("Jo V{} 777777 " + "Pilot-1, " * 200 + "\n", 2_500)
    yield "Traveller text at its limit", numbered("Jo V{} 777777 " + "Pilot-1, " * 50 + "\n", 1_001)
    yield "CSV rows", numbered("Jo {},777777\n", 49_000, "Name,UPP\n")
    yield "CSV empty rows", filled(",\n", start="Name,UPP\n") + b"a"
    yield "CSV columns", filled("a,", start="Name,UPP,")
    yield "CSV cells", filled("a,", start="Name,UPP\n,")
    yield "JSON values", filled("[],", start='{"name": [') + b"1]}"
    yield "JSON records", filled('{"a":1}\n')
    yield "JSON characters", numbered('{{"name":"Jo {}","upp":"777777"}}\n', 130_000)
    wrapped = numbered('{{"name":"Jo {}","upp":"777777"}},', 130_000, '{"party":[') + b"1]}"
    yield "JSON characters in one list", wrapped
    yield "JSON nesting", filled('{"a":')
    leaves = ",".join(f'"k{n}":"Ada {n}"' for n in range(9_000))
    deep = '{"a":' * 17 + f"{{{leaves}}}" + "}" * 17
    yield "deep JSON of something else", f"[{','.join([deep] * 5)}]".encode()
    yield "JSON of something else", numbered('{{"a":{{"b":"c {0}","d":[{0},2]}}}}\n', 9_900)
    yield "YAML letters", filled("- a\n", start="---\n")
    yield "YAML values", filled("a,", markup, "---\nname: [") + b"]"
    yield "YAML lists", filled("- [a]\n", markup, "---\n")
    yield "YAML nesting", filled("[", markup, "---\n")
    yield "YAML characters", numbered("- name: Jo {}\n  upp: 777777\n", 11_000)
    yield "YAML aliases", numbered("k{}: *a\n", 40_000, "---\na: &a [b]\n")
    for piece in (
        "[a](",
        "![",
        "[",
        "*a ",
        "`a",
        "<a ",
        "&a",
        "\\*",
        "> ",
        "- a\n",
        "a\n\n",
        "#\n",
    ):
        yield f"Markdown of {piece!r}", filled(piece, markup, heading)
    for piece in ("[a](", "![", "[", "*a ", "<a "):
        line = piece * (1_900 // len(piece))
        yield f"Markdown lines of {piece!r}", filled(f"{line}\n", markup, heading)
        yield f"Markdown paragraphs of {piece!r}", filled(f"{line}\n\n", markup, heading)
    yield (
        "Markdown at all its limits",
        filled("![" * 900 + "\n\n", 4_000, heading) + filled("- a\n", 36_000),
    )
    yield "Markdown lists within lists", filled("- " * 9 + "a\n", 390_000, heading)
    yield "Markdown cells", filled("|\n", markup - 9_000, "|a" * 900 + "|\n" + "|---" * 900 + "|\n")
    yield "a shared string in many cells", xlsx("x" * 30_000, rows=2_000, columns=20)
    yield "a shared string in a few cells", xlsx("x" * 40_000_000, rows=10, columns=10)
    yield "workbook cells", xlsx("x", rows=26_000, columns=20)
    yield "a far cell", xlsx("x", rows=1, columns=1, first_row=1_000_000, first_column="XFD")
    yield (
        "a cell just near enough",
        xlsx("x", rows=1, columns=1, first_row=19_000, first_column="Z"),
    )
    yield "a repeated cell", ods("x" * 30_000, rows=2_000, columns=20)
    yield "repeated short cells", ods("x", rows=1_000, columns=450)
    yield "repeated spaces", ods('<text:s text:c="2000000000"/>', rows=1, columns=1)
    yield "a workbook that unpacks large", zipped(["xl/workbook.xml"], 300)


def inputs():
    """Each one's name, its command, and any file that the command is given."""
    for name, data in character_files():
        yield name, ["roster", "import"], data
    yield "task lines", ["task", "import"], filled("a\n")
    yield "tasks", ["task", "import"], numbered("To do {}: 8+; Pilot\n", 49_000)
    yield "one task", ["task", "import"], filled("a, ", start="To do: 8+; ")
    yield "a backup with a huge head", ["restore"], zipped(["campaign.json"], 900)
    yield "a backup of something else", ["restore"], zipped(["film.mkv"], 900)
    yield "30 years of 1,000 reminders", ["advance", "30 years"], None
    yield "1,000 years of them, run through", ["advance", "1000 years", "--through"], None
    yield "a long note", ["note", "a" * 100_000], None
    yield "a long task", ["roll", "Ada", "a, " * 30_000], None
    yield "many dice", ["dice", "999999999d6"], None


def make_campaign(folder):
    def begin(draft):
        BeginCampaign(name="Limits", calendar="imperial", date="").run(draft)
        AddPersona(name="Ada").run(draft)
        for number in range(1_000):
            when = f"{8 * number + 1} hours"
            SetReminder(name=f"Rent {number}", when=when, every="yearly", quiet=True).run(draft)

    Save.create(folder, begin)


def cap_memory():
    resource.setrlimit(resource.RLIMIT_AS, (CAP, CAP))


def measure(scratch, arguments):
    """Seconds, peak MB, and the refusal. Anything but a refusal takes for ever."""
    folder, peak = scratch / "game", scratch / "peak"
    shutil.rmtree(folder, ignore_errors=True)
    shutil.copytree(scratch / "model", folder)
    peak.write_text("inf")
    command = [sys.executable, "-c", COMMAND, peak, "-c", folder, *arguments]
    saves = os.environ | {"ACME_SAVES": str(scratch / "saves")}
    start = time.perf_counter()
    try:
        done = subprocess.run(
            command, capture_output=True, env=saves, preexec_fn=cap_memory, timeout=20, check=False
        )
    except subprocess.TimeoutExpired:
        return float("inf"), float("inf"), "It did not end."
    seconds, said = time.perf_counter() - start, (done.stderr or done.stdout).decode().splitlines()
    if done.returncode != 1 or len(said) != 1:
        return float("inf"), float("inf"), f"Not refused, in {seconds:.1f} s: {said[-1:]}"
    return seconds, float(peak.read_text()) / 1_000, said[0]


def worst_refusal(report=lambda line: None):
    """The most seconds, and the most MB, that any input takes to be refused."""
    worst_seconds = worst_megabytes = 0.0
    with TemporaryDirectory() as name:
        scratch = Path(name)
        make_campaign(scratch / "model")
        for what, arguments, data in inputs():
            if data is not None:
                (scratch / "input").write_bytes(data)
                arguments.append(scratch / "input")
            tries = sorted(measure(scratch, arguments) for _ in range(3))
            seconds, _, said = tries[1]
            megabytes = max(megabytes for _, megabytes, _ in tries)
            report(f"{what:34} {seconds:5.2f} s {megabytes:4.0f} MB  {said[:70]}")
            worst_seconds = max(worst_seconds, seconds)
            worst_megabytes = max(worst_megabytes, megabytes)
    return worst_seconds, worst_megabytes


if __name__ == "__main__":
    print("At worst {:.2f} s and {:.0f} MB".format(*worst_refusal(print)))
