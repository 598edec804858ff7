"""The pages that anyone may read."""

import io
from itertools import groupby

import segno
from flask import Blueprint, Response, abort, render_template

from game import words
from game.play_by_play import tell
from game.row import PLAYS
from game.situation import Next
from gui.web.scoreboards import finished, named, scoreboard, scoreboards
from gui.web.site import site
from league import reports
from league.played import tickets
from league.played.game_log import GameLog
from league.reports import exports, leaders

pages = Blueprint("spectators", __name__)


@pages.get("/")
def live() -> str:
    host = site().host
    return render_template("live.html", boards=scoreboards(host), host=host, url=site().url)


@pages.get("/overlay/<int:board>")
def overlay(board: int) -> str:
    if not 1 <= board <= site().league.boards:
        abort(404)
    return render_template("overlay.html", board=scoreboard(site().host, board))


@pages.get("/games/<game_id>")
def game(game_id: str) -> str:
    place = site()
    fixture = place.league.fixtures.get(game_id) or abort(404)
    board = scoreboard(place.host, fixture.board)
    found = tickets.log_of(place.file, fixture)
    plays = play_by_play(*found) if found else []
    is_live = board.game is not None and board.game.id == game_id and not fixture.score
    return render_template(
        "game.html", game=fixture, board=board if is_live else finished(fixture), plays=plays
    )


def play_by_play(ticket: tickets.Ticket, log: GameLog) -> list[reports.Row]:
    home, away, setup, rows = ticket.home, ticket.away, log.setup, []
    for number, event in enumerate(log.events, 1):
        before, score, down = event.before, event.after.score, ""
        if event.row.play in PLAYS and before.next is Next.SCRIMMAGE:
            spot = words.yard_line(before.possession, before.ball_on)
            down = f"{before.possession.label}, {words.down_and_distance(before)} at {spot}"
        rows.append(
            {
                "number": number,
                "period": words.period_name(before.period, setup.rules),
                "clock": event.row.clock,
                "down": named(down, home, away),
                "text": named(tell(event, setup.rules, setup.player), home, away),
                "score": f"{home} {score.home}, {away} {score.away}" if score != before.score else "",
            }
        )
    return rows[::-1]


@pages.get("/standings")
def standings() -> str:
    league = site().league
    tables = {name: reports.standings(league, teams) for name, teams in league.groups.items()}
    return render_template("standings.html", tables=tables)


@pages.get("/schedule")
def schedule() -> str:
    games = list(site().league.fixtures.values())
    rounds = [(number, list(together)) for number, together in groupby(games, lambda game: game.round)]
    return render_template("schedule.html", rounds=rounds, dated=any(map(reports.day_of, games)))


@pages.get("/bracket")
def bracket() -> str:
    draw = site().league.playoffs
    columns = groupby(sorted(draw.matches, key=lambda match: match.round), lambda match: match.round)
    return render_template("bracket.html", draw=draw, columns=[list(matches) for _, matches in columns])


@pages.get("/leaders")
def season_leaders() -> str:
    return render_template("leaders.html", stats=site().stats, titles=leaders.LEADERS)


def _download(data: bytes, kind: str) -> Response:
    return Response(data, mimetype=kind, headers={"Content-Disposition": "attachment"})


@pages.get("/schedule.csv")
def schedule_csv() -> Response:
    return _download(exports.csv_bytes(reports.schedule(site().league)), "text/csv")


@pages.get("/schedule.ics")
def schedule_ics() -> Response:
    return _download(exports.calendar_bytes(site().league), "text/calendar")


@pages.get("/standings.csv")
def standings_csv() -> Response:
    return _download(exports.csv_bytes(reports.standings(site().league)), "text/csv")


@pages.get("/qr.svg")
def qr_code() -> Response:
    picture = io.BytesIO()
    segno.make_qr(site().url).save(picture, kind="svg", scale=8, light="white")
    return Response(picture.getvalue(), mimetype="image/svg+xml", headers={"Cache-Control": "max-age=60"})
