"""A page on the local network that takes one video from a phone, and does nothing else."""

import secrets
import shutil
import tempfile
import threading
from contextlib import suppress
from pathlib import Path

from flask import Flask, Response, abort, render_template, request
from werkzeug.exceptions import ClientDisconnected, HTTPException
from werkzeug.formparser import FormDataParser
from werkzeug.serving import WSGIRequestHandler, make_server

from common.errors import BadInput
from vision.clip import Clip
from vision.reel import SPARE_BYTES

MOST_BYTES = 500 * 10**6
_BLOCK_BYTES = 2**20
_NO_ROOM = "The console's disk has no room for that video. Free some space there, then send it again."
_STALLED = (
    "The video stopped arriving. Move nearer to the Wi-Fi, keep this page on the screen, and send it again."
)
_NONCE = secrets.token_urlsafe(12)
_HEADERS = {
    "Content-Security-Policy": f"default-src 'none'; style-src 'unsafe-inline'; script-src 'nonce-{_NONCE}'; "
    "form-action 'self'; frame-ancestors 'none'",
    "Referrer-Policy": "no-referrer",
    "Cache-Control": "no-store",
}


class _Refused(Exception):
    def __init__(self, words: str, status: int) -> None:
        self.words, self.status = words, status


class _Handler(WSGIRequestHandler):
    timeout = 30

    def log(self, *_: object) -> None:
        """The address holds the token."""


class ClipUpload:
    """Owns the server, its one-time token and the video that it took."""

    def __init__(self, address: str, scratch: Path, most_bytes: int = MOST_BYTES) -> None:
        self._token, self._most_bytes = secrets.token_urlsafe(12), most_bytes
        self._lock, self._closed = threading.Lock(), False
        self.video: Path | None = None
        self.trouble = ""
        """Why the last video was not taken."""
        app = Flask(__name__, static_folder=None)
        app.add_url_rule("/<token>", view_func=self._page, methods=["GET", "POST"])
        app.register_error_handler(HTTPException, self._failure)
        app.after_request(_guarded)
        try:
            self._server = make_server(address, 0, app, threaded=True, request_handler=_Handler)
            scratch.mkdir(parents=True, exist_ok=True)
            self._folder = Path(tempfile.mkdtemp(".reels", dir=scratch))
        except (OSError, SystemExit) as error:  # Werkzeug exits where it cannot listen.
            raise BadInput(f"Cannot offer a page at {address}. Choose a file instead.") from error
        self.url = f"http://{address}:{self._server.port}/{self._token}"
        threading.Thread(target=self._server.serve_forever, args=(0.05,), daemon=True).start()

    def close(self) -> None:
        self._closed = True
        self._server.shutdown()
        shutil.rmtree(self._folder, ignore_errors=True)

    def _page(self, token: str) -> tuple[str, int]:
        if self._spent or not secrets.compare_digest(token.encode(), self._token.encode()):
            abort(404)
        if request.method != "POST":
            return self._told(asking=True), 200
        try:
            self._receive()
        except _Refused as refusal:
            # A browser shows no answer until it has sent everything.
            with suppress(ClientDisconnected):
                while request.stream.read(_BLOCK_BYTES):
                    pass
            self.trouble = refusal.words
            return self._told(refusal.words, asking=True), refusal.status
        return self._told("The console has the video. You can close this page."), 200

    def _receive(self) -> None:
        size, path = request.content_length or 0, self._folder / secrets.token_hex(8)
        if size > self._most_bytes:
            raise _Refused(self._too_large, 413)
        try:
            # It is copied once more, and the game must still have room for its record.
            if shutil.disk_usage(self._folder).free < 2 * size + SPARE_BYTES:
                raise _Refused(_NO_ROOM, 507)
            with path.open("w+b") as file:
                parser = FormDataParser(lambda *_, **__: file, _BLOCK_BYTES, max_form_parts=1)
                _, _, sent = parser.parse(request.stream, request.mimetype, size, request.mimetype_params)
            if not sent.get("video"):
                raise _Refused("Choose a video first.", 400)
            Clip(path)
            with self._lock:
                if self._spent:
                    abort(404)
                self.video = path
        except ClientDisconnected:
            raise _Refused(_STALLED, 408) from None
        except BadInput as refusal:
            raise _Refused(str(refusal).replace(f"'{path}'", "That file"), 400) from None
        except OSError:
            if self._closed:
                abort(404)
            raise _Refused(_NO_ROOM, 507) from None
        finally:
            if self.video != path:
                path.unlink(missing_ok=True)

    @property
    def _spent(self) -> bool:
        return self._closed or self.video is not None

    @property
    def _too_large(self) -> str:
        return f"That video is over {self._most_bytes / 1e6:g} MB. Trim it to the play, then send it again."

    def _failure(self, error: HTTPException) -> tuple[str, int]:
        if error.code == 404:
            return self._told("This code is wrong or has been used. Ask the console for a new one."), 404
        return self._told("The console could not take that. Send one video again.", True), error.code or 400

    def _told(self, words: str = "", asking: bool = False) -> str:
        return render_template(
            "clip_upload.html",
            words=words,
            asking=asking,
            most_bytes=self._most_bytes,
            too_large=self._too_large,
            nonce=_NONCE,
        )


def _guarded(response: Response) -> Response:
    response.headers.update(_HEADERS)
    return response
