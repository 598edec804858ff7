"""Sorting teams by bases and kits, among figures who are real and art that is not."""

import numpy as np

from vision.tracking.figure import FIGURE
from vision.tracking.teams import sort_teams


def on_bases(scores, shades, support=0.6):
    figures = np.zeros(len(scores), FIGURE)
    figures["white_alone"], figures["colour"][:, 0], figures["support"] = scores, shades, support
    figures["kit"][np.arange(len(scores)), np.arange(len(scores))] = 1
    sort_teams(figures)
    return figures["white"]


def test_a_doubtful_jersey_goes_by_his_base_only_where_the_bases_go_by_team():
    scores = [0.0, *[3.0] * 6, *[-3.0] * 6]
    assert on_bases(scores, [200] * 7 + [40] * 6)[0] > 3
    assert on_bases(scores, [40] + [200] * 6 + [40] * 6)[0] < -3
    assert abs(on_bases(scores, [200] + [200, 40] * 6)[0]) < 0.5
    assert abs(on_bases(scores, 40)[0]) < 0.5


def test_art_that_passes_for_figures_has_no_say():
    real, art = [3.9, 4.4, 3.6, 4.8, 0.8, 0.3, 0.5, 1.0], [-4.0] * 14
    among_art = on_bases(real + art, 0, [0.6] * 8 + [0.01] * 14)
    assert (np.sign(among_art[:8]) == [1] * 4 + [-1] * 4).all()


def test_kits_that_mislead_do_not_outvote_the_bases_for_certain():
    """Three of the white team show mostly their dark trousers, and so look like the other team."""
    figures = np.zeros(12, FIGURE)
    figures["white_alone"] = [-1.1, -1.2, 0.2, 3.4, 3.6, 2.3, -3.4, -2.7, -2.1, -3.2, -2.8, -3.0]
    figures["colour"][:, 0], figures["support"] = [150] * 6 + [85] * 6, 0.6
    figures["kit"][np.arange(12), [0, 0, 0, 1, 1, 1, 0, 0, 0, 0, 0, 0]] = 1
    sort_teams(figures)
    assert (figures["white"][:3] > -2.5).all() and (figures["white"][6:] < -3).all()


def test_a_dark_team_that_looks_whitish_from_the_side_is_not_taken_for_white_with_certainty():
    figures = np.zeros(10, FIGURE)
    figures["white_alone"] = [3.0, 3.7, 2.2, 2.2, 0.3, 4.0, 2.9, -4.4, -5.5, 0.9]
    figures["kit"][:, 87], figures["slant"], figures["support"] = 1, (0, -0.6), 0.6
    sort_teams(figures)
    assert abs(figures["white"][-1]) < 1.5
