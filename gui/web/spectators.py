"""The pages that anyone may read."""

import io
from itertools import groupby
from typing import Any

import segno
from flask import Blueprint, Response, abort, g, render_template, request

from common.errors import BadInput
from game import words
from game.play_by_play import tell
from game.row import PLAYS
from game.situation import Next
from game.teams import short_names
from gui.web import bracket as drawn
from gui.web.scoreboards import finished, not_paused, scoreboard, scoreboards
from gui.web.site import site
from league import reports
from league.league import League
from league.played import tickets
from league.played.game_log import GameLog
from league.reports import calendar, exports, leaders
from league.stored_tickets import Ticket

pages = Blueprint("spectators", __name__)
_OF_ANY_SEASON = {
    f"spectators.{name}"
    for name in (
        *("game", "standings", "schedule", "bracket", "season_leaders", "teams", "team"),
        *("schedule_csv", "schedule_ics", "standings_csv"),
    )
}


@pages.before_request
def _choose_season() -> None:
    """`g.season` is the one that the page shows."""
    league = site().league
    if request.endpoint in _OF_ANY_SEASON and "season" in request.args:
        try:
            g.season = league.season_of(request.args["season"])
        except BadInput as error:
            abort(404, str(error))
    else:
        g.season = league
    g.is_past = g.season is not league


@pages.url_defaults
def _stay_in_season(endpoint: str, values: dict[str, Any]) -> None:
    if g.get("is_past") and endpoint in _OF_ANY_SEASON:
        values.setdefault("season", g.season.title)


@pages.get("/")
def live() -> str:
    host = site().host
    boards = scoreboards(host)
    return render_template(
        "live.html", boards=boards, not_paused=not_paused(boards), host=host, url=site().url
    )


@pages.get("/overlay/<int:board>")
def overlay(board: int) -> str:
    if not 1 <= board <= site().league.boards:
        abort(404)
    return render_template("overlay.html", board=scoreboard(site().host, board))


@pages.get("/games/<game_id>")
def game(game_id: str) -> str:
    place = site()
    fixture = g.season.fixtures.get(game_id) or abort(
        404, "There is no such page. If it was a playoff game's, the bracket has changed."
    )
    board = scoreboard(place.host, fixture.board)
    found = tickets.log_of(place.file, g.season, fixture)
    plays = play_by_play(g.season, *found) if found else []
    is_live = board.game is not None and board.game.id == game_id and not fixture.score
    return render_template(
        "game.html", game=fixture, board=board if is_live else finished(fixture), plays=plays
    )


def play_by_play(league: League, ticket: Ticket, log: GameLog) -> list[reports.Row]:
    (home, away), setup, rows = ticket.sides(league), log.setup, []
    names = short_names(home, away)
    for number, event in enumerate(log.events, 1):
        before, score, down = event.before, event.after.score, ""
        if event.row.play in PLAYS and before.next is Next.SCRIMMAGE:
            spot = words.yard_line(before.possession, before.ball_on, names)
            down = f"{names[before.possession]}, {words.down_and_distance(before)} at {spot}"
        rows.append(
            {
                "number": number,
                "period": words.period_name(before.period, setup.rules),
                "clock": event.row.clock,
                "down": down,
                "text": tell(event, setup.rules, setup.player, names),
                "score": f"{away} {score.away}, {home} {score.home}" if score != before.score else "",
            }
        )
    return rows[::-1]


@pages.get("/standings")
def standings() -> str:
    league = g.season
    tables = {name: reports.standings(league, teams) for name, teams in league.groups.items()}
    return render_template("standings.html", tables=tables)


@pages.get("/schedule")
def schedule() -> str:
    games = list(g.season.fixtures.values())
    rounds = [(number, list(together)) for number, together in groupby(games, lambda game: game.round)]
    now = None if g.is_past else site().host.round
    if now:  # A television shows only the top of the page.
        rounds.sort(key=lambda one: all(game.score for game in one[1]))
        rounds.sort(key=lambda one: one[0] != now)
    return render_template("schedule.html", rounds=rounds, now=now, dated=any(map(reports.day_of, games)))


@pages.get("/bracket")
def bracket() -> str:
    draw = g.season.playoffs
    drawing = drawn.draw_bracket(draw.matches)
    return render_template("bracket.html", draw=draw, drawing=drawing, box=(drawn.WIDTH, drawn.HEIGHT))


@pages.get("/teams")
def teams() -> str:
    return render_template("teams.html")


@pages.get("/teams/<team_id>")
def team(team_id: str) -> str:
    league: League = g.season
    club = league.clubs.get(league.names.get(team_id, "")) or abort(404)
    games = [game for game in league.fixtures.values() if club.name in game.teams]
    host = site().host
    gone_out = [] if g.is_past else [game.id for game, _ in host.dealt.values()]
    return render_template(
        "team.html",
        club=club,
        games=games,
        next=calendar.next_for(league, club.name, host.today(), gone_out),
        out=calendar.how_it_went_out(league, club.name),
        record=league.table.records[club.name],
    )


@pages.get("/seasons")
def seasons() -> str:
    return render_template("seasons.html", seasons=[g.season, *g.season.past[::-1]])


@pages.get("/leaders")
def season_leaders() -> str:
    return render_template("leaders.html", stats=site().stats(g.season), titles=leaders.LEADERS)


def _download(data: bytes, kind: str) -> Response:
    return Response(data, mimetype=kind, headers={"Content-Disposition": "attachment"})


@pages.get("/schedule.csv")
def schedule_csv() -> Response:
    return _download(exports.csv_bytes(reports.schedule(g.season)), "text/csv")


@pages.get("/schedule.ics")
def schedule_ics() -> Response:
    return _download(exports.calendar_bytes(g.season), "text/calendar")


@pages.get("/standings.csv")
def standings_csv() -> Response:
    return _download(exports.csv_bytes(reports.standings(g.season)), "text/csv")


@pages.get("/qr.svg")
def qr_code() -> Response:
    picture = io.BytesIO()
    segno.make_qr(site().url).save(picture, kind="svg", scale=8, light="white")
    return Response(picture.getvalue(), mimetype="image/svg+xml", headers={"Cache-Control": "max-age=60"})
