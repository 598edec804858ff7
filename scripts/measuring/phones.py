"""One play, saved again in the ways that phones and messengers save it."""

import math
from collections.abc import Callable
from dataclasses import dataclass
from fractions import Fraction

import av
import cv2
import numpy as np

from vision.clip import Clip

TICK = Fraction(1, 90_000)
CODECS = {
    "libx264": ("yuv420p", {"crf": "19", "preset": "superfast", "threads": "1"}),
    "libx265": ("yuv420p", {"crf": "20", "preset": "ultrafast", "x265-params": "log-level=none:pools=1"}),
    "mjpeg": ("yuvj420p", {"qmin": "3", "qmax": "3"}),
}


def trembling(time_s):
    """Pixels right, pixels down and degrees: a slow sway with a tremor on top."""
    return [
        size * (math.sin(2 * math.pi * hz * time_s + hz) + 0.12 * math.sin(2 * math.pi * 13 * hz * time_s))
        for size, hz in ((12, 0.45), (9, 0.6), (0.6, 0.5))
    ]


@dataclass(frozen=True)
class Variant:
    codec: str = "libx264"
    scale: float = 1.0
    gain: float = 1.0
    dropped: float = 0.0
    move: Callable[[float], list[float]] | None = None
    tagged: bool = False
    """Stored on its side, with a tag that turns it upright."""
    from_clip: bool = False

    def warp(self, time_s, width, height):
        x, y, degrees = self.move(time_s) if self.move else (0, 0, 0)
        turn = cv2.getRotationMatrix2D((width / 2, height / 2), degrees, 1)
        return turn + np.array([[0, 0, x], [0, 0, y]])

    def tap(self, point, width, height):
        return (self.warp(0, width, height) @ [*point, 1] + 0.5) * self.scale - 0.5

    def write(self, source, path):
        rng, (pixels, options) = np.random.default_rng(0), CODECS[self.codec]
        with Clip(source) as clip, av.open(str(path), "w") as video:
            size = [2 * round(side * self.scale / 2) for side in (clip.width, clip.height)]
            stream = video.add_stream(self.codec, 60, options, time_base=TICK)
            stream.codec_context.time_base, stream.pix_fmt = TICK, pixels
            stream.width, stream.height = size[::-1] if self.tagged else size
            if self.tagged:
                stream.set_display_rotation(-90)
            for frame in clip.frames():
                if frame.time_s and rng.random() < self.dropped:
                    continue
                saved = av.VideoFrame.from_ndarray(self._picture(frame, size), format="bgr24")
                saved.pts, saved.time_base = round(frame.time_s / TICK), TICK
                video.mux(stream.encode(saved))
            video.mux(stream.encode())

    def _picture(self, frame, size):
        image, own = frame.image, frame.image.shape[1::-1]
        if self.move:
            warp = self.warp(frame.time_s, *own)
            image = cv2.warpAffine(image, warp, own, borderMode=cv2.BORDER_REPLICATE)
        image = cv2.resize(image, size, interpolation=cv2.INTER_AREA if self.scale < 1 else cv2.INTER_LINEAR)
        image = cv2.convertScaleAbs(image, alpha=self.gain)
        return cv2.rotate(image, cv2.ROTATE_90_COUNTERCLOCKWISE) if self.tagged else image


VARIANTS = {
    "hevc": Variant(codec="libx265"),
    "mjpeg": Variant(codec="mjpeg"),
    "smaller": Variant(scale=2 / 3),
    "larger": Variant(scale=4 / 3),
    "dimmer": Variant(gain=0.55),
    "dropped": Variant(dropped=0.2),
    "shifted": Variant(move=lambda _: [16, -12, 0]),
    "turned": Variant(move=lambda _: [-5, 4, 1.0]),
    "tagged": Variant(tagged=True),
    "hand-held": Variant(move=trembling),
    "from-clip": Variant(from_clip=True),
    "hand-held-from-clip": Variant(move=trembling, from_clip=True),
}
