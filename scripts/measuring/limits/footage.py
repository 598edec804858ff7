import io
import json
import zipfile
from dataclasses import replace
from fractions import Fraction
from pathlib import Path

import av
import cv2
import numpy as np
import PIL.Image

from scripts.measuring.limits.case import Case, buzzref, saved
from scripts.measuring.spoiling import members, understated, zipped
from vision.clip import Clip
from vision.field import Field
from vision.lens import resizing

SAMPLE = Path(__file__).parents[3] / "tests/controller/review/samples/play-1.report"
REPORT = members(SAMPLE)
FIELD_PARTS = members(io.BytesIO(REPORT["field"]))
FIELD = Field.read(io.BytesIO(REPORT["field"]), "The sample")
TAPS = json.loads(REPORT["report.json"])["taps"]
HEIGHT, WIDTH = FIELD.empty.shape[:2]
MOST = (11_155, 6_275)  # 69,997,625 pixels


def calibrate(data):
    sizes = ("--length-mm", FIELD.size.length_mm, "--width-mm", FIELD.size.width_mm)
    sizes += ("--end-zone-mm", FIELD.size.end_zone_mm, "--base-mm", "27x16x5")
    return buzzref("calibrate", saved("empty", data), *sizes, "--output", "new.field")


def on_play(command, *words, clip=REPORT["clip"], field=REPORT["field"], shift_px=0):
    x, y = TAPS["carrier_px"]
    said = ("--carrier", f"{x},{y + shift_px}", "--offense", TAPS["offense"], "--toward", TAPS["toward"])
    return buzzref(command, saved("clip", clip), "--field", saved("field", field), *said, *words)


def report(note):
    return on_play("report", "--ruling", "none", "--note", note, "--output", "new.report")


def photo(size):
    return cv2.imencode(".jpg", cv2.resize(FIELD.empty, size))[1].tobytes()


def blank(size):
    PIL.Image.new("1", size).save(data := io.BytesIO(), "PNG")
    return data.getvalue()


def field_of(size):
    empty = cv2.resize(FIELD.empty, size)
    lens = FIELD.lens.moved(resizing(FIELD.empty.shape, empty.shape))
    replace(FIELD, empty=empty, lens=lens).write(data := io.BytesIO())
    return data.getvalue()


def padded_field(size):
    return zipped(FIELD_PARTS | {"empty.jpg": FIELD_PARTS["empty.jpg"].ljust(size, b"\0")})


def bomb(parts, name):
    return zipped(parts | {name: bytes(10**9)}, zipfile.ZIP_DEFLATED)


def video(timed_pictures):
    with av.open(data := io.BytesIO(), "w", "matroska") as container:
        stream = container.add_stream("libx264", 1000, {"preset": "ultrafast", "crf": "18"})
        for time_s, picture in timed_pictures:
            if not stream.codec_context.is_open:
                stream.height, stream.width = picture.shape[:2]
            frame = av.VideoFrame.from_ndarray(picture, format="bgr24")
            frame.pts, frame.time_base = round(1000 * time_s), Fraction(1, 1000)
            container.mux(stream.encode(frame))
        container.mux(stream.encode())
    return data.getvalue()


def changed_play(change, frames=6):
    with Clip(saved("clip", REPORT["clip"])) as clip:
        return video(
            (one.time_s, change(one.image)) for _, one in zip(range(frames), clip.frames(), strict=False)
        )


def moved(share):
    shift_px = round(share * WIDTH)
    return on_play("review", clip=changed_play(lambda image: np.roll(image, shift_px, 0)), shift_px=shift_px)


def largest_play():
    scale = 8192 / WIDTH
    clip = changed_play(lambda image: cv2.resize(image, (8192, round(HEIGHT * scale))))
    return on_play("review", "--carrier", ",".join(str(scale * at) for at in TAPS["carrier_px"]), clip=clip)


def info(width, height, last_s=0.1):
    picture = np.zeros((height, width, 3), np.uint8)
    return buzzref("clip", "info", saved("clip", video([(0, picture), (last_s, picture)])))


def large_video():
    """The empty field, and 120 MB that a player skips."""
    with av.open(data := io.BytesIO(), "w", "mp4") as container:
        stream = container.add_stream("libx264", 30, width=WIDTH, height=HEIGHT)
        container.mux([*stream.encode(av.VideoFrame.from_ndarray(FIELD.empty, "bgr24")), *stream.encode()])
    return data.getvalue() + (120_000_000).to_bytes(4) + b"free".ljust(119_999_996, b"\0")


CASES = {
    "Picture of 70 million pixels": Case(lambda: calibrate(photo(MOST))),
    "Picture, a row more": Case(lambda: calibrate(photo((MOST[0], MOST[1] + 1))), "70 million"),
    "Picture of 900 million pixels in 110 kB": Case(lambda: calibrate(blank((30_000, 30_000))), "70 million"),
    "Picture 69 million pixels long": Case(lambda: calibrate(blank((69_000_000, 1))), "30,000 on a side"),
    "Picture of 100 MB": Case(lambda: calibrate(FIELD_PARTS["empty.jpg"].ljust(10**8, b"\0"))),
    "Picture, a byte more": Case(
        lambda: calibrate(FIELD_PARTS["empty.jpg"].ljust(10**8 + 1, b"\0")), "over 100 MB"
    ),
    "Video of 120 MB to calibrate from": Case(lambda: calibrate(large_video())),
    "Video of 8192 by 8192": Case(lambda: info(8192, 8192)),
    "Video 8192 wide, reviewed": Case(largest_play),
    "Video 8194 wide": Case(lambda: info(8194, 16), "8192 pixels a side"),
    "Video of 16,000 by 8,000": Case(lambda: info(16_000, 8000), "8192 pixels a side"),
    "Video of 4 hours less a second": Case(lambda: info(64, 64, 4 * 3600 - 1)),
    "Video of 4 hours and a second": Case(lambda: info(64, 64, 4 * 3600 + 1), "4 hours"),
    "Video after a camera move of 5.5%": Case(lambda: moved(0.055)),
    "Video after a camera move of 6.5%": Case(lambda: moved(0.065), "moved too far"),
    "Field of 70 million pixels": Case(lambda: on_play("review", "--picture", "a.png", field=field_of(MOST))),
    "Field with a picture of 50 MB": Case(lambda: on_play("review", field=padded_field(50_000_000))),
    "Field, a byte more": Case(lambda: on_play("review", field=padded_field(50_000_001)), "damaged"),
    "Field that hides 1 GB": Case(
        lambda: on_play("review", field=understated(bomb(FIELD_PARTS, "empty.jpg"), "empty.jpg")), "damaged"
    ),
    "Field with JSON 900,000 deep": Case(
        lambda: on_play("review", field=zipped(FIELD_PARTS | {"field.json": "[" * 900_000})), "damaged"
    ),
    "Report with a note of 10,000 characters": Case(lambda: report("n" * 10_000)),
    "Report with a note of 10,001": Case(lambda: report("n" * 10_001), "10,000 characters"),
    "Report whose clip unpacks to 1 GB": Case(
        lambda: buzzref("review", saved("report", bomb(REPORT, "clip"))), "damaged"
    ),
}
