"""The entries of the log. Undo and redo are entries too, and each costs the same however long the game."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace
from enum import StrEnum

from game import engine
from game.action import Action, Do
from game.labels import label
from game.row import Illegal
from game.rules import Rules
from game.situation import Event
from game.state import GameState


class EntryKind(StrEnum):
    """What an entry does to the log."""

    START = "start"
    ACTION = "action"
    UNDO = "undo"
    REDO = "redo"


@dataclass(frozen=True, slots=True)
class GameEntry:
    """One entry, with the state that it left."""

    number: int
    kind: EntryKind
    label: str
    action: Action | None
    state: GameState
    """The result. Its clocks hold the time of the entry."""
    follows: int | None = None
    """The entry whose state this one builds on. The trail of these is the game as it stands."""
    undoes: int | None = None
    """The entry that an undo would take back now."""
    redoes: int | None = None
    """The undo that a redo would take back now."""

    def __post_init__(self) -> None:
        if self.follows is not None and not 0 <= self.follows < self.number:
            raise ValueError("an entry can follow only an earlier one")


Lookup = Callable[[int], GameEntry]


def start(state: GameState) -> GameEntry:
    return GameEntry(0, EntryKind.START, "New game", None, state)


def act(last: GameEntry, action: Action, rules: Rules, now_s: float) -> GameEntry:
    state = engine.apply(last.state, action, rules, now_s)
    number = last.number + 1
    # Undo steps over the board's and the clock's own reports, except a snap and a call that took effect.
    ruled = action.do in (Do.PROPOSE, Do.REVISE) and state.live != last.state.live
    snapped = state.in_play and not last.state.in_play
    undoable = action.do not in engine.REPORTS or ruled or snapped
    undoes, redoes = (number, None) if undoable else (last.undoes, last.redoes)
    said = label(last.state, action, state, rules)
    return GameEntry(number, EntryKind.ACTION, said, action, state, last.number, undoes, redoes)


def undo(last: GameEntry, lookup: Lookup, rules: Rules, now_s: float) -> GameEntry:
    if last.undoes is None:
        raise Illegal("There is nothing to undo.")
    undone, number = lookup(last.undoes), last.number + 1
    before = lookup(undone.number - 1)
    state = _restored(before, undone, last, rules, now_s)
    state = _clocks_kept(state, undone, last, now_s)
    return GameEntry(number, EntryKind.UNDO, undone.label, None, state, before.number, before.undoes, number)


def redo(last: GameEntry, lookup: Lookup, rules: Rules, now_s: float) -> GameEntry:
    if last.redoes is None:
        raise Illegal("There is nothing to redo.")
    undid = lookup(last.redoes)
    before = lookup(undid.number - 1)
    state = _restored(before, undid, last, rules, now_s)
    if before.undoes is not None:
        state = _clocks_kept(state, lookup(before.undoes), last, now_s)
    return GameEntry(
        last.number + 1, EntryKind.REDO, undid.label, None, state, before.number, before.undoes, before.redoes
    )


def _restored(
    before: GameEntry, taken_back: GameEntry, last: GameEntry, rules: Rules, now_s: float
) -> GameState:
    """The clocks read as they did when the entry was made, a pause is kept, and the board is off."""
    state = engine.apply(before.state, Action(Do.BOARD_OFF), rules, taken_back.state.clocks.at_s).at_rest()
    pauses = taken_back.action is not None and taken_back.action.do is Do.HOLD
    paused = last.state.review.was_held if last.state.review else last.state.clocks.held and not pauses
    clocks = replace(state.clocks, at_s=max(now_s, last.state.clocks.at_s), held=state.clocks.held or paused)
    return replace(state, clocks=clocks)


def _clocks_kept(restored: GameState, entry: GameEntry, last: GameEntry, now_s: float) -> GameState:
    """Taking back points, a down or a name that was entered by hand turns no clock back."""
    action = entry.action
    if action is None or restored.in_play or last.state.in_play:
        return restored
    points = action.do is Do.ENTER and action.row is not None and action.row.result.endswith("_score")
    if points or action.do in (Do.CREDIT, Do.SHOW_DOWN):
        return replace(restored, clocks=last.state.clocks.at(now_s))
    return restored


def trail(entries: Iterable[GameEntry]) -> list[GameEntry]:
    """The entries that led to the game as it stands, in order."""
    by_number = {entry.number: entry for entry in entries}
    found = []
    number: int | None = max(by_number)
    while number is not None:
        found.append(by_number[number])
        number = by_number[number].follows
    return found[::-1]


def standing(entries: Iterable[GameEntry]) -> list[Event]:
    """The rows that count, in order: none that was undone or overruled."""
    events: list[Event] = []
    for entry in trail(entries):
        del events[len(events) - entry.state.retracted :]
        events += entry.state.events
    return events
