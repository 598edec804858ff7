"""A page on the local network that takes one video from a phone, and does nothing else."""

import secrets
import shutil
import tempfile
import threading
from pathlib import Path

from flask import Flask, Response, abort, render_template, request
from werkzeug.exceptions import HTTPException
from werkzeug.serving import WSGIRequestHandler, make_server

from common.errors import BadInput
from vision.clip import Clip

MOST_BYTES = 500 * 10**6
_HEADERS = {
    "Content-Security-Policy": "default-src 'none'; style-src 'unsafe-inline'; "
    "form-action 'self'; frame-ancestors 'none'",
    "Referrer-Policy": "no-referrer",
    "Cache-Control": "no-store",
}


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
        app = Flask(__name__, static_folder=None)
        app.config.update(MAX_CONTENT_LENGTH=most_bytes, MAX_FORM_PARTS=2)
        app.add_url_rule("/<token>", view_func=self._page, methods=["GET", "POST"])
        app.register_error_handler(HTTPException, self._refusal)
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
            return _told(asking=True), 200
        if not (sent := request.files.get("video")):
            return _told("Choose a video first.", asking=True), 400
        with self._lock:
            if self._spent:
                abort(404)
            path = self._folder / "video"
            try:
                sent.save(path)
                Clip(path)
            except BadInput as refusal:
                return _told(str(refusal).replace(f"'{path}'", "That file"), asking=True), 400
            except OSError:
                return _told("The console has no room for it. Free some space there.", asking=True), 507
            self.video = path
        return _told("The console has the video. You can close this page."), 200

    @property
    def _spent(self) -> bool:
        return self._closed or self.video is not None

    def _refusal(self, error: HTTPException) -> tuple[str, int]:
        if error.code == 413:
            limit = (
                f"That video is over {self._most_bytes / 1e6:g} MB. Trim it to the play, then send it again."
            )
            return _told(limit, asking=True), 413
        return _told("This code is wrong or has been used. Ask the console for a new one."), error.code or 400


def _told(words: str = "", asking: bool = False) -> str:
    return render_template("clip_upload.html", words=words, asking=asking)


def _guarded(response: Response) -> Response:
    response.headers.update(_HEADERS)
    return response
