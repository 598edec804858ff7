"""python -m training.fit_confidence: fit the weights of a confidence and of a fall, and choose CERTAIN.

Half of its rigs play whole plays, and half close ones.
It prints them for controller/calls/confidence.py and vision/spotting/falls.py. A call's signs depend on the
weights of a fall, so run it again after those have changed much.
"""

import argparse
from collections.abc import Sequence

import cv2
import numpy as np
from scipy.optimize import minimize
from scipy.special import expit
from tqdm import tqdm

from controller.calls.confidence import UNFORESEEN
from training.called_plays import called_plays
from training.solids import Floats

CALL_GUESS = (0.0, 1.0, 0.0)
FALL_GUESS = (0.0, 2.0, -6.0, -3.0, 4.0, -2.0, 2.0)
"""Wrong calls and false falls are few, so each fit is held near weights that were set by reasoning."""
CALL_SLACK, FALL_SLACK = 0.5, 1.5
MOST_WRONG = 0.01
"""Of the certain calls."""
THRESHOLDS = (0.9, 0.92, 0.94, 0.95, 0.96, 0.97, 0.98, 0.99)

Examples = Sequence[tuple[Sequence[float], bool]]


def fitted(examples: Examples, guess: Sequence[float], slack: float, unforeseen: float = 0.0) -> Floats:
    signs, truth = (np.array(part, float) for part in zip(*examples, strict=True))

    def cost(weights: Floats) -> float:
        chances = (1 - unforeseen) * expit(signs @ weights)
        surprise = -np.log(np.where(truth, chances, 1 - chances) + 1e-12).sum()
        return float(surprise + ((weights - guess) ** 2).sum() / (2 * slack**2))

    return np.asarray(minimize(cost, np.array(guess)).x).round(2)


def threshold(examples: Examples, weights: Floats) -> float:
    """The lowest at which few enough certain calls were wrong, and few enough were expected to be."""
    signs, right = (np.array(part, float) for part in zip(*examples, strict=True))
    chances = (1 - UNFORESEEN) * expit(signs @ weights)
    for least in THRESHOLDS:
        if 1 - min(right[chances >= least].mean(), chances[chances >= least].mean()) <= MOST_WRONG:
            return least
    return THRESHOLDS[-1]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--fit", type=int, nargs=2, default=(1, 60), metavar=("FIRST", "LAST"), help="rigs")
    parser.add_argument("--choose", type=int, nargs=2, default=(61, 100), metavar=("FIRST", "LAST"))
    args = parser.parse_args()
    cv2.setNumThreads(1)
    fit, choose = (
        [one for seed in tqdm(range(first, last + 1)) for one in called_plays(seed, whole=seed % 2 == 0)]
        for first, last in (args.fit, args.choose)
    )
    calls, held_out = (
        [(one.call.signs, one.right) for one in part if one.call and one.call.signs] for part in (fit, choose)
    )
    weights = fitted(calls, CALL_GUESS, CALL_SLACK, UNFORESEEN)
    print("A fall's WEIGHTS:", fitted([fall for one in fit for fall in one.falls], FALL_GUESS, FALL_SLACK))
    print("A call's WEIGHTS:", weights)
    print("CERTAIN:", threshold(held_out, weights))


if __name__ == "__main__":
    main()
