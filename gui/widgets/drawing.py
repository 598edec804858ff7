"""The console's drawing of one frame, for `buzzref bench` to time."""

from collections.abc import Callable
from dataclasses import replace
from functools import cache

import numpy as np
from PySide6.QtCore import QCoreApplication
from PySide6.QtGui import QImage
from PySide6.QtWidgets import QApplication

from controller.loop.messages import LoopState, TrackedFigure
from controller.loop.shared import for_display
from controller.pipeline import Pipeline
from game import rulesets
from game.situation import first_down, opening
from game.teams import Team
from gui.model.loop_link import LoopLink
from gui.widgets import theme
from gui.widgets.field_view import FieldOverlay, FieldView
from vision.frames import Frame

DISPLAY_PX, _FIELD_PX = (1920, 1080), (1484, 635)


@cache
def qt_application() -> QCoreApplication:
    return QApplication.instance() or QApplication(["buzzref", "-platform", "offscreen"])


def drawing(pipeline: Pipeline) -> Callable[[Frame], object]:
    """The picture, the lines and every outline, as large as the game screen shows them on a 1080p display."""
    qt_application()
    view, link, rules = FieldView(), LoopLink(), rulesets.load()
    view.setStyleSheet(theme.style_sheet(theme.type_px(*DISPLAY_PX)))
    view.resize(*_FIELD_PX)
    link.field, link.state = pipeline.field, LoopState(live=True)
    screen = QImage(view.size(), QImage.Format.Format_RGB32)
    now = replace(first_down(opening(rules), Team.HOME, 35, rules), toss_due=False)

    # The loop works the outlines out, and the window only draws them: the first frame's will do.
    outlines, poses = pipeline.outlines_px(), pipeline.scene.poses
    figures = tuple(
        TrackedFigure(one.player, one.jersey, one.upright, outlines[one.player], np.zeros(2))
        for one in poses
        if outlines
    )

    def draw(frame: Frame) -> None:
        link.picture = for_display(frame.image, link.picture)  # As the window does, out of the loop's memory.
        view.present(link, FieldOverlay(now, figures, pipeline.tracker.focus))
        view.render(screen)

    return draw
