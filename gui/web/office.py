"""The host's pages for the league itself: teams, format, results, the season's procedures and the log."""

import io
import zlib
from functools import partial
from itertools import groupby

from flask import (
    Blueprint,
    Response,
    abort,
    g,
    redirect,
    render_template,
    request,
    send_file,
    session,
    url_for,
)
from flask.typing import ResponseReturnValue
from werkzeug.datastructures import MultiDict

from common.tables import parse_table
from game import rulesets
from gui.web.forms import action, as_file, changing, leads_to, needed_upload, offering_again, upload
from gui.web.site import site
from league import reports
from league import set_up as setting_up
from league.entries import kinds
from league.entries.entry import LeagueEntry
from league.league import League
from league.played import results, videos
from league.played.hand_in import hand_in_game
from league.questions import questions
from league.schedule import team_lists
from league.schedule.fixtures import Fixture
from league.schedule.plan import Plan
from league.season import draft, picks, roster_files
from league.season.rosters import NewRoster
from league.season.settings import SeasonSettings
from league.since import OutOfDate, Since

pages = Blueprint("office", __name__, url_prefix="/host")
_SEASON = ("coaches", "rosters", "trades", "draft", "hearings")


@pages.before_app_request
def _note_mark() -> None:
    """What forms send back as `seen`. Taken before the page is drawn, so it never claims too much."""
    g.mark = ""
    if request.path.startswith("/host") and (log := site().file.log()):
        g.mark = log[-1].mark


@pages.app_context_processor
def _for_forms() -> dict[str, object]:
    return {"questions": questions, "kinds": kinds.TYPED, "drafting": picks.drafting, "card": _card}


def _card(league: League, game: Fixture) -> str:
    """Names a game's form, so that what was typed for it is never shown in another's."""
    return f"{league.season} {game.id} {league.ids[game.home]} {league.ids[game.away]}"


def _shown_set_up(league: League) -> dict[str, str]:
    """The text in each of the page's boxes."""
    shown = {"teams": team_lists.as_typed(league.clubs.values())}
    for values in (league.plan, league.books.settings):
        for question in questions(type(values)):
            shown[question.name] = question.shown(getattr(values, question.name))
    return shown | ({} if league.books.settings.year else {"year": ""})


@pages.get("/set-up")
def set_up() -> str:
    shown = _shown_set_up(site().league)
    return render_template(
        "set_up.html",
        shown=shown,
        version=zlib.crc32(ascii(shown).encode()),
        plan=questions(Plan),
        settings=questions(SeasonSettings),
        rulesets=rulesets.shipped(),
        presets=setting_up.presets(),
    )


@action(pages, "/teams", "office.set_up")
def save_teams() -> None:
    """The whole page, so that no part of it loses what was typed in another."""
    _save(with_teams=True)


@action(pages, "/settings", "office.set_up")
def save_settings() -> None:
    _save(with_teams=False)


def _save(with_teams: bool) -> None:
    typed = {name: "\n".join(text.splitlines()) for name, text in request.form.items()}

    def check(since: Since) -> None:
        """Boxes that were left alone overrule neither a preset nor another tab's change."""
        for name, text in _shown_set_up(since.then).items():
            if typed.get(name) == text:
                del typed[name]
        g.sent = MultiDict(typed)
        since.check_set_up()

    with changing(check) as change:
        rules = rulesets.load_shipped(name) if (name := typed.get("rules")) else None
        if sent := upload("rules_file"):
            with as_file(*sent) as path:
                rules = rulesets.load(path)
        known, teams, notes = list(change.league.clubs), None, list[str]()
        listed, sent = (
            team_lists.as_typed(change.league.clubs.values()),
            upload("file") if with_teams else None,
        )
        if sent:
            teams, notes = team_lists.read_clubs(*sent, known)
        elif with_teams and typed.get("teams", listed) != listed:
            teams, notes = team_lists.typed_clubs(typed["teams"], known)
        setting_up.save(change, typed, site().host.today(), teams, rules)
        has_headings = teams and len(teams) < len(
            list(filter(str.strip, typed.get("teams", "").splitlines()))
        )
        if change.told and (sent or notes or has_headings):
            change.warnings += setting_up.understood(change.league) + notes


@pages.get("/results")
def games() -> str:
    league, now = site().league, site().host.round or 0
    every = league.fixtures.values()
    cards = [game for game in every if not game.score and (game.round <= now or game.flex)]
    chosen = league.fixtures.get(request.args.get("game", ""))
    if "card" in request.form:
        chosen = next((game for game in every if _card(league, game) == request.form["card"]), None)
    elif request.path.endswith("/result"):
        chosen = league.fixtures.get(request.form.get("game", ""))
    return render_template(
        "results.html",
        chosen=None if chosen in cards and request.form else chosen,
        cards=[game for game in cards if game is not chosen or request.form],
        rounds=[(number, list(together)) for number, together in groupby(every, lambda game: game.round)],
    )


@action(pages, "/import", "office.games")
def import_results() -> None:
    data, name = needed_upload("file")
    lines = parse_table(data, name, results.COLUMNS, results.OPTIONAL)
    day_first = {"day": True, "month": False}.get(request.form.get("first", ""))
    with changing() as change:
        results.import_results(change, lines, name, site().host.today(), day_first)


@action(pages, "/hand-in", "office.games")
def hand_in() -> None:
    (data, name), game = needed_upload("file"), request.form.get("game", "")
    with changing(partial(_check_game, game)) as change, as_file(data, name) as path:
        hand_in_game(change, path, name, site().host.today(), game)


def _check_game(game: str, since: Since) -> None:
    """A game's number that now stands for other teams is not offered again."""
    if game in since.then.fixtures and since.then.identity(game) != since.now.identity(game):
        g.sent = MultiDict((name, text) for name, text in request.form.items(multi=True) if name != "game")
    since.check_game(game)


@pages.get("/season/<topic>")
def season(topic: str) -> str:
    place = site()
    league, today = place.league, place.host.today()
    offered = {
        name: on
        for name in _SEASON
        if (on := [kind for kind in kinds.TOPICS[name] if kinds.is_on(kind, league)])
    }
    if topic not in offered:
        abort(404)
    shown: dict[str, object] = {}
    if topic == "coaches":
        shown = {"coaches": reports.coaches(league, today)}
    elif topic == "rosters":
        shown = {"players": reports.players(league, today), "missing": roster_files.without_a_roster(league)}
    elif topic == "draft":
        turns = draft.open_turns(league) if league.champion and league.books.settings.draft_rounds else []
        shown = {"draft": reports.draft_order(league), "turns": turns[:2]}
    entries = [row for row in reports.log(place.file) if kinds.TOPIC_OF.get(row["kind"]) == topic]
    return render_template("season.html", topic=topic, offered=offered, entries=entries[::-1], **shown)


@action(pages, "/enter/<kind>", "office.games")
def enter(kind: str) -> None:
    of_kind, topic = kinds.TYPED.get(kind) or abort(404), kinds.TOPIC_OF.get(kind, "")
    if topic in _SEASON and kinds.is_on(of_kind, site().league):
        leads_to("office.season", topic=topic)
    typed = {name: "\n".join(request.form.getlist(name)) for name in request.form}
    if "pass" in typed:
        typed["name"] = ""
    with changing(partial(_check_entry, of_kind, typed)) as change:
        entry = kinds.typed_entry(of_kind, typed, change.league, site().host.today())
        if isinstance(entry, NewRoster):
            lines = parse_table(*needed_upload("file"), *roster_files.COLUMNS)
            roster_files.take_rosters(change, lines, entry.team, entry.day)
            return
        number = change.enter(entry)
        if kind == "protest" and (video := upload("video", videos.MOST_BYTES)):
            videos.attach(change, number, *video)


def _check_entry(kind: type[LeagueEntry], typed: dict[str, str], since: Since) -> None:
    try:
        _check_game(typed.get("game", ""), since)
        since.check_entry(kind, typed)
    except OutOfDate as refusal:
        if "home_score" in typed and (game := since.then.fixtures.get(typed.get("game", ""))):
            score = f"{game.away} {typed.get('away_score', '')[:9]}, {game.home} {typed['home_score'][:9]}"
            refusal.args = (f"{refusal} You typed {score}.",)
        raise


@pages.get("/unsent")
def unsent() -> ResponseReturnValue:
    """The form that the login interrupted."""
    form = site().unsent.get(session.pop("unsent", ""))
    return offering_again(form) if form else redirect(url_for("game_day.today"), 303)


@pages.get("/log")
def log() -> str:
    return render_template("log.html", entries=reports.log(site().file)[::-1])


@action(pages, "/log/<int:entry>", "office.log")
def reverse(entry: int) -> None:
    with changing(always_ask=True) as change:
        change.reverse(entry, site().host.today())


@pages.get("/videos/<int:entry>")
def video(entry: int) -> Response:
    kind, data = videos.video_of(site().file, entry) or abort(404)
    return send_file(io.BytesIO(data), kind)
