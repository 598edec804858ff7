"""The console with its broadcast, over three figures that a stand-in camera paints where they are posed."""

import http.client
from dataclasses import replace
from urllib.parse import urlsplit

import cv2
import numpy as np

from game.action import Action, Do
from game.row import PlayType
from gui.broadcast.drawing import blank, draw
from gui.model.broadcast.framing import ASPECT
from gui.model.broadcast.shot import Badge
from tests.gui.conftest import ScriptedRoom
from vision.frames import Frame

PAINTS = ((0, 0, 220), (60, 130, 50), (200, 0, 200))
"""The runner is red, the blocker as green as the turf, and the defender purple."""


class Studio(ScriptedRoom):
    """While the board runs, everyone moves to the right, by a pixel a frame."""

    def __init__(self):
        self.hand = None
        super().__init__()
        empty = self.camera.read
        self.camera.read = lambda: self._film(empty())

    @property
    def broadcast(self):
        return self.console.broadcast

    @property
    def live_game(self):
        return self.application.live_game

    def watch(self, seconds, until=lambda: False):
        """Gives the shot that was on the air at each frame, with its time."""
        shots, end_s = [], self.clock() + seconds
        while self.clock() < end_s and not until():
            self.rig.turn()
            if not self.camera.plugged_in:
                self.clock.advance(1 / 30)
            self.broadcast.settle()
            self.console.refresh()
            shots.append((self.clock(), self.broadcast.shot))
        self.broadcast.settle()
        return shots

    def replaying(self):
        return self.broadcast.shot.badge is Badge.REPLAY

    def run(self, call, seconds=1.0, **changes):
        self.watch(1)
        self.live_game.do(Action(Do.CALL, play=PlayType.RUN, figure=0, carrier="22"))
        self.watch(0.1)
        self.live_game.start()
        self.watch(seconds)
        self.call(call, **changes)
        self.watch(2, until=lambda: not self.application.link.state.looking_again)
        self.watch(0.1)

    def colour_at(self, x_px, y_px):
        """Of the broadcast's picture, at a pixel of the camera's."""
        draw(self.broadcast.shot, picture := blank())
        return colour_at(picture, self.broadcast.shot.scene.view, x_px, y_px)

    def _film(self, frame):
        poses = [replace(pose, x_mm=pose.x_mm + self.board.running) for pose in self.pipeline.poses]
        self.pipeline.poses, image = poses, frame.image.copy()
        acting = self.pipeline.motion(frame.time_s) if self.pipeline.motion else []
        for pose in {pose.player: pose for pose in (*poses, *acting)}.values():
            paint = PAINTS[min(pose.player, 2)]
            x, y = round(pose.x_mm), round(pose.y_mm)
            cv2.rectangle(image, (x - 9, y - 5), (x + 9, y + 5), paint, cv2.FILLED)
        if self.hand:
            cv2.circle(image, self.hand, 12, (140, 170, 225), cv2.FILLED)
        return Frame(frame.time_s, image)


def colour_at(picture, view, x_px, y_px):
    corner = np.array([view.x - view.width / 2, view.y - view.width / ASPECT / 2])
    x, y = (np.array([x_px, y_px]) + 0.5 - corner) * picture.shape[1] / view.width
    return picture[int(y), int(x), :3].astype(int)


def request(url, path, method="GET", **headers):
    connection = http.client.HTTPConnection(urlsplit(url).netloc, timeout=60)
    connection.request(method, path, headers=headers)
    return connection.getresponse()


def next_picture(stream):
    """From a response to /stream."""
    read = b""
    while not read.endswith(b"\xff\xd9\r\n"):
        line = stream.readline()
        assert line, "The stream has ended."
        read += line
    return cv2.imdecode(np.frombuffer(read[read.index(b"\xff\xd8") :], np.uint8), cv2.IMREAD_COLOR)
