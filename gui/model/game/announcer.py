"""Deciding what to say, so that the coaches need not look at the screen."""

from typing import NamedTuple

from game.clocks import ClockName
from game.engine import entering, snap, timing
from game.history import EntryKind
from game.open_game import OpenGame
from game.row import PLAYS, Tag
from game.situation import Event, Next, Situation
from game.state import GameState, Stage
from game.words import whole_seconds
from gui.model.game import phrases
from gui.model.game.live_game import LiveGame

WARNINGS = {10: "Ten seconds.", 5: "Five."}
LINGER_S = 2.0
"""After a stop, by when any call has come."""
_NO_CALL = "No call. Play on, or press Down here."
_AGREE = "Agree the board's speed."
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
        self._situation_said: Situation | None = None
        """The coaches know this much, so what has not changed since is left out."""
        self._added: list[str] = []
        self._announcing = False

    def add(self, words: str) -> None:
        """For others who have something to say. It comes after the game's own news."""
        self._added.append(words)

    def holds_the_countdown(self, speaking: bool) -> bool:
        """A countdown starts once the sentence that announces it has ended. Ask after each `listen`."""
        self._announcing &= speaking
        return self._announcing

    def listen(self, live_game: LiveGame) -> Speech:
        """Call often."""
        has_camera, looking_again = bool(live_game.link.state.figures), live_game.link.state.looking_again
        last, state, before = self._open_game.last, self._open_game.state, self._before
        fresh, self._before, self._number = last.number != self._number, state, last.number
        if before is None:
            self._announcing = not self._setup.plain
            return self._speech([self._where(state)])
        if not fresh:
            due = _lingers(last.state, state, before) or self._no_call_waits
            self._no_call_waits, no_call = due and looking_again, has_camera and due and not looking_again
            return self._speech([self._warning(state, before), _NO_CALL if no_call else ""])
        self._no_call_waits = False
        told, self._told = self._told, self._events(last.state)
        if last.kind is not EntryKind.ACTION:
            word = "Undone." if last.kind is EntryKind.UNDO else "Redone."
            said = [word, self._new_score(state, before), self._where(state) if self._moved(state) else ""]
            return self._speech(said, interrupts=True)
        news = [event for event in self._told if _gist(event) not in map(_gist, told)]
        evidence = state.ruling.evidence if state.ruling else None
        said = [phrases.call(event, evidence, self._setup) for event in news]
        ended = any(event.row.play in PLAYS for event in news)
        if not any(self._new_score(state, before) in words for words in said):
            said.append(self._new_score(state, before))  # A score that was overruled is in no event.
        if (ended and not state.in_play) or self._moved(state):
            said.append(self._where(state))
        clocks = self._clocks(state, before, ended)
        said += [self._in_the_play(state, before), _AGREE if clocks and live_game.awaits_a_speed else clocks]
        said.append(self._switch(state, before))
        if live_game.lacks_a_carrier:
            said.append(_about_the_carrier(state, before))
        # On the plain scoreboard a clock starts at a tap, which is its own announcement.
        self._announcing |= (ended or _count_began(state, before)) and not self._setup.plain
        return self._speech(said, interrupts=ended or (state.board_on and not before.board_on))

    def _speech(self, sentences: list[str], interrupts: bool = False) -> Speech:
        added, self._added = self._added, []
        return Speech(phrases.aloud(" ".join(sentences + added)), interrupts)

    def _events(self, state: GameState) -> list[Event]:
        """A ruling remembers the rows since the last play, so none is missed between two calls."""
        ruled = entering.ruled_events(state.ruling, self._setup.rules) if state.ruling else []
        return ruled or list(state.events)

    def _new_score(self, state: GameState, before: GameState) -> str:
        changed = state.situation.score != before.situation.score
        return phrases.score(state.situation, self._setup) if changed else ""

    def _moved(self, state: GameState) -> bool:
        said = self._situation_said
        return not state.in_play and (said is None or _spot(state.situation) != _spot(said))

    def _where(self, state: GameState) -> str:
        said, self._situation_said = self._situation_said, state.situation
        if self._setup.plain and state.situation.next is not Next.FINAL:
            return ""
        return phrases.situation(state.situation, said, self._setup)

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
        if count.running and ended and count.name is ClockName.OFFENSE_SET_UP:
            return ""  # It always follows the down.
        if count.running:
            began = ended or _count_began(state, before)
            return phrases.turn(state, self._setup) if began else self._warning(state, before)
        going_on = old is not None and old.name is count.name and old.running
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
        if (
            self._open_game.switch is None
            or holder is None
            or holder is snap.switch_holder(before, self._setup.rules)
        ):
            return ""
        return f"Switch to {self._setup.names[holder]}."


def _lingers(saved: GameState, state: GameState, before: GameState) -> bool:
    """A run has been stopped for a while, and nothing else says what to do."""
    live, due_s = state.live, saved.clocks.at_s + LINGER_S
    if live is None or live.figure is None or live.fumble or live.stage is not Stage.RUNNING:
        return False
    idle = state.in_play and not (state.board_on or state.proposals or state.clocks.count)
    return idle and before.clocks.at_s < due_s <= state.clocks.at_s


def _count_began(state: GameState, before: GameState) -> bool:
    count, old = state.clocks.count, before.clocks.count
    if count is None or not count.running or count.name in _BOARD_CLOCKS:
        return False
    return old is None or old.name is not count.name or not old.running or old.left_s < count.left_s


def _about_the_carrier(state: GameState, before: GameState) -> str:
    """While the camera has not been told who he is."""
    if state.board_on:
        return "" if before.board_on else "No carrier."
    return (
        "Tap the ball carrier."
        if before.board_on or timing.adjusting(state) > timing.adjusting(before)
        else ""
    )


def _gist(event: Event) -> tuple[object, ...]:
    """Without its players, who may be named later."""
    row = event.row
    return event.before, event.after, row.play, row.result, row.value, row.clock


def _spot(now: Situation) -> tuple[object, ...]:
    return now.next, now.possession, now.ball_on, now.down, now.line_to_gain, now.period, now.toss_due
