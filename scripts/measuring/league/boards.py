"""Boards without pixels, whose coaches enter random legal plays. The benchmark uses them too."""

import random
import socket
import time

from game.action import Action, Do
from game.open_game import OpenGame
from game.situation import Next
from scripts.measuring.game.random_games import random_sheet


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return probe.getsockname()[1]


def until(condition, meanwhile=lambda: None, patience_s=60):
    deadline = time.monotonic() + patience_s
    while not condition():
        assert time.monotonic() < deadline, "It never happened."
        meanwhile()
        time.sleep(0.01)


class Board:
    def __init__(self, client, seed=0, clock=time.monotonic):
        self.client, self.open_game, self.rows = client, None, []
        self.finals, self.announced, self._dice = {}, [], random.Random(seed)
        self._ticket, self.path, self._clock = None, None, clock

    def open(self):
        self.close_desk()
        game, clock = self.client.next_game, self._clock
        self._ticket, self.path = game.ticket, self.client.game_path(game)
        self.open_game = (
            OpenGame(self.path, clock) if self.path.exists() else OpenGame.new(self.path, game.setup, clock)
        )
        self.poll()
        self.rows = [event.row for event in random_sheet(self._dice, self.open_game.rules)]

    def poll(self):
        self.announced += self.client.poll(self.open_game, self.path)

    def play(self, rows=1000):
        for row in self.rows[:rows]:
            self.open_game._pressed = (
                None  # Nobody is this quick, so two like rows would pass for a double press.
            )
            self.open_game.do(Action(Do.COPY, row))
        del self.rows[:rows]
        if self.open_game.situation.next is Next.FINAL:
            self.finals[self._ticket] = self.open_game.situation.score
        self.poll()

    def carry_on(self, rows=1):
        """Play a little, or take the next game."""
        if self.rows:
            self.play(rows)
        elif self.client.next_game:
            self.open()
        self.poll()

    def close_desk(self):
        if self.open_game:
            self.open_game.close()
        self.open_game = None

    def close(self):
        self.close_desk()
        self.client.close()
