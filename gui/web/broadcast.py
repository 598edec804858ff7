"""The broadcast's page, for OBS or a television's browser. It is given pictures, and can only show them."""

import socket
import threading
from collections.abc import Iterator
from contextlib import suppress

from flask import Flask, Response, abort, render_template, request
from werkzeug.serving import BaseWSGIServer, WSGIRequestHandler, make_server

from common.errors import BadInput

LOOPBACK = "127.0.0.1"
PORTS = range(8630, 8640)
"""The first that is free is used, so the address is the same from game to game."""
MOST_VIEWERS = 20
"""At each address, so that the network cannot crowd out this computer."""
_PART = b"--picture\r\nContent-Type: image/jpeg\r\n\r\n"
_REPEAT_S = 1.0
"""A still picture is sent again this often, which is how a viewer who has left is noticed."""
_BUFFER_BYTES = 128 * 1024
_HEADERS = {
    "Content-Security-Policy": "default-src 'none'; img-src 'self'; script-src 'self'; connect-src 'self'; "
    "style-src 'unsafe-inline'",
    "Cross-Origin-Resource-Policy": "same-origin",
    "Cache-Control": "no-store",
}


class _Handler(WSGIRequestHandler):
    protocol_version = "HTTP/1.0"  # One write for each picture, with no chunks.
    timeout = 10

    def setup(self) -> None:
        super().setup()
        # A small buffer makes a slow viewer skip pictures, where a large one would put him seconds behind.
        self.connection.setsockopt(socket.SOL_SOCKET, socket.SO_SNDBUF, _BUFFER_BYTES)

    def log(self, *_: object) -> None:
        pass


class BroadcastSite:
    """The page at one address. Each viewer has a thread, which sends the newest picture whenever it can."""

    def __init__(self, address: str = LOOPBACK) -> None:
        self._changed = threading.Condition()
        self._part, self._closed = b"", False
        self._watching: list[str] = []
        """The name that each viewer's page gave itself."""
        app = Flask(__name__)
        name = socket.gethostname()
        # A stranger's domain that has been pointed at this computer is none of these.
        app.config["TRUSTED_HOSTS"] = [address, "localhost", name, f"{name}.local"]
        app.add_url_rule("/", "page", lambda: render_template("broadcast.html"))
        app.add_url_rule("/stream", "stream", self._stream)
        app.add_url_rule("/watching", "watching", self._is_watching)
        app.after_request(_guarded)
        self._server = _listening(address, app)
        self.url = f"http://{address}:{self._server.port}/"
        self._serving = threading.Thread(target=self._server.serve_forever, args=(0.05,), daemon=True)
        self._serving.start()

    @property
    def viewers(self) -> int:
        return len(self._watching)

    @property
    def waiting(self) -> bool:
        """A first viewer has come, and has no picture yet."""
        return not self._part

    def show(self, jpeg: bytes) -> None:
        """It never waits for a viewer."""
        with self._changed:
            self._part = jpeg + b"\r\n" + _PART  # A browser shows a picture only once the next part begins.
            self._changed.notify_all()

    def close(self) -> None:
        with self._changed:
            self._closed = True
            self._changed.notify_all()
        self._server.shutdown()
        self._serving.join()  # It closes the port as it ends.

    def _stream(self) -> Response:
        if self.viewers >= MOST_VIEWERS:
            abort(503, f"The broadcast has {MOST_VIEWERS} viewers, which is all it takes. Try again later.")
        parts = self._parts(request.args.get("viewer", ""))
        return Response(parts, content_type="multipart/x-mixed-replace; boundary=picture")

    def _parts(self, viewer: str) -> Iterator[bytes]:
        with self._changed:
            # With nobody watching no pictures are made, so the last one may be old.
            self._part = self._part if self._watching else b""
            self._watching.append(viewer)
        try:
            yield _PART
            sent = b""
            while True:
                with self._changed:
                    if self._part is sent and not self._closed:
                        self._changed.wait(_REPEAT_S)
                    if self._closed:
                        return
                    sent = self._part
                yield sent
        finally:
            with self._changed:
                self._watching.remove(viewer)

    def _is_watching(self) -> dict[str, bool]:
        """A browser does not tell a page that its stream has ended, so the page asks."""
        return {"watching": request.args.get("viewer") in self._watching}


def _listening(address: str, app: Flask) -> BaseWSGIServer:
    for port in PORTS:
        # Werkzeug would exit at a port that is taken, so it is handed a socket that already listens.
        with suppress(OSError), socket.create_server((address, port)) as listener:
            return make_server(address, port, app, True, request_handler=_Handler, fd=listener.fileno())
    raise BadInput(
        f"The broadcast's page finds no free port from {PORTS[0]} to {PORTS[-1]} at {address}. "
        "Close the programs that use them, and try again."
    )


def _guarded(response: Response) -> Response:
    response.headers.update(_HEADERS)
    return response
