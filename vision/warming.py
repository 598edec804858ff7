"""Runs every compiled loop once."""

import gc

import numpy as np

from vision.field import Field
from vision.hindsight.retrace import read
from vision.pose_table import POSE
from vision.scene import Jersey, Pose, Scene
from vision.spotting.detector import Watch, detect
from vision.spotting.window import PoseLog
from vision.tracking.appearance import learn_template
from vision.tracking.attention import most_overdue
from vision.tracking.edges import BATCH, find_edges
from vision.tracking.effort import share_effort
from vision.tracking.figure import FIGURE, discs_of, model, write_poses
from vision.tracking.finder import GLANCE_PX, Finder
from vision.tracking.fit import keep_possible
from vision.tracking.follow import fit_rims, follow_templates, settle
from vision.tracking.hands import HandFinder
from vision.tracking.kernel import split
from vision.tracking.kits import learn_kit
from vision.tracking.landmarks import search_shift
from vision.tracking.outline import discs, gap_between
from vision.tracking.shapes import first_guess, forget_shape, pool_shapes
from vision.tracking.steadier import Steadier


def warm_up(field: Field) -> None:
    steadier, base, figures = Steadier(field, field.empty), model(field.base), np.zeros(1, FIGURE)
    view = steadier.view
    steadier.to_pixels([0, 0])
    forget_shape(base, figures[0])
    figures["colour"] = split(90.0, 90.0, 90.0)
    pool_shapes(base, figures)
    read(view, base, np.zeros(3), first_guess(base))
    for count in range(BATCH):
        find_edges(view, base, np.ones((1 + count, 7)))
    keep_possible(base, first_guess(base))
    HandFinder(steadier, base).update(figures, 0.0)
    most_overdue(figures, 1.0, 1.0, 1.0, True)
    Finder(field.base).find(view, 0.0, 0.0, GLANCE_PX, 1.0)
    learn_template(view, base, figures[0], 1.0)
    learn_kit(view, base, figures[0], 1.0)
    settle(view, base, figures, 0, 1.0, 1)
    effort = share_effort(base, figures, 0, True, 1.0)
    follow_templates(view, base, figures, effort, 1.0)
    fit_rims(view, base, figures, effort, 1.0)
    write_poses(base, figures, 0.0, np.empty(1, POSE))
    search_shift(view, np.zeros((0, 5)), 1)
    gap_between(discs_of(base, figures[0]), discs(1.0, 1.0, 1.0, 9.0, 9.0, 1.0, 1.0))
    log, apart_mm = PoseLog(field.base), field.base.length_mm
    for time_s in (0.0, 0.01, 0.5):
        log.add(Scene(time_s, (Pose(0, 0, 0, 0, Jersey.DARK), Pose(1, apart_mm, 0, 0, Jersey.WHITE))), None)
    detect(log.window(), field, Watch(0, 1, 2.0))
    if not gc.get_freeze_count():  # The compiler leaves so many objects that sweeping them costs a frame.
        gc.collect()
        gc.freeze()
