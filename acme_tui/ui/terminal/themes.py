"""Colours.

Text is styled by role, such as `good` or `secret`, and each theme says how a role looks.
"""

from dataclasses import replace

from rich.theme import Theme as Roles
from textual.theme import BUILTIN_THEMES, Theme

TERMINAL = "terminal"

# All from the 256-colour palette, so they look the same without true colour.
_PALETTES = {
    "dark": {
        "background": "#1c1c1c",
        "foreground": "#d0d0d0",
        "faint": "#949494",
        "line": "#585858",
        "field": "#303030",
        "cursor": "#3a3a3a",
        "key": "#5fafd7",
        "good": "#87d787",
        "bad": "#ff8787",
        "warn": "#ffd787",
        "secret": "#d7afff",
    },
    "light": {
        "background": "#eeeeee",
        "foreground": "#262626",
        "faint": "#626262",
        "line": "#a8a8a8",
        "field": "#dadada",
        "cursor": "#d0d0d0",
        "key": "#005faf",
        "good": "#005f00",
        "bad": "#af0000",
        "warn": "#875f00",
        "secret": "#8700af",
    },
}
NAMES = (*_PALETTES, TERMINAL)


def textual_theme(name: str) -> Theme:
    if name == TERMINAL:
        ansi = BUILTIN_THEMES["ansi-dark"]
        return replace(
            ansi,
            name=name,
            primary="ansi_cyan",
            variables={**ansi.variables, "line": "ansi_default", "faint": "ansi_default"},
        )
    colours = _PALETTES[name]
    return Theme(
        name,
        primary=colours["key"],
        foreground=colours["foreground"],
        background=colours["background"],
        surface=colours["field"],
        dark=name == "dark",
        variables={"line": colours["line"], "faint": colours["faint"]},
    )


def roles(name: str) -> Roles:
    if name == TERMINAL:  # the terminal's own 16 colours, on a background that may be dark or light
        colours = {
            "good": "green",
            "bad": "red",
            "warn": "bold",
            "secret": "magenta",
            "key": "bold cyan",
        }
        return Roles(
            {**colours, "faint": "none", "line": "none", "cursor": "reverse", "tab": "bold reverse"}
        )
    palette = _PALETTES[name]
    styles = {role: palette[role] for role in ("good", "bad", "warn", "secret", "faint", "line")}
    styles |= {"key": f"bold {palette['key']}", "cursor": f"bold on {palette['cursor']}"}
    return Roles({**styles, "tab": f"bold {palette['background']} on {palette['key']}"})
