"""How the camera's calls fared in a game, play by play, read from its log."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from enum import StrEnum
from itertools import pairwise, takewhile

from controller.calls.call import Kind
from controller.calls.play import Toward
from game import history
from game.action import PASS_CALLS, Do, Evidence, Seen
from game.history import GameEntry
from game.records.game import Game
from game.row import PlayResult, Row
from game.state import GameState

SAME_SPOT_YD = 0.5
_BY_THE_RIG = (Do.PROPOSE, Do.REVISE)
_ENDINGS = (Do.DOWN, Do.OUT_OF_BOUNDS, Do.TOUCHDOWN, Do.INCOMPLETE, Do.SACK, Do.FUMBLE)
_KINDS: dict[str, Kind] = {
    PlayResult.TACKLE: Kind.TACKLE,
    PlayResult.SACK: Kind.TACKLE,
    PlayResult.INTERCEPTION: Kind.TACKLE,
    PlayResult.OUT_OF_BOUNDS: Kind.OUT_OF_BOUNDS,
    PlayResult.TOUCHDOWN: Kind.TOUCHDOWN,
    PlayResult.FUMBLE_KEPT: Kind.FUMBLE,
    PlayResult.FUMBLE_LOST: Kind.FUMBLE,
}


class Fate(StrEnum):
    """What became of the camera's word on one play. Of those that hold, the last in this list counts."""

    UNCALLED = "uncalled"
    STOOD = "stood"
    REFERRED = "referred"
    OVERRULED = "overruled"


@dataclass(frozen=True, slots=True)
class TalliedPlay:
    """One snap, and the call that decided its fate."""

    snap: GameEntry
    fate: Fate
    call: Evidence | None = None
    toward: Toward = Toward.RIGHT
    """Of the carrier when that call was made."""
    ruling: Kind = Kind.NONE
    """What took the place of an overruled call."""
    ruled_as: str = ""
    """The same, in the log's words."""


def tally(game: Game) -> list[TalliedPlay]:
    """Every snap of the game as it stands."""
    entries = {entry.number: entry for entry in game.entries}
    trail = history.trail(game.entries)
    starts = [place for place, entry in enumerate(trail) if _is_snap(entry, entries)]
    plays = []
    for start, end in pairwise([*starts, len(trail)]):
        steps = trail[start:end]
        made = takewhile(lambda entry: not _is_snap(entry, entries), game.entries[steps[0].number + 1 :])
        kept = {entry.number for entry in steps}
        undone = [(entries[one.follows or 0].state, one) for one in made if one.number not in kept]
        found = [TalliedPlay(steps[0], Fate.UNCALLED), *_fates(steps), *_undone_calls(steps, undone)]
        plays.append(max(reversed(found), key=lambda play: list(Fate).index(play.fate)))
    return plays


def _is_snap(entry: GameEntry, entries: dict[int, GameEntry]) -> bool:
    started = entry.action is not None and entry.action.do is Do.BOARD_ON and entry.state.in_play
    return started and entry.follows is not None and not entries[entry.follows].state.in_play


def _fates(steps: Sequence[GameEntry]) -> Iterator[TalliedPlay]:
    snap, standing = steps[0], None
    for earlier, entry in pairwise(steps):
        if entry.action is None:
            continue
        before, do = earlier.state, entry.action.do
        asked = before.proposals[0] if before.proposals and do not in _BY_THE_RIG else None
        if asked and asked not in entry.state.proposals and asked.seen is not Seen.PASS_CLOCK:
            if not asked.certain:
                yield _play(snap, Fate.REFERRED, asked, before)
            elif _turns_down(entry, asked):
                yield _overruled(_play(snap, Fate.STOOD, asked, before), entry)
        if standing and _overturns(before, entry, snap):
            yield _overruled(standing, entry)
            standing = None
        elif call := _taking_effect(before, entry):
            yield (standing := _play(snap, Fate.STOOD, call, before))


def _undone_calls(
    steps: Sequence[GameEntry], undone: list[tuple[GameState, GameEntry]]
) -> Iterator[TalliedPlay]:
    """Undoing a call is overruling it too, unless the same call took effect again."""
    kept = [_taking_effect(earlier.state, entry) for earlier, entry in pairwise(steps)]
    ended = next((entry for entry in steps if not entry.state.in_play), steps[-1])
    for before, entry in undone:
        by_the_rig = entry.action is not None and entry.action.do in _BY_THE_RIG
        if by_the_rig and (call := _taking_effect(before, entry)) and call not in kept:
            play = _overruled(_play(steps[0], Fate.STOOD, call, before), ended)
            yield replace(play, ruled_as=f"Undone. {play.ruled_as}")


def _taking_effect(before: GameState, entry: GameEntry) -> Evidence | None:
    """The certain call, if any, by which this entry changed the play."""
    action, after = entry.action, entry.state
    if action is None or not before.in_play or after.live == before.live or action.do in _ENDINGS:
        return None
    if action.do in (Do.CATCH, Do.INTERCEPT):
        return None
    if not after.in_play:
        call = after.ruling.evidence if after.ruling and after.ruling != before.ruling else None
    else:
        seen = Seen.FUMBLE if after.live and after.live.fumble else Seen.BROKEN_TACKLE
        offered = (one for one in (*before.proposals, action.evidence) if one and one not in after.proposals)
        call = next((one for one in offered if one.seen is seen or one.seen in PASS_CALLS), None)
    return call if call and call.certain and call.seen is not Seen.PASS_CLOCK else None


def _turns_down(entry: GameEntry, call: Evidence) -> bool:
    """A ruleset may ask about a certain call too."""
    assert entry.action
    do, spot = entry.action.do, entry.action.spot
    if do is Do.ACCEPT:
        return spot is not None and call.spot is not None and abs(spot - call.spot) > SAME_SPOT_YD
    return do in (Do.REJECT, Do.CATCH, Do.INTERCEPT, *_ENDINGS) or (
        do is Do.COIN and entry.action.value == "tails"
    )


def _overturns(before: GameState, entry: GameEntry, snap: GameEntry) -> bool:
    assert entry.action
    do, old, new = entry.action.do, before.ruling, entry.state.ruling
    if before.in_play:
        return before.live is not None and before.live.fumble is not None and do in _ENDINGS
    if old is None or old.situation != snap.state.situation:
        return False
    if do is Do.OVERRULE and new:
        return not _same(old.row, new.row)
    return do in (Do.PLAY_ON, Do.CHANGE_TO_COMPLETE, Do.REPLAY_DOWN)


def _same(one: Row, other: Row) -> bool:
    return one.result == other.result and abs((one.spot or 0) - (other.spot or 0)) <= SAME_SPOT_YD


def _play(snap: GameEntry, fate: Fate, call: Evidence, before: GameState) -> TalliedPlay:
    assert before.live
    return TalliedPlay(snap, fate, call, before.situation.toward(before.live.team))


def _overruled(play: TalliedPlay, by: GameEntry) -> TalliedPlay:
    ruling = None if by.state.in_play else by.state.ruling
    ended = ruling and ruling.situation == play.snap.state.situation
    kind = _KINDS.get(ruling.row.result, Kind.NONE) if ruling and ended else Kind.NONE
    return replace(play, fate=Fate.OVERRULED, ruling=kind, ruled_as=by.label)
