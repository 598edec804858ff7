"""A clean picture of the empty field, and how the camera really performs while it is taken."""

from dataclasses import dataclass

import numpy as np

from vision.cameras.locked import LockedCamera
from vision.cameras.metering import lines_level
from vision.cameras.raw import unpacked
from vision.frames import CameraLost, Image
from vision.replay import Packed

_TIMED_FRAMES = 60
_AVERAGED_FRAMES = 16


@dataclass(frozen=True, slots=True)
class Still:
    """The picture, and the frame rate and faults seen meanwhile."""

    image: Image
    fps: float
    warnings: tuple[str, ...]
    sends_jpeg: bool = True


def take_still(camera: LockedCamera) -> Still:
    # Decoding waits until the end, or it would be timed in place of the camera.
    times = [camera.grab().time_s for _ in range(_TIMED_FRAMES - _AVERAGED_FRAMES)]
    shots = [camera.grab() for _ in range(_AVERAGED_FRAMES)]
    fps = (_TIMED_FRAMES - 1) / (shots[-1].time_s - times[0])
    images = [frame.image for frame in map(unpacked, shots) if frame]
    if len(images) < _AVERAGED_FRAMES / 2:
        raise CameraLost("Most of the camera's pictures arrive broken. Try another cable or socket.")
    image = np.rint(np.mean(images, axis=0, dtype=np.float32)).astype(np.uint8)
    warnings = list(camera.warnings)
    if camera.promised_fps and fps < 0.9 * camera.promised_fps:
        warnings.append(
            f"The camera sends {fps:.0f} frames a second of the {camera.promised_fps:.0f} it promises. "
            "Add light, and plug it straight into the computer."
        )
    if lines_level(image) < 110:
        warnings.append("The picture is dark. Add light, then take it again.")
    change = np.abs(images[0][::4, ::4].astype(np.int16) - images[-1][::4, ::4]).max(axis=2)
    if (change > 50).mean() > 0.002:
        warnings.append(
            "Something moved. Switch the board off, keep hands clear, then take the picture again."
        )
    return Still(image, fps, tuple(warnings), isinstance(shots[0], Packed))
