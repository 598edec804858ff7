import numpy as np
import pytest

from vision.tracking.figure import FIGURE
from vision.tracking.teams import note_line_up, sort_teams


def figures_scored(scores, xs=None):
    """All of one look, so that only the scores and the places can tell."""
    figures = np.zeros(len(scores), FIGURE)
    figures["white_alone"], figures["x"] = scores, np.zeros(len(scores)) if xs is None else xs
    figures["kit"][np.arange(len(scores)), np.arange(len(scores))] = 1
    sort_teams(figures)
    note_line_up(figures)
    sort_teams(figures)
    return figures["white"]


def test_a_dark_team_that_looks_whitish_on_its_white_bases_is_still_the_darker_team():
    odds = figures_scored([3.9, 4.4, 3.6, 4.8, 4.1, 0.8, 0.3, 0.5, 1.0, 0.2])
    assert (odds[:5] > 2).all()
    assert (odds[5:] < -2).all()


def test_one_team_out_alone_is_not_split_in_two():
    assert (figures_scored([-4.5, -3.6, -4.1, -3.2, -5.0, -3.9, -4.4]) < -2).all()


def test_kits_that_cannot_be_told_apart_are_not_sure():
    assert np.abs(figures_scored([0.4, 0.1, 0.6, -0.2, 0.3, 0.2, 0.0, 0.5])).max() < 2


@pytest.mark.parametrize(("zone_mm", "white"), [(30, True), (2, False)])
def test_a_doubtful_jersey_goes_by_the_side_of_the_line_only_in_a_line_up(zone_mm, white):
    scores = [*np.full(10, 3.0), -0.4, *np.full(11, -3.0)]
    xs = [*np.arange(11), *(10 + zone_mm + np.arange(11))]
    assert (figures_scored(scores, xs)[10] > 1.5) == white


@pytest.mark.parametrize(("apart_mm", "sure"), [(1, False), (30, True)], ids=["a line-up", "mid-play"])
def test_jerseys_that_do_not_fit_a_plain_line_up_are_not_sure(apart_mm, sure):
    xs = [*(apart_mm * np.arange(-10, 1)), *(30 + apart_mm * np.arange(11))]
    assert (np.abs(figures_scored([3.5, -3.5] * 11, xs)) > 3).all() == sure
