"""The threads and the process. These wait for events, with patience enough for any machine."""

import multiprocessing
import os
import queue
import signal
import time
from contextlib import closing
from functools import partial
from types import SimpleNamespace

import numpy as np
import pytest

from common.errors import BadInput
from controller.loop import feed as feed_module
from controller.loop.feed import Feed
from controller.loop.frame_rate import FrameRate
from controller.loop.messages import Brief, Phase, Request
from controller.loop.process import HUNG_S, LoopGone, LoopProcess
from controller.loop.shared import Shared
from tests.controller.loop import fakes
from vision.cameras.locked import LockedCamera
from vision.frames import CameraLost, Frame
from vision.reel import Reel
from vision.replay import Packed


def eventually(probe):
    deadline = time.monotonic() + 60
    while not (found := probe()):
        assert time.monotonic() < deadline
        time.sleep(0.005)
    return found


class QueuedCamera(LockedCamera):
    def __init__(self):
        super().__init__()
        self.shots, self.connections = queue.Queue(), 0

    def _connect(self):
        self.connections += 1

    def _next(self):
        if shot := self.shots.get():
            return shot
        raise CameraLost("Unplugged.")

    def _disconnect(self):
        self.connected = False


@pytest.mark.parametrize("pack", [Packed.of, lambda frame: frame], ids=["jpeg", "raw"])
def test_late_frames_are_skipped_but_kept_and_a_lost_camera_is_tried_again(pack, monkeypatch):
    monkeypatch.setattr(feed_module, "RETRY_S", 0)
    camera, kept = QueuedCamera(), []
    with closing(
        Feed(camera, SimpleNamespace(keep=kept.append, wants_every_frame=True), wake=lambda: None)
    ) as feed:
        for time_s in range(10):
            camera.shots.put(pack(Frame(time_s, fakes.PICTURE)))
        eventually(lambda: len(kept) == 10 and feed._offered_s == 9)
        assert (feed.take().time_s, feed.take()) == (9, None)
        camera.shots.put(None)
        camera.shots.put(pack(Frame(20, fakes.PICTURE)))
        assert isinstance(eventually(feed.take), CameraLost)
        assert (eventually(feed.take).time_s, camera.connections) == (20, 2)
        camera.shots.put(None)


def test_frames_beyond_the_rate_are_kept_for_replay_but_never_decoded(monkeypatch):
    camera, kept, decoded, unpack = QueuedCamera(), [], [], Packed.unpack
    monkeypatch.setattr(Packed, "unpack", lambda packed: (decoded.append(packed.time_s), unpack(packed))[1])
    with closing(
        Feed(camera, SimpleNamespace(keep=kept.append, wants_every_frame=True), lambda: None, FrameRate(20))
    ) as feed:
        for number in range(10):
            camera.shots.put(Packed.of(Frame(number / 60, fakes.PICTURE)))
            eventually(lambda count=number + 1: len(kept) == count and feed._due is None)
        camera.shots.put(None)
    assert sorted(round(60 * time_s) for time_s in decoded) == [0, 1, 4, 7]


@pytest.mark.parametrize("scale", [0.6, 0.3, 0.125])
def test_a_small_window_is_handed_a_small_picture_that_keeps_thin_lines(scale):
    shared, picture = Shared(), np.zeros((1080, 1920, 3), np.uint8)
    picture[:, 1000:1003] = 255
    shape = shared.write(picture, scale)
    assert (shape.width, shape.scale) == (int(1920 * scale), scale)
    assert shared.view(shape)[0, :, 0].argmax() == pytest.approx(1001 * scale, abs=1)


def test_a_picture_too_large_to_share_is_scaled():
    shared = Shared()
    shape = shared.write(np.full((2160, 3840, 3), 77, np.uint8))
    assert shape.width == int(3840 * shape.scale) < 3840
    shared.write(fakes.PICTURE)
    assert (shared.view(shape)[..., :3] == 77).all(), "The window is still drawing it."


@pytest.fixture
def log(tmp_path):
    return tmp_path / "board"


@pytest.fixture
def loop(log, tmp_path):
    with closing(LoopProcess(partial(fakes.rig, log), tmp_path / "reels")) as loop:
        yield loop


def view_where(loop, test, *nudges):
    def look():
        view = loop.poll()
        if view and test(view):
            return view
        for nudge in nudges if view else ():
            loop.send(nudge)
        return None

    return eventually(look)


def snap(loop):
    view_where(loop, lambda view: view.state.phase is Phase.RUNNING, fakes.ANY_START, Request.SNAP)


def test_a_play_runs_in_the_other_process_and_is_recorded(loop, log):
    view = view_where(loop, lambda view: view.state.figures and view.picture is not None)
    assert np.array_equal(view.picture[..., :3], fakes.PICTURE)
    loop.send(Brief(heard=1000, counts=True))
    snap(loop)
    view_where(loop, lambda later: later.state.frame_s > view.state.frame_s + 0.2)
    loop.send(Request.STOP)
    reel = Reel(view_where(loop, lambda view: view.state.phase is Phase.PAUSED).state.reel)
    assert log.read_text() == "off"
    eventually(lambda: len(reel.refresh()))
    assert next(reel.frames()).image.shape == fakes.PICTURE.shape


def test_a_frozen_window_stops_the_board_and_a_closed_one_ends_the_loop(loop, log):
    snap(loop)
    eventually(lambda: log.read_text() == "off")
    snap(loop)
    loop.close()
    assert log.read_text() == "closed"


def test_a_terminated_loop_closes_the_board_and_the_window_hears_of_it(loop, log):
    snap(loop)
    next(child for child in multiprocessing.active_children() if child.name == "buzzref loop").terminate()
    with pytest.raises(LoopGone):
        view_where(loop, lambda view: False)
    assert log.read_text() == "closed"


def test_a_loop_that_hangs_is_given_up_but_not_for_the_windows_own_sleep(loop):
    child = next(child for child in multiprocessing.active_children() if child.name == "buzzref loop")
    os.kill(child.pid, signal.SIGSTOP)
    os.waitpid(child.pid, os.WUNTRACED)
    now_s = time.monotonic()
    loop._clock = lambda: now_s
    for step_s in (0, 0, 10 * HUNG_S, *[1] * (round(HUNG_S) - 2)):
        now_s += step_s
        loop.poll()
    with pytest.raises(LoopGone):
        for _ in range(3):
            now_s += 1
            loop.poll()
    eventually(lambda: not child.is_alive())


def test_a_rig_that_cannot_be_made_is_bad_input(tmp_path):
    with pytest.raises(BadInput, match="toaster"):
        LoopProcess(fakes.no_rig, tmp_path)
