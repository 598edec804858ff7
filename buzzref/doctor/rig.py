"""The board's driver, the camera and the calibration."""

from collections.abc import Iterator
from contextlib import closing

import numpy as np

from buzzref.boards import connected, open_board
from buzzref.cameras import open_camera
from buzzref.doctor.findings import SET_UP, told
from controller.board.drivers import protocol
from controller.board.interface import Watching
from gui.model.factories import Parts
from gui.model.set_up.checkup import Finding, Severity
from vision.cameras.still import Still, take_still
from vision.field import Field, corners_mm
from vision.frames import CameraLost, Frame
from vision.lens import resizing

GOOD_FPS, LEAST_FPS = 29, 20
_CALIBRATE = "Clear the field and calibrate: 'Set up my rig' in the console, or 'buzzref calibrate'."


def board(spec: str, untested: bool) -> Iterator[Finding]:
    """It only listens. The one order that it sends is the stop with which every driver closes."""
    with closing(open_board(spec)) as opened:
        status, by_hand = connected(opened), isinstance(opened, Watching)
    if by_hand:
        yield Finding("board", Severity.SKIPPED, "It is switched by hand, so it has no driver to check.")
        return
    if status.latched or not status.blockers:
        who = "The Arduino's firmware" if spec.strip().lower().startswith("serial") else "The pins' guard"
        kind = "DC, with levels" if status.has_levels else "on or off"
        words = f"{who} answers with protocol version {protocol.VERSION}, as it should. The board is {kind}."
        yield Finding("board", Severity.OK, words)
    for blocker in status.blockers:
        yield told("board", Severity.PROBLEM, blocker, "Check the board's wiring.")
    if untested:
        yield Finding("board", Severity.WARNING, "It has not passed the test that off is off.", SET_UP)


class Eye:
    """The camera's picture, kept for the checks that follow."""

    def __init__(self, parts: Parts) -> None:
        self._parts = parts
        self.still: Still | None = None

    def camera(self) -> Iterator[Finding]:
        if self._parts.camera is None:
            yield Finding("camera", Severity.SKIPPED, "None is set up, so people make the calls.", SET_UP)
            return
        with closing(open_camera(self._parts.camera, most_fps=self._parts.most_fps)) as camera:
            try:
                still = self.still = take_still(camera)
            except CameraLost as lost:
                yield told("camera", Severity.PROBLEM, lost, "Check its cable.")
                return
        height, width = still.image.shape[:2]
        words = f"'{camera.name}' sends {width}x{height} at {still.fps:.0f} frames a second, as measured."
        if still.fps >= GOOD_FPS:
            yield Finding("camera", Severity.OK, words)
        else:
            yield Finding(
                "camera",
                Severity.WARNING if still.fps >= LEAST_FPS else Severity.PROBLEM,
                f"{words} Calls need 30.",
                "Add light, plug it in with no hub, or use a camera that sends 30 as MJPEG.",
            )
        for warning in still.warnings:
            yield told("camera", Severity.WARNING, warning, "Use another camera.")

    def calibration(self) -> Iterator[Finding]:
        if self._parts.field is None:
            if self._parts.camera is None:
                yield Finding("calibration", Severity.SKIPPED, "With no camera, none is needed.")
            else:
                words = "There is none, so the camera records but makes no calls."
                yield Finding("calibration", Severity.WARNING, words, _CALIBRATE)
            return
        from vision.calibration.rating import Grade, rate  # SciPy is slow to load.

        field = Field.load(self._parts.field)
        if self.still is None:
            words = "Its file is sound, but there is no picture to hold it against."
            yield Finding("calibration", Severity.SKIPPED, words, "Put the camera right, and check again.")
        else:
            yield _fit(field, self.still)
        for rating in rate(field):
            if rating.grade is not Grade.GOOD:
                words = f"{rating.name} was {rating.grade} when it was made: {rating.words}."
                yield Finding(
                    "calibration", Severity.WARNING, words, f"{rating.advice} Then calibrate again."
                )


def _fit(field: Field, still: Still) -> Finding:
    """By the tracker's own judgement, since that decides whether there are calls."""
    from vision.tracking import Tracker
    from vision.tracking.steadier import MOST_SHIFT

    tracker, corners = Tracker(field), corners_mm(field.size)
    if tracker.see(Frame(0.0, still.image)).trouble:
        return Finding(
            "calibration",
            Severity.PROBLEM,
            "It does not fit the picture: the camera or the board has moved, or this is another field.",
            f"Put them back, with the same light, if you can. {_CALIBRATE}",
        )
    unmoved = field.lens.moved(resizing(field.empty.shape, still.image.shape))
    shifts_px = tracker.to_pixels(corners) - unmoved.to_pixels(corners)
    moved_mm = float((np.linalg.norm(shifts_px, axis=1) / unmoved.px_per_mm(corners)).max())
    words = f"It fits the picture. The field has moved {moved_mm:.0f} mm since it was made."
    if np.abs(shifts_px).max() > MOST_SHIFT / 2 * max(still.image.shape):
        return Finding(
            "calibration", Severity.WARNING, f"{words} Twice that would stop the calls.", _CALIBRATE
        )
    return Finding("calibration", Severity.OK, words)
