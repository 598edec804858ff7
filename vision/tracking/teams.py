"""Which team each figure is on: by the finder's view of him, his kit and base, and where he lined up."""

from collections.abc import Callable

import numpy as np
from numpy.typing import NDArray
from scipy.special import expit, logit

from vision.lens import Floats
from vision.tracking.figure import STANDING, TOLD, Figures

SCORES = np.linspace(-7, 7, 15)
"""The finder's usual score for a team. White bases or helmets can make a whole dark team look whitish."""
USUAL_SCORE, SCORE_SPREAD, LEAST_APART = 3.2, 1.7, 2.0
SCATTERS = np.array([0.8, 1.4])
"""Of the scores within a team."""
SHARES, SHARE_ODDS = np.array([0.5, 0.04, 0.96]), np.array([0.98, 0.01, 0.01])
"""Of the figures who are in white. Mostly both teams are out."""
UNEVEN = 0.15
"""How far the share may be from that, with spare figures about: one sigma."""
MOST_ODDS = 4.0
"""For any one kind of evidence."""
OWN_SAY = 0.8
"""One odd pose misleads the finder more often than all who look like him do."""
LEAST_VOTERS, HEARD = 6, 6
SIDE_SLANT = 0.3
"""The tangent of the angle from straight above, past which a view is from the side."""
PALE_SAY, EVEN_PALE = 2.2, 0.42
"""The second is between what a white jersey and a dark one show, with helmet, arms and number."""
RAN_MM, LEAST_SUPPORT = 2.0, 0.08
BASE_SCATTER = np.array([14.0, 6.0, 6.0])
"""Of the brightness and the two colour differences, among bases of one make."""
ODD_BASES, BY_CHANCE_ODDS = 0.2, 1.0
"""How many of a team are taken to stand on bases like the other team's; and the log odds, before looking,
that bases do not go by team."""
LINED_UP_ODDS, LINED_UP_SHARE = 4.5, 0.8
"""A side of the line tells a jersey only if this share of those on it are seen to wear that one."""
LINEMAN_MM, FACING_ODDS = 35.0, 2.0
"""Those this near the line face it, with these log odds. They are blocked before a run shows it."""
LEAST_LINEMEN, SQUARE_ON, MISREAD_ODDS = 8, 0.95, 2.0
"""With so many square to the line it is plainly a line-up. If the jerseys do not fit it, none is sure."""
TEAM, MISCOUNT = 11, 0.03
"""With 22 figures out, each one too many in a jersey is this much less likely, up to two."""
NEUTRAL_ZONE_MM = 12.0
"""The least room between the middles of the two lines' bases."""


def sort_teams(figures: Figures) -> None:
    """Set each figure's odds of a white jersey."""
    alone = figures["white_alone"]
    told, known = np.abs(alone) >= TOLD, figures["kit"].any(1) & (figures["state"] == STANDING)
    odds, sorted_out = alone.copy(), known & ~told
    odds[sorted_out] += _by_the_chest(figures[sorted_out])
    if sorted_out.sum() >= LEAST_VOTERS:
        odds[sorted_out] = _by_their_looks(figures[sorted_out], odds[sorted_out])
    if len(odds) == 2 * TEAM:
        odds += _by_the_count(odds)
    odds = np.where(figures["misread"] & ~told, odds.clip(-MISREAD_ODDS, MISREAD_ODDS), odds)
    figures["white"] = np.where(known | told | (figures["white"] == 0), odds, figures["white"])


def _from_the_side(figures: Figures) -> bool:
    return bool(len(figures) and np.median(np.linalg.norm(figures["slant"], axis=1)) >= SIDE_SLANT)


def _by_the_chest(figures: Figures) -> Floats:
    """From the side, the finder is misled by trousers, but the chest shows: how much of it is pale?"""
    if not _from_the_side(figures):
        return np.zeros(len(figures))
    kits = figures["kit"].reshape(-1, 5, 5, 5)
    pale = kits[:, 2:, 2, 2].sum(1) + kits[:, 3:, 1:4, 1:4].sum((1, 2, 3))
    return np.asarray((PALE_SAY * np.log((pale + 0.02) / EVEN_PALE)).clip(-2.5, 2.5))


def _by_their_looks(figures: Figures, scores: Floats) -> Floats:
    """Log odds of white: by the finder, by those in a like kit, and by those on a like base."""
    voters, kits = _voters(figures), np.sqrt(figures["kit"])
    likeness = kits @ kits.T * voters
    np.fill_diagonal(likeness, 0)
    # Each figure hears the few most like him, so that linemen in one pose need not match the runners.
    nearest = np.sort(likeness, axis=1)[:, -min(HEARD, voters.sum() // 3)]
    weights = np.where(likeness >= nearest[:, None], np.exp((likeness - 1) * 8), 0)
    weights /= weights.sum(1, keepdims=True) + 0.15
    own = _beside_the_rest(scores, voters) + figures["lined_up"]
    # From the side, white helmets can make most of a dark team look whitish. If the others then seem to be
    # nearly all of one team, they make nobody surer than his own reading does.
    most = np.abs(figures["white_alone"] + figures["lined_up"]) if _from_the_side(figures) else np.inf
    unaided = own.clip(-most, most)
    apart = (figures["colour"][:, None] - figures["colour"]) / BASE_SCATTER
    like_bases = np.exp(-0.5 * (apart**2).sum(2)) * voters

    def settled(by_bases: Callable[[Floats], Floats]) -> Floats:
        belief = own + by_bases(own)
        for _ in range(4):
            # The bases are judged by the other evidence alone, or they would bear themselves out.
            by_kit = OWN_SAY * own + MOST_ODDS * weights @ np.tanh(belief / 2)
            belief = by_kit + by_bases(by_kit)
        # Kits that look alike can talk everybody into one team.
        lopsided = abs((belief[voters] > 0).mean() - 0.5) > 2 * UNEVEN - 0.01
        return np.asarray(unaided if lopsided else belief)

    # Kits can mislead several figures together. So it is also supposed that each colour of base is one
    # team's, as far as the scores bear that out, and a figure on whom the two accounts differ is in doubt.
    paler = like_bases @ (scores - scores[voters].mean()) / (like_bases.sum(1) + 0.5)
    supposed = _by_the_bases(like_bases, 2 * paler, voters)
    share = expit(_agreement(expit(supposed), expit(OWN_SAY * own))[voters].sum()) / 2
    first = settled(lambda belief: _by_the_bases(like_bases, belief, voters))
    second = settled(lambda _: supposed)
    return np.asarray(logit(((1 - share) * expit(first) + share * expit(second)).clip(1e-6, 1 - 1e-6)))


def _agreement(one: Floats, other: Floats) -> Floats:
    """How much likelier than chance it is that two chances of white name one team, as a logarithm."""
    return np.asarray(np.log(2 * (one * other + (1 - one) * (1 - other))))


def _voters(figures: Figures) -> NDArray[np.bool_]:
    """Art that passes for a figure shows no base's edges, and neither it nor a spare figure runs."""
    ran = figures["run_mm"] > RAN_MM
    if ran.sum() > TEAM:
        return np.asarray(ran)
    real = (figures["run_mm"] > 3 * RAN_MM) | (figures["support"] > LEAST_SUPPORT)
    return np.asarray(real | (real.sum() < LEAST_VOTERS))


def _by_the_bases(alike: Floats, belief: Floats, voters: NDArray[np.bool_]) -> Floats:
    """What those on bases of his colour say of each, as far as the bases here go by team at all."""
    others = voters & ~np.eye(len(voters), dtype=bool)
    white = expit(2 * belief)
    as_white, as_dark = (
        ((alike * others) @ team + ODD_BASES) / (others @ team + 1) for team in (white, 1 - white)
    )
    said = as_white / (as_white + as_dark)
    foretold = _agreement(white, said)[voters].sum()
    said = 0.5 + (said - 0.5) * expit(foretold - BY_CHANCE_ODDS)
    return np.asarray(np.log(said / (1 - said)).clip(-MOST_ODDS, MOST_ODDS))


def _by_the_count(odds: Floats) -> Floats:
    """What the other 21 say of each jersey. Twelve against ten is more often a misreading than a mistake."""
    white, counts = expit(odds), np.eye(len(odds), dtype=float)[[0] * len(odds)]
    for k, chance in enumerate(white):
        added = counts * (1 - chance) + np.roll(counts, 1, axis=1) * chance
        counts = np.where(np.arange(len(odds))[:, None] == k, counts, added)
    usual = np.maximum(MISCOUNT ** np.abs(np.arange(len(odds) + 1) - TEAM), MISCOUNT**2)
    return np.asarray(np.log((counts @ usual[1:]) / (counts @ usual[:-1])))


def note_line_up(figures: Figures) -> None:
    """Before a snap the teams stand on their own sides of a line. After a stop in mid-play they do not."""
    figures["lined_up"] = figures["misread"] = 0
    order = np.argsort(figures["x"])
    xs, white = figures["x"][order], figures["white"][order] > 0
    middle = len(xs) // 2
    if middle < LEAST_VOTERS or len(xs) % 2 or xs[middle] - xs[middle - 1] < NEUTRAL_ZONE_MM:
        return
    on_left = np.arange(len(xs)) < middle
    line_mm = (xs[middle] + xs[middle - 1]) / 2
    linemen = np.abs(figures["x"] - line_mm) < LINEMAN_MM
    facing = np.cos(figures["heading"]) * np.sign(line_mm - figures["x"])
    for in_white in (on_left, ~on_left):
        if (white == in_white).mean() >= LINED_UP_SHARE:
            figures["lined_up"][order] = np.where(in_white, LINED_UP_ODDS, -LINED_UP_ODDS)
            figures["forward"] += FACING_ODDS * linemen * facing
            return
    figures["misread"] = np.count_nonzero(linemen & (np.abs(facing) > SQUARE_ON)) >= LEAST_LINEMEN


def _beside_the_rest(scores: Floats, voters: NDArray[np.bool_]) -> Floats:
    """Log odds of white for each score, over every pair of usual scores that the two teams might have."""
    whites, darks = np.nonzero(SCORES[:, None] - SCORES >= LEAST_APART)
    off = (scores - SCORES[:, None, None]) / SCATTERS[:, None]
    likely = (1 + off**2 / 7) ** -4 / SCATTERS[:, None]
    as_white = SHARES[:, None, None, None] * likely[whites]
    either = as_white + (1 - SHARES[:, None, None, None]) * likely[darks]
    unusual = ((SCORES[whites] - USUAL_SCORE) ** 2 + (SCORES[darks] + USUAL_SCORE) ** 2) / SCORE_SPREAD**2
    fits = np.log(either[..., voters]).sum(-1) + np.log(SHARE_ODDS)[:, None, None] - unusual[:, None] / 2
    in_white = as_white / either
    fits -= ((in_white[..., voters].mean(-1) - SHARES[:, None, None]) / UNEVEN) ** 2 / 2
    weights = np.exp(fits - fits.max())
    white = (np.tensordot(weights, in_white, 3) / weights.sum()).clip(1e-9, 1 - 1e-9)
    return np.asarray(np.log(white / (1 - white)).clip(-MOST_ODDS, MOST_ODDS))
