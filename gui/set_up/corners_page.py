"""Calibration: drag four corners, then see the fitted lines lie on the paint."""

from contextlib import suppress
from functools import partial
from pathlib import Path

import numpy as np
from PySide6.QtCore import QPointF
from PySide6.QtGui import QMouseEvent, QPainter

from common.errors import BadInput
from gui.set_up.steps import SetUpSteps
from gui.widgets import theme
from gui.widgets.button import Button
from gui.widgets.layouts import column, row
from gui.widgets.page import Page
from gui.widgets.picture_view import PictureView
from gui.widgets.text import Text, note
from vision.calibration import calibrate
from vision.calibration.proposals import proposals
from vision.calibration.rating import Grade, Rating, fit_in_words, rate
from vision.field import Field
from vision.frames import Image
from vision.lens import Floats

_NAMES = ("Top left", "Top right", "Bottom right", "Bottom left")
_NUDGES = {"Left": (-2, 0), "Right": (2, 0), "Up": (0, -2), "Down": (0, 2)}
_ADVICE = (
    "Drag each ring to where a goal line meets a sideline. Near is enough.\n\nKeys: 1 to 4, then the arrows."
)


class CornersView(PictureView):
    """The empty field, with four corners that can be dragged."""

    def __init__(self, picture: Image) -> None:
        super().__init__("Corners")
        self.show_picture(picture)
        self.corners: Floats = (
            np.array([(0.2, 0.2), (0.8, 0.2), (0.8, 0.8), (0.2, 0.8)]) * picture.shape[1::-1]
        )
        self.held, self.touched = 0, False
        self.field: Field | None = None

    def move_corner(self, by_px: tuple[float, float]) -> None:
        assert self.picture is not None
        self.corners[self.held] = np.clip(
            self.corners[self.held] + by_px, 0, np.subtract(self.picture.shape[1::-1], 1)
        )
        self.field, self.touched = None, True
        self.update()

    def mousePressEvent(self, event: QMouseEvent) -> None:
        super().mousePressEvent(event)
        at = self.pixel_at(event.position())
        self.held = int(np.linalg.norm(self.corners - (at.x(), at.y()), axis=1).argmin())
        self.update()

    def drag(self, before: QPointF, now: QPointF, ended: bool) -> None:
        """The ring moves with the finger but need not be under it, where it could not be seen."""
        moved = self.pixel_at(now) - self.pixel_at(before)
        self.move_corner((moved.x(), moved.y()))

    def draw_over(self, painter: QPainter) -> None:
        reach = theme.TOUCH_PX / 2 * theme.unit(self)
        painter.setPen(self.pen(theme.PINK, 1.8, dashed=True))
        if field := self.field:
            size, along = field.size, np.linspace(0, 1, 12)
            lines = [
                np.column_stack([np.full(12, yard * size.yard_mm), along * size.width_mm])
                for yard in range(0, 101, 10)
            ]
            lines += [np.column_stack([along * size.length_mm, np.full(12, y)]) for y in (0, size.width_mm)]
            for line in lines:
                painter.drawPolyline(self.polygon(field.to_pixels(line)))
        else:
            painter.drawPolygon(self.polygon(self.corners))
        for place, corner in enumerate(self.corners.tolist()):
            middle = self.place_of(*corner)
            painter.setPen(self.pen(theme.GOLD, 3 if place == self.held else 1.5))
            painter.drawEllipse(middle, reach, reach)
            painter.drawEllipse(middle, 1, 1)
            self.label(
                painter,
                f"{place + 1} {_NAMES[place]}",
                middle + QPointF(0, 1.5 * reach * (1 if place < 2 else -1)),
                theme.GOLD,
            )


class CornersPage(Page):
    """Fits the field to the dragged corners, and shows how well it fits."""

    def __init__(self, set_up: SetUpSteps, picture: Image) -> None:
        super().__init__(set_up.navigator)
        self._set_up, self._picture, self._busy = set_up, picture, False
        self.view, self.report = CornersView(picture), note(_ADVICE)
        self._go = Button(key="Return", action=self._fit_or_keep, ground=theme.GREEN)
        self.lay_out(
            "5. The corners",
            (row((self.view, 5), (column(self.report), 2)), 1),
            bar=[Text(height=1), set_up.skip(set_up.finish), self._go],
        )
        self.navigator.work(lambda: next(proposals(picture), None), self._proposed)

    def refresh(self) -> None:
        ready, busy = ("Keep this", "Saving…") if self.view.field else ("Fit the lines", "Fitting…")
        self._go.show_as(busy if self._busy else ready)
        self._go.setEnabled(not self._busy)
        self.view.setEnabled(not self._busy)

    def key(self, name: str) -> bool:
        if name in ("1", "2", "3", "4"):
            self.view.held = int(name) - 1
            self.view.update()
        elif name in _NUDGES and not self._busy:
            self.view.move_corner(_NUDGES[name])
        return True

    def _proposed(self, corners: Floats | None) -> None:
        if corners is not None and not (self.view.touched or self._busy or self.view.field):
            self.view.corners = np.array(corners, float)
            self.view.update()

    def _fit_or_keep(self) -> None:
        self._busy, failed = True, partial(setattr, self, "_busy", False)
        if self.view.field:
            self.navigator.work(partial(_keep, self.view.field, self._set_up.field_path), self._kept, failed)
        else:
            self.navigator.work(partial(self._fit, self.view.corners.copy()), self._fitted, failed)

    def _kept(self, _: None) -> None:
        self._set_up.finish()

    def _fit(self, corners: Floats) -> tuple[Field, list[Rating]]:
        profile = self._set_up.profile
        field = calibrate(self._picture, corners, profile.size, profile.base, profile.camera_height_mm)
        return field, rate(field, self._set_up.fps)

    def _fitted(self, found: tuple[Field, list[Rating]]) -> None:
        self._busy, (field, ratings) = False, found
        self.view.field, self.view.corners = field, field.corners_px()
        self.view.update()
        lines = [
            f"{'✓' if one.grade is Grade.GOOD else '✗'} {one.name}: {one.grade}. {one.advice}".strip()
            for one in ratings
        ]
        self.report.say("\n".join([f"{fit_in_words(field)}\n", *lines]))


def _keep(field: Field, path: Path) -> None:
    """Errors that Check my camera widened stay wide until it is run again."""
    with suppress(BadInput):
        earlier = Field.load(path)
        field = field.with_check(earlier.checked, earlier.gap_doubt_mm)
    field.save(path)
