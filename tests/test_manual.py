"""The manual's commands are run, and what it lists is compared with what there is."""

import re
import shlex
import subprocess
import sys

import click
import pytest

from acme_tui import operations
from acme_tui.campaign.saved.persona import FIELDS
from acme_tui.cli.main import acme
from acme_tui.ui.commands import COMMANDS
from tests.support import ROOT, Shell
from tests.terminal import ACME

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
KEYS_AND_COMMANDS = (ROOT / "docs" / "keys-and-commands.md").read_text()


def blocks(page, language):
    return re.findall(rf"```{language}\n(.*?)```", page.read_text(), re.DOTALL)


@pytest.mark.parametrize(
    "page", [page for page in PAGES if blocks(page, "console")], ids=lambda page: page.name
)
def test_commands_run_and_print_what_is_shown(page):
    for step in re.split(r"^\$ ", "".join(blocks(page, "console")), flags=re.MULTILINE)[1:]:
        command, *shown = step.splitlines()
        script = f'acme() {{ {shlex.join(ACME)} "$@"; }}; {command}'
        done = subprocess.run(["sh", "-c", script], capture_output=True, text=True)
        assert done.returncode == 0, (command, done.stderr)
        assert [line for line in shown if line not in done.stdout] == []


def test_the_tinydb_example():
    (example,) = blocks(ROOT / "docs" / "saves.md", "python")
    assert "To force the airlock" in subprocess.check_output(
        [sys.executable, "-c", example], cwd=ROOT, text=True
    )


def every_command(command=acme, path=()):
    yield path, command
    for name in command.list_commands(None) if isinstance(command, click.Group) else ():
        yield from every_command(command.get_command(None, name), (*path, name))


def manual_for(path):
    """The rows that name a command, with the terms or filters that they point to."""
    lines = KEYS_AND_COMMANDS.replace("[no-]", "").splitlines()
    text = " ".join(
        line
        for line in lines
        if re.search(rf"`{' '.join(path) or 'acme '}\b|`{' '.join(path) or 'acme '}\[", line)
    )
    for words, other in (
        ("the same terms", "`project new"),
        ("with filters", "The filters are"),
        ("with gifts", "The gifts are"),
    ):
        if words in text:
            text += next(line for line in lines if other in line)
    return text if path else text + " --version"


def test_every_command_is_listed_with_each_of_its_own_flags():
    missing = []
    for path, command in every_command():
        text = manual_for(path)
        options = [
            each for each in command.params if isinstance(each, click.Option) and not each.hidden
        ]
        # The manual says once that every command has --json, and each persona field a flag.
        everywhere = {"as_json", *(FIELDS if path[:1] == ("roster",) else ())}
        for option in (each for each in options if each.name not in everywhere):
            if not any(re.search(rf"(?<![\w-]){flag}(?![\w-])", text) for flag in option.opts):
                missing.append((*path, option.opts[0]))
        if not text:
            missing.append(path)
    assert missing == []


def test_every_key_is_listed():
    keys = {each.key.replace(" ", "space") for each in COMMANDS if each.key}
    assert [key for key in keys if f"`{key}`" not in KEYS_AND_COMMANDS] == []


def test_links_lead_somewhere_and_the_readme_is_short():
    for page in PAGES:
        for target in re.findall(r"\]\(([^)#]+)", page.read_text()):
            assert (page.parent / target).exists(), (page.name, target)
    assert len(PAGES[0].read_text().splitlines()) <= 120


def test_the_pictures_and_the_demo_can_be_made_again(tmp_path, demo):
    for tool, output in (("screenshot.py", "pictures"), ("make_demo.py", "again")):
        subprocess.run([sys.executable, ROOT / "tests" / "tools" / tool, output], check=True)
    assert "Cloning" in (tmp_path / "pictures" / "board.svg").read_text()
    shown = {
        name for page in PAGES for name in re.findall(r"pictures/(\w+)\.svg", page.read_text())
    }
    assert shown == {picture.stem for picture in (tmp_path / "pictures").iterdir()}
    assert Shell(tmp_path / "again")("log --limit 0") == demo("log --limit 0")
    assert [(each["name"], each["state"]) for each in demo("project list")[:2]] == [
        ("Injured Alien", "succeeded"),
        ("Better Drives", "active"),
    ]
    assert list(demo("project show alien")["bonuses"].values()) == [37, 37, 37, 37, 47]


def test_the_python_examples_run_and_every_public_operation_is_listed():
    page = ROOT / "docs" / "python.md"
    test_commands_run_and_print_what_is_shown(page)
    printed = subprocess.check_output(
        [sys.executable, "-c", "".join(blocks(page, "python"))], text=True
    )
    assert printed.startswith("A d6 cannot show 7.")
    signatures = dict(re.findall(r"`([A-Z]\w+)\((.*?)\)`", page.read_text()))
    assert sorted(signatures) == sorted(operations.__all__)
    for name, arguments in signatures.items():
        named = set(re.findall(r"(?:^|, )(\w+)", arguments))
        assert named <= set(getattr(operations, name).__struct_fields__)
