"""What a board's scoreboard shows on the web."""

import re
from dataclasses import dataclass

from controller.calls.wording import spoken
from game.words import clock_text
from league.network.host import Host
from league.reports import cell
from league.reports.calendar import start_of
from league.schedule.fixtures import Fixture


@dataclass(slots=True)
class WebScoreboard:
    """One board's game, score and clock."""

    board: int
    connected: bool = False
    game: Fixture | None = None
    home_score: int | None = None
    away_score: int | None = None
    period: str = ""
    clock_s: float | None = None
    running: bool = False
    headline: str = ""
    next_game: Fixture | None = None
    countdown: str = ""
    held: bool = False
    starts: str = ""
    """When the game that is to come is due, as the schedule has it."""


def scoreboard(host: Host, board: int) -> WebScoreboard:
    """The game that the board has open or, with none, the one that it is to play, or else its last."""
    shown = _scoreboard(host, board)
    if (game := shown.next_game or shown.game) and not game.score:
        day, at = start_of(host.file.read(), game)
        shown.starts = " · ".join(cell(part) for part in (day != host.today() and day, at) if part)
    return shown


def _scoreboard(host: Host, board: int) -> WebScoreboard:
    heard, dealt = host.heard.get(board), host.dealt.get(board)
    due, league = dealt[0] if dealt else None, host.file.read()
    game = heard.ticket.fixture(league) if heard and heard.ticket else None
    connected, last = host.connected(board), league.last_played.get(board)
    if board in league.plan.out:
        return WebScoreboard(board, connected, headline="Out of use.")
    if not (heard and heard.live and heard.ticket and game):
        return finished(last, connected) if last and not due else WebScoreboard(board, connected, due)
    if not game.score and game.board != board:  # It has moved to another board.
        return WebScoreboard(board, connected, due)
    if game.score:
        return finished(last or game, connected, due)
    live, ticket = heard.live, heard.ticket
    home, away = ticket.sides(league)
    points = {home: live.home_score, away: live.away_score}
    running = live.running and connected
    clock_s = live.clock_s and max(0.0, live.clock_s - running * (host.clock() - heard.heard_s))
    shown = WebScoreboard(
        board, connected, game, points[game.home], points[game.away], live.period, clock_s, running
    )
    shown.headline, shown.held = named(live.headline, home, away), live.held
    if live.headline == "Final" and game.stage and live.home_score == live.away_score:
        shown.period, shown.headline = "Level", "A playoff game needs a winner."
    if connected and live.countdown_s:
        shown.countdown = f"{spoken(live.countdown).capitalize()} {clock_text(live.countdown_s)}"
    return shown


def scoreboards(host: Host) -> list[WebScoreboard]:
    league = host.file.read()
    return [scoreboard(host, board) for board in range(1, league.boards + 1) if league.clubs]


def not_paused(boards: list[WebScoreboard]) -> list[str]:
    """A sentence for each board whose game has not reported itself paused."""
    lines = []
    for one in boards:
        if one.game is None or one.game.score or one.held:
            continue
        if one.connected and one.period:
            lines.append(f"Board {one.board} is still playing.")
        elif not one.connected:
            lines.append(
                f"Board {one.board} is {'out of reach' if one.period else 'not connected'}, so has not heard."
            )
    return lines


def finished(game: Fixture, connected: bool = False, next_game: Fixture | None = None) -> WebScoreboard:
    score = game.score
    if score is None or score.forfeit:
        return WebScoreboard(game.board, connected, game, headline=str(score or ""), next_game=next_game)
    return WebScoreboard(
        game.board, connected, game, score.home_score, score.away_score, "Final", next_game=next_game
    )


def named(text: str, home: str, away: str) -> str:
    """A board of an earlier release says Home and Away. Spectators know the teams by name."""
    if re.search(r"\b(Home|Away)\b", f"{home} {away}"):
        return text
    return re.sub(r"\b(Home|Away)\b", lambda side: home if side[0] == "Home" else away, text)
