"""One game joined to the rig: the loop's news goes to the game, and the game briefs the loop."""

from collections import deque
from collections.abc import Callable, Iterable
from dataclasses import replace
from enum import StrEnum
from pathlib import Path

from common.errors import BadInput
from controller.board.gate import Expect, Start
from controller.calls.account import PlayNews
from controller.calls.call import Remark
from controller.loop import messages as loop
from game.action import Action, Do
from game.advice import formation
from game.advice.lineup import Ruler
from game.clocks import ClockName
from game.open_game import OpenGame
from game.row import PLAYS, PlayType
from game.situation import Next
from game.state import GameState, Stage
from gui.model import starts
from gui.model.game import briefing, picking
from gui.model.game.coaches import Coaches
from gui.model.game.throws import Throws
from gui.model.loop_link import LoopLink
from gui.model.replay.first_frame import FirstFrame
from gui.model.replay.footage import Footage
from vision.reel import new_reel
from vision.scene import Pose
from vision.sightings import Flight

_TIMED_RUNS = {ClockName.HANG_TIME, ClockName.TIMED_RUN}
_MARKED = {
    Do.BOARD_ON,
    Do.BOARD_OFF,
    Do.CATCH,
    Do.SHOVEL,
    Do.INTERCEPT,
    Do.INCOMPLETE,
    Do.PITCH,
    Do.STICK_PASS,
}


class Sound(StrEnum):
    """The sounds that a game asks for."""

    WHISTLE = "whistle"
    HORN = "horn"
    CHIME = "chime"


class LiveGame:
    """Owns what passes between one open game and the loop."""

    def __init__(self, open_game: OpenGame, path: Path, link: LoopLink, footage: Footage) -> None:
        self.open_game, self.path, self.link, self.footage = open_game, path, link, footage
        self.coaches = Coaches()
        self.named_carrier: Callable[[], int | None] = lambda: None
        """Whom Buzzref gives the ball, in a game that is played alone."""
        self.named_receiver: Callable[[], int | None] = lambda: None
        """And whom it has chosen to throw to."""
        self.placements: Callable[[], tuple[loop.Placement, ...]] = tuple
        """Where its playbook puts the figures, for the simulated rig."""
        self.step_due: Callable[[], str] = str
        """The button that must be pressed before the snap, so that it can call its play."""
        self.usual_level: float | None = None
        """The board's stored level, until the coaches agree one for this game."""
        self.unsaved: deque[loop.News] = deque()
        """News that a full disk has refused so far."""
        self._blackouts = link.state.blackouts
        self._tapped: set[int] = set()
        """Figures that were named since the tracker last lost everyone. Older numbers mean nothing."""
        self._briefed: tuple[object, ...] = ()
        self._seen, self._board_was_on = open_game.last, False
        self.throws = Throws(open_game)
        self._flight: Flight | None = None
        """The latest. A kick has no video to go with it until it is ruled on."""
        footage.recover(self.state)

    @property
    def state(self) -> GameState:
        return self.open_game.last.state

    @property
    def carrier(self) -> Pose | None:
        live = self.state.live
        return self.pose(live.figure) if live and self.knows(live.figure) else None

    def knows(self, figure: int | None) -> bool:
        """He was named, and the tracker has kept its numbers since."""
        return figure in self._tapped

    @property
    def lacks_a_carrier(self) -> bool:
        """Somebody is running with the ball, and the camera has not been told who."""
        live = self.state.live
        running = live is not None and live.snapped and live.stage is Stage.RUNNING and not live.fumble
        return running and bool(self.link.state.figures) and self.carrier is None

    @property
    def awaits_a_speed(self) -> bool:
        """The game is at its first kickoff, and the coaches have yet to agree how fast the board runs."""
        state = self.state
        at_the_start = state.ruling is None and state.live is None and state.situation.next is Next.KICKOFF
        alone = self.open_game.setup.solitaire is not None
        return at_the_start and self.link.connected and not (state.speed.locked or alone)

    @property
    def likely_carrier(self) -> int | None:
        """Before a snap with no tap: whom Buzzref has named, or on a pass the quarterback."""
        state, scene, field = self.state, self.link.state.scene, self.link.field
        live = state.live
        if not (live and scene and field) or live.snapped or live.figure is not None:
            return None
        if (named := self.named_carrier()) is not None:
            return named
        if live.play not in (PlayType.PASS, PlayType.OPTION):
            return None
        return formation.quarterback(state, self.open_game.rules, scene, Ruler(field.size, field.base))

    def pose(self, player: int | None) -> Pose | None:
        scene = self.link.state.scene
        return next((pose for pose in scene.poses if pose.player == player), None) if scene else None

    def step(self, news: Iterable[loop.News]) -> list[Sound]:
        self.unsaved += news
        if self.link.state.scene is None or self.link.state.blackouts != self._blackouts:
            self._blackouts = self.link.state.blackouts
            self._tapped.clear()
        sounds = []
        if self.link.state.live:
            self.throws.follow_clock(self.link.state.frame_s)
        while self.unsaved:
            sounds += self._hear(self.unsaved[0])
            self.unsaved.popleft()
            self._film()
        horns = set(self.open_game.tick())
        if not self.link.connected and (horns & _TIMED_RUNS or (self.link.failure and self._briefed)):
            self.open_game.board(False)
            self._briefed = ()
            sounds.append(Sound.WHISTLE)
        self._follow_up()
        self.footage.save_due(self.link.state.frame_s)
        return sounds + ([Sound.HORN] if horns - _TIMED_RUNS else [])

    def do(self, action: Action) -> None:
        before = self.state
        take = self.footage.take(before)
        if action.do is Do.CHALLENGE and take and not before.board_on:
            action = replace(action, value=self.footage.challenged(take))
        self.open_game.do(action)
        if action.figure is not None:
            self._tapped.add(action.figure)
            self._briefed = ()
        self._follow_up()

    def undo(self) -> None:
        self.open_game.undo()
        self._follow_up()

    def redo(self) -> None:
        self.open_game.redo()
        self._follow_up()

    @property
    def running(self) -> bool:
        return self.link.running if self.link.connected else self.state.board_on

    def start(self) -> None:
        if self.link.starting:
            raise BadInput("The rig is still starting.")
        if self.line_up_due:
            self.coaches.line_up()
        elif self.link.connected:
            self.link.send(loop.Request.SNAP)
        elif not (expected := self.expected()).starts - {Start.TAP}:
            self.link.refusals.append(expected.why_not)
        else:
            self.open_game.board(True)

    def expected(self) -> Expect:
        """The starts of the board that the game is waiting for."""
        if not self.state.in_play and (step := self.step_due()):
            return Expect(why_not=f"Press '{step}' first.")
        return starts.expected(self.state, self.open_game.rules)

    def stop(self) -> None:
        self.link.send(loop.Request.STOP)
        if not self.link.connected:
            self.open_game.board(False)

    @property
    def line_up_due(self) -> bool:
        return self.coaches.line_up_due

    def forget_figures(self) -> None:
        """They have been set out again, so their numbers mean nothing."""
        self._tapped.clear()

    def table_disturbed(self) -> None:
        self.coaches.table_disturbed()

    def close(self) -> None:
        self.link.send(loop.Request.STOP)
        self.link.send(loop.Brief(self.link.heard))
        self.footage.close()
        self.open_game.close()

    def _hear(self, news: loop.News) -> list[Sound]:
        match news:
            case loop.Switched(on):
                snapped = self.state.in_play
                if on and (carrier := self.likely_carrier) is not None:
                    self._tapped.add(carrier)
                    self.open_game.report(Action(Do.BOARD_ON, figure=carrier))
                if on and not snapped:
                    self.throws.snap(self.link.state, self.link.field)
                self.open_game.board(on)
                if self.state.in_play and not snapped and (reel := self.link.state.reel):
                    take = self.footage.begin(self.state.situation, reel, self.open_game.last.number)
                    take.first_frame = FirstFrame.of(self.link.state.figures)
            case loop.Paced(yd_s) if self.state.in_play:
                self.open_game.pace(yd_s)
            case PlayNews():
                return self._hear_calls(news)
            case Flight() if self.link.field:
                self._flight = news
                if self.state.in_play and (filmed := self.footage.take(self.state)):
                    filmed.flight = filmed.flight if self.state.proposals and filmed.flight else news
                if (catcher := self.throws.hear(news, self.link.state, self.link.field)) is not None:
                    self._tapped.add(catcher)
        return []

    def _hear_calls(self, news: PlayNews) -> list[Sound]:
        before, carrier = self.state, self.carrier
        self.open_game.hear(news)
        # A call of a stick pass names whoever reached the target.
        self._tapped |= {call.carrier for call in (*news.calls, *news.revised) if call.carrier is not None}
        if before.in_play and not self.state.in_play and carrier and self.link.field:
            rest = picking.spot_of(carrier, self.link.field, before, Action(Do.DOWN))["spot"]
            self.open_game.report(Action(Do.REST, spot=rest))
        prompts = (Remark.TEN_YARDS, Remark.NO_ADVANCE)
        return [Sound.CHIME] if any(notice.remark in prompts for notice in news.notices) else []

    def _follow_up(self) -> None:
        last, link = self.open_game.last, self.link
        if self._board_was_on and not last.state.board_on and link.running:
            link.send(loop.Request.STOP)
        self._board_was_on = last.state.board_on
        self._film()
        self.coaches.follow()
        known = self.carrier is not None
        moment = (last.number, link.heard, known, self.usual_level)
        if link.connected and not self.unsaved and moment != self._briefed:
            self._briefed = moment
            link.send(briefing.brief(self.open_game, link.heard, known, self.usual_level))

    def _film(self) -> None:
        last, before, rig = self.open_game.last, self._seen.state, self.link.state
        seen, self._seen = self._seen, last
        if last is seen or rig.reel is None or last.action is None:
            return
        state, take = last.state, self.footage.take(last.state)
        if state.ruling and not state.in_play and (before.in_play or self._entered_whole()):
            if not before.in_play or take is None:
                reel = new_reel(rig.reel.parent)
                self.link.send(loop.KeepRecent(reel))
                take = self.footage.begin(state.ruling.situation, reel, last.number)
                take.marks.append((rig.frame_s, "The ruling"))
                if self._flight:
                    take.flight, self._flight = self._flight, None
            self.footage.end(take, rig.frame_s)
        if take and last.action.do in _MARKED and (state.in_play or before.in_play):
            take.marks.append((rig.frame_s, last.label))

    def _entered_whole(self) -> bool:
        """An overruling or a credit takes a play back and enters it again, and it keeps its video."""
        state = self.state
        # A play with no result was settled by dice or by a knee, and there is nothing to see.
        return not state.retracted and any(
            event.row.play in PLAYS and event.row.result for event in state.events
        )
