"""The web application, and the guards that every request passes."""

import hmac
import secrets
from contextlib import suppress
from datetime import timedelta
from ipaddress import ip_address
from typing import Any

from flask import Flask, Response, abort, g, redirect, render_template, request, session, url_for
from flask.typing import ResponseReturnValue
from werkzeug.exceptions import HTTPException

from common.errors import BadInput
from common.tables import MOST_BYTES
from game.words import clock_text
from gui.web import forms, game_day, login, office, spectators
from gui.web.site import Site, site
from league.played import videos
from league.questions import money
from league.reports import cell
from league.reports.calendar import when

MOST_REQUEST_BYTES = videos.MOST_BYTES + 100_000
_HEADERS = {
    "Content-Security-Policy": "default-src 'self'; base-uri 'none'; form-action 'self'; "
    "frame-ancestors 'self'",
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "same-origin",
}
_SORRY = {
    404: "There is no such page.",
    405: "That page is not for sending to.",
    413: f"That is too large. A table or a game may be {MOST_BYTES // 10**6} MB, and a video "
    f"{videos.MOST_BYTES // 10**6} MB. Nothing was changed.",
}


def make_app(place: Site) -> Flask:
    app = Flask(__name__)
    app.extensions["buzzref"] = place
    app.config.update(
        SECRET_KEY=place.host.host_secrets.derived("cookie"),
        SESSION_COOKIE_NAME=f"buzzref-{place.league.id}",
        SESSION_COOKIE_SAMESITE="Strict",
        SESSION_REFRESH_EACH_REQUEST=False,
        PERMANENT_SESSION_LIFETIME=timedelta(hours=24),
        MAX_CONTENT_LENGTH=10_000,
    )
    app.jinja_options = {"trim_blocks": True, "lstrip_blocks": True}
    app.add_template_filter(cell)
    app.add_template_filter(clock_text, "clock")
    app.add_template_filter(money)
    app.add_template_global(when)
    app.add_template_global(forms.messages)
    app.add_template_global(_token, "token")
    app.add_template_global(_address, "address")
    app.context_processor(_common)
    app.before_request(_guard)
    app.after_request(_headers)
    app.register_error_handler(HTTPException, _refusal)
    app.register_error_handler(BadInput, lambda error: (render_template("sorry.html", why=str(error)), 400))
    for pages in (spectators.pages, login.pages, game_day.pages, office.pages):
        app.register_blueprint(pages)
    return app


def _token() -> str:
    return str(session.setdefault("token", secrets.token_urlsafe(24)))


def _address() -> str:
    """Where this page can be fetched. One that answers a form has that form's address, which cannot."""
    return url_for(g.page, **g.page_values) if "page" in g else request.path


def _common() -> dict[str, Any]:
    with suppress(BadInput):  # The page that says the file is unreadable must still be drawn.
        return {
            "league": g.get("season") or site().league,
            "logged_in": login.is_host(),
            "has_past": bool(site().league.past),
        }
    return {"league": None, "logged_in": False}


def _local_name(name: str) -> bool:
    """A stranger's domain that has been pointed at this computer is not one."""
    with suppress(ValueError):
        return bool(ip_address(name))
    return "." not in name or name.endswith((".local", ".lan", ".home.arpa"))


def _guard() -> ResponseReturnValue | None:
    if not _local_name(request.host.rsplit(":", 1)[0].lower()):
        abort(400, f"Open these pages at {site().url}")
    private = request.blueprint in (game_day.pages.name, office.pages.name)
    is_post = request.method == "POST" and request.blueprint is not None
    is_ours = request.headers.get("Origin") in (None, f"{request.scheme}://{request.host}")
    if private:
        is_protest = (request.view_args or {}).get("kind") == "protest" and login.is_host()
        request.max_content_length = MOST_REQUEST_BYTES if is_protest else MOST_BYTES + 100_000
    if private and not login.is_host():
        if not is_post:
            session["next"] = request.path
        elif is_ours:
            login.hold_form()
        return redirect(url_for("login.log_in"), 303)
    if is_post:
        theirs, ours = request.form.get("token", "").encode(), session.get("token", "").encode()
        if is_ours and ours and hmac.compare_digest(theirs, ours):
            return None
        if is_ours and private and forms.is_from_a_page():
            return forms.offering_again(forms.sent_form()), 403
        abort(403, "That form is out of date, or came from another site. Load the page again, then retry.")
    return None


def _headers(response: Response) -> Response:
    response.headers.update(_HEADERS)
    response.headers.setdefault("Cache-Control", "no-store")
    return response


def _refusal(error: HTTPException) -> ResponseReturnValue:
    code = error.code or 500
    is_ours = code == 404 and error.description != type(error).description
    return render_template(
        "sorry.html", why=error.description if is_ours else _SORRY.get(code, error.description)
    ), code
