"""One difference between the Pi as it is and as it should be."""

from collections.abc import Callable
from typing import NamedTuple


class SystemChange(NamedTuple):
    """A change in words, and the function that makes it."""

    words: str
    make: Callable[[], object]
    detail: str = ""
    """The lines that would change, for a dry run."""
