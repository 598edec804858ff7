"""Whether this computer keeps up, by timing the tracker on a simulated play."""

from collections.abc import Iterator

from buzzref.doctor.rig import GOOD_FPS, LEAST_FPS
from gui.model.set_up.checkup import Finding, Severity
from vision.cameras.still import Still

_USUAL_PX, _USUAL_FPS = (1920, 1080), 30
_REMEDY = "Close other programs, and see to any warning about power or heat. Or use a faster computer."


def keeping_up(still: Still | None, camera: str | None) -> Iterator[Finding]:
    """With no picture, it is held against the usual camera."""
    height, width = still.image.shape[:2] if still else _USUAL_PX[::-1]
    fps = round(still.fps) if still else _USUAL_FPS
    # In a play, every frame of a camera that sends no JPEG is encoded for the replay.
    encoded_fps = fps if camera == "pi" or (still and not still.sends_jpeg) else 0
    most_fps = _most_fps(width * height, encoded_fps)
    words = f"It can follow about {most_fps} frames a second at {width}x{height}"
    if encoded_fps:
        words += " while it encodes the camera's pictures"
    words += f", and the camera sends {fps}." if still else f". A usual camera sends {fps}."
    if most_fps >= fps:
        yield Finding("computer", Severity.OK, words)
    elif most_fps >= GOOD_FPS:
        yield Finding("computer", Severity.OK, f"{words} It will follow 30, which are enough.")
    else:
        verdict = Severity.PROBLEM if camera and most_fps < LEAST_FPS else Severity.WARNING
        yield Finding("computer", verdict, f"{words} Live calls would be late or missed.", _REMEDY)


def _most_fps(pixels: int, encoded_fps: int) -> int:
    from statistics import fmean

    from buzzref.bench import capacity
    from buzzref.bench.timing import TOTAL, Bench
    from simulator import RigDesign

    bench = Bench(RigDesign(), lambda: None)
    timings, size = bench.plays(1), pixels / (_USUAL_PX[0] * _USUAL_PX[1])
    encoder_ms = encoded_fps * size * capacity.encode_ms(bench.rig.camera.read())
    verdict = capacity.keeping_up(
        0, fmean(timings.ms(TOTAL)), size * timings.decode_ms, capacity.cores(), encoder_ms / 1000
    )
    return int(verdict["most_fps"])
