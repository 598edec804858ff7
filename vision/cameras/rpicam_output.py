"""Reading what rpicam-vid writes: its list of sensor modes, and each frame's metadata."""

import re
from dataclasses import dataclass

_CAMERA = re.compile(r"^\s*\d+ : (\S+)", re.MULTILINE)
_FORMAT_OR_MODE = re.compile(
    r"'[A-Z]+(\d\d?)\w*'|\b(\d{3,5})x(\d{3,5}) \[ *(\d{1,4}(?:\.\d+)?) fps - \(\d+, \d+\)/(\d{1,5})x\d+ crop"
)
_NUMBER = re.compile(r"[0-9]{1,18}(\.[0-9]+)?")
_SINGLES = ("SensorTimestamp", "ExposureTime", "AnalogueGain", "DigitalGain", "LensPosition")
_COUNTS = dict.fromkeys(_SINGLES, 1) | {"ColourGains": 2}
_ROW_STEP_PX = 128

Metadata = dict[str, tuple[float, ...]]


@dataclass(frozen=True, slots=True)
class Mode:
    """One of a sensor's modes."""

    sensor: str
    width: int
    height: int
    bits: int
    fps: float
    view_px: int
    """How much of the sensor's width it sees."""
    on_pi_5: bool = False

    @property
    def picture(self) -> tuple[int, int]:
        """About two megapixels in the mode's own shape, since another shape would be cropped."""
        scale = min(1.0, (1920 * 1080 / (self.width * self.height)) ** 0.5)
        return round(self.width * scale / 2) * 2, round(self.height * scale / 2) * 2

    @property
    def unpadded(self) -> tuple[int, int]:
        """The nearest size to that whose raw rows no Pi pads. The padding is not stated, and varies."""
        width = max(round(self.picture[0] / _ROW_STEP_PX), 1) * _ROW_STEP_PX
        return width, max(round(width * self.picture[1] / self.picture[0] / 2), 1) * 2


def best_mode(listing: str) -> Mode | None:
    """Of the first camera's modes that are quick enough: the widest view, then enough pixels, then speed."""
    _, *cameras = _CAMERA.split(listing)
    if not cameras:
        return None
    modes, bits, on_pi_5 = [], 10, "/rp1/" in cameras[1]
    for depth, width, height, fps, view in _FORMAT_OR_MODE.findall(cameras[1]):
        if depth:
            bits = int(depth)
        elif int(width) and int(height) and float(fps) >= 1:
            modes.append(Mode(cameras[0], int(width), int(height), bits, float(fps), int(view), on_pi_5))
    return max(modes, key=lambda m: (m.fps >= 29, m.view_px, min(m.width, 1920), m.fps), default=None)


class MetadataSplitter:
    """Cuts a stream of bytes into each frame's metadata."""

    def __init__(self) -> None:
        self._pending = b""

    def feed(self, data: bytes) -> list[Metadata]:
        """Each frame has lines of `Name=value`, in no set order, and then a blank one."""
        *blocks, self._pending = (self._pending + data).split(b"\n\n")
        return [_parse(block.decode(errors="replace")) for block in blocks]


def _parse(block: str) -> Metadata:
    """A value that no camera could mean counts as not given."""
    found = {}
    for name, _, value in (line.partition("=") for line in block.splitlines()):
        if name in _COUNTS:
            numbers = value.strip("[] ").replace(",", " ").split()
            if len(numbers) == _COUNTS[name] and all(map(_NUMBER.fullmatch, numbers)):
                found[name] = tuple(map(float, numbers))
    return found
