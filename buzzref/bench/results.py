"""The whole benchmark, as the JSON that it prints."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from statistics import fmean
from typing import Any

from buzzref.bench import memory, phone_clip, throw
from buzzref.bench.capacity import cores, decode_ms, keeping_up
from buzzref.bench.stages import OTHER, STAGES, beside
from buzzref.bench.timing import TOTAL, Bench
from controller.review.clip_review import ClipQuestion
from simulator import RigDesign, crowd_design, nth_play
from simulator.footage import film
from vision.replay import Packed

FLAT_MB = 10.0


@dataclass(frozen=True, slots=True)
class Effort:
    """How many plays and frames a run of the benchmark times."""

    plays: int = 4
    rig_plays: int = 3
    crowds: tuple[int, ...] = (22, 44, 220)
    crowd_frames: int = 24
    usual_frames: int = 60
    """Of a clip: a play of two seconds."""
    phone_clip_s: float = 3.0
    throw_s: float = 2.0


def measure(
    fps: float, size_px: tuple[int, int], effort: Effort, on_frame: Callable[[], object] = lambda: None
) -> dict[str, Any]:
    bench = Bench(design := RigDesign(), on_frame, jobs := beside())
    own = timings = bench.plays(effort.plays)
    filmed = bench
    if size_px != design.view.size_px:
        filmed = Bench(replace(design, view=replace(design.view, size_px=size_px)), on_frame)
        own = filmed.plays(1)
    camera = keeping_up(fps, fmean(own.ms(TOTAL)), decode_ms(filmed.rig.camera.read()), cores())
    return {
        "jpeg_decode_ms": round(timings.decode_ms, 2),
        "frames": len(timings.laps),
        "frame": timings.ratios(TOTAL),
        "stages": {stage: timings.ratios(stage) for stage in (*STAGES, OTHER)},
        "beside": {job: timings.ratios(job) for job in jobs},
        "second_look": timings.second_look(),
        "phone_clip": phone_clip.measure(effort.phone_clip_s, timings.decode_ms),
        "throw": throw.measure(bench.field, effort.throw_s, timings.decode_ms, on_frame),
        "whole_rig": _whole_rig(effort.rig_plays, on_frame),
        "growth": [_growth(figures, effort.crowd_frames, on_frame) for figures in effort.crowds],
        "memory": _memory(bench, effort.usual_frames),
        "camera": {"width": size_px[0], "height": size_px[1], "fps": fps, **camera},
    }


def _whole_rig(plays: int, on_frame: Callable[[], object]) -> dict[str, Any] | None:
    try:
        from buzzref.bench import whole_rig
    except ImportError:  # A machine with no desktop may lack the libraries that Qt needs.
        return None
    return whole_rig.measure(plays, on_frame)


def _growth(figures: int, frames: int, on_frame: Callable[[], object]) -> dict[str, Any]:
    timings = Bench(crowd_design(figures), on_frame).crowd(figures, frames)
    return {"figures": figures, "followed": timings.followed[0], **timings.ratios(TOTAL)}


def _memory(bench: Bench, usual_frames: int) -> dict[str, Any] | None:
    rig = bench.rig
    play = nth_play(rig.design, 0, 0)
    frames = film(rig, replace(play, run_s=usual_frames / rig.camera.fps))
    clip = [Packed.of(next(frames))]
    question = ClipQuestion(rig.camera.tap(play.carrier), play.offense, play.toward)
    clip += [Packed.of(frame) for _, frame in zip(range(usual_frames - 1), frames, strict=False)]
    if (peaks := memory.peaks_mb(bench.field, clip, question)) is None:
        return None
    return {
        "peak_mb": round(peaks[0]),
        "long_peak_mb": round(peaks[1]),
        "flat": peaks[1] - peaks[0] < FLAT_MB,
    }
