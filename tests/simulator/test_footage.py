import csv
import gzip
import json
import math

import av
import cv2
import pytest

from simulator import RigDesign, Scenario, SimulatedRig, Viewpoint, stage
from simulator.__main__ import main
from simulator.footage import film, write_rig

DESIGN = RigDesign(view=Viewpoint(size_px=(640, 360)))


def test_a_written_rig_agrees_with_itself(tmp_path):
    clips = list(write_rig(tmp_path, seed=1, plays=2, design=DESIGN))
    rig = json.loads((tmp_path / "rig.json").read_text())
    assert cv2.imread(str(tmp_path / "empty.jpg")).shape == (360, 640, 3)
    assert [play["truth"]["call"] for play in rig["plays"]] == ["tackle", "none"]
    for clip, play in zip(clips, rig["plays"], strict=True):
        with av.open(str(clip)) as video:
            assert video.streams.video[0].codec_context.name == "h264"
            times = [frame.time for frame in video.decode(video=0)]
        assert times == pytest.approx([number / rig["fps"] for number in range(play["frames"])])
        with gzip.open(clip.with_suffix(".poses.csv.gz"), "rt") as file:
            rows = list(csv.DictReader(file))
        assert len(rows) == 22 * play["frames"]
        carrier = [(float(row["x_mm"]), float(row["y_mm"])) for row in rows[::22]]
        assert carrier[0] == carrier[7] != carrier[10]
        if "time_s" in (truth := play["truth"]):
            assert times[-1] - truth["time_s"] == pytest.approx(0.45, abs=0.06)
            assert abs(carrier[round(truth["time_s"] * 30)][0] - truth["spot_yd"] * 7.62) < 17


def test_a_hand_turns_a_figure_before_the_snap_and_the_play_is_unchanged():
    rig, play = SimulatedRig(DESIGN), stage(DESIGN, Scenario.TACKLE, 2)
    still = [rig.camera.true_poses for _ in film(rig, play, hand=True) if rig.board.started_s is None]
    turns = sorted(
        abs(math.remainder(a.heading_deg - b.heading_deg, 360))
        for a, b in zip(still[0], still[-1], strict=True)
    )
    assert turns == pytest.approx([0] * 21 + [50])
    assert rig.truth.spot_yd == play.truth.spot_yd


@pytest.mark.parametrize(("more", "cause"), [(["--plays", "0"], "'0'"), (["--seeds", "10"], "Cannot write")])
def test_the_command_names_bad_input(tmp_path, capsys, more, cause):
    (tmp_path / "file").touch()
    with pytest.raises(SystemExit) as stop:
        main([str(tmp_path / "file"), *more])
    assert stop.value.code == 2
    assert cause in capsys.readouterr().err
