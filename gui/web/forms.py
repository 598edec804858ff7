"""What the host's forms have in common.

Each says in `seen` what its page showed. It then takes effect once and only on that state, and asks before it
discards anything. Whatever stops it, it comes back with what was typed and uploaded. A post with no `seen`
is a program's, and is carried out at once.
"""

from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from hashlib import sha256
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from flask import (
    Blueprint,
    current_app,
    flash,
    g,
    get_flashed_messages,
    make_response,
    redirect,
    render_template,
    request,
    url_for,
)
from flask.typing import ResponseReturnValue
from werkzeug.exceptions import HTTPException

from common.errors import BadInput
from common.tables import MOST_BYTES
from common.text import printable
from gui.web.held import Answer, SentForm, Upload
from gui.web.site import site
from league.file import Transaction
from league.since import OutOfDate, Since

_HELD = "_held"
"""Ends the name of a field that stands for an earlier upload."""
_PAGES = ("game_day.today", "game_day.boards", "office.set_up", "office.games", "office.season", "office.log")


class _NotAgreed(Exception):
    def __init__(self, lines: list[str]) -> None:
        self.lines = lines


def action(
    pages: Blueprint, rule: str, page: str, once: bool = True
) -> Callable[[Callable[..., None]], None]:
    """Registers a form's handler. It leads back to its own page or, from a program, to `page`.

    `once` is for all but the forms that can be repeated with no harm and no change to what they have seen.
    """

    def register(handler: Callable[..., None]) -> None:
        def view(**blanks: Any) -> ResponseReturnValue:
            leads_to(page)
            form = sent_form()
            g.uploads, g.said = form.uploads, []
            if "back" in request.form:
                g.was_declined = True
                return _again(200)
            try:
                with site().one_form_at_a_time:
                    _carry_out(lambda: handler(**blanks), form, once and is_from_a_page())
            except _NotAgreed as question:
                return asking(form, "Is this what you want?", question.lines, _digest(question.lines))
            except BadInput as error:
                g.refusal, g.is_out_of_date = str(error), isinstance(error, OutOfDate)
                return _again(409 if g.is_out_of_date else 400)
            _flash(g.said)
            return redirect(url_for(g.page, **g.page_values), 303)

        pages.add_url_rule(rule, handler.__name__, view, methods=("POST",))

    return register


def _carry_out(handler: Callable[[], None], form: SentForm, once: bool) -> None:
    place = site()
    place.file.read()  # After a return to an earlier copy, the same form is news again.
    uploads = {name: upload.key for name, upload in form.uploads.items()}
    key = _digest((form.path, sorted(form.fields), uploads, place.file.setbacks))
    earlier = place.answered.get(key) if once else None
    # Once the league has moved on, the earlier answer may be untrue. The form is then judged afresh.
    if earlier and earlier.mark in (None, place.file.log()[-1].mark):
        g.said = [*earlier.said, "It was sent twice, and counts once."]
        return
    handler()
    if once:
        place.answered.put(key, Answer(g.said, g.get("mark_afterwards")))


def _digest(value: object) -> str:
    return sha256(ascii(value).encode()).hexdigest()


def _flash(lines: list[str]) -> None:
    """The cookie carries only their key, since it has no room for a long answer."""
    if lines:
        flash(key := _digest(lines))
        site().messages.put(key, lines, sum(map(len, lines)))


def messages() -> list[str]:
    """What the last form was told. It is given once."""
    return [line for key in get_flashed_messages() for line in site().messages.get(str(key)) or ()]


def _hold(uploads: dict[str, Upload]) -> None:
    for upload in uploads.values():
        site().uploads.put(upload.key, upload, len(upload.data) + 1000)


def _again(status: int) -> ResponseReturnValue:
    _hold(g.uploads)
    g.setdefault("sent", request.form)
    g.mark = site().file.log()[-1].mark
    return make_response(current_app.view_functions[g.page](**g.page_values), status)


def asking(form: SentForm, question: str, lines: list[str], agreed: str = "") -> str:
    """A page that sends the form once more, or goes back to it."""
    _hold(form.uploads)
    held = [(name + _HELD, upload.key) for name, upload in form.uploads.items()]
    fields = [*form.fields, *held, ("agreed", agreed)]
    return render_template("ask.html", question=question, lines=lines, action=form.path, fields=fields)


def offering_again(form: SentForm) -> str:
    """For a form that came from before the login. It cannot be trusted unseen."""
    lines = [
        f"{name.replace('_', ' ').capitalize()}: {value[:300]}"
        for name, value in form.fields
        if value and name not in ("seen", "page", "card")
    ]
    lines += [f"File: {upload.name}" for upload in form.uploads.values()]
    leads_to("game_day.today")
    return asking(
        form, "This was not saved, because your login had ended. Send it now?", [f"To: {form.path}", *lines]
    )


def sent_form() -> SentForm:
    fields, uploads = [], {}
    for name, value in request.form.items(multi=True):
        if name.endswith(_HELD):
            if upload := site().uploads.get(value):
                uploads[name.removesuffix(_HELD)] = upload
        elif name not in ("token", "agreed", "back"):
            fields.append((name, value))
    for name, file in request.files.items():
        if file.filename:
            uploads[name] = Upload(file.read(), printable(file.filename[-80:]))
    return SentForm(request.path, fields, uploads)


def is_from_a_page() -> bool:
    return "seen" in request.form


def leads_to(page: str, **values: str) -> None:
    g.page, g.page_values = page, values
    with suppress(HTTPException):
        own, own_values = current_app.url_map.bind("").match(request.form.get("page", "/"))
        if own in _PAGES:
            g.page, g.page_values = own, dict(own_values)


def say(*lines: str) -> None:
    g.said = [*g.said, *lines]


def ask_first(lines: list[str]) -> None:
    """Goes on only once the host has said yes to these very words."""
    if is_from_a_page() and request.form.get("agreed") != _digest(lines):
        raise _NotAgreed(lines)


@contextmanager
def changing(
    check: Callable[[Since], None] = Since.check_season, always_ask: bool = False
) -> Iterator[Transaction]:
    """`check` refuses the form if what it rests on has changed since its page was shown."""
    place = site()
    with place.file.writing():
        if is_from_a_page():
            check(Since(place.league, place.file.log(), request.form["seen"]))
        with place.file.changing() as change:
            yield change
        if always_ask or change.warnings or change.affected:
            ask_first(change.account)
        g.mark_afterwards = change.log[-1].mark
    place.host.notices.extend(change.affected)
    place.host.has_work.set()
    say(*change.account or ["Nothing has changed."])


def upload(field: str, most_bytes: int = MOST_BYTES) -> tuple[bytes, str] | None:
    """A file's bytes and its name."""
    sent = g.uploads.get(field)
    if sent is None:
        if field + _HELD in request.form:
            raise BadInput("The file is no longer held. Choose it again.")
        return None
    if len(sent.data) > most_bytes:
        raise BadInput(
            f"'{sent.name}' is larger than {most_bytes // 10**6} MB. Check that it is the right file."
        )
    return sent.data, sent.name


def needed_upload(field: str) -> tuple[bytes, str]:
    if found := upload(field):
        return found
    raise BadInput("No file was chosen. Choose one, then press the button again.")


@contextmanager
def as_file(data: bytes, name: str) -> Iterator[Path]:
    """For readers that want a path. Their messages get the user's name for it."""
    with TemporaryDirectory() as folder:
        path = Path(folder) / "upload.toml"
        path.write_bytes(data)
        try:
            yield path
        except BadInput as error:
            raise BadInput(str(error).replace(str(path), name)) from None
