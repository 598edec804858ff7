"""What the replay of a play is about, read from the game's log: whom to follow, and which moment decides."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from math import inf

from game import history
from game.action import PASS_CALLS, Evidence, Seen
from game.history import GameEntry
from game.play_by_play import fumble_of
from game.records.game import Game
from game.records.told_rows import told_rows
from game.row import PLAYS
from game.situation import Event
from game.state import GameState, Ruling
from game.teams import Team

FALL_S = 0.4
"""A fall is timed from its start, and takes this long to see."""


@dataclass(frozen=True, slots=True)
class Story:
    """One play. Times are on the camera's clock, and figures are by the tracker's numbers."""

    event: Event
    at_snap: GameState
    at_end: GameState
    team: Team
    """Who carried the ball last."""
    runner: int | None = None
    passer: int | None = None
    tackler: int | None = None
    catch_s: float | None = None
    deciding_s: float | None = None
    """None where people made the call."""


def is_close(ruling: Ruling) -> bool:
    """The camera could not settle it, or a coach challenged it."""
    return ruling.reviewed or (ruling.evidence is not None and not ruling.evidence.certain)


def stories(game: Game) -> Iterator[tuple[int, Story]]:
    """Each play that stands, with its place among the game's `told_rows`."""
    trail = history.trail(game.entries)
    plays = [(place, row) for place, row in enumerate(told_rows(game)) if row.event.row.play in PLAYS]
    snaps = [row.snap for _, row in plays]
    for place, row in plays:
        next_snap = next((snap for snap in snaps if snap > row.snap), inf)
        yield place, _story(row.event, [entry for entry in trail if row.snap <= entry.number < next_snap])


def _story(event: Event, entries: list[GameEntry]) -> Story:
    ended = [
        entry.state
        for entry in entries
        if entry.state.ruling and entry.state.ruling.situation == event.before and not entry.state.in_play
    ]
    # A kick at goal has no snap: its first entry already holds its result.
    at_snap = replace(entries[0].state, situation=event.before)
    at_end = next((state for state in ended if state.situation == event.after), entries[-1].state)
    ruling = ended[-1].ruling if ended else None
    if ruling is None or ruling.live is None:
        return Story(event, at_snap, at_end, event.before.possession)
    seen = [entry.action.evidence for entry in entries if entry.action and entry.action.evidence]
    deciding = ruling.evidence
    if deciding is None and fumble_of(event.row):
        deciding = _last(seen, Seen.FUMBLE)
    throw = _last(seen, *PASS_CALLS)
    dropped = deciding is not None and deciding.seen is Seen.INCOMPLETE
    fell = deciding is not None and deciding.seen in (Seen.DOWN, Seen.FUMBLE)
    deciding_s = deciding.time_s if deciding else None
    return Story(
        event,
        at_snap,
        at_end,
        ruling.live.team,
        runner=None if dropped else ruling.live.figure,
        passer=at_snap.live.figure if throw and at_snap.live else None,
        tackler=deciding.tackler if deciding else None,
        catch_s=throw.time_s if throw else None,
        deciding_s=None if deciding_s is None else deciding_s + FALL_S * fell,
    )


def _last(seen: list[Evidence], *kinds: Seen) -> Evidence | None:
    return next((evidence for evidence in reversed(seen) if evidence.seen in kinds), None)
