"""The chance that a call is right, and the one threshold that makes it certain."""

import math
from collections.abc import Iterable

CERTAIN = 0.95
"""Chosen by `training.fit_confidence`, on rigs that were not used for fitting."""
WEIGHTS = (0.21, 1.09, -0.23)
"""The log odds of a right call for each of `signs`. From the same; the last is from a fit with mishaps."""
UNFORESEEN = 0.004
"""About this share of calls is wrong for a cause that nothing weighed, however sure they looked."""
LEAST_RISK = 0.0005


def signs(chance: float, no_event: bool) -> tuple[float, ...]:
    """`chance` is that of the call's result, by the events alone.

    A poor picture hides a touch more often than it makes one up, so `no_event` counts against a call.
    """
    chance = min(max(chance, LEAST_RISK), 1 - LEAST_RISK)
    return 1.0, math.log(chance / (1 - chance)), float(no_event)


def confidence(its_signs: Iterable[float]) -> float:
    log_odds = sum(weight * sign for weight, sign in zip(WEIGHTS, its_signs, strict=True))
    return (1 - UNFORESEEN) / (1 + math.exp(-log_odds))


def chance_below_zero(value: float, sigma: float) -> float:
    """That something which was measured as `value`, with this standard deviation, is truly below zero."""
    return math.erfc(value / max(sigma, 1e-9) / math.sqrt(2)) / 2
