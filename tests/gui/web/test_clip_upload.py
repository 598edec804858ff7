"""The page that takes a phone's video, in real Chromium."""

import errno
import io
import socket
from contextlib import closing
from http.client import HTTPResponse
from pathlib import Path
from urllib.error import HTTPError
from urllib.parse import urlsplit
from urllib.request import Request, urlopen

import pytest
from playwright.sync_api import expect

from gui.web import clip_upload
from gui.web.clip_upload import ClipUpload

VIDEO = Path(__file__).parents[2] / "vision/samples/opengop-trimmed.mp4"


@pytest.fixture
def upload(tmp_path):
    with closing(ClipUpload("127.0.0.1", tmp_path / "scratch", most_bytes=200_000)) as upload:
        yield upload
    assert not list((tmp_path / "scratch").iterdir())


def test_it_takes_one_video_after_the_slips(browser, upload):
    with browser.new_context(viewport={"width": 320, "height": 568}) as phone:
        page = phone.new_page()
        page.goto(upload.url)
        for data, answer in (
            (b"Not a video.", "That file is not a video"),
            (bytes(300_000), "over 0.2 MB"),
            (VIDEO.read_bytes(), "The console has the video"),
        ):
            assert upload.video is None and page.evaluate("document.documentElement.scrollWidth") <= 320
            page.get_by_label("The video").set_input_files(
                {"name": "../<b>.mp4", "mimeType": "video/mp4", "buffer": data}
            )
            page.get_by_role("button", name="Send").click()
            expect(page.get_by_role("status")).to_contain_text(answer)
        assert upload.video.read_bytes() == VIDEO.read_bytes()
        assert page.goto(upload.url).status == 404
        expect(page.get_by_role("button")).to_have_count(0)


@pytest.mark.parametrize("path", ["", "wrong", "static/style.css", "%C3%A9"])
@pytest.mark.parametrize("body", [None, b"x"])
def test_nothing_answers_without_the_token(upload, path, body):
    with pytest.raises(HTTPError, match="404"):
        urlopen(Request(f"{upload.url.rpartition('/')[0]}/{path}", body))


def post(upload, data, sent_share=1.0):
    """As a browser with no scripts sends it: all of it, before it reads the answer."""
    address = urlsplit(upload.url)
    part = b'--b\r\nContent-Disposition: form-data; name="video"; filename="play.mp4"\r\n\r\n'
    body = part + data + b"\r\n--b--\r\n"
    head = f"POST {address.path} HTTP/1.1\r\nContent-Type: multipart/form-data; boundary=b\r\n"
    with socket.create_connection((address.hostname, address.port)) as line:
        line.sendall(f"{head}Host: {address.netloc}\r\nContent-Length: {len(body)}\r\n\r\n".encode())
        line.sendall(body[: round(len(body) * sent_share)])
        with HTTPResponse(line) as answer:
            answer.begin()
            return answer.status, answer.read().decode()


def assert_refused_and_then_taken(upload, answer, status, cause):
    assert answer[0] == status and cause in answer[1] and cause in upload.trouble
    assert "<form" in answer[1] and "code is wrong" not in answer[1]
    assert post(upload, VIDEO.read_bytes())[0] == 200
    assert list(upload.video.parent.iterdir()) == [upload.video]


def test_a_video_far_over_the_limit_gets_its_answer(upload):
    assert_refused_and_then_taken(upload, post(upload, bytes(40_000_000)), 413, "over 0.2 MB")


def test_a_stalled_upload_is_called_that(upload, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr(clip_upload._Handler, "timeout", 0.3)
        answer = post(upload, VIDEO.read_bytes(), sent_share=0.5)
    assert_refused_and_then_taken(upload, answer, 408, "stopped arriving")


def test_a_video_that_would_fill_the_disk_is_refused(upload, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr(clip_upload, "SPARE_BYTES", 10**18)
        answer = post(upload, VIDEO.read_bytes())
    assert_refused_and_then_taken(upload, answer, 507, "has no room")


def test_a_disk_that_fills_meanwhile_is_called_that(upload, monkeypatch):
    class FullDisk(io.BytesIO):
        def write(self, _):
            raise OSError(errno.ENOSPC, "No space left on device")

    data = VIDEO.read_bytes()
    with monkeypatch.context() as patch:
        patch.setattr(Path, "open", lambda *_: FullDisk())
        answer = post(upload, data)
    assert_refused_and_then_taken(upload, answer, 507, "has no room")
