"""The taps that mark a place on the field: where a kick came down, and a stick pass's receiver and target."""

from typing import NamedTuple

import numpy as np

from common.errors import BadInput
from controller.taps import figure_at
from game import receivers, sticks
from game.action import Action, Do, Seen
from game.engine import kicking
from game.receivers import Eligibility
from game.row import PlayResult, PlayType
from game.state import LivePlay, Stage, StickPass
from gui.model.game import picking
from gui.model.game.coverage import Coverage
from gui.model.game.live_game import LiveGame
from vision.field import Field
from vision.scene import Pose
from vision.sightings import Answer

_OVERRULED_BY_A_PASS = (Seen.COVERAGE_SACK, Seen.PASS_CLOCK)


class Prompt(NamedTuple):
    """What the referee is to do next."""

    heading: str
    detail: str = ""


_TAP_THE_RECEIVER = Prompt("Tap the receiver", "Buzzref then says which stick.")
_WITH_NO_CAMERA = Prompt("Lay the target", "Turn your figures and play on. Then say who reached it first.")


class PassMarks(NamedTuple):
    """What is drawn on the picture for a pass. Places are in the field's millimetres."""

    ring: tuple[sticks.Point, ...] = ()
    target: sticks.Point | None = None
    labels: tuple[tuple[int, str, Answer], ...] = ()
    """A receiver, the word for him, and whether he is open."""


class Marking:
    """Turns those taps into the game's actions, and says what to tap next."""

    def __init__(self, live_game: LiveGame) -> None:
        self._live_game, self._rules = live_game, live_game.open_game.rules
        self._coverage = Coverage(live_game)
        self._refused: int | None = None
        """The figure who was last said to be ineligible."""
        self._found_for: int | None = None
        """The receiver whose target the camera has found."""
        self._advised: tuple[sticks.Point | None, Prompt | None] = None, None
        """The last target, and what is wrong with its place."""
        self._to_say = ""

    # What the screen shows and says.

    @property
    def landing_due(self) -> bool:
        return kicking.landing_due(self._live_game.state, self._rules)

    @property
    def wants_tap(self) -> bool:
        """The next thing to do is a tap on the field."""
        stick = self._stick()
        return self.landing_due or (stick is not None and stick.target_mm is None and self._has_camera())

    @property
    def prompt(self) -> Prompt | None:
        live_game, state = self._live_game, self._live_game.state
        if state.live is None or state.proposals or state.review:
            return None
        if self.landing_due and not state.board_on:
            return Prompt("Tap where the kick came down", "Beyond a sideline is out of bounds.")
        if stick := self._stick():
            return self._stick_prompt(state.live, stick)
        if not self._coverage.stopped_to_pass or _pass_clock_stands(live_game):
            return None
        who, either = self._coverage.who_is_open(), self._rules.passing == "either"
        if self._rules.passing == "thrown":
            return Prompt("Throw the pass", who) if who else None
        if not self._has_camera():
            choice = Prompt("Make the pass", "Throw it and say how it ended, or press Pass by stick.")
            return choice if either else _WITH_NO_CAMERA
        if live_game.carrier is None:
            return Prompt("Tap the passer", "The stick is measured from him.")
        if either:
            return Prompt("Throw, or tap the receiver", who or "A tap on him makes it a pass by stick.")
        return _TAP_THE_RECEIVER._replace(detail=who) if who else _TAP_THE_RECEIVER

    @property
    def marks(self) -> PassMarks:
        live_game, stick = self._live_game, self._stick()
        if stick is None:
            return PassMarks(labels=self._coverage.labels())
        live, receiver, field = live_game.state.live, live_game.carrier, live_game.link.field
        if live and live.turning and receiver and field and stick.inches:
            return PassMarks(tuple(sticks.ring(receiver, field.base, stick.inches)), stick.target_mm)
        return PassMarks(target=stick.target_mm)

    @property
    def open_receivers(self) -> set[int]:
        """Who may plainly catch a pass, while the board is stopped for one."""
        return self._coverage.open()

    def step(self) -> str:
        """Call often. Gives anything to say aloud."""
        if self._live_game.state.board_on:
            self._refused = self._found_for = None
        self._take_the_found_target()
        said, self._to_say = self._to_say, ""
        return f"{said} {self._coverage.step()}".strip()

    def _stick_prompt(self, live: LivePlay, stick: StickPass) -> Prompt:
        named = self._live_game.carrier is not None
        if self._live_game.state.board_on:
            if named and stick.target_mm is None:
                return Prompt("No target", "Tap it, and the camera calls the pass.")
            return Prompt("Running for the target", "" if named else "Switch off when somebody reaches it.")
        if not live.turning:
            return Prompt("Who reached the target first?", "Or play on, if nobody has yet.")
        if not named:
            return _TAP_THE_RECEIVER if self._has_camera() else _WITH_NO_CAMERA
        if stick.target_mm is None:
            if stick.inches is None:
                return Prompt("Lay the target", "Then tap it.")
            return Prompt(
                f"The {stick.inches:g} inch stick", "Lay the target on the ring. If no mark appears, tap it."
            )
        if self._advised[0] == stick.target_mm and self._advised[1]:
            return self._advised[1]
        return Prompt("Turn your figures", "Then play on. The camera calls who reaches the target first.")

    # What a tap does.

    def tap(self, from_left_yd: float, across: float) -> str | None:
        """Gives anything that the referee should know, or None if the tap means something else."""
        live_game, state = self._live_game, self._live_game.state
        live, field, stick = state.live, live_game.link.field, self._stick()
        if live is None or any(one.seen not in _OVERRULED_BY_A_PASS for one in state.proposals):
            return None
        if self.landing_due:
            self._land(from_left_yd, across)
            return ""
        if field is None or not self._has_camera():
            if stick:
                raise BadInput("Say who reached the target first: Complete, Incomplete or Intercepted.")
            return None
        point = (from_left_yd * field.size.yard_mm, across * field.size.width_mm)
        if stick:
            return self._tap_in_a_stick_pass(live, stick, field, point)
        if self._rules.passing == "thrown" or not self._coverage.stopped_to_pass:
            return None
        if self._rules.passing == "either" and not self._is_ours(self._figure_at(field, point)):
            return None  # It may be a defender who caught a thrown ball.
        if live_game.carrier is None:
            live_game.do(Action(Do.CARRIER, figure=self._our_figure_at(field, point)))
            return ""
        return self._pass_unless_barred(self._our_figure_at(field, point))

    def pass_to(self, player: int) -> None:
        """Name the receiver of a pass by stick, with the stick that the distance calls for."""
        live_game, field, stick = self._live_game, self._live_game.link.field, self._stick()
        passer, receiver = self._passer(), live_game.pose(player)
        inches = stick.inches if stick else None
        if passer and receiver and field:
            inches = sticks.stick_for(passer, receiver, field.base, self._rules)
        live_game.do(Action(Do.STICK_PASS, figure=player, value=f"{inches:g}" if inches else ""))

    def _land(self, from_left_yd: float, across: float) -> None:
        where = picking.spot_at(from_left_yd, across, self._live_game.state, Action(Do.LAND))
        if 0 <= across <= 1:
            self._live_game.do(Action(Do.LAND, **where))
        else:
            result = PlayResult.KICKED_OUT if where["spot"] > 0 else PlayResult.TOUCHBACK
            self._live_game.do(Action(Do.NO_RETURN, value=result.value, **where))

    def _tap_in_a_stick_pass(
        self, live: LivePlay, stick: StickPass, field: Field, point: sticks.Point
    ) -> str:
        live_game = self._live_game
        receiver, running = live_game.carrier, live_game.state.board_on
        if receiver is None and running:
            raise BadInput("No receiver was named, so the camera makes no call. Stop the board.")
        if receiver is None:
            return self._pass_unless_barred(self._our_figure_at(field, point))
        # Only a tap on a base itself means its figure, since a target may lie right beside one.
        under = (pose for pose in self._coverage.poses if sticks.distance_mm(pose, field.base, point) <= 0)
        figure = next(under, None)
        if live.turning and figure and self._is_ours(figure.player):
            return "" if figure.player == receiver.player else self._pass_unless_barred(figure.player)
        if figure and not (live.turning or running):  # He reached the target, and the camera made no call.
            do = Do.CATCH if self._is_ours(figure.player) else Do.INTERCEPT
            where = picking.spot_of(figure, field, live_game.state, Action(do))
            live_game.do(Action(do, figure=figure.player, **where))
            return ""
        if stick.target_mm and not live.turning:
            raise BadInput(
                "With the board stopped, tap whoever reached the target, or say how the pass ended."
            )
        self._lay_target(point)
        return ""

    def _take_the_found_target(self) -> None:
        """Once for each receiver, so that Undo can take a wrong find back."""
        live, stick, found = self._live_game.state.live, self._stick(), self._live_game.link.state.target_mm
        if (
            not (live and live.turning and stick and found)
            or stick.target_mm
            or self._live_game.carrier is None
        ):
            return
        if stick.receiver != self._found_for:
            self._found_for = stick.receiver
            self._lay_target(found)

    def _lay_target(self, point: sticks.Point) -> None:
        live_game, target = self._live_game, (round(point[0], 1), round(point[1], 1))
        live_game.do(Action(Do.TARGET, target_mm=target))
        live, stick, receiver, field = (
            live_game.state.live,
            self._stick(),
            live_game.carrier,
            live_game.link.field,
        )
        # It is judged now, because turning the receiver brings his base nearer.
        if live and live.turning and stick and receiver and field:
            advice = _target_advice(receiver, stick.inches, field, target)
            self._advised = target, advice
            self._to_say = f"{advice.heading}." if advice else ""

    def _pass_unless_barred(self, player: int) -> str:
        """The referee has the last word, so a second tap passes to a figure whom the camera bars."""
        pose, passer, stopped = self._live_game.pose(player), self._passer(), self._coverage.stopped_play
        if passer and player == passer.player:
            raise BadInput("That is the passer. Tap the receiver.")
        found = Eligibility(Answer.NO, "")
        if pose and stopped:
            found = receivers.eligibility(pose, passer, self._live_game.state, self._rules, stopped)
        if found.barred is Answer.YES and player != self._refused:
            self._refused = player
            raise BadInput(f"He cannot catch: {found.why}. If the camera is wrong, tap him again.")
        self.pass_to(player)
        return f"Look closely: he cannot catch if {found.why}." if found.barred is Answer.UNSURE else ""

    # Who and what is on the field.

    def _has_camera(self) -> bool:
        return bool(self._live_game.link.state.figures)

    def _stick(self) -> StickPass | None:
        """While a pass by stick is under way."""
        live = self._live_game.state.live
        return live.stick if live and live.stage is Stage.STICK else None

    def _passer(self) -> Pose | None:
        passer = receivers.passer_of(self._live_game.state)
        return self._live_game.pose(passer) if self._live_game.knows(passer) else None

    def _is_ours(self, player: int | None) -> bool:
        pose = self._live_game.pose(player)
        return pose is not None and receivers.may_be_of_the_offense(pose, self._live_game.state, self._rules)

    def _our_figure_at(self, field: Field, point: sticks.Point) -> int:
        player = self._figure_at(field, point)
        if player is None or not self._is_ours(player):
            raise BadInput("Nobody of the offense stands there. Tap a figure that has an outline.")
        return player

    def _figure_at(self, field: Field, point: sticks.Point) -> int | None:
        figures = self._live_game.link.state.figures
        x_px, y_px = field.to_pixels(np.array([point]))[0].tolist()
        outlines = {figure.player: figure.outline_px for figure in figures}
        drops = {figure.player: figure.drop_px for figure in figures}
        return figure_at((x_px, y_px), outlines, drops, field.base, set(filter(self._is_ours, outlines)))


def _pass_clock_stands(live_game: LiveGame) -> bool:
    """It has run out, or a scramble has paused it. The headline then says so."""
    live, count = live_game.state.live, live_game.state.clocks.count
    if live is None or count is None or count.running:
        return False
    return count.left_s == 0 or live.play is PlayType.SCRAMBLE


def _target_advice(receiver: Pose, inches: float | None, field: Field, target: sticks.Point) -> Prompt | None:
    size, (x_mm, y_mm) = field.size, target
    if not (0 <= y_mm <= size.width_mm and -size.end_zone_mm <= x_mm <= size.length_mm + size.end_zone_mm):
        return Prompt("The target is out of bounds", "Lay it on the field, and tap it there.")
    if inches and (short_mm := sticks.too_near_mm(receiver, field.base, inches, target)):
        by = f"By {short_mm / sticks.INCH_MM:.1f} inches."
        return Prompt("The target is too near", f"{by} Lay it on the ring, and tap it there.")
    return None
