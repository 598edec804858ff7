"""The host's pages for a day of games: rounds, clocks, announcements and the boards' codes."""

from flask import Blueprint, abort, flash, render_template, request

from common.errors import BadInput
from gui.web.forms import action
from gui.web.scoreboards import scoreboards
from gui.web.site import site
from league.network.messages import RoundClock
from league.network.server import LOOPBACK
from league.questions import Ask, Question

pages = Blueprint("game_day", __name__, url_prefix="/host")
_MINUTES = Question("minutes", Ask("Minutes", low=0.1, high=1440), float, True, None)
_ROUND = Question("round", Ask("Round", low=1, high=99_999), int, True, None)


@pages.get("")
def today() -> str:
    place, now = site(), site().host.round
    later = (
        game.round for game in place.league.fixtures.values() if not game.score and now and game.round > now
    )
    return render_template(
        "today.html",
        host=place.host,
        trouble=place.host_server.trouble,
        notices=list(place.host.notices),
        boards=scoreboards(place.host),
        next_round=min(later, default=None),
    )


@action(pages, "/clocks", "game_day.today")
def clocks() -> None:
    host, run = site().host, request.form.get("do") == "start"
    host.set_clocks(run)
    reached = sum(map(host.connected, list(host.heard)))
    flash(f"Told {reached} of {site().league.boards} boards to {'start' if run else 'pause'}.")


@action(pages, "/round-clock", "game_day.today")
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


@action(pages, "/round", "game_day.today")
def open_round() -> None:
    site().host.open_round(_ROUND.answer(request.form.get("round", ""), ()))


@action(pages, "/announce", "game_day.today")
def announce() -> None:
    site().host.announce(request.form.get("text", ""))
    flash("Announced.")


@action(pages, "/notices", "game_day.today")
def clear_notices() -> None:
    site().host.notices.clear()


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
    site().host.host_secrets.renew(board)
    flash(f"Board {board} has a new code. The old one no longer works.")
