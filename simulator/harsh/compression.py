"""What a camera's encoder does to its pictures."""

from fractions import Fraction

import av
import cv2
import numpy as np

from simulator.harsh.design import Processing
from vision.frames import Image


class Compression:
    """Encodes and at once decodes a run of pictures of one size, whose sides are even."""

    def __init__(self, processing: Processing) -> None:
        self._processing, self._count = processing, 0
        self._encoder = av.CodecContext.create("libx264", "w")
        self._decoder = av.CodecContext.create("h264", "r")

    def through(self, image: Image) -> Image:
        if self._processing.h264_qp is None:
            jpeg = cv2.imencode(".jpg", image, [cv2.IMWRITE_JPEG_QUALITY, self._processing.jpeg_quality])[1]
            return np.asarray(cv2.imdecode(jpeg, cv2.IMREAD_COLOR))
        encoder = self._encoder
        if not self._count:
            encoder.height, encoder.width = image.shape[:2]
            encoder.pix_fmt, encoder.time_base = "yuv420p", Fraction(1, 30)
            encoder.thread_count = self._decoder.thread_count = 1
            # A fixed quantiser spoils a part of a picture as much as it would the whole.
            quantiser = str(self._processing.h264_qp)
            encoder.options = {"qp": quantiser, "preset": "superfast", "tune": "zerolatency"}
        frame = av.VideoFrame.from_ndarray(image, format="bgr24").reformat(format="yuv420p")
        frame.pts, self._count = self._count, self._count + 1
        (packet,) = encoder.encode(frame)
        (decoded,) = self._decoder.decode(packet)
        return np.asarray(decoded.to_ndarray(format="bgr24"), np.uint8)
