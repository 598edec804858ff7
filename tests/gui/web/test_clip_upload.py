"""The page that takes a phone's video, in real Chromium."""

from contextlib import closing
from pathlib import Path
from urllib.error import HTTPError
from urllib.request import Request, urlopen

import pytest
from playwright.sync_api import expect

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
