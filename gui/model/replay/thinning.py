"""Which of a play's frames go into a clip of bounded size."""

from collections.abc import Sequence

import numpy as np

BEFORE_S, AFTER_S = 0.5, 0.1
"""Round a moment at which the board stopped, or the referee ruled."""


def thinned(times_s: Sequence[float], moments_s: Sequence[float], most: int) -> list[int]:
    """Places in `times_s`: all those round the moments, as far as half of them go, and the rest evenly."""
    places = range(len(times_s))
    near = [at for at in places if any(-BEFORE_S <= times_s[at] - one <= AFTER_S for one in moments_s)]
    near = near[len(near) - min(len(near), most // 2) :]  # The last moments decide a play.
    rest = sorted(set(places) - set(near))
    spread = np.linspace(0, len(rest) - 1, min(len(rest), most - len(near))).round().astype(int)
    return sorted([*near, *(rest[at] for at in spread)])
