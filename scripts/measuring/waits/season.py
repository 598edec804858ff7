"""A club's season, with every play of every game: its commands, and the host's pages."""

from pathlib import Path

from gui.web.app import make_app
from gui.web.site import Site
from league.file import LeagueFile
from league.network.server import HostServer, Where
from league.played.hand_in import hand_in_game
from scripts.measuring.league.boards import free_port
from scripts.measuring.league.leagues import TODAY, TWENTY_FOUR, new_file
from scripts.measuring.league.visitor import Visitor
from scripts.measuring.limits.league import HOSTS_PAGES, PAGES
from scripts.measuring.waits.inputs import sheet
from scripts.measuring.waits.stopwatch import command, cpu_s, tell, timed

LEAGUE = Path("cup")


def measure() -> None:
    with new_file(LEAGUE, TWENTY_FOUR, first_day=TODAY) as file:
        games = list(file.read().regular)
        with file.changing() as change:
            for seed, game in enumerate(games[:-1]):
                hand_in_game(change, sheet(Path("sheet.csv"), 50, seed), "a sheet", TODAY, game.id)
        time_a_season(file, f"{len(games)} games with their plays")


def time_a_season(file: LeagueFile, size: str) -> None:
    """One game has yet to be played."""
    command(f"`league standings`, {size}", "league", "standings", LEAGUE)
    command(f"`league stats`, {size}", "league", "stats", LEAGUE)
    command(f"The calendar, {size}", "league", "schedule", LEAGUE, "--output", "cup.ics")
    with HostServer(file, Path(), Where(port=free_port())) as server:
        site = Site(server, "http://127.0.0.1/")
        host, spent_s = Visitor(site, make_app(site)).as_host(), {}
        game = next(game for game in site.league.regular if not game.score)
        team = f"/teams/{next(iter(site.league.names))}"
        for page in (*PAGES, *HOSTS_PAGES, "/teams", team, "/games/1"):
            started_s = cpu_s()
            host.read(page)
            spent_s[page] = cpu_s() - started_s
        slowest = max(spent_s, key=spent_s.__getitem__)
        tell(f"The slowest of {len(spent_s)} pages (`{slowest}`), {size}", spent_s[slowest])
        with timed(f"Typing a score and reading the leaders, {size}"):
            host.send("/host/enter/result", game=game.id, home_score="7", away_score="0")
            host.read("/leaders")
