"""What the drivers share: settings that stay put, times that only rise, and connecting again after a loss."""

from abc import ABC, abstractmethod
from dataclasses import dataclass, replace

from vision.cameras.raw import Shot, unpacked
from vision.frames import CameraLost, Frame

FLICKER_MS = {50: 10.0, 60: 8.3}
"""By the mains' frequency. An exposure of one flicker has no bands, and about half a millimetre of blur."""
MAINS_HZ = 60
MOST_FPS = 60
_BAD_FRAMES = 30


@dataclass(frozen=True, slots=True)
class CameraSettings:
    """In the camera's own units, but for the exposure. None where it has no such control."""

    exposure_ms: float | None = None
    gain: float | None = None
    focus: float | None = None
    white_balance: tuple[float, ...] | None = None
    """Kelvin on a USB camera; the red and the blue gain on a Pi camera."""

    def differences(self, found: "CameraSettings") -> list[str]:
        """The names of those that the camera did not take."""
        pairs = {
            "exposure": [(self.exposure_ms, found.exposure_ms)],
            "gain": [(self.gain, found.gain)],
            "focus": [(self.focus, found.focus)],
            "white balance": zip(self.white_balance or (), found.white_balance or (None, None), strict=False),
        }
        return [name for name, values in pairs.items() if not all(_near(*pair) for pair in values)]


def _near(asked: float | None, found: float | None) -> bool:
    # A sensor rounds to its own steps.
    return asked is None or (found is not None and abs(found - asked) <= 0.05 * abs(asked) + 0.02)


class LockedCamera(ABC):
    """It connects at the first read. With no `settings` it meters the scene once and keeps to that."""

    def __init__(self, settings: CameraSettings | None = None, mains_hz: int = MAINS_HZ) -> None:
        self.settings = settings
        self.mains_hz = mains_hz
        self.most_fps = MOST_FPS
        """What is asked of the camera when it next connects."""
        self.found = CameraSettings()
        """As read back from the camera."""
        self.name = ""
        self.promised_fps: float | None = None
        self.warnings: list[str] = []
        self._connected = False
        self._last_s = float("-inf")
        self._shift_s = 0.0

    def read(self) -> Frame:
        for _ in range(_BAD_FRAMES):
            if frame := unpacked(self.grab()):
                return frame
        self.close()
        raise CameraLost("The camera sends only broken pictures. Try another cable or socket, with no hub.")

    def grab(self) -> Shot:
        """As `read`, but it is left for the caller to unpack or skip."""
        try:
            if not self._connected:
                self.warnings = []
                self._connect()
                self._connected = True
            shot = self._next()
        except CameraLost:
            self.close()
            raise
        if shot.time_s + self._shift_s <= self._last_s:  # The camera's clock began again, or stands still.
            self._shift_s = self._last_s + 1 / (self.promised_fps or 30) - shot.time_s
        self._last_s = shot.time_s + self._shift_s
        return replace(shot, time_s=self._last_s)

    def close(self) -> None:
        self._connected = False
        self._disconnect()

    def _warn_unlocked(self, names: list[str]) -> None:
        self.warnings += [
            f"The camera would not lock its {name}. Keep the light steady, or use another camera."
            for name in dict.fromkeys(names)
        ]

    @abstractmethod
    def _connect(self) -> None: ...

    @abstractmethod
    def _next(self) -> Shot: ...

    @abstractmethod
    def _disconnect(self) -> None: ...
