"""The chance that a call is right, and the one threshold that makes it certain."""

import math
from collections.abc import Iterable

CERTAIN = 0.95
"""Chosen by `training.fit_confidence`, on rigs that were not used for fitting."""
WEIGHTS = (0.11, 1.12, -0.9)
"""From the same: the log odds of a right call for each of `signs`."""
UNFORESEEN = 0.004
"""About this share of calls is wrong for a cause that nothing weighed, however sure they looked."""
UNWEIGHED = 0.5
"""For a call that the rules themselves cannot settle, such as two events in one instant."""
LEAST_RISK = 0.0005


def signs(risks: Iterable[float], no_event: bool) -> tuple[float, ...]:
    """`risks` are the chances of the things that would each make the call wrong.

    A poor picture hides a touch more often than it makes one up, so `no_event` counts against a call.
    """
    safe = min(max(math.prod(1 - risk for risk in risks), LEAST_RISK), 1 - LEAST_RISK)
    return 1.0, math.log(safe / (1 - safe)), float(no_event)


def confidence(its_signs: Iterable[float]) -> float:
    log_odds = sum(weight * sign for weight, sign in zip(WEIGHTS, its_signs, strict=True))
    return (1 - UNFORESEEN) / (1 + math.exp(-log_odds))


def chance_within(gap_mm: float, sigma_mm: float) -> float:
    """That a base which seemed to stop this short of a line reached it."""
    return math.erfc(gap_mm / sigma_mm / math.sqrt(2)) / 2
