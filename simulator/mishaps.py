"""Ordinary things that go wrong with video: at the camera, over the table, or on the way to the file."""

import math
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field, replace

import cv2
import numpy as np

from vision.frames import Frame, Image

SHORTEST_S, LONGEST_S = 0.03, 0.9


@dataclass
class Mishap:
    """Spoils the frames from `start_s` on. Most kinds pass after `lasts_s`, and some stay."""

    kind: str
    start_s: float
    lasts_s: float = 0.3
    seed: int = 0
    at_px: tuple[float, float] | None = None
    """Where something that covers only a part of the picture comes. By default, in its middle."""
    _last: Frame | None = field(default=None, init=False, repr=False)

    def spoil(self, frame: Frame) -> Frame | None:
        """None for a frame that is lost."""
        done = (frame.time_s - self.start_s) / self.lasts_s
        if done < 0 or (done >= 1 and self.kind not in LASTING):
            self._last = frame
            return frame
        if self.kind == "dropped" or (self.kind == "stutter" and math.sin(1e4 * frame.time_s) > -0.3):
            return None
        if self.kind == "cut":
            return replace(frame, time_s=frame.time_s - self.lasts_s) if done >= 1 else None
        if self.kind in ("frozen", "frozen_for_good"):
            return replace(self._last or frame, time_s=frame.time_s)
        height, width = frame.image.shape[:2]
        at_px = self.at_px or (width / 2, height / 2)
        last = (self._last or frame).image
        moment = Moment(min(done, 1.0), np.random.default_rng(self.seed), at_px, last, frame.time_s)
        return Frame(frame.time_s, _PICTURES.get(self.kind, _unchanged)(frame.image, moment))


@dataclass(frozen=True)
class Moment:
    """What a mishap needs to spoil one picture."""

    done: float
    """How far through the mishap the frame is, from 0 to 1."""
    rng: np.random.Generator
    """It gives the same numbers in every frame."""
    at_px: tuple[float, float]
    last: Image
    """The last picture before the mishap."""
    time_s: float

    @property
    def swell(self) -> float:
        """It rises from nothing to 1, and falls again."""
        return math.sin(math.pi * (0.1 + 0.8 * self.done))


def spoilt(frames: Iterable[Frame], mishap: Mishap) -> Iterator[Frame]:
    return filter(None, map(mishap.spoil, frames))


def any_mishap(seed: int, start_s: float, at_px: tuple[float, float] | None = None) -> Mishap:
    """Seeds in a row go through every kind."""
    lasts_s = math.exp(np.random.default_rng([seed, 43]).uniform(math.log(SHORTEST_S), math.log(LONGEST_S)))
    return Mishap(KINDS[seed % len(KINDS)], start_s, lasts_s, seed, at_px)


def _unchanged(image: Image, moment: Moment) -> Image:
    return image


def _moved(image: Image, shift_px: np.ndarray, turn_deg: float = 0.0, scale: float = 1.0) -> Image:
    height, width = image.shape[:2]
    move = cv2.getRotationMatrix2D((width / 2, height / 2), turn_deg, scale)
    move[:, 2] += shift_px * width / 1920
    return np.asarray(cv2.warpAffine(image, move, (width, height), borderMode=cv2.BORDER_REPLICATE), np.uint8)


def _jolt(image: Image, moment: Moment) -> Image:
    """The camera swings and comes back, and the picture smears while it moves."""
    swing = moment.rng.uniform(-45, 45, 2) * math.sin(3 * math.pi * moment.done + 0.6) * (1 - moment.done)
    smear_px = 1 + np.abs(swing / 3).astype(int)
    return np.asarray(cv2.blur(_moved(image, swing, swing[0] / 40), smear_px.tolist()), np.uint8)


def _knock(image: Image, moment: Moment) -> Image:
    shift_px, turn_deg = moment.rng.uniform(-40, 40, 2), moment.rng.uniform(-1.2, 1.2)
    return _moved(image, shift_px * moment.done, turn_deg * moment.done)


def _zoom(image: Image, moment: Moment) -> Image:
    return _moved(image, np.zeros(2), 0, 1 + moment.rng.uniform(-0.04, 0.04) * moment.done)


def _scaled(image: Image, gains: Iterable[float], lift: float = 0.0) -> Image:
    return np.asarray(cv2.transform(image, np.column_stack([np.diag(list(gains)), [lift] * 3])), np.uint8)


def _flash(image: Image, moment: Moment) -> Image:
    return _scaled(image, [moment.rng.uniform(1.4, 3.5)] * 3, moment.rng.uniform(0, 90))


def _blackout(image: Image, moment: Moment) -> Image:
    return _scaled(image, [moment.rng.uniform(0, 0.2)] * 3)


def _lamp(image: Image, moment: Moment) -> Image:
    return _scaled(image, moment.rng.uniform(0.55, 1.3) * moment.rng.uniform(0.85, 1.15, 3))


def _flicker(image: Image, moment: Moment) -> Image:
    """Bands of light and dark roll down the picture."""
    rows = np.linspace(0, moment.rng.uniform(5, 25), len(image)) + 40 * moment.time_s
    gains = 0.8 + 0.25 * np.sin(rows, dtype=np.float32)
    return np.asarray((image * gains[:, None, None]).clip(0, 255), np.uint8)


def _defocus(image: Image, moment: Moment) -> Image:
    side_px = 2 + round(moment.rng.uniform(3, 22) * moment.swell * image.shape[1] / 1920)
    return np.asarray(cv2.blur(image, (side_px | 1, side_px | 1)), np.uint8)


def _noise(image: Image, moment: Moment) -> Image:
    grain = np.random.default_rng(round(1e3 * moment.time_s)).integers(0, 256, image.shape, np.uint8)
    strength = moment.rng.uniform(0.15, 0.6)
    return np.asarray(cv2.addWeighted(image, 1, grain, strength, -128 * strength), np.uint8)


def _blocks(image: Image, moment: Moment) -> Image:
    """A starved encoder."""
    quality = [cv2.IMWRITE_JPEG_QUALITY, int(moment.rng.integers(1, 8))]
    return np.asarray(cv2.imdecode(cv2.imencode(".jpg", image, quality)[1], cv2.IMREAD_COLOR), np.uint8)


def _torn(image: Image, moment: Moment) -> Image:
    """Below some row, the picture is an old one, or grey."""
    row, torn = max(round(moment.at_px[1] - moment.rng.uniform(0, 150)), 0), image.copy()
    torn[row:] = moment.last[row:] if moment.rng.random() < 0.5 else 128
    return torn


def _sleeve(image: Image, moment: Moment) -> Image:
    """An arm reaches in from one side, and draws back."""
    way, width = moment.rng.uniform(0, 2 * math.pi), image.shape[1]
    out = width * np.array([math.cos(way), math.sin(way)])
    tip = np.array(moment.at_px) + out * (0.25 * (1 - moment.swell) - 0.08)
    colour, thick_px = moment.rng.uniform(15, 230, 3).tolist(), round(moment.rng.uniform(0.07, 0.16) * width)
    ends = tip.astype(int).tolist(), (tip + out).astype(int).tolist()
    return np.asarray(cv2.line(image.copy(), *ends, colour, thick_px, cv2.LINE_AA), np.uint8)


def _moth(image: Image, moment: Moment) -> Image:
    """Something small passes close to the lens, and never touches the picture's edge."""
    width = image.shape[1]
    middle = np.array(moment.at_px) + moment.rng.normal(0, 0.04 * width, 2) * (moment.done - 0.5)
    colour, radius_px = moment.rng.uniform(15, 230, 3).tolist(), round(moment.rng.uniform(0.02, 0.07) * width)
    return np.asarray(cv2.circle(image.copy(), middle.astype(int).tolist(), radius_px, colour, -1), np.uint8)


def _spot(image: Image, moment: Moment) -> Image:
    """A soft patch, from 0 to 255, round the mishap's place."""
    small = np.zeros((image.shape[0] // 8, image.shape[1] // 8, 3), np.uint8)
    radius_px = round(moment.rng.uniform(0.05, 0.2) * small.shape[1])
    cv2.circle(small, [round(px / 8) for px in moment.at_px], radius_px, [255 * moment.swell] * 3, -1)
    return np.asarray(cv2.resize(cv2.blur(small, (7, 7)), image.shape[1::-1]), np.uint8)


def _shadow(image: Image, moment: Moment) -> Image:
    darkness = cv2.multiply(image, _spot(image, moment), scale=moment.rng.uniform(0.4, 0.85) / 255)
    return np.asarray(cv2.subtract(image, darkness), np.uint8)


def _glare(image: Image, moment: Moment) -> Image:
    spot = _spot(image, moment)
    return np.asarray(cv2.addWeighted(image, 1, spot, moment.rng.uniform(0.4, 1), 0), np.uint8)


_PICTURES: dict[str, Callable[[Image, Moment], Image]] = {
    "jolt": _jolt,
    "knock": _knock,
    "zoom": _zoom,
    "flash": _flash,
    "blackout": _blackout,
    "lamp": _lamp,
    "flicker": _flicker,
    "defocus": _defocus,
    "noise": _noise,
    "blocks": _blocks,
    "torn": _torn,
    "sleeve": _sleeve,
    "moth": _moth,
    "shadow": _shadow,
    "glare": _glare,
}
KINDS = ("dropped", "stutter", "cut", "frozen", "frozen_for_good", *_PICTURES)
LASTING = frozenset({"cut", "frozen_for_good", "knock", "zoom", "lamp"})
"""These stay to the end of the video."""
