"""A saved throw, put through the same loop as a live one."""

import time
from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np

from controller.calls.passes import NO_THROW, PassCall, call_pass
from controller.loop.in_process import InProcessLoop
from controller.loop.messages import Brief
from controller.loop.rig import Rig
from controller.pipeline import Pipeline
from controller.review.clip_review import FINDING_S, FilmedBoard, nobody_at
from vision.frames import Frame
from vision.scene import Jersey
from vision.sightings import Flight


@dataclass(frozen=True, slots=True)
class ThrowVerdict:
    """What a clip of a throw came to, and the CPU time for each frame."""

    call: PassCall
    receiver: int
    offense: Jersey
    median_ms: float
    p99_ms: float


def review_throw(
    pipeline: Pipeline,
    frames: Iterable[Frame],
    receiver_px: tuple[float, float],
    offense: Jersey | None,
    tapped_s: float = 0.0,
) -> ThrowVerdict:
    """The first throw in the frames, whose times run from zero. The default `offense` is the receiver's."""
    now_s = 0.0
    runner = InProcessLoop(Rig(FilmedBoard(), 1.0, make_pipeline=lambda: pipeline), lambda: now_s)
    runner.brief(Brief(ball_due=True))
    receiver, flights, costs_ms = None, list[Flight](), []
    for frame in frames:
        now_s, started_s = frame.time_s, time.process_time()
        flights += [news for news in runner.step(frame) if isinstance(news, Flight)]
        if fault := runner.loop.camera_status.fault:
            raise fault
        if now_s >= tapped_s:
            receiver = receiver or pipeline.pose(pipeline.figure_at(*receiver_px, offense))
        costs_ms.append(1000 * (time.process_time() - started_s))
        if flights or (receiver is None and now_s > tapped_s + FINDING_S and not pipeline.scene.hands):
            break
    if receiver is None:
        raise nobody_at(receiver_px, pipeline.scene, "receiver")
    flights = flights or runner.loop.throw_watch.finish()
    offense = offense or receiver.jersey
    call = call_pass(flights[0], offense, receiver.player) if flights else NO_THROW
    median_ms, p99_ms = np.percentile(costs_ms[1:] or [0], [50, 99]).tolist()
    return ThrowVerdict(call, receiver.player, offense, median_ms, p99_ms)
