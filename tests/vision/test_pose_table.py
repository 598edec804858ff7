import pickle

import pytest

from vision.pose_table import PoseTable, pose_of, table_of
from vision.scene import Jersey, Pose

POSES = (
    Pose(4, 300.0, 200.0, 30.0, Jersey.DARK, sigma_mm=0.15, size_mm=(27.0, 16.0), corners_mm=(3.0, 5.0)),
    Pose(11, 120.5, 40.25, -90.0, Jersey.WHITE, upright=False, seen=False, steady=False),
)


def facts(pose):
    return pose.player, pose.x_mm, pose.y_mm, pose.jersey, pose.upright, pose.seen, pose.steady


def test_poses_come_back_from_their_table_and_from_another_process():
    table = table_of(POSES)
    for poses in (table, pickle.loads(pickle.dumps(table))):
        assert isinstance(poses, PoseTable) and list(map(facts, poses)) == list(map(facts, POSES))
        assert [pose.heading_deg for pose in poses] == pytest.approx([30, -90])
        assert (poses[0].size_mm, poses[0].corners_mm) == ((27, 16), (3, 5))


@pytest.mark.parametrize("poses", [POSES, table_of(POSES)])
def test_one_player_is_found_by_his_number(poses):
    assert facts(pose_of(poses, 11)) == facts(POSES[1])
    assert pose_of(poses, 1) is None and pose_of(poses, None) is None
