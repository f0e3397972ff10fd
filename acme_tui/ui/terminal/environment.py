"""What the environment says of the terminal."""

import locale
import os
import sys
from contextlib import suppress
from pathlib import Path

_NICENESS = 6  # beside one busy program, this still gets two fifths of what the referee would


def wants_no_colour() -> bool:
    """An empty NO_COLOR means nothing, by its own standard. Textual counts it, so it is removed."""
    if not os.environ.get("NO_COLOR"):
        os.environ.pop("NO_COLOR", None)
    return "NO_COLOR" in os.environ


def wants_ascii() -> bool:
    if os.environ.get("ACME_ASCII", "").lower() not in ("", "0", "no", "off", "false"):
        return True
    if sys.platform == "win32":
        return False  # its console takes Unicode, whatever the code page
    if os.environ.get("LANG") in ("C", "POSIX") and sys.flags.utf8_mode:
        return True  # Python has put a UTF-8 locale in its place, but the terminal has not
    return locale.getencoding().lower().replace("-", "") != "utf8"


def could_be_resumed() -> bool:
    """Under `ssh -t host acme` there is no shell to type `fg` into."""
    if sys.platform == "win32":
        return False
    return "SSH_CONNECTION" not in os.environ or os.getpgrp() != os.getsid(0)


def give_way() -> None:
    """However many players are connected, the referee comes first."""
    if sys.platform != "win32":
        os.nice(_NICENESS)
        # Linux shares its time among sessions first, and weighs a process only within its own.
        if os.getsid(0) == os.getpid():
            with suppress(OSError):
                Path("/proc/self/autogroup").write_text(str(_NICENESS))
