"""The page for OBS or a television, over real sockets on this computer."""

import shutil
import socket
from contextlib import ExitStack, closing
from dataclasses import replace
from urllib.parse import urlsplit

import cv2
import numpy as np
import pytest
from playwright.sync_api import expect, sync_playwright

from common.errors import BadInput
from gui.broadcast import on_air
from gui.web import broadcast as web
from gui.web.broadcast import BroadcastSite
from tests.gui.broadcast.studio import next_picture, request
from tests.gui.web.browsing import PATIENCE_MS
from tests.gui.web.conftest import QUIET

ELSEWHERE = "127.0.0.2"
"""Stands for this computer's address on the network."""


@pytest.fixture(autouse=True)
def ports(monkeypatch):
    """Not the usual ones, which a console or another test may hold."""
    with socket.create_server((web.LOOPBACK, 0)) as free:
        port = free.getsockname()[1]
    monkeypatch.setattr(web, "PORTS", range(port, port + 1))
    return web.PORTS


def listens(address, port):
    with socket.socket() as probe:
        return probe.connect_ex((address, port)) == 0


def jpeg(level):
    return cv2.imencode(".jpg", np.full((90, 160, 3), level, np.uint8))[1].tobytes()


def test_it_is_off_until_asked_for_and_on_this_computer_until_shared(game, ports):
    game.application.factories = replace(game.application.factories, local_address=lambda: ELSEWHERE)
    broadcast, port = game.console.broadcast, ports[0]
    assert not listens(web.LOOPBACK, port)
    game.press("Menu", "Broadcast")
    assert f"http://127.0.0.1:{port}/" in game.words()
    assert listens(web.LOOPBACK, port) and not listens(ELSEWHERE, port)
    game.inspect()
    game.press("Share on this network")
    assert f"http://{ELSEWHERE}:{port}/" in game.words()
    game.inspect()
    with request(broadcast.shared_site.url, "/stream") as stream:
        broadcast.settle()
        game.wait(0.2)
        assert next_picture(stream).shape == (720, 1280, 3)
        game.press("Share on this network")
        stream.read()  # It ends.
    assert listens(web.LOOPBACK, port) and not listens(ELSEWHERE, port)
    game.press("Share on this network", "End the broadcast")
    assert not listens(web.LOOPBACK, port) and not listens(ELSEWHERE, port)
    game.press("Menu", "Broadcast")
    assert listens(web.LOOPBACK, port) and not listens(ELSEWHERE, port)


def test_it_only_shows():
    with closing(BroadcastSite()) as site:
        for path in ("/", "/stream", "/watching"):
            with request(site.url, path, "POST") as answer:
                assert answer.status == 405
        with request(site.url, "/", Host="stranger.example") as answer:
            assert answer.status == 400


def test_ten_viewers_share_each_picture_and_nobody_means_no_work(studio, monkeypatch):
    encoded, encode = [], on_air.simplejpeg.encode_jpeg

    def counted(*given, **named):
        encoded.append(given)
        return encode(*given, **named)

    monkeypatch.setattr(on_air.simplejpeg, "encode_jpeg", counted)
    studio.broadcast.previewed = False
    assert {shot for _, shot in studio.watch(0.3)} == {None}
    with ExitStack() as viewers:
        streams = [viewers.enter_context(request(studio.broadcast.site.url, "/stream")) for _ in range(10)]
        studio.watch(1)
        assert 14 <= len(encoded) <= 16
        assert all(next_picture(stream).shape == (720, 1280, 3) for stream in streams)


def test_a_viewer_who_stops_reading_holds_up_nobody_and_is_not_left_behind():
    noise = np.random.default_rng(0).integers(0, 255, (360, 640, 3), np.uint8)
    large = cv2.imencode(".jpg", noise)[1].tobytes()
    with (
        closing(BroadcastSite()) as site,
        request(site.url, "/stream") as slow,
        request(site.url, "/stream") as quick,
    ):
        for _ in range(40):
            site.show(large)
            next_picture(quick)
        site.show(jpeg(200))
        assert next(count for count in range(50) if next_picture(slow).shape[0] == 90) < 10


def test_one_viewer_too_many_and_a_port_that_is_taken_are_refused(monkeypatch):
    monkeypatch.setattr(web, "MOST_VIEWERS", 1)
    with closing(BroadcastSite()) as site, request(site.url, "/stream"):
        with request(site.url, "/stream") as answer:
            assert answer.status == 503
        with pytest.raises(BadInput, match=f"no free port from {urlsplit(site.url).port}"):
            BroadcastSite()


def test_chromium_shows_the_picture_and_comes_back_by_itself():
    shown = """level => {
        const picture = document.querySelector("img");
        const canvas = document.createElement("canvas").getContext("2d");
        if (picture.hidden || !picture.naturalWidth) return false;
        canvas.drawImage(picture, 0, 0);
        return Math.abs(canvas.getImageData(5, 5, 1, 1).data[0] - level) < 5;
    }"""
    with sync_playwright() as playwright:
        page = playwright.chromium.launch(executable_path=shutil.which("chromium"), args=QUIET).new_page()

        def show(site, level):
            for _ in range(PATIENCE_MS // 50):
                site.show(jpeg(level))
                page.wait_for_timeout(50)
                if page.evaluate(shown, level):
                    return
            pytest.fail("The picture did not show.")

        with closing(BroadcastSite()) as site:
            page.goto(site.url, wait_until="domcontentloaded")
            show(site, 200)
        expect(page.get_by_text("The broadcast is off")).to_be_visible(timeout=PATIENCE_MS)
        with closing(BroadcastSite()) as site:
            show(site, 60)
