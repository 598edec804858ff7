"""The host's pages for the league itself: teams, format, results, the season's procedures and the log."""

import io
from collections.abc import Callable

from flask import Blueprint, Response, abort, render_template, request, send_file
from msgspec.structs import replace

from common.tables import parse_table
from game import rulesets
from gui.web.forms import action, as_file, changing, leads_to, needed_upload, upload
from gui.web.site import site
from league import reports
from league import set_up as setting_up
from league.entries import kinds
from league.played import results, videos
from league.played.hand_in import hand_in_game
from league.questions import questions
from league.schedule import clubs
from league.schedule.plan import Plan
from league.season import picks, rosters
from league.season.settings import SeasonSettings

pages = Blueprint("office", __name__, url_prefix="/host")
_TOPIC_OF = {kind.kind(): topic for topic, listed in kinds.TOPICS.items() for kind in listed}


@pages.context_processor
def _for_forms() -> dict[str, object]:
    return {"questions": questions, "teams": picks.drafting(site().league)}


@pages.get("/set-up")
def set_up() -> str:
    return render_template(
        "set_up.html",
        listed=clubs.as_typed(site().league.clubs.values()),
        plan=questions(Plan),
        settings=questions(SeasonSettings),
        rulesets=rulesets.shipped(),
        presets=setting_up.presets(),
    )


def _sent_teams() -> tuple[clubs.Club, ...] | None:
    """None where the form leaves them as they are."""
    if sent := upload("file"):
        return clubs.read_clubs(*sent)[0]
    text = "\n".join(request.form.get("teams", "").splitlines())
    if "teams" not in request.form or text == clubs.as_typed(site().league.clubs.values()):
        return None
    return clubs.typed_clubs(text)


@action(pages, "/teams", "office.set_up")
def save_teams() -> None:
    """With the format, so that neither half of the page loses what was typed in the other."""
    _save(_sent_teams())


@action(pages, "/settings", "office.set_up")
def save_settings() -> None:
    _save(None)


def _save(teams: tuple[clubs.Club, ...] | None) -> None:
    rules = rulesets.load_shipped(name) if (name := request.form.get("rules")) else None
    if sent := upload("rules_file"):
        with as_file(*sent) as path:
            rules = rulesets.load(path)
    with changing() as change:
        for entry in setting_up.changes(change.league, request.form, site().host.today(), teams, rules):
            change.enter(entry)


@pages.get("/results")
def games() -> str:
    place = site()
    now = place.host.round or 0
    waiting = [
        game for game in place.league.fixtures.values() if not game.score and (game.round <= now or game.flex)
    ]
    return render_template("results.html", waiting=waiting, kinds=kinds.TOPICS["games"])


@action(pages, "/import", "office.games")
def import_results() -> None:
    data, name = needed_upload("file")
    lines = parse_table(data, name, results.COLUMNS, results.OPTIONAL)
    day_first = {"day": True, "month": False}.get(request.form.get("first", ""))
    with changing() as change:
        results.import_results(change, lines, name, site().host.today(), day_first)


@action(pages, "/hand-in", "office.games")
def hand_in() -> None:
    data, name = needed_upload("file")
    with as_file(data, name) as path, changing() as change:
        hand_in_game(change, path, name, site().host.today(), request.form.get("game"))


@pages.get("/season/<topic>")
def season(topic: str) -> str:
    place = site()
    league, today = place.league, place.host.today()
    offered = {
        name: on
        for name, listed in kinds.TOPICS.items()
        if name != "games" and (on := [kind for kind in listed if kinds.is_on(kind, league)])
    }
    if topic not in offered:
        abort(404)
    shown: dict[str, Callable[[], list[reports.Row]]] = {
        "rosters": lambda: reports.players(league, today),
        "coaches": lambda: reports.coaches(league, today),
        "draft": lambda: reports.draft_order(league)["picks"],
    }
    return render_template(
        "season.html",
        topic=topic,
        offered=offered,
        rows=shown[topic]() if topic in shown else [],
        waivers=reports.draft_order(league)["waivers"] if topic == "draft" else [],
        entries=[row for row in reports.log(place.file) if _TOPIC_OF.get(row["kind"]) == topic][::-1],
    )


@action(pages, "/enter/<kind>", "office.games")
def enter(kind: str) -> None:
    of_kind = kinds.TYPED.get(kind) or abort(404)
    if _TOPIC_OF[kind] != "games" and kinds.is_on(of_kind, site().league):
        leads_to("office.season", topic=_TOPIC_OF[kind])
    typed = {name: "\n".join(request.form.getlist(name)) for name in request.form}
    with changing() as change:
        entry = kinds.typed_entry(of_kind, typed, change.league, site().host.today())
        if isinstance(entry, rosters.NewRoster):
            lines = parse_table(*needed_upload("file"), *rosters.COLUMNS)
            entry = replace(entry, figures=rosters.read_figures(lines))
        number = change.enter(entry)
        if kind == "protest" and (video := upload("video", videos.MOST_BYTES)):
            videos.attach(change, number, *video)


@pages.get("/log")
def log() -> str:
    return render_template("log.html", entries=reports.log(site().file)[::-1])


@action(pages, "/log/<int:entry>", "office.log")
def reverse(entry: int) -> None:
    with changing() as change:
        change.reverse(entry, site().host.today())


@pages.get("/videos/<int:entry>")
def video(entry: int) -> Response:
    kind, data = videos.video_of(site().file, entry) or abort(404)
    return send_file(io.BytesIO(data), kind)
