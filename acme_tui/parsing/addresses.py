"""A machine's address and port."""

import re

from msgspec import Struct

from acme_tui.rules.refusal import Refusal, quoted

_NAME = re.compile(r"(\w[\w-]{0,62}\.)*\w[\w-]{0,62}", re.ASCII)
_IPV6 = re.compile(r"[0-9a-f.]*:[0-9a-f.]*:[0-9a-f.:]*(%\w+)?", re.ASCII)
_LONGEST = 253


class Address(Struct, frozen=True):
    machine: str
    port: int

    def __str__(self) -> str:
        if ":" in self.machine:
            return f"[{self.machine}]:{self.port}"
        return f"{self.machine}:{self.port}"


def read_address(text: str, field: str = "") -> Address:
    """Read a machine and a port. With no machine named, it is this one."""
    machine, _, port = text.strip().lower().rpartition(":")
    machine = machine.strip("[] ") or "127.0.0.1"
    is_machine = len(machine) <= _LONGEST and (_NAME.fullmatch(machine) or _IPV6.fullmatch(machine))
    if not (is_machine and re.fullmatch(r" *[0-9]{1,5}", port) and int(port) <= 65_535):
        raise Refusal(
            f"{quoted(text)} is not an address and a port, like 127.0.0.1:2222.", field=field
        )
    return Address(machine, int(port))
