"""The refusal for a file that cannot be trusted."""

from pathlib import Path

from acme_tui.rules.refusal import Refusal


class Damaged(Refusal):
    """One of a campaign's files is not as acme left it."""

    def __init__(self, path: Path, fault: str) -> None:
        self.path, self.fault = path, f"{path} {fault}"
        super().__init__(
            f"{self.fault}. It has not been touched. Run `acme restore` to use the newest "
            "good backup."
        )
