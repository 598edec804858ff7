"""Deciding what to say, so that the coaches need not look at the screen."""

from typing import NamedTuple

from game.clocks import ClockName
from game.engine import entering, snap, timing
from game.history import EntryKind
from game.open_game import OpenGame
from game.row import PLAYS, Tag
from game.situation import Event, Next
from game.state import GameState, Stage
from game.words import whole_seconds
from gui.model.game import phrases

WARNINGS = {10: "Ten seconds.", 5: "Five."}
LINGER_S = 2.0
"""After a stop, by when any call has come."""
_NO_CALL = "No call. Play on, or press Down here."
_BOARD_CLOCKS = (ClockName.HANG_TIME, ClockName.TIMED_RUN)


class Speech(NamedTuple):
    """What to say now."""

    words: str
    interrupts: bool = False
    """What was being said is out of date."""


class Announcer:
    """Owns what has been said of one game. It compares states, so it says each change once."""

    def __init__(self, open_game: OpenGame) -> None:
        self._open_game, self._setup = open_game, open_game.setup
        self._before: GameState | None = None
        self._number, self._no_call_waits = -1, False
        self._told = self._events(open_game.last.state)

    def listen(self, has_camera: bool, looking_again: bool = False) -> Speech:
        """Call often."""
        last, state, before = self._open_game.last, self._open_game.state, self._before
        fresh, self._before, self._number = last.number != self._number, state, last.number
        if before is None:
            return self._speech([self._where(state, None)])
        if not fresh:
            due = _lingers(last.state, state, before) or self._no_call_waits
            self._no_call_waits, no_call = due and looking_again, has_camera and due and not looking_again
            return self._speech([self._warning(state, before), _NO_CALL if no_call else ""])
        self._no_call_waits = False
        told, self._told = self._told, self._events(last.state)
        if last.kind is not EntryKind.ACTION:
            word = "Undone." if last.kind is EntryKind.UNDO else "Redone."
            moved = state.situation != before.situation and not state.in_play
            return self._speech([word, self._where(state, before) if moved else ""], interrupts=True)
        news = [event for event in self._told if _gist(event) not in map(_gist, told)]
        evidence = state.ruling.evidence if state.ruling else None
        said = [phrases.call(event, evidence, self._setup) for event in news]
        ended = any(event.row.play in PLAYS for event in news)
        if (ended or _spot(state) != _spot(before)) and not state.in_play:
            said.append(self._where(state, before))
        said += [self._in_the_play(state, before), self._clocks(state, before, ended)]
        said.append(self._switch(state, before))
        if has_camera and _needs_a_tap(state) and not _needs_a_tap(before):
            said.append("Tap the ball carrier.")
        return self._speech(said, interrupts=ended or (state.board_on and not before.board_on))

    def _speech(self, sentences: list[str], interrupts: bool = False) -> Speech:
        return Speech(phrases.aloud(" ".join(sentences)), interrupts)

    def _events(self, state: GameState) -> list[Event]:
        """A ruling remembers the rows since the last play, so none is missed between two calls."""
        ruled = entering.ruled_events(state.ruling, self._setup.rules) if state.ruling else []
        return ruled or list(state.events)

    def _where(self, state: GameState, before: GameState | None) -> str:
        if self._setup.plain and state.situation.next is not Next.FINAL:
            return ""
        return phrases.situation(state.situation, before.situation if before else None, self._setup)

    def _in_the_play(self, state: GameState, before: GameState) -> str:
        live, old = state.live, before.live
        if live is None:
            return ""
        if state.clocks.waiting and (not before.clocks.waiting or state.proposals[0] != before.proposals[0]):
            return phrases.doubt(state.proposals[0], live, self._setup)
        said = phrases.play(state, live, self._setup)
        if old is None or said != phrases.play(before, old, self._setup):
            return said
        if Tag.BROKEN_TACKLE in live.tags and Tag.BROKEN_TACKLE not in old.tags:
            return "Broken tackle."
        if live.ten_yards and not old.ten_yards:
            return f"{self._setup.names[live.team.other]} may adjust."
        return "Play on." if before.clocks.waiting and not state.clocks.waiting else ""

    def _clocks(self, state: GameState, before: GameState, ended: bool) -> str:
        rules, count, old = self._setup.rules, state.clocks.count, before.clocks.count
        if timing.time_is_up(state, rules):
            return "" if timing.time_is_up(before, rules) else "Time is up. End the period."
        if count is None or count.name in _BOARD_CLOCKS or state.proposals:
            return ""
        going_on = old is not None and old.name is count.name and old.running and old.left_s >= count.left_s
        if count.running:
            return (
                self._warning(state, before) if going_on and not ended else phrases.turn(state, self._setup)
            )
        if count.left_s > 0 or not going_on:
            return ""
        if count.name is ClockName.PASS and not self._setup.plain:
            return "Time. The pass is incomplete, unless it was thrown."
        return "Time. Play on." if state.in_play else "Time."

    def _warning(self, state: GameState, before: GameState) -> str:
        count, old = state.clocks.count, before.clocks.count
        if whole_seconds(state.clocks.game.left_s) == 60 < whole_seconds(before.clocks.game.left_s):
            return "One minute left."
        if count is None or old is None or count.name is not old.name or count.name in _BOARD_CLOCKS:
            return ""
        left_s = whole_seconds(count.left_s)
        return WARNINGS.get(left_s, "") if left_s < whole_seconds(old.left_s) else ""

    def _switch(self, state: GameState, before: GameState) -> str:
        holder = snap.switch_holder(state, self._setup.rules)
        if holder is None or holder is snap.switch_holder(before, self._setup.rules):
            return ""
        return f"Switch to {self._setup.names[holder]}."


def _lingers(saved: GameState, state: GameState, before: GameState) -> bool:
    """A run has been stopped for a while, and nothing else says what to do."""
    live, due_s = state.live, saved.clocks.at_s + LINGER_S
    if live is None or live.figure is None or live.fumble or live.stage is not Stage.RUNNING:
        return False
    idle = state.in_play and not (state.board_on or state.proposals or state.clocks.count)
    return idle and before.clocks.at_s < due_s <= state.clocks.at_s


def _needs_a_tap(state: GameState) -> bool:
    return state.live is not None and state.live.figure is None and timing.adjusting(state)


def _gist(event: Event) -> tuple[object, ...]:
    """Without its players, who may be named later."""
    row = event.row
    return event.before, event.after, row.play, row.result, row.value, row.clock


def _spot(state: GameState) -> tuple[object, ...]:
    now = state.situation
    return now.next, now.possession, now.ball_on, now.down, now.line_to_gain, now.period, now.toss_due
