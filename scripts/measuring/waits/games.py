"""Saved games at the console."""

import shutil
from contextlib import closing

from gui.game.records_pages import PastGamesPage, RecordPage
from scripts.measuring.console import SimulatedConsole
from scripts.measuring.waits.inputs import saved_game
from scripts.measuring.waits.stopwatch import timed


def measure() -> None:
    with closing(SimulatedConsole()) as console:
        application, window = console.application, console.window
        games = {plays: saved_game(application.games / f"{plays}.game", plays) for plays in (50, 500)}
        for plays, path in games.items():
            with timed(f"Opening a saved game, {plays} plays"):
                application.load_game(path)
                window.home()
                console.show()
            with timed(f"Its play-by-play and box score, {plays} plays"):
                window.open(RecordPage(window, path))
                console.wait_until(lambda: not window.busy)
        application.close_game()
        window.home()
        for number in range(200):
            shutil.copy(games[50], application.games / f"copy {number}.game")
        with timed("**Past games**, until all of 200 have their scores"):
            window.open(PastGamesPage(window))
            console.wait_until(lambda: not window.busy)
