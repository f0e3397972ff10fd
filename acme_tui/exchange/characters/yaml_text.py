"""YAML, read so that every value stays text: `0777A5` and `123456` are UPPs."""

import re
from typing import Any

import yaml

from acme_tui.rules import limits
from acme_tui.rules.refusal import Refusal

# A list of objects, an object inside another, or a list in brackets. `Name: X` alone is plain text.
_STRUCTURE = re.compile(
    r"\A---|^ *- +\w[\w ]{0,30}: .*\n +\w[\w ]{0,30}:|^ *- +[{&]"
    r"|^[^\s:#][^:\n]{0,60}: *(?:[\[{&]|\n{1,3}(?: *- | +[^\s:][^:\n]{0,60}:))",
    re.MULTILINE,
)
_SURELY = re.compile(r"^ *- +name: .*\n +[a-z]\w*:", re.MULTILINE)
# libyaml is ten times as quick, and is in every wheel of PyYAML.
_BaseLoader: Any = getattr(yaml, "CBaseLoader", yaml.BaseLoader)


def _check_size(text: str) -> None:
    """Refuse too much or too deep, by the parser's events, before anything is built."""
    depth = aliases = values = 0
    for event in yaml.parse(text, _BaseLoader):
        depth += isinstance(event, yaml.CollectionStartEvent)
        depth -= isinstance(event, yaml.CollectionEndEvent)
        aliases += isinstance(event, yaml.AliasEvent)
        values += isinstance(event, yaml.NodeEvent)
        if depth > limits.NESTING or aliases > limits.ALIASES:
            raise Refusal(
                "The YAML is nested too deeply, or has too many aliases. The limits are "
                f"{limits.NESTING} levels and {limits.ALIASES} aliases."
            )
        if values > limits.YAML_VALUES:
            raise Refusal(f"The YAML has over {limits.YAML_VALUES:,} keys and values. Split it.")


class _Loader(_BaseLoader):  # type: ignore[misc]
    def construct_mapping(self, node: Any, deep: bool = False) -> Any:
        mapping = super().construct_mapping(node, deep)
        if len(mapping) < len(node.value):
            raise yaml.YAMLError("a key appears twice")
        merged = mapping.pop("<<", [])
        for other in merged if isinstance(merged, list) else [merged]:
            if isinstance(other, dict):
                mapping = other | mapping
        return mapping


def load(text: str) -> list[object]:
    limits.no_longer("The YAML", text, limits.MARKUP)
    spaced = re.sub(r"(?m)^\t+", lambda tabs: "  " * len(tabs[0]), text.replace("\xa0", " "))
    _check_size(spaced)
    return list(yaml.load_all(spaced, _Loader))


def values_in(text: str) -> list[object] | None:
    """The documents in the text, or None if it is not YAML."""
    if not _STRUCTURE.search(re.sub("[\t\xa0]", " ", text[: limits.MARKUP])):
        return None
    try:
        return load(text)
    except yaml.YAMLError as error:
        if _SURELY.search(text):
            why = " ".join(str(error).split())[:200]
            raise Refusal(f"The YAML cannot be read: {why}") from None
        return None
