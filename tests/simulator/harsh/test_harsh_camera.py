import json
from dataclasses import replace

import cv2
import numpy as np
import pytest

from simulator import Base, FieldArt, Lamp, Sensor, SimulatedFigure, Viewpoint
from simulator.footage import film, write_plays
from simulator.harsh import CloseScenario, HarshDesign, HarshRig, harsh_design, stage_close
from simulator.harsh.design import Make, Processing

SMALL = Viewpoint(size_px=(640, 360))


@pytest.mark.parametrize("bevel_mm", [0.0, 1.5])
def test_a_base_is_painted_out_to_its_skirt_whatever_its_bevel(bevel_mm):
    black, grey = (0, 0, 0), (200, 200, 200)
    design = HarshDesign(
        dark_makes=(Make(Base(), black, black, black, bevel_mm),),
        art=FieldArt(turf=grey, stripes=0, logo_mm=0),
        lamp=Lamp(elevation_deg=30, shadow=0, glare=0, gradient=0, flicker=0),
        view=Viewpoint(size_px=(1280, 720), height_mm=4000, offset_mm=(0, 0), roll_deg=0, barrel=0),
        sensor=Sensor(noise=0),
        processing=Processing(jpeg_quality=100),
    )
    rig = HarshRig(design)
    rig.put_out([SimulatedFigure(0, 400, 203)])
    (u, v), (ahead, _) = rig.camera.pixel(400, 203), rig.camera.pixel(401, 203)
    row = rig.camera.read().image[round(v), :, 1].astype(float)
    outer = np.arange(round(u + 12 * (ahead - u)), round(u + 17 * (ahead - u)))
    edge = outer[0] - 0.5 + (1 - row[outer] / row[outer[-1]]).sum()
    assert (edge - u) / (ahead - u) == pytest.approx(13.5, abs=0.15)


@pytest.mark.parametrize("h264_qp", [None, 28])
def test_nobody_is_cut_off_by_the_part_that_is_drawn_afresh(h264_qp):
    rig = HarshRig(HarshDesign(view=SMALL, processing=Processing(1.5, 0.8, h264_qp=h264_qp)))
    empty = rig.camera.read().image
    play = stage_close(rig.design, CloseScenario.FUMBLE, 4)
    for frame in film(rig, play):
        changed = cv2.blur(cv2.absdiff(frame.image, empty).max(axis=2), (9, 9))
        far = np.full(changed.shape, 255, np.uint8)
        for pose in rig.camera.true_poses:
            u, v = map(round, rig.camera.pixel(pose.x_mm, pose.y_mm, 4))
            assert changed[v, u] > 25
            cv2.circle(far, (u, v), 40, 0, -1)
        assert changed[far > 0].max() < 20
    assert rig.truth.kind == "fumble"
    assert rig.truth.spot_yd == play.truth.spot_yd


def test_a_harsh_rig_is_written_with_its_truth(tmp_path):
    rig = HarshRig(replace(harsh_design(6), view=SMALL))
    play = stage_close(rig.design, CloseScenario.TURNED, 1, figures=4)
    (clip,) = write_plays(tmp_path, rig, [("turned", play)], {"tier": "harsh"})
    (entry,) = json.loads((tmp_path / "rig.json").read_text())["plays"]
    assert entry["clip"] == clip.name
    assert entry["truth"]["tackler"] == play.turned
    assert entry["truth"]["time_s"] > 1.6
