"""What the broadcast's page adds to a camera's frame, with ten viewers."""

import socket
import time
from contextlib import suppress
from urllib.parse import urlsplit

from gui.broadcast.on_air import Broadcast
from gui.console import Console
from gui.model.application import Application

VIEWERS = 10
_PATIENCE_S = 60
_PICTURE = b"Content-Type: image/jpeg"


class WatchedBroadcast:
    """A broadcast and its viewers. They read on the caller's thread, whose time is not counted."""

    def __init__(self, application: Application, console: Console) -> None:
        self.broadcast = Broadcast(application, console)
        self.broadcast.wants_display = False
        self.broadcast.start()
        assert self.broadcast.site
        address = urlsplit(self.broadcast.site.url)
        self._viewers = [socket.create_connection((address.hostname, address.port)) for _ in range(VIEWERS)]
        for viewer in self._viewers:
            viewer.sendall(f"GET /stream HTTP/1.0\r\nHost: {address.netloc}\r\n\r\n".encode())
            viewer.settimeout(_PATIENCE_S)
            viewer.recv(1)
            viewer.setblocking(False)
        self.pictures = 0.0
        """Received so far, by each viewer on average."""
        self._refreshing_s = 0.0

    @property
    def cpu_s(self) -> float:
        """So far: that of `refresh` on this thread, and all of every other thread's."""
        return self._refreshing_s + time.process_time() - time.thread_time()

    def refresh(self) -> None:
        """It waits for the picture, so that a slow machine leaves none out."""
        started_s = time.thread_time()
        self.broadcast.refresh()
        self._refreshing_s += time.thread_time() - started_s
        self.broadcast.settle()
        if self.broadcast.trouble:
            raise RuntimeError(self.broadcast.trouble)
        for viewer in self._viewers:
            with suppress(BlockingIOError):
                while received := viewer.recv(2**20):
                    self.pictures += received.count(_PICTURE) / VIEWERS

    def close(self) -> None:
        self.broadcast.end()
        for viewer in self._viewers:
            viewer.close()
