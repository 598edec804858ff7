"""A saved play, put through the same loop as a live one."""

import math
import time
from array import array
from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace

import numpy as np

from common.errors import BadInput
from controller.board.interface import BoardStatus
from controller.calls.call import Call, Kind
from controller.calls.candidates import Findings
from controller.calls.doubts import Risk
from controller.calls.play import Play, Toward
from controller.calls.ruling import rule
from controller.calls.whistle import Mark
from controller.calls.wrong_way import wrong_way
from controller.loop.in_process import InProcessLoop
from controller.loop.messages import Brief, Request
from controller.loop.rig import Rig
from controller.pipeline import Pipeline
from vision.events import NOT_SEEN
from vision.frames import Frame
from vision.scene import Jersey, Scene

FINDING_S = 0.2
"""How long the tap waits for a carrier who was not found in the first frame."""
RAN_MM = 15.0
"""In any play, somebody goes this far."""
NOTHING_MOVES = Risk("nothing moves after the tapped frame. Tap the runner before the play ends")


class Unanswerable(BadInput):
    """The taps or the field do not fit the frames, whose file is not known here."""


class NobodyThere(Unanswerable):
    """The field is there, but the tap is on no figure."""


@dataclass(frozen=True, slots=True)
class ClipQuestion:
    """What the referee says of a clip."""

    carrier_px: tuple[float, float]
    offense: Jersey | None
    """With none, the camera's own view of his jersey stands."""
    toward: Toward
    target_px: tuple[float, float] | None = None
    """With this, the clip holds a pass by stick, and `carrier_px` is its receiver."""


@dataclass(frozen=True, slots=True)
class ClipVerdict:
    """What was found in a clip, and what that cost."""

    call: Call
    findings: tuple[Findings, ...]
    marks: tuple[Mark, ...]
    risks: tuple[Risk, ...]
    frames: int
    median_ms: float
    p99_ms: float
    """CPU time to track and call a frame, without the first, those that were skipped, or the second look."""

    def with_risks(self, *more: Risk) -> "ClipVerdict":
        """Ruled again."""
        risks = (*self.risks, *more)
        return replace(self, call=rule(self.findings, self.marks, risks).verdict or self.call, risks=risks)


class FilmedBoard:
    """A clip's board ran without us. As with one that is switched by hand, the picture tells when."""

    def start(self, level: float, run_s: float | None = None) -> None: ...

    def renew(self) -> None: ...

    def stop(self) -> None: ...

    def close(self) -> None: ...

    def see(self, scene: Scene) -> None: ...

    def status(self) -> BoardStatus:
        return BoardStatus(has_levels=False)


def review(
    pipeline: Pipeline,
    frames: Iterable[Frame],
    question: ClipQuestion,
    on_frame: Callable[[Frame, Scene], None] = lambda frame, scene: None,
    tapped_px: tuple[float, float] | None = None,
) -> ClipVerdict:
    """The frames go through the live loop, on their own clock from zero, as one play.

    `tapped_px` is the tap as it was given, for a refusal, where the frames are not the clip's own.
    """
    now_s = 0.0
    runner = InProcessLoop(Rig(FilmedBoard(), 1.0, make_pipeline=lambda: pipeline), lambda: now_s)
    costs_ms, second_looks = array("f"), runner.loop.follower.second_looks
    risks, begun = list[Risk](), False
    for frame in frames:
        now_s, started = frame.time_s, time.process_time() - second_looks.spent_s
        runner.step(frame)
        if fault := runner.loop.camera_status.fault:
            raise fault
        if not begun and frame.time_s > FINDING_S and costs_ms:
            break
        if not begun and (carrier := pipeline.figure_at(*question.carrier_px, question.offense)) is not None:
            pose = pipeline.pose(carrier)
            if pose and question.offense:
                if pose.jersey_sure and pose.jersey is not question.offense:
                    risks.append(
                        Risk(f"the tapped figure's jersey looks {pose.jersey}, not {question.offense}")
                    )
                pipeline.set_jersey(carrier, question.offense)
            play = Play(carrier, question.toward)
            if question.target_px and (lens := pipeline.tracker.lens):
                x_mm, y_mm = lens.to_field(question.target_px).tolist()
                play = replace(play, stick_mm=0.0, target_mm=(x_mm, y_mm))
            runner.brief(Brief(play=play, rules=pipeline.rules))
            runner.send(Request.SNAP)
            begun, at_snap = True, pipeline.scene
        if pipeline.scene.time_s == frame.time_s:
            costs_ms.append(1000 * (time.process_time() - second_looks.spent_s - started))
            on_frame(frame, pipeline.scene)
    if not begun:
        raise nobody_at(tapped_px or question.carrier_px, pipeline.scene)
    follower = runner.loop.follower
    follower.conclude(now_s)
    if not follower.findings:
        # The clip ended with the frame in which he was found.
        follower.findings = [Findings(play, NOT_SEEN, pipeline.rules, pipeline.field.size)]
    if not _anybody_ran(at_snap, pipeline.scene):
        risks.append(NOTHING_MOVES)
    median_ms, p99_ms = np.percentile(costs_ms[1:] or [0], [50, 99]).tolist()
    found, marks = tuple(follower.findings), tuple(pipeline.whistle.marks)
    unruled = ClipVerdict(Call(Kind.NONE, False, ""), found, marks, (), len(costs_ms), median_ms, p99_ms)
    return unruled.with_risks(*risks, *wrong_way(found[0]))


def _anybody_ran(first: Scene, last: Scene) -> bool:
    """If not, the video froze or the play is not in it."""
    starts, ends = ([(one.x_mm, one.y_mm) for one in scene.poses if one.seen] for scene in (first, last))
    return any(all(math.dist(start, end) > RAN_MM for end in ends) for start in starts)


def nobody_at(tap_px: tuple[float, float], scene: Scene, who: str = "carrier") -> Unanswerable:
    if scene.trouble:
        return Unanswerable(f"{scene.trouble} Or review the clip with no --field.")
    x, y = tap_px
    return NobodyThere(
        f"Nobody stands at the tap '{x:g},{y:g}'. Give the {who}'s place in the first frame, "
        "which `buzzref clip frame` shows."
    )
