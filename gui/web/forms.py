"""What the host's forms have in common. A refused form comes back with what was typed in it."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from flask import Blueprint, current_app, flash, g, make_response, redirect, request, url_for
from flask.typing import ResponseReturnValue

from common.errors import BadInput
from common.tables import MOST_BYTES
from common.text import printable
from gui.web.site import site
from league.file import Transaction

MOST_FLASHED = 1500
"""Characters, since they travel in a cookie."""


def action(pages: Blueprint, rule: str, page: str) -> Callable[[Callable[..., None]], None]:
    """Registers a form's handler. `page` is where it leads, unless it calls `leads_to`."""

    def register(handler: Callable[..., None]) -> None:
        def view(**blanks: Any) -> ResponseReturnValue:
            leads_to(page)
            try:
                handler(**blanks)
            except BadInput as error:
                g.refusal = str(error)
                return make_response(current_app.view_functions[g.page](**g.page_values), 400)
            return redirect(url_for(g.page, **g.page_values), 303)

        pages.add_url_rule(rule, handler.__name__, view, methods=("POST",))

    return register


def leads_to(page: str, **values: str) -> None:
    g.page, g.page_values = page, values


@contextmanager
def changing() -> Iterator[Transaction]:
    place = site()
    with place.file.changing() as change:
        yield change
    place.host.notices.extend(change.affected)
    place.host.has_work.set()
    room = MOST_FLASHED
    for line in (change.told + change.affected) or ["Nothing has changed."]:
        if room > 0:
            flash(line[:room])
        room -= len(line)


def upload(field: str, most_bytes: int = MOST_BYTES) -> tuple[bytes, str] | None:
    """A file's bytes, and a name that is for messages only."""
    sent = request.files.get(field)
    if sent is None or not sent.filename:
        return None
    name, data = printable(sent.filename[-80:]), sent.read(most_bytes + 1)
    if len(data) > most_bytes:
        raise BadInput(f"'{name}' is larger than {most_bytes // 10**6} MB. Check that it is the right file.")
    return data, name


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
