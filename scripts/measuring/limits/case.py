from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple


class Case(NamedTuple):
    prepare: Callable[[], list]
    """Writes the input in the current folder, and gives the arguments for Python."""
    refusal: str = ""
    """Words of the message. With none, the command must succeed."""


def buzzref(*words):
    return ["-m", "buzzref", *words]


def saved(name, data):
    Path(name).write_bytes(data.encode() if isinstance(data, str) else data)
    return name
