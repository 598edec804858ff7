"""The live loop's decisions. It has no thread and no clock of its own, and it waits for nothing."""

from collections.abc import Callable
from math import inf
from typing import TYPE_CHECKING

from common.errors import BadInput
from controller.board.interface import Latching, StartRefused, Watching
from controller.board.speed.pace import Heat, Stopwatch
from controller.board.switch import Order
from controller.board.tapping import PULSE_S, Tapping
from controller.calls.call import Signal
from controller.loop.camera_status import CameraStatus
from controller.loop.heat_runner import HeatRunner
from controller.loop.messages import (
    Brief,
    Click,
    Command,
    HeatOver,
    LetRun,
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
from controller.review.measures import measures
from vision.frames import Frame

if TYPE_CHECKING:
    from controller.pipeline import Pipeline

SETTLE_S = 0.4
"""After the whistle, for a figure that is falling to fall."""
LATE_PRESS_S = 0.8
"""A press this soon after the rig stopped the board was meant to stop it too, so it starts nothing."""


class Loop:
    def __init__(self, rig: Rig, clock: Callable[[], float], recorder: Recorder | None = None) -> None:
        self._rig, self._clock, self._recorder = rig, clock, recorder
        self.outbox = Outbox()
        self._brief = Brief()
        self._brief_waits = False
        self._heating: HeatRunner | None = None
        self.motor = Motor(rig.board, rig.level, clock)
        self.follower = PlayFollower()
        self.phase = Phase.READY
        self.message = ""
        self.camera_status = CameraStatus(rig)
        self._tapping = Tapping()
        self._lineup: LinedUp | None = None
        self._sent_s = self._no_start_until_s = self._release_s = -inf
        self._frame_s = 0.0
        self._settled_s: float | None = None

    def appoint(self, pipeline: "Pipeline") -> None:
        self.follower.pipeline, self.camera_status.unready = pipeline, ""
        self.outbox.tell(pipeline.field)

    def handle(self, command: Command, sent_s: float | None = None) -> None:
        self._sent_s = self._clock() if sent_s is None else sent_s
        self.hear(self._sent_s)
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
            self._call(frame)
        except BadInput as error:
            self.lose_camera(str(error))
        except Exception as error:  # The game can go on without its camera, but not without its loop.
            self.lose_camera(f"Tracking failed ({error!r}). Please report this.", error)

    def lose_camera(self, why: str, error: Exception | None = None) -> None:
        if not self.camera_status.blind:
            if self.motor.on or self._heating:
                self._halt("The board stopped because the camera was lost.")
            self._settle()
            self.follower.go_blind()
        self.camera_status.lose(why, error)

    def tick(self) -> None:
        """Call often, frames or none: the motor's lease is renewed here."""
        now_s = self._clock()
        if self._heating is None:
            order = self.motor.read_switches()
            # A buzz seen in the picture with no play named is only a coach trying the board.
            if not (self.motor.by_hand and order is Order.START and self._idle()):
                self._follow(order, from_window=False)
        elif now_s - self.motor.heard_s > HEARTBEAT_S:
            self._halt(FROZEN)
        if self.camera_status.silent(now_s):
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
        if self._settled_s is not None and now_s >= self._settled_s:
            self._settle()
        if self.phase is not Phase.RUNNING and now_s >= self._release_s:
            self.outbox.release()
        self._take_brief()
        if self._recorder:
            self._recorder.running = self.motor.on

    def state(self) -> LoopState:
        follower, status = self.follower, self._heating.run.status if self._heating else self.motor.status
        seeing = (follower.scene.trouble or "") if follower.scene else ""
        return LoopState(
            phase=self.phase,
            figures=follower.figures(),
            call=follower.call,
            message=self.message,
            camera_trouble=self.camera_status.blind or self.camera_status.unready or seeing,
            live=not self.camera_status.blind,
            warming_up=self.camera_status.warming_up,
            board_trouble=" ".join(status.blockers),
            latched=status.latched,
            advice=status.advice or "",
            holder=self.motor.switch.holder,
            simulated=self._rig.line_up is not None,
            hint_px=self._lineup.carrier_px if self._lineup else None,
            passer_px=self._lineup.passer_px if self._lineup else None,
            scene=follower.scene,
            blackouts=follower.blackouts,
            frame_s=self._frame_s,
            reel=self._recorder.path if self._recorder and self._rig.camera else None,
            replay_trouble=self._recorder.trouble if self._recorder else "",
            heating=self._heating is not None,
            has_levels=status.has_levels,
        )

    def _call(self, frame: Frame) -> None:
        on = self._heating.run.status.running if self._heating else self.motor.on
        signal = self.follower.see(frame, None if self.motor.by_hand else on)
        # Timed after the work, so that a long search does not pass for a silent camera.
        self.camera_status.regain(self._clock())
        if self._heating:
            if (result := self._heating.see()) is not None:
                self._end_heat(result)
            return
        self._heed(signal)
        self.follower.note_standings(self.phase is Phase.PAUSED)
        if isinstance(self.motor.board, Watching) and self.follower.scene:
            self.motor.board.see(self.follower.scene)
        if self._recorder and self.follower.pipeline:
            self._recorder.note(frame.time_s, measures(self.follower.pipeline, self.follower.outlines_px()))

    def _heed(self, signal: Signal) -> None:
        self.outbox.hear(signal, self.follower.scene)
        if signal.stop and self.phase is not Phase.OVER:
            self._halt("")
            # A stop for a doubt has no whistle: the referee taps the board or plays on.
            if self.follower.call and self.follower.call.certain:
                self.phase, self._settled_s = Phase.OVER, self._clock() + SETTLE_S
                self.outbox.tell(Whistle())
        elif any(notice.remark in self._brief.stopping for notice in signal.notices):
            self._halt("")
            self.outbox.tell(Whistle())
        if signal.notices:
            self.message = signal.notices[-1].reason

    def _obey(self, command: Command) -> None:
        motor, order = self.motor, None
        if self._heating and command is not Request.LOOK and not isinstance(command, Brief):
            if command is Request.STOP or command is Request.SNAP or isinstance(command, Pedal | Click):
                self._halt("")
            return
        match command:
            case Brief():
                if command.called and not (command.in_play or self._brief.called):
                    self.message = ""  # It was about the last play.
                self._brief, self._brief_waits = command, True
                self._take_brief()
            case RunHeat() if not motor.on:
                self._start_heat(command)
            case Request.SNAP if not motor.on:
                order = Order.START
            case Request.STOP:
                self._halt("")
            case Pedal(button, down):
                motor.switch, order = (motor.switch.press if down else motor.switch.release)(button)
            case Click(button):
                motor.switch, order = motor.switch.click(button)
            case SwapTeam(x_px, y_px):
                pose = self.follower.swap_team(x_px, y_px)
                self.message = f"That figure now plays for the {pose.jersey.other} team."
            case Request.TAP_BOARD if not motor.on and self._tapping.ready and not self._stale():
                # On a board switched by hand the coach does the tapping, and the rig only measures.
                if motor.by_hand or self._run(from_window=True, run_s=PULSE_S):
                    self._tapping = self._tapping.pulsed(self._clock())
            case LineUp() if self._rig.line_up and not motor.on:
                self._get_ready()
                self._lineup, self.camera_status.seen_s = self._rig.line_up(command), self._clock()
                self.follower.line_up()
            case LetRun() if self._rig.let_run:
                self._rig.let_run(command)
            case Request.CLEAR_FAULT if isinstance(motor.board, Latching):
                motor.board.clear()
                self.message = ""
        self._follow(order, from_window=True)

    def _follow(self, order: Order | None, from_window: bool) -> None:
        if order is Order.STOP:
            self._stop()
        elif order is Order.START:
            if self._clock() < self._no_start_until_s or (from_window and self._stale()):
                self.motor.switch = self.motor.switch.stopped()
            elif self._run(from_window=from_window, run_s=self._brief.run_s):
                self.outbox.release()
                if self.phase in (Phase.READY, Phase.OVER):
                    self._snap()
                else:
                    self.follower.play_on()
                self.phase, self.message, self._tapping = Phase.RUNNING, "", Tapping()
                self.outbox.tell(Switched(on=True))

    def _snap(self) -> None:
        self._get_ready()
        self.follower.begin()
        if self._brief.counts and self._recorder:
            self._recorder.snap()
        if self._brief.counts and (pipeline := self.follower.pipeline):
            self.outbox.stopwatch = Stopwatch(pipeline.field.size, pipeline.field.base)

    def _take_brief(self) -> None:
        brief, motor = self._brief, self.motor
        settling = self.phase is not Phase.RUNNING and (self.outbox.holding or self._settled_s is not None)
        if not self._brief_waits or brief.heard < self.outbox.told or settling:
            return
        self._brief_waits = False
        motor.level, motor.switch = brief.level or self._rig.level, motor.switch.hand_to(brief.holder)
        if self.follower.pipeline:
            self.follower.pipeline.rules = brief.rules
        if self.phase is not Phase.RUNNING:
            if not brief.in_play:
                self.follower.end()
            self.phase = Phase.PAUSED if brief.in_play else Phase.READY
        self.follower.expect(brief.play, running=self.phase is Phase.RUNNING)

    def _start_heat(self, order: RunHeat) -> None:
        try:
            if self._stale():
                raise BadInput("The rig was busy, so the heat did not start. Run it again.")
            self._heating = HeatRunner(order, self.motor.board, self.follower)
        except BadInput as refusal:
            self._end_heat(str(refusal))

    def _end_heat(self, result: Heat | str) -> None:
        self._heating = None
        self.motor.stop()
        self.motor.status = self.motor.board.status()
        self.outbox.tell(HeatOver(result))

    def _run(self, *, from_window: bool, run_s: float | None) -> bool:
        try:
            self.motor.start(from_window=from_window, run_s=run_s)
        except StartRefused:
            self.message = "The board cannot start yet."
            return False
        return True

    def _stop(self) -> None:
        self.motor.stop()
        if self.phase is Phase.RUNNING:
            self.phase, self._release_s = Phase.PAUSED, self._clock() + SETTLE_S
            self.outbox.stopped()

    def _halt(self, why: str) -> None:
        """A stop that a coach with his thumb on the switch may not have seen coming."""
        self._stop()
        if self._heating:
            self._end_heat(why or "The heat was stopped.")
        self.message, self._release_s = why, self._clock() + SETTLE_S
        if not self.motor.by_hand:
            self._no_start_until_s = self._clock() + LATE_PRESS_S

    def _settle(self) -> None:
        if self._settled_s is not None:
            self._settled_s = None
            self.follower.end()

    def _get_ready(self) -> None:
        self._settle()
        self.phase, self.message, self._tapping = Phase.READY, "", Tapping()

    def _idle(self) -> bool:
        named = self.follower.carrier is not None or self._brief.called
        return self.phase is Phase.OVER or (self.phase is Phase.READY and not named)

    def _stale(self) -> bool:
        """The command waited so long that whoever gave it may have a hand on the field by now."""
        return self._clock() - self._sent_s > HEARTBEAT_S
