"""acme: a terminal campaign tracker. docs/python.md says what is public here."""

TYPE_CHECKING = False  # as in `typing`, which `acme --version` need not import

__version__ = "1.2.0"
__all__ = ["Campaign", "Refusal"]

if TYPE_CHECKING:
    from acme_tui.rules.refusal import Refusal
    from acme_tui.service.campaign import Campaign
else:

    def __getattr__(name: str) -> object:
        from importlib import import_module

        modules = {"Campaign": "service.campaign", "Refusal": "rules.refusal"}
        if name not in modules:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        return getattr(import_module(f"{__name__}.{modules[name]}"), name)
