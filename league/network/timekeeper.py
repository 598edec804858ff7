"""Obeying the host's clock commands at a board. A start is obeyed on time or not at all, a pause always."""

from collections import deque

from game.action import Action, Do
from game.engine import timing
from game.open_game import OpenGame
from league.network.messages import ClockCommand, Orders

STALE_S = 2.0


class Timekeeper:
    """No wall clock is trusted, since a Pi has none: round trips tell what the host's clock reads."""

    def __init__(self) -> None:
        self._session = ""
        self._bounds: deque[tuple[float, float]] = deque(maxlen=30)
        self._latest_s: float | None = None
        self._due: ClockCommand | None = None
        self._pause_wanted = self._held_for_host = self._resume_wanted = False

    def hear(self, orders: Orders, now_s: float) -> None:
        if orders.session != self._session:
            self._session, self._latest_s, self._due = orders.session, None, None
            self._bounds.clear()
        low, high = orders.sent_s - now_s, orders.heard_s - orders.echo_s
        if any(low > old_high or high < old_low for old_low, old_high in self._bounds):
            self._bounds.clear()  # One of the computers has slept.
        self._bounds.append((low, high))
        command = orders.clocks
        if command and (self._latest_s is None or command.at_s > self._latest_s):
            self._latest_s, self._due = command.at_s, command

    @property
    def host_ahead_s(self) -> tuple[float, float]:
        """The least and the most by which the host's clock can be ahead of ours."""
        return max(low for low, _ in self._bounds), min(high for _, high in self._bounds)

    def keep(self, open_game: OpenGame | None, now_s: float) -> None:
        start = False
        if command := self._due:
            low, high = self.host_ahead_s
            if command.run and now_s + high - command.at_s > STALE_S:
                self._due, self._pause_wanted = None, False
            elif now_s + (low + high) / 2 >= command.at_s:
                self._due, start = None, command.run
                self._pause_wanted, self._resume_wanted = not command.run, command.run
        if open_game:
            self._work(open_game, start)

    def _work(self, open_game: OpenGame, start: bool) -> None:
        state = open_game.last.state
        self._held_for_host &= state.clocks.held
        if state.review or state.in_play or state.board_on:
            return
        if self._pause_wanted and not state.clocks.held:
            open_game.do(Action(Do.HOLD))
            self._held_for_host = True
        elif self._resume_wanted and self._held_for_host:
            open_game.do(Action(Do.RESUME))
        # A pause that finds the board in a hold of its own waits for that hold to end.
        self._pause_wanted &= not self._held_for_host
        self._resume_wanted = False
        game = open_game.last.state.clocks.game
        unstarted = state.situation.period == 1 and game.left_s == open_game.rules.period_minutes * 60
        if start and unstarted and not game.running and timing.timed(state.situation, open_game.rules):
            open_game.do(Action(Do.START_CLOCK))
