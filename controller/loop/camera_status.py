"""Whether the loop can see, and if not, why."""

import logging
from math import inf

from common.errors import BadInput
from controller.loop.rig import Rig

SILENT_CAMERA_S = 0.5

_NO_CAMERA = "There is no camera, so the calls are yours."
_NO_FIELD = "The camera only records. For calls, calibrate it under Set up my rig."
_STARTING = "Waiting for the camera."
_WARMING = "Getting ready to follow the figures."
_SILENT = "The camera stopped sending pictures. Check its cable."
_TOO_BUSY = "This computer is too busy to film the simulated rig. Close other programs."
_log = logging.getLogger(__name__)


class CameraStatus:
    """Owns the time of the last frame, and the camera's present trouble."""

    def __init__(self, rig: Rig) -> None:
        self.blind = _STARTING if rig.camera else _NO_CAMERA
        """Why no pictures come."""
        self.unready = _WARMING if rig.make_pipeline else _NO_FIELD
        """Why there is no pipeline."""
        self.fault: Exception | None = None
        """What the tracker raised, if that is why."""
        self.seen_s = -inf
        self.why_silent = _TOO_BUSY if rig.line_up else _SILENT

    @property
    def warming_up(self) -> bool:
        return self.blind == _STARTING or self.unready == _WARMING

    def silent(self, now_s: float) -> bool:
        return not self.blind and now_s - self.seen_s > SILENT_CAMERA_S

    def regain(self, now_s: float) -> None:
        if self.blind:
            _log.info("The camera sends pictures")
        self.blind, self.seen_s, self.fault = "", now_s, None

    def lose(self, why: str, error: Exception | None = None) -> None:
        bug = None if isinstance(error, BadInput) else error
        if why != self.blind:
            _log.log(logging.ERROR if bug else logging.WARNING, "%s", why, exc_info=bug)
        self.blind, self.fault = why, error
