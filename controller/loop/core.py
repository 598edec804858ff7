"""The live loop's decisions. It has no thread and no clock of its own, and it waits for nothing."""

from collections.abc import Callable
from dataclasses import replace
from math import inf
from typing import TYPE_CHECKING

from common.errors import BadInput
from controller.board.gate import Answer, Expect, Order, Refused, Start
from controller.board.interface import Latching, StartRefused, Watching
from controller.board.speed.pace import Heat, Stopwatch
from controller.board.tapping import PULSE_S, Tapping
from controller.calls.account import PlayNews
from controller.calls.call import Signal
from controller.frame_steps import IN_TRAFFIC_S
from controller.loop.camera_status import CameraStatus
from controller.loop.heat_runner import SWITCH_STOPPED, HeatRunner
from controller.loop.messages import (
    Brief,
    Command,
    HeatOver,
    KeepRecent,
    LetRun,
    LetThrow,
    LineUp,
    LoopState,
    Pedal,
    Phase,
    Request,
    RunHeat,
    SwapTeam,
    Switched,
    Whistle,
)
from controller.loop.motor import FROZEN, HEARTBEAT_S, Motor
from controller.loop.outbox import Outbox
from controller.loop.play_follower import PlayFollower
from controller.loop.recorder import Recorder
from controller.loop.rig import LinedUp, Rig
from controller.loop.throw_watch import ThrowWatch
from controller.review.measures import pack_measures
from vision.frames import Frame
from vision.scene import Scene

if TYPE_CHECKING:
    from controller.pipeline import Pipeline


class Loop:
    """Owns the motor, and joins it to the camera's calls, the switches and the window."""

    def __init__(self, rig: Rig, clock: Callable[[], float], recorder: Recorder | None = None) -> None:
        self._rig, self._clock, self._recorder = rig, clock, recorder
        self.outbox = Outbox()
        self._brief = Brief()
        self._brief_waits, self._level = False, rig.level
        self._heat: HeatRunner | None = None
        self.motor = Motor(rig.board, clock)
        self.follower = PlayFollower(self.outbox)
        self.throw_watch = ThrowWatch(recorder)
        self.message = ""
        self.camera_status = CameraStatus(rig)
        self.frame_rate = rig.make_frame_rate()
        self._tapping = Tapping()
        self._lineup: LinedUp | None = None
        self._made_s = -inf
        self._frame_s = 0.0

    @property
    def phase(self) -> Phase:
        return self.follower.state.phase

    def appoint(self, pipeline: "Pipeline") -> None:
        self.follower.pipeline, self.camera_status.unready = pipeline, ""
        self.frame_rate.judging = True
        self.outbox.tell(pipeline.field)

    def handle(self, command: Command, made_s: float | None = None) -> None:
        """`made_s` is when somebody made the press that the command stands for."""
        self._made_s = self._clock() if made_s is None else made_s
        self.hear(self._made_s)
        try:
            self._obey(command)
        except BadInput as refusal:
            self.message = str(refusal)

    def hear(self, beat_s: float) -> None:
        """The window was alive at this time."""
        self.motor.heard_s = max(self.motor.heard_s, beat_s)

    def see(self, frame: Frame) -> None:
        self._frame_s = frame.time_s
        if self._lineup and frame.time_s < self._lineup.since_s:
            self.camera_status.seen_s = self._clock()
            return
        try:
            pipeline = self.follower.pipeline
            if pipeline is None or pipeline.needs(frame.time_s, self._motor_on):
                self._call(frame)
            self._watch_for_a_ball(frame)
            if self._recorder:
                self._recorder.watch(frame)
        except BadInput as error:
            self.lose_camera(str(error), error)
        except Exception as error:  # The game can go on without its camera, but not without its loop.
            self.lose_camera(f"Tracking failed ({error!r}). Please report this.", error)

    def lose_camera(self, why: str, error: Exception | None = None) -> None:
        if not self.camera_status.blind:
            ran_blind_s = self._clock() - self.camera_status.seen_s if self.motor.on else 0.0
            if self.motor.on or self._heat:
                self._halt("The board stopped because the camera was lost.")
            self.follower.go_blind(self._clock(), ran_blind_s)
        self.camera_status.lose(why, error)

    def tick(self) -> None:
        """Call often, frames or none: the motor's lease is renewed here."""
        now_s = self._clock()
        # A buzz seen in the picture with no play named is only a coach trying the board.
        tried = self.motor.by_hand and (self._heat is not None or self._idle())
        answer = self.motor.read_switches(None if tried else self._next_run())
        if self._heat:
            self._tend_heat(self._heat, answer)
        else:
            self._follow(answer, from_window=False)
        if self.camera_status.silent(now_s - self._tracker_step_s):
            self.lose_camera(self.camera_status.why_silent)
        if (why := self.motor.keep_running()) is not None:
            if why:
                self._halt(why)
            else:
                self._stop()
        if self._tapping.due(now_s):
            gap = self.follower.gap()
            self._tapping = self._tapping.measured(gap)
            self.message = self._tapping.words if gap else "The camera has no gap to measure."
        self.follower.tick(now_s)
        self._take_brief()
        self.frame_rate.step_s = 0.0 if self._ball_due else self._tracker_step_s
        if self._recorder:
            playing = (self._brief.counts or self._brief.in_play) and not self._heat
            brief, on = self._brief, self.motor.on
            self._recorder.follow(playing and on, brief.throwing and not on, brief.ball_due and not on)

    def state(self) -> LoopState:
        follower, status = self.follower, self.motor.status
        seeing = (follower.scene.trouble or "") if follower.scene else ""
        return LoopState(
            phase=self.phase,
            figures=follower.figures(),
            account=follower.account,
            looking_again=follower.state.awaited,
            message=self.message,
            camera_trouble=self.camera_status.blind or self.camera_status.unready or seeing,
            live=not self.camera_status.blind,
            warming_up=self.camera_status.warming_up,
            board_trouble=" ".join(status.blockers),
            latched=status.latched,
            advice=status.advice or "",
            holder=self.motor.gate.holder,
            simulated=self._rig.line_up is not None,
            hint_px=self._lineup.carrier_px if self._lineup else None,
            passer_px=self._lineup.passer_px if self._lineup else None,
            scene=follower.scene,
            blackouts=follower.blackouts,
            target_mm=follower.target_mm,
            frame_s=self._frame_s,
            reel=self._recorder.path if self._recorder and self._rig.camera else None,
            replay_trouble=self._recorder.trouble if self._recorder else "",
            frame_rate_words=self.frame_rate.words,
            in_heat=self._heat is not None,
            has_levels=status.has_levels,
        )

    @property
    def _motor_on(self) -> bool | None:
        """None where only the picture tells."""
        return None if self.motor.by_hand else self.motor.on

    @property
    def _ball_due(self) -> bool:
        return self._brief.ball_due and not self.motor.on and not self._heat

    @property
    def _tracker_step_s(self) -> float:
        """With no pipeline, frames are only shown."""
        return self.follower.pipeline.step_s(self._motor_on) if self.follower.pipeline else IN_TRAFFIC_S

    def _watch_for_a_ball(self, frame: Frame) -> None:
        if self.follower.pipeline and self._ball_due:
            for flight in self.throw_watch.see(frame, self.follower.pipeline):
                self.outbox.tell(flight)
        else:
            self.throw_watch.rest()

    def _call(self, frame: Frame) -> None:
        follower, board = self.follower, self.motor.board
        signal = follower.see(frame, self._motor_on)
        # Timed after the work, so that a long search does not pass for a silent camera.
        self.camera_status.regain(self._clock())
        if isinstance(board, Watching) and follower.scene:
            board.see(follower.scene)
        if self._heat and follower.scene:
            self._show_heat(self._heat, follower.scene)
            return
        self._heed(signal)
        follower.note_standings(self.phase is Phase.PAUSED)
        if self.outbox.stopwatch and follower.scene:
            self.outbox.stopwatch.see(follower.scene)
        if self._recorder and follower.pipeline:
            self._recorder.note(frame.time_s, pack_measures(follower.pipeline))

    def _heed(self, signal: Signal) -> None:
        if signal.notices:
            self.outbox.tell(PlayNews(notices=signal.notices))
        if signal.stop and self.phase is not Phase.OVER:
            self._halt("")
            if signal.whistle:
                self.follower.stop(self._clock(), whistled=True)
                self.outbox.tell(Whistle())
        elif any(notice.remark in self._brief.stopping for notice in signal.notices):
            self._halt("")
            self.outbox.tell(Whistle())
        if signal.notices:
            self.message = signal.notices[-1].reason

    def _obey(self, command: Command) -> None:
        motor, answer = self.motor, None
        if self._heat and not isinstance(command, Brief | Expect):
            switched = isinstance(command, Pedal) and motor.press(command, Start.HEAT, self._made_s)
            if switched or command in (Request.STOP, Request.SNAP, Request.CLICK):
                self._halt("")
            return
        match command:
            case Expect():
                motor.gate = replace(motor.gate, expect=command)
            case Brief():
                if command.called and not (command.in_play or self._brief.called):
                    self.message = ""  # It was about the last play.
                self._brief, self._brief_waits = command, True
                self._take_brief()
            case RunHeat() if not motor.on:
                self._start_heat(command)
            case Request.SNAP:
                answer = motor.ask(self._next_run(), self._made_s)
            case Request.STOP:
                self._halt("")
            case Pedal() | Request.CLICK:
                answer = motor.press(command, self._next_run(), self._made_s)
            case Request.CHECK:
                self._run_aside(Start.CHECK, self._brief.run_s)
            case SwapTeam(x_px, y_px):
                pose = self.follower.swap_team(x_px, y_px)
                self.message = f"That figure now plays for the {pose.jersey.other} team."
            case Request.TAP_BOARD if not motor.on and self._tapping.ready:
                # On a board switched by hand the coach does the tapping, and the rig only measures.
                if motor.by_hand or self._run_aside(Start.TAP, PULSE_S):
                    self._tapping = self._tapping.pulsed(self._clock())
            case LineUp() if self._rig.line_up and not motor.on:
                self.message, self._tapping = "", Tapping()
                self._lineup, self.camera_status.seen_s = self._rig.line_up(command), self._clock()
                self.follower.line_up(self._clock())
            case KeepRecent(reel) if self._recorder and not motor.on:
                self._recorder.keep_recent(reel)
            case LetRun() | LetThrow() if self._rig.let_run:
                self._rig.let_run(command)
            case Request.CLEAR_FAULT if isinstance(motor.board, Latching):
                motor.board.clear()
                self.message = ""
        self._follow(answer, from_window=True)

    def _next_run(self) -> Start:
        """What a press of a switch asks for."""
        return Start.SNAP if self.follower.state.between_plays else Start.PLAY_ON

    def _follow(self, answer: Answer, from_window: bool) -> None:
        if isinstance(answer, Refused):
            self.outbox.tell(answer)
        elif answer is Order.STOP:
            self._stop(by_the_gate=True)
        elif answer is Order.START and self.phase is Phase.OVER and self.follower.state.awaited:
            # The whistle has gone, so this would be the next snap, with the last play not yet ruled on.
            self.motor.gate = self.motor.gate.refused()
            self.outbox.tell(Refused(Expect().why_not))
        elif answer is Order.START and self._run(self._brief.run_s, from_window=from_window):
            if self._next_run() is Start.SNAP:
                self._snap()
            self.follower.start(self._clock())
            self.message, self._tapping = "", Tapping()
            self.outbox.tell(Switched(on=True))

    def _snap(self) -> None:
        if self._brief.counts and self._recorder:
            self._recorder.snap()
        if self._brief.counts and (pipeline := self.follower.pipeline):
            self.outbox.stopwatch = Stopwatch(pipeline.field.size, pipeline.field.base)

    def _take_brief(self) -> None:
        brief, motor = self._brief, self.motor
        if not self._brief_waits or brief.heard < self.outbox.told or self.follower.state.awaited:
            return
        self._brief_waits = False
        self._level = brief.level or self._rig.level
        motor.gate = replace(motor.gate, holder=brief.holder)
        if self.follower.pipeline:
            self.follower.pipeline.rules = brief.rules
        self.follower.expect(brief.play, brief.in_play, self._clock())

    def _start_heat(self, order: RunHeat) -> None:
        # From here on the gate counts the board as running, so that any press calls the heat off.
        if isinstance(answer := self.motor.ask(Start.HEAT, self._made_s), Refused):
            self.outbox.tell(HeatOver(answer.why))
            return
        try:
            self._heat = HeatRunner(order, self.motor, self.follower, self._made_s)
        except BadInput as refusal:
            self._end_heat(str(refusal))

    def _tend_heat(self, heat: HeatRunner, answer: Answer) -> None:
        now_s = self._clock()
        if answer and not self.motor.by_hand:
            self._halt(SWITCH_STOPPED)
        elif now_s - self.motor.heard_s > HEARTBEAT_S:
            self._halt(FROZEN)
        else:
            try:
                heat.start_when_ready(now_s)
            except (BadInput, StartRefused) as refusal:
                self._end_heat(str(refusal))

    def _show_heat(self, heat: HeatRunner, scene: Scene) -> None:
        try:
            if (result := heat.see(scene)) is not None:
                self._end_heat(result)
        except BadInput as refusal:
            self._end_heat(str(refusal))

    def _end_heat(self, result: Heat | str) -> None:
        self._heat = None
        if self.motor.gate.running or self.motor.on:
            self.motor.stop()
        self.outbox.tell(HeatOver(result))

    def _run(self, run_s: float | None, *, from_window: bool) -> bool:
        try:
            self.motor.start(self._level, run_s, from_window=from_window)
        except StartRefused as refusal:
            self.outbox.tell(Refused(str(refusal)))
            return False
        return True

    def _run_aside(self, start: Start, run_s: float | None) -> bool:
        """A run that is no part of a play."""
        if isinstance(answer := self.motor.ask(start, self._made_s), Refused):
            self.outbox.tell(answer)
        return answer is Order.START and self._run(run_s, from_window=True)

    def _stop(self, by_the_gate: bool = False) -> None:
        self.motor.stop(by_the_gate)
        if self.phase is Phase.RUNNING:
            self.follower.stop(self._clock())
            self.outbox.stopped()

    def _halt(self, why: str) -> None:
        """A stop that no coach's switch asked for."""
        self._stop()
        if self._heat:
            self._end_heat(why or "The heat was stopped.")
        self.message = why

    def _idle(self) -> bool:
        named = self.follower.carrier is not None or self._brief.called
        return self.phase is Phase.OVER or (self.phase is Phase.READY and not named)
