"""As many games as a league may have, with only their scores."""

from scripts.measuring.league.leagues import TODAY, new_file, play
from scripts.measuring.limits.league import names
from scripts.measuring.waits.season import LEAGUE, time_a_season


def measure() -> None:
    with new_file(LEAGUE, names(374), first_day=TODAY, advance=256) as file:
        games = list(file.read().regular)
        play(file, lambda game: game.home, games[:-1])
        time_a_season(file, f"{len(games):,} games")
