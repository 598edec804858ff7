"""A calibrated field, and the one file that holds it."""

import dataclasses
import json
import zipfile
from collections.abc import Iterable
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import IO, Any

import cv2
import msgspec
import numpy as np
from numpy.typing import ArrayLike

from common import archives
from common.errors import BadInput
from common.files import replacing
from vision.frames import Image
from vision.lens import Floats, Lens
from vision.pictures import decode_picture
from vision.sizes import BaseSize, FieldSize, check_camera_height

VERSION = 1
MOST_BYTES = 50_000_000
LEAST_SIDE_PX = 40


def corners_mm(size: FieldSize) -> Floats:
    return np.asarray(np.array([[0, 0], [1, 0], [1, 1], [0, 1]]) * [size.length_mm, size.width_mm], float)


@dataclass(frozen=True, slots=True)
class GapReading:
    """A gap that its owner knows, beside the rig's measure of it and the error that it would have stated."""

    true_mm: float
    measured_mm: float
    sigma_mm: float


@dataclass(frozen=True)
class Field:
    """All that is known of one camera over one board."""

    size: FieldSize
    base: BaseSize
    lens: Lens
    empty: Image
    error_mm: float
    """How far the painted lines lie from the fitted ones: root mean square.

    Where the camera's height was estimated, it includes how far that may misplace a base.
    """
    guessed: bool = False
    """The empty picture was pieced together from a clip, so it may be wrong where figures stood still."""
    misfit: float | None = None
    """The share of the points on the lines where the paint is missing or over a millimetre off."""
    gap_doubt_mm: float = 0.0
    """What Check my camera found that a gap's stated error leaves out: one more standard deviation."""
    checked: tuple[GapReading, ...] = ()
    """What it measured."""
    measured: bool = True
    """False for one from a clip with no sizes, which is never stored. Its millimetres are about right."""
    _jpeg: bytes = dataclasses.field(default=b"", init=False, repr=False)
    """The picture as it was read. Encoding it again would lose a little, and a replay would differ."""

    def to_pixels(self, points_mm: ArrayLike, height_mm: float = 0.0) -> Floats:
        return self.lens.to_pixels(points_mm, height_mm)

    def to_field(self, points_px: ArrayLike, height_mm: float = 0.0) -> Floats:
        return self.lens.to_field(points_px, height_mm)

    def corners_px(self) -> Floats:
        """Where goal lines meet sidelines, in the order in which they are tapped."""
        return self.to_pixels(corners_mm(self.size))

    def with_check(self, readings: Iterable[GapReading], gap_doubt_mm: float) -> "Field":
        """The same field, picture byte for byte, with another result of Check my camera."""
        field = dataclasses.replace(self, checked=tuple(readings), gap_doubt_mm=gap_doubt_mm)
        object.__setattr__(field, "_jpeg", self._jpeg)
        return field

    def save(self, path: Path) -> None:
        with replacing(Path(path)) as scratch, scratch.open("wb") as file:
            self.write(file)

    def write(self, file: IO[bytes]) -> None:
        facts = {
            "format": "buzzref field",
            "version": VERSION,
            "size": asdict(self.size),
            "base": asdict(self.base),
            "lens": {key: np.asarray(value).tolist() for key, value in asdict(self.lens).items()},
            "error_mm": self.error_mm,
            "guessed": self.guessed,
            "misfit": self.misfit,
            "gap_doubt_mm": self.gap_doubt_mm,
            "checked": [asdict(reading) for reading in self.checked],
        }
        # With no date on its parts, the same field is always the same bytes.
        with zipfile.ZipFile(file, "w") as archive:
            archive.writestr(zipfile.ZipInfo("field.json"), json.dumps(facts, indent=1))
            archive.writestr(zipfile.ZipInfo("empty.jpg"), self._jpeg or _encoded(self.empty))

    @staticmethod
    def load(path: Path) -> "Field":
        try:
            if Path(path).is_fifo():  # Opening it would wait for ever.
                raise BadInput(f"The field '{path}' is a pipe. Give a file from `buzzref calibrate`.")
            with Path(path).open("rb") as file:
                return Field.read(file, f"'{path}'")
        except OSError as error:
            raise BadInput(
                f"Cannot read the field '{path}': {error.strerror}. Make one with `buzzref calibrate`."
            ) from error

    @staticmethod
    def read(file: IO[bytes], name: str) -> "Field":
        try:
            with archives.opened(file) as archive:
                facts = archives.facts_in(archive, "field", VERSION, name)
                return _field(facts, archives.member(archive, "empty.jpg", MOST_BYTES))
        except archives.DAMAGE as error:
            raise BadInput(
                f"{name} is not a Buzzref field, or is damaged. Make one with `buzzref calibrate`."
            ) from error


def _encoded(picture: Image) -> bytes:
    """As finely as will still be read back: a large photo in poor light is mostly noise."""
    whole_colour = [cv2.IMWRITE_JPEG_SAMPLING_FACTOR, cv2.IMWRITE_JPEG_SAMPLING_FACTOR_444]
    for quality in (96, 85, 60, 20):
        data = cv2.imencode(".jpg", picture, [cv2.IMWRITE_JPEG_QUALITY, quality, *whole_colour])[1].tobytes()
        if len(data) < MOST_BYTES - archives.MOST_FACTS:
            break
    return data


def _field(facts: Any, picture: bytes) -> Field:
    stored = facts["lens"]
    (k1, k2), (x, y) = map(float, stored["bend"]), map(float, stored["below_mm"])
    ground, sensor = (np.array(stored[key], float).reshape(3, 3) for key in ("ground", "sensor"))
    lens = Lens(ground, (k1, k2), sensor, (x, y), float(stored["height_mm"]))
    try:
        check_camera_height(lens.height_mm)
        size, base = FieldSize(**facts["size"]), BaseSize(**facts["base"])
        empty = decode_picture(picture, "Its picture")
    except BadInput as error:
        raise ValueError(error) from error
    field = Field(
        size,
        base,
        lens,
        empty,
        float(facts["error_mm"]),
        bool(facts["guessed"]),
        # The first release wrote none of these.
        None if facts.get("misfit") is None else float(facts["misfit"]),
        float(facts.get("gap_doubt_mm", 0)),
        msgspec.convert(facts.get("checked", []), tuple[GapReading, ...]),
    )
    with np.errstate(all="ignore"):
        if not (0 <= field.error_mm < 100 and 0 <= field.gap_doubt_mm < 100 and _could_be_a_camera(field)):
            raise ValueError("no lens")
    object.__setattr__(field, "_jpeg", picture)
    return field


def _could_be_a_camera(field: Field) -> bool:
    """The tracker's compiled loops trust the lens, and size their work by it."""
    lens, size, extent = field.lens, field.size, np.array(field.empty.shape[1::-1])
    if not (np.abs(lens.packed()) < 1e9).all() or extent.min() < LEAST_SIDE_PX:
        return False
    shares = np.linspace(0, 1, 9)
    grid_mm = np.dstack(np.meshgrid(shares * size.length_mm, shares * size.width_mm)).reshape(-1, 2)
    pixels, px_per_mm = lens.to_pixels(grid_mm), lens.px_per_mm(grid_mm)
    return bool(
        (np.abs(pixels / extent - 0.5) < 0.75).all()
        and px_per_mm.min() > max(0.02, px_per_mm.max() / 20)
        and np.abs(lens.to_field(pixels) - grid_mm).max() < 0.05 * size.length_mm
        and np.abs(np.subtract(lens.below_mm, grid_mm.mean(0))).max() < 10 * lens.height_mm
    )
