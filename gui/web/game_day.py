"""The host's pages for a day of games: rounds, clocks, announcements and the boards' codes."""

from flask import Blueprint, abort, render_template, request

from common.errors import BadInput
from gui.web.forms import action, ask_first, is_from_a_page, say
from gui.web.scoreboards import not_paused, scoreboards
from gui.web.site import site
from league.network.assignments import current_round
from league.network.messages import RoundClock
from league.network.server import LOOPBACK
from league.questions import Ask, Question
from league.since import OutOfDate

pages = Blueprint("game_day", __name__, url_prefix="/host")
_MINUTES = Question("minutes", Ask("Minutes", low=0.1, high=1440), float, True, None)
_ROUND = Question("round", Ask("Round", low=0, high=99_999), int, True, None)


@pages.get("")
def today() -> str:
    place = site()
    shown = scoreboards(place.host)
    return render_template(
        "today.html",
        host=place.host,
        trouble=place.host_server.trouble,
        notices=list(place.host.notices),
        boards=shown,
        not_paused=not_paused(shown),
        next_round=_next_round(),
        is_open_early=place.host.round != current_round(place.league, (0, 0)),
    )


def _next_round() -> int | None:
    now, games = site().host.round, site().league.fixtures.values()
    return min((game.round for game in games if not game.score and now and game.round > now), default=None)


@action(pages, "/clocks", "game_day.today", once=False)
def clocks() -> None:
    host, run = site().host, request.form.get("do") == "start"
    host.set_clocks(run)
    reached = sum(map(host.connected, list(host.heard)))
    say(f"Told {reached} of {site().league.boards} boards to {'start' if run else 'pause'}.")


@action(pages, "/round-clock", "game_day.today", once=False)
def round_clock() -> None:
    host, do = site().host, request.form.get("do")
    if do == "set":
        host.set_round_clock(RoundClock(60 * _MINUTES.answer(request.form.get("minutes", ""), ()), True))
    elif do == "clear":
        host.set_round_clock(None)
    elif reading := host.round_clock:
        host.set_round_clock(RoundClock(reading.left_s, do == "start"))
    else:
        raise BadInput("The round clock is not set. Give it some minutes first.")


@action(pages, "/round", "game_day.today", once=False)
def open_round() -> None:
    """Round 0 takes an opening back."""
    host, number = site().host, _ROUND.answer(request.form.get("round", ""), ())
    if number and number != host.round:
        if is_from_a_page() and number != _next_round():
            raise OutOfDate(f"Round {number} is not the next one.")
        games = [game for game in site().league.fixtures.values() if not game.score and not game.flex]
        slow = [f"{game} has no result yet." for game in games if game.round < number]
        ask_first([f"Round {number} goes out to the boards whose teams are free.", *slow[:20]])
    host.open_round(number)
    say(f"Round {number} is open." if number else "Taken back. Games that have begun play on.")


@action(pages, "/announce", "game_day.today")
def announce() -> None:
    site().host.announce(request.form.get("text", ""))
    say("Announced.")


@action(pages, "/notices", "game_day.today", once=False)
def clear_notices() -> None:
    """Only those that the page showed."""
    notices = site().host.notices
    for notice in list(notices):
        if notice in request.form.getlist("notice") or not is_from_a_page():
            notices.remove(notice)


@pages.get("/boards")
def boards() -> str:
    host_server = site().host_server
    return render_template(
        "boards.html",
        host_server=host_server,
        codes={board: host_server.code(board) for board in range(1, site().league.boards + 1)},
        url=site().url,
        private=host_server.where.address == LOOPBACK,
    )


@action(pages, "/boards/<int:board>", "game_day.boards")
def renew(board: int) -> None:
    if not 1 <= board <= site().league.boards:
        abort(404)
    host = site().host
    if is_from_a_page() and request.form["seen"] != str(host.host_secrets.kept.renewals.get(board, 0)):
        raise OutOfDate(f"Board {board} has had a new code since.")
    ask_first([f"The code of board {board} stops working, and that board must join again with the new one."])
    host.host_secrets.renew(board)
    say(f"Board {board} has a new code. The old one no longer works.")
