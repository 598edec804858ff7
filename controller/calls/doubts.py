"""Doubts about a whole play, which no single event in it accounts for."""

import math
from dataclasses import dataclass

TOO_CLOSE = "Too close to call: "
EVEN = 0.5
"""The chance that is given to a doubt which nothing measures."""


@dataclass(frozen=True, slots=True)
class Risk:
    """A way in which any call from `since_s` on may be wrong."""

    why: str
    since_s: float = -math.inf
    chance: float = EVEN
