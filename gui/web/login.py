"""The host's password. There is none until the host chooses it, by a link that only his computer shows."""

import hmac
import secrets
from contextlib import suppress

from flask import Blueprint, abort, redirect, render_template, request, session, url_for
from flask.typing import ResponseReturnValue
from werkzeug.exceptions import RequestEntityTooLarge
from werkzeug.security import check_password_hash, generate_password_hash

from gui.web import forms
from gui.web.site import site

SHORTEST = 8
_WHERE_THE_LINK_IS = (
    "To choose a password, press Your pages under Host a league in the console, "
    "or open the link that 'buzzref host' printed when it last started."
)
pages = Blueprint("login", __name__, url_prefix="/host")


def _pass() -> str:
    """A new password or a logout ends every login, also one whose cookie was copied."""
    host_secrets = site().host.host_secrets
    return host_secrets.derived(f"login {host_secrets.kept.password_hash} {host_secrets.kept.logouts}").hex()


def is_host() -> bool:
    return bool(site().host.host_secrets.kept.password_hash) and hmac.compare_digest(
        session.get("pass", ""), _pass()
    )


def hold_form() -> None:
    """Until its sender has logged in."""
    with suppress(RequestEntityTooLarge):
        if forms.is_from_a_page():
            form, session["unsent"] = forms.sent_form(), secrets.token_urlsafe(16)
            site().unsent.put(session["unsent"], form, form.size)


def _let_in() -> ResponseReturnValue:
    unsent, page = session.get("unsent"), session.get("next", url_for("game_day.today"))
    session.clear()
    session.permanent, session["pass"] = True, _pass()
    if unsent:
        session["unsent"] = unsent
        return redirect(url_for("office.unsent"), 303)
    return redirect(page if site().league.clubs else url_for("office.set_up"), 303)


@pages.route("/welcome", methods=("GET", "POST"))
def welcome() -> ResponseReturnValue:
    place = site()
    if place.host.host_secrets.kept.password_hash:
        return redirect(url_for("game_day.today"), 303)
    if not hmac.compare_digest(request.args.get("key", "").encode(), place.key.encode()):
        abort(403, f"That link is out of date. {_WHERE_THE_LINK_IS}")
    if request.method == "GET":
        return render_template("login.html", first=True)
    password = request.form.get("password", "")
    if len(password) < SHORTEST:
        return render_template("login.html", first=True, why=f"Use {SHORTEST} characters or more."), 400
    place.host.host_secrets.keep(password_hash=generate_password_hash(password))
    place.key = secrets.token_urlsafe(12)
    return _let_in()


@pages.route("/login", methods=("GET", "POST"))
def log_in() -> ResponseReturnValue:
    place, address = site(), request.remote_addr or "0.0.0.0"
    stored = place.host.host_secrets.kept.password_hash
    if not stored:
        abort(403, f"There is no password yet. {_WHERE_THE_LINK_IS}")
    if request.method == "GET":
        return render_template("login.html")
    if wait_s := place.logins.wait_s(address):
        page = render_template("login.html", why=f"Too many tries. Wait {wait_s} seconds.")
        return page, 429, {"Retry-After": str(wait_s)}
    if not check_password_hash(stored, request.form.get("password", "")):
        return render_template("login.html", why="That is not the password."), 403
    place.logins.forgive(address)
    return _let_in()


@pages.post("/logout")
def log_out() -> ResponseReturnValue:
    if is_host():
        host_secrets = site().host.host_secrets
        host_secrets.keep(logouts=host_secrets.kept.logouts + 1)
    session.clear()
    return redirect(url_for("spectators.live"), 303)
