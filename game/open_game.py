"""One open game: its rules, clocks and record behind a few calls. A screen is a skin on this.

Every change is on disk before the call returns or, given a `Saver`, once `saved` is true. A call that raises
`BadInput` has changed nothing.
"""

import random
import time
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Any, Self

from common.errors import BadInput
from common.saver import Saver
from controller.board.switch import Coach
from controller.calls.account import PlayNews
from controller.calls.play import Play
from game import engine, from_calls, history, words
from game.action import Action, Do
from game.clocks import ClockName
from game.engine import snap
from game.history import GameEntry
from game.offers import offers
from game.offers.offer import Need, Offer
from game.records import store
from game.records.game import Game, Setup, checked_name
from game.scoring.scrimmage import spend
from game.situation import Next, Situation
from game.state import GameState, new_game

PULSE_S = 1.0
"""How often a running clock is saved, and so about how much of it a power cut loses."""
DOUBLE_PRESS_S = 0.4
SAME_FALL_S = 1.0
"""Figures that fall together count as one occasion."""


class OpenGame:
    """Owns a game that is being played: its record, and its clocks' time."""

    def __init__(
        self,
        path: Path,
        clock: Callable[[], float] = time.monotonic,
        saver: Saver | None = None,
        new: Setup | None = None,
    ) -> None:
        """Open a saved game where it was, with the board off and the clocks paused, or begin a `new` one."""
        first = (new, history.start(new_game(new.rules, new.referee))) if new else None
        self._record = store.GameFile(path, saver, first)
        self.setup, self.rules = self._record.setup, self._record.setup.rules
        last = self._record.last
        stopped_s = max(last.state.clocks.at_s, self._record.pulse_s)
        self._clock, self._zero_s = clock, clock() - stopped_s
        self._pressed: tuple[Action, float] | None = None
        self._horns: list[ClockName] = []
        self._pulsed_s, self._fell_s = stopped_s, -SAME_FALL_S
        try:
            if last.state.clocks.ticking or last.state.clocks.count_waits or last.state.in_play:
                self._record.append(history.act(last, Action(Do.REOPEN), self.rules, stopped_s))
        except BaseException:
            self._record.close()
            raise

    @classmethod
    def new(
        cls, path: Path, setup: Setup, clock: Callable[[], float] = time.monotonic, saver: Saver | None = None
    ) -> Self:
        for squad in (setup.home, setup.away):
            checked_name(squad.name, "A team's name")
        return cls(path, clock, saver, setup)

    @property
    def saved(self) -> bool:
        """Every entry would survive a power cut."""
        return self._record.saved

    @property
    def now_s(self) -> float:
        """Seconds for which the game has been open, over every time that it was."""
        return self._clock() - self._zero_s

    @property
    def state(self) -> GameState:
        """With the clocks as they read at this moment."""
        return engine.at(self._record.last.state, self.rules, self.now_s)

    @property
    def situation(self) -> Situation:
        """For the scoreboard: a scramble or a trick play is crossed off as soon as it is called."""
        now, live = self.last.state.situation, self.last.state.live
        return spend(now, live.play, self.rules) if live and live.play else now

    @property
    def last(self) -> GameEntry:
        """The latest entry. Offers change only when its number does."""
        return self._record.last

    @property
    def headline(self) -> str:
        """'Raiders ball, 2nd and 6 at Raiders 34½, left hash'."""
        now = self.last.state.situation
        if self.setup.plain and now.next is not Next.FINAL:
            ball = f"{self.setup.names[now.possession]} ball, {words.down_and_distance(now)}"
            return ball if now.next is Next.SCRIMMAGE else ""
        return words.whats_next(now, self.rules, self.setup.names)

    def game(self) -> Game:
        """For stats and exports. Any thread may ask."""
        return self._record.game()

    # What people do.

    def offers(self) -> list[Offer]:
        return offers(self.last.state, self.rules, self.now_s)

    def do(self, action: Action) -> GameEntry:
        """Raises `Illegal` if the rules forbid it. The second half of a double press does nothing."""
        now_s = self.now_s
        if self._pressed and self._pressed[0] == action and now_s - self._pressed[1] < DOUBLE_PRESS_S:
            return self.last
        self._save(history.act(self.last, action, self.rules, now_s))
        self._pressed = (action, self.now_s)
        return self.last

    @property
    def undo_label(self) -> str | None:
        return None if self.last.undoes is None else self._record.entry(self.last.undoes).label

    @property
    def redo_label(self) -> str | None:
        return None if self.last.redoes is None else self._record.entry(self.last.redoes).label

    def undo(self) -> GameEntry:
        return self._save(history.undo(self.last, self._record.entry, self.rules, self.now_s))

    def redo(self) -> GameEntry:
        return self._save(history.redo(self.last, self._record.entry, self.rules, self.now_s))

    # What the rig is told.

    @property
    def switch(self) -> Coach | None:
        """Who holds the switch. None means either coach, or one who plays alone."""
        team = snap.switch_holder(self.last.state, self.rules)
        return None if team is None or self.setup.solitaire else Coach(team)

    @property
    def timed_run_s(self) -> float | None:
        """For how long the next start must run the board, where the rules time it."""
        return snap.timed_run(self.last.state, self.rules)

    @property
    def play(self) -> Play | None:
        """What the camera should be calling. Tell it whenever this changes."""
        return from_calls.play_to_watch(self.last.state, self.rules)

    # What the rig reports.

    def board(self, running: bool) -> None:
        """Report each start and stop but those of tapping. Stop the board when `state.board_on` ends."""
        self.report(Action(Do.BOARD_ON if running else Do.BOARD_OFF))

    def hear(self, news: PlayNews) -> None:
        """Take the camera's calls, and its changes to those that still wait."""
        for action in from_calls.reports(news, self.last.state):
            if action.do is Do.FELL:
                if self.now_s - self._fell_s < SAME_FALL_S:
                    continue
                self._fell_s = self.now_s
            self.report(action)

    def pace(self, yd_s: float | None) -> None:
        """The figures' speed in a play, from a `Stopwatch`. A lasting drift shows in `state.speed.offers`."""
        if yd_s is not None:
            self.report(Action(Do.PACE, value=f"{min(yd_s, 1000):.2f}"))

    def hold_countdown(self, waits: bool) -> None:
        """Call often. The countdown stands while `waits` is true, and the game clock runs on."""
        if waits != self.last.state.clocks.count_waits:
            self.report(Action(Do.WAIT, value="on" if waits else "off"))

    def report(self, action: Action) -> None:
        """Log one of `engine.REPORTS`, unless it changes nothing."""
        now_s = self.now_s
        entry = history.act(self.last, action, self.rules, now_s)
        if entry.state != engine.at(self.last.state, self.rules, now_s):
            self._save(entry)

    def tick(self) -> list[ClockName]:
        """Call a few times a second. Gives each clock that has run out since the last call, once."""
        now_s, clocks = self.now_s, self.last.state.clocks
        if clocks.advance(now_s)[1]:
            self._save(history.act(self.last, Action(Do.TICK), self.rules, now_s))
        elif clocks.ticking and now_s - max(self._pulsed_s, clocks.at_s) >= PULSE_S:
            self._pulsed_s = now_s  # First, so that a full disk complains once a second and no oftener.
            self._record.pulse(now_s)
        horns, self._horns = self._horns, []
        return horns

    def close(self) -> None:
        if self.last.state.clocks.ticking:
            with suppress(BadInput):  # The last pulse will do.
                self._record.pulse(self.now_s)
        self._record.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *failure: object) -> None:
        self.close()

    def _save(self, entry: GameEntry) -> GameEntry:
        self._record.append(entry)
        self._horns += entry.state.horns
        if entry.action is None or entry.action.do in (Do.BOARD_ON, Do.BOARD_OFF):
            self._pressed = None
        return entry


def throw(need: Need, dice: random.Random) -> dict[str, Any]:
    """Roll or flip on screen, for `Offer.filled`. A punt's higher die comes first, to be swapped."""
    high, low = sorted((dice.randint(1, 6), dice.randint(1, 6)), reverse=True)
    thrown: dict[Need, dict[str, Any]] = {
        Need.PERCENTILE: {"roll": dice.randint(1, 100)},
        Need.TWO_DICE: {"roll": 10 * high + low},
        Need.DICE_SUM: {"roll": high + low},
        Need.DIE: {"roll": dice.randint(1, 6)},
        Need.COIN: {"value": dice.choice(("heads", "tails"))},
    }
    return thrown.get(need, {})
