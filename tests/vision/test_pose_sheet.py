import pytest

from vision.pose_sheet import steadied
from vision.scene import Jersey, Pose


def xs(places):
    frames = [[] if x is None else [Pose(0, x, 0, 0, Jersey.DARK)] for x in places]
    return [poses[0].x_mm if poses else None for poses in steadied(frames)]


def test_jitter_is_taken_out_of_a_steady_run():
    assert xs([0.2, 1.8, 4.2, 5.8, 8.2]) == pytest.approx([0.2, 2, 4, 6, 8.2])


@pytest.mark.parametrize("places", [[], [3], [0, 0, 50, 50], [0, None, 1, 5]])
def test_a_jump_a_gap_and_the_ends_are_left_alone(places):
    assert xs(places) == places
