"""What the finder saw decides between a stumble and a body that passes for a flat base."""

from dataclasses import replace

import numpy as np
import pytest

from vision.scene import Jersey, Pose, Scene
from vision.sizes import USUAL_BASE
from vision.spotting.falls import LIKELY, find_falls
from vision.spotting.window import PoseLog
from vision.tracking.finder import Found


@pytest.mark.parametrize(("lean_after", "fell"), [(0.0, False), (1.0, True)])
def test_a_base_that_looks_flat_again_has_recovered_only_if_the_figure_stands(lean_after, fell):
    def found(lean):
        return [Found(300.0, 200.0, 0.0, 0.9, 1.0, lean, 0.0, -5.0, np.zeros(3), np.zeros(3))]

    log = PoseLog(USUAL_BASE)
    for row in range(60):
        flat = not 25 <= row < 36
        log.add(Scene(row / 50, [Pose(0, 300, 200, 0, Jersey.DARK, flat=float(flat), steady=flat)]), True)
    detections = {10: found(0.0), 32: found(0.9), 40: found(lean_after), 50: found(lean_after)}
    falls = find_falls(replace(log.window(), detections=detections), [0])
    assert any(fall.chance > LIKELY for fall in falls) is fell
