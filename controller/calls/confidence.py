"""The chance that a call is right, and the one threshold that makes it certain."""

import math
from collections.abc import Iterable

CERTAIN = 0.95
"""Chosen by `training.fit_confidence`, on rigs that were not used for fitting."""
WEIGHTS = (0.0, 1.1)
"""From the same: the log odds of a right call for each of `signs`."""
UNWEIGHED = 0.5
"""For a call that the rules themselves cannot settle, such as two events in one instant."""
LEAST_RISK = 0.0005


def signs(risks: Iterable[float]) -> tuple[float, ...]:
    """`risks` are the chances of the things that would each make the call wrong."""
    safe = min(max(math.prod(1 - risk for risk in risks), LEAST_RISK), 1 - LEAST_RISK)
    return 1.0, math.log(safe / (1 - safe))


def confidence(risks: Iterable[float]) -> float:
    log_odds = sum(weight * sign for weight, sign in zip(WEIGHTS, signs(risks), strict=True))
    return 1 / (1 + math.exp(-log_odds))


def chance_within(gap_mm: float, sigma_mm: float) -> float:
    """That a base which seemed to stop this short of a line reached it."""
    return math.erfc(gap_mm / sigma_mm / math.sqrt(2)) / 2
