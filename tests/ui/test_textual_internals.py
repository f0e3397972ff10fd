"""Textual's private names: used only in ui/terminal, and each still there."""

import ast
import importlib
import inspect
import re

import pytest
from rich.console import Console
from textual._compositor import Compositor
from textual.app import App
from textual.driver import Driver
from textual.drivers.linux_driver import LinuxDriver
from textual.screen import Screen

from tests.support import ROOT

UI = ROOT / "acme_tui" / "ui"


def private_names(path):
    """Those that a file reads or overrides, and those that it sets."""
    tree = ast.parse(path.read_text())
    used, own = set(), set()
    for node in ast.walk(tree):
        if isinstance(node, ast.Attribute):
            (own if isinstance(node.ctx, ast.Store) else used).add(node.attr)
        elif isinstance(node, ast.FunctionDef | ast.AsyncFunctionDef):
            own.add(node.name)
        elif isinstance(node, ast.ImportFrom) and "._" in node.module:
            used.add(f"_{node.module}")
    private = {name for name in used | own if name[0] == "_" and not name.endswith("__")}
    return private - own, private & own


def is_textuals(name):
    if name.startswith("_textual."):
        return bool(importlib.import_module(name[1:]))
    sources = (
        inspect.getsource(each)
        for each in (*App.__mro__[:3], Screen, Compositor, LinuxDriver, Driver, Console)
    )
    return any(re.search(rf"(def |self\.){name}\b", source) for source in sources)


def test_only_the_terminal_package_uses_them():
    for path in set(UI.rglob("*.py")) - set(UI.glob("terminal/*.py")):
        assert private_names(path)[0] == set(), path


@pytest.mark.parametrize("path", sorted(UI.glob("terminal/*.py")), ids=lambda path: path.name)
def test_each_one_used_still_exists(path):
    borrowed = private_names(path)[0] - {"_exit", "_replace"}  # os's and NamedTuple's
    assert [name for name in borrowed if not is_textuals(name)] == []


@pytest.mark.parametrize(
    "name",
    [
        "_display",
        "_handle_exception",
        "_return_code",
        "_exception",
        "_enable_mouse_support",
        "_query_in_band_window_resize",
        "_get_terminal_size",
        "_sigcont_application",
        "_sigtstp_application",
        "_run_input_thread",
        "_must_signal_resume",
    ],
)
def test_each_one_overridden_still_exists(name):
    assert is_textuals(name)
