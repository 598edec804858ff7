"""A video under review: its frames, what was measured in them, and the frame that decides."""

from dataclasses import replace

from controller.calls.play import Toward
from controller.review.case import BY_EYE, Case, case_for
from controller.review.record import ReplayRecord, moment_of
from game import from_calls
from gui.model.game.live_game import LiveGame
from vision.field import Field
from vision.reel import Reel
from vision.scene import Jersey, Pose
from vision.sizes import BaseSize
from vision.spotting import measure

_MOVING_S = 0.5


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

    def case(self, index: int) -> Case | None:
        if self.field is None or not len(self.reel):
            return None
        return Case(ReplayRecord(self.reel, self.field), self.call, self.toward, index, *self.pair)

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
    if evidence and (time_s := evidence.time_s) is not None:
        call = from_calls.call_of(evidence, replay.toward)
        replay.call = replace(call, carrier=replay.pair[0]) if call.carrier is None else call
        replay.deciding = reel.index_at(time_s)
        if replay.field:
            case = case_for(ReplayRecord(reel, replay.field), replay.call, replay.toward)
            replay.deciding, replay.pair = case.index, (case.one, case.other)
        replay.marks.append((replay.deciding, "The call"))
    return replay


def warm_up() -> None:
    """Load the compiled loop that measures a gap."""
    one, other = (Pose(player, 40.0 * player, 0.0, 0.0, Jersey.DARK) for player in range(2))
    measure.between(one, other, BaseSize(27.0, 16.0, 5.0))


def _last_motion(reel: Reel, index: int) -> int:
    """No frames are kept while nothing moves."""
    while index > 0 and reel.times_s[index] - reel.times_s[index - 1] > _MOVING_S:
        index -= 1
    return index
