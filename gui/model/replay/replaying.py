"""A video under review: its frames, what was measured in them, and the frame that decides."""

from dataclasses import dataclass, replace

from controller.calls.passes import PassCall, call_pass
from controller.calls.play import Toward
from controller.review import flight_picture
from controller.review.case import BY_EYE, Case, case_for
from controller.review.record import ReplayRecord, moment_of
from game import from_calls
from game.action import PASS_CALLS
from game.row import PlayType
from gui.model.game.live_game import LiveGame
from vision.field import Field
from vision.frames import Image
from vision.reel import Reel
from vision.scene import Jersey, Pose
from vision.sightings import Flight
from vision.sizes import BaseSize
from vision.spotting import measure

_MOVING_S = 0.5


@dataclass(frozen=True)
class ShownFlight:
    """The one picture of a throw or a kick. It stands in for the frame of its last streak."""

    flight: Flight
    index: int
    picture: Image
    call: PassCall | None


class Replaying:
    """Owns the frame on show, and the two figures being measured."""

    def __init__(self, reel: Reel, name: str, field: Field | None = None) -> None:
        self.reel, self.name, self.field = reel.refresh(), name, field
        self.call, self.toward = BY_EYE, Toward.RIGHT
        self.deciding = 0
        self.from_a_phone = False
        """A phone may move, and the field with it. Nor are its left and right the game's."""
        self.shift_yd: float | None = 0.0
        """From the field's yard lines to the true ones. None while nobody knows which line is which."""
        self.pair: tuple[int | None, int | str | None] = (None, None)
        self.marks: list[tuple[int, str]] = []
        self.flight: ShownFlight | None = None

    def picture(self, index: int) -> Image | None:
        """None for a frame that arrived broken."""
        if self.flight and index == self.flight.index:
            return self.flight.picture
        frame = self.reel.packed(index).unpack()
        return frame.image if frame else None

    def case(self, index: int) -> Case | None:
        if self.field is None or not len(self.reel):
            return None
        return Case(ReplayRecord(self.reel, self.field), self.call, self.toward, index, *self.pair)

    def show_flight(self, flight: Flight, picture: Image, call: PassCall | None) -> int:
        """Marks its release and its touches. Gives the frame that its picture stands in for."""
        index_at = self.reel.index_at
        last = index_at(flight_picture.span_s(flight)[1])
        self.flight = ShownFlight(flight, last, picture, call)
        touches = [touch.time_s for touch in flight.touches[:1]] + list(flight.later_s)
        self.marks += [(index_at(flight.release_s), "The release")]
        self.marks += [(index_at(time_s), "A touch") for time_s in touches] + [(last, "The flight")]
        return last

    def pick(self, player: int) -> None:
        """A third tap begins a new pair."""
        one, other = self.pair
        self.pair = (one, player) if one not in (None, player) and other is None else (player, None)

    def pick_next(self, index: int, first: bool) -> None:
        """For keys: one of the pair gives way to the next figure along the field."""
        poses, (one, other) = moment_of(self.reel, index).poses, self.pair
        old, kept = (one, other) if first else (other, one)
        if players := sorted(poses.keys() - {kept}, key=lambda player: poses[player].x_mm):
            new = players[(players.index(old) + 1) % len(players) if old in players else 0]
            self.pair = (new, other) if first else (one, new)


def last_play(live_game: LiveGame) -> Replaying | None:
    """Open on the camera's call or, where people made it, on the last thing that moved before they did."""
    state = live_game.state
    take = live_game.footage.take(state)
    if take is None or not len(take.reel.refresh()):
        return None
    replay, reel = Replaying(take.reel, take.name, live_game.link.field), take.reel
    ruling = None if state.in_play else state.ruling
    live, now = (ruling.live, ruling.situation) if ruling else (state.live, state.situation)
    evidence = ruling.evidence if ruling else next(iter(state.proposals), None)
    replay.toward = now.toward(live.team if live else now.possession)
    replay.marks = [(_last_motion(reel, reel.index_at(at)), label) for at, label in take.marks]
    replay.deciding = replay.marks[-1][0] if replay.marks else _last_motion(reel, len(reel) - 1)
    replay.pair = (live.figure if live else None, None)
    thrown = evidence is not None and evidence.seen in PASS_CALLS and not from_calls.by_stick(evidence)
    if evidence and not thrown and (time_s := evidence.time_s) is not None:
        call = from_calls.call_of(evidence, replay.toward)
        replay.call = replace(call, carrier=replay.pair[0]) if call.carrier is None else call
        replay.deciding = reel.index_at(time_s)
        if replay.field:
            case = case_for(ReplayRecord(reel, replay.field), replay.call, replay.toward)
            replay.deciding, replay.pair = case.index, (case.one, case.other)
        replay.marks.append((replay.deciding, "The call"))
    if take.flight:
        offense = from_calls.jersey(now, now.possession, live_game.open_game.rules) or Jersey.DARK
        kicked = ruling is not None and ruling.row.play in (PlayType.FIELD_GOAL, PlayType.EXTRA_POINT)
        _add_flight(replay, take.flight, None if kicked else call_pass(take.flight, offense, None))
        # After a catch, a challenge is more often of how the run ended.
        if replay.flight and replay.call is BY_EYE:
            replay.deciding = replay.flight.index
    return replay


def _add_flight(replay: Replaying, flight: Flight, call: PassCall | None) -> None:
    reel = replay.reel
    first, last = (reel.index_at(time_s) for time_s in flight_picture.span_s(flight))
    frames = [frame for index in range(first, last + 1) if (frame := reel.packed(index).unpack())]
    if len(frames) < 2 or abs(reel.times_s[first] - flight.release_s) > _MOVING_S:
        return
    replay.show_flight(flight, flight_picture.laid_over(flight, frames), call)


def warm_up() -> None:
    """Load the compiled loop that measures a gap."""
    one, other = (Pose(player, 40.0 * player, 0.0, 0.0, Jersey.DARK) for player in range(2))
    measure.between(one, other, BaseSize(27.0, 16.0, 5.0))


def _last_motion(reel: Reel, index: int) -> int:
    """No frames are kept while nothing moves."""
    while index > 0 and reel.times_s[index] - reel.times_s[index - 1] > _MOVING_S:
        index -= 1
    return index
