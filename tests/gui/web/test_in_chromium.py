"""A tournament run from a browser, against the real command. Screenshots are left in the test's folder."""

import re
import shutil
import socket
import subprocess
import sys
from contextlib import ExitStack, closing

import cv2
import pytest
from playwright.sync_api import expect, sync_playwright

from league.network.client import BoardClient
from scripts.measuring.league.boards import Board, free_port, until
from scripts.measuring.league.leagues import EIGHT
from scripts.measuring.league.visitor import PASSWORD

PHONE, TV = {"width": 375, "height": 740}, {"width": 1920, "height": 1080}
QUIET = ["--disable-gpu", "--disable-quic", "--disable-background-networking", "--disable-component-update"]


@pytest.fixture
def stack():
    with ExitStack() as stack:
        yield stack


def test_a_saturday_from_a_phone_and_on_a_television(tmp_path, stack):
    port, faults = free_port(), []
    url, flags = f"http://127.0.0.1:{port}", ["--port", str(port), "--broker-port", str(free_port())]
    command = [sys.executable, "-m", "buzzref", "host", str(tmp_path / "Spring Cup.league"), *flags]
    server = stack.enter_context(subprocess.Popen(command, stdout=subprocess.PIPE, text=True))
    stack.callback(server.terminate)
    link = next(re.search(r"http\S+", line)[0] for line in server.stdout if "password" in line)
    with pytest.raises(OSError):  # It listens on one address, not on all.
        socket.create_connection(("127.0.0.2", port), 2)
    browser = stack.enter_context(sync_playwright()).chromium.launch(
        executable_path=shutil.which("chromium"), args=QUIET
    )
    stack.callback(browser.close)
    expect.set_options(timeout=60_000)

    def window(size):
        page = browser.new_page(viewport=size)
        page.set_default_timeout(60_000)
        page.on("pageerror", lambda error: faults.append(error))
        page.on("console", lambda message: "Content Security" in message.text and faults.append(message.text))
        page.on("request", lambda request: request.url.startswith(url) or faults.append(request.url))
        return page

    def look(page, name, path=None, **options):
        if path:
            page.goto(url + path)
        assert page.evaluate("document.documentElement.scrollWidth <= innerWidth"), name
        page.screenshot(path=tmp_path / f"{name}.png", full_page=True, **options)
        return cv2.imread(str(tmp_path / f"{name}.png"), cv2.IMREAD_UNCHANGED)

    def press(name):
        with phone.expect_navigation():
            phone.get_by_role("button", name=name, exact=True).first.click()

    phone = window(PHONE)
    phone.goto(link)
    phone.get_by_label("Password").fill(PASSWORD)
    press("Save")
    phone.get_by_label("One a line").fill("\n".join((*EIGHT[:7], "The Wolverhampton Wanderers of Wisconsin")))
    phone.locator("[name=format]").select_option("pools")
    press("Save the teams and the format")
    look(phone, "phone-set-up")
    look(phone, "phone-boards", "/host/boards")
    boards = []
    for number, code in enumerate(phone.locator(".code").all_inner_texts()[:3]):
        (tmp_path / str(number)).mkdir()
        boards.append(
            stack.enter_context(closing(Board(BoardClient.join(code, tmp_path / str(number)), number)))
        )

    def poll():
        for board in boards:
            board.poll()

    until(lambda: all(board.client.next_game for board in boards))
    for board in boards:
        board.open()
    phone.goto(f"{url}/host")
    phone.get_by_label("Minutes").fill("45")
    press("Start")
    phone.get_by_label("Announcement").fill("Pizza at one")
    press("Send")
    until(lambda: all(board.announced == ["Pizza at one"] for board in boards), poll)

    tv = window(TV)
    tv.goto(url)
    boards[0].play(14)
    boards[1].play(9)
    boards[2].play()
    expect(tv.locator(".board").nth(2)).to_contain_text("Final")
    score = boards[0].open_game.situation.score
    expect(tv.locator(".board").first.locator("b")).to_have_text([str(score.away), str(score.home)])
    picture = look(tv, "tv-live")
    assert picture.shape[0] == TV["height"]
    # The code changes with the port, and each of OpenCV's readers misses the odd good one.
    views = picture[..., :3].copy(), cv2.resize(picture[..., :3], None, fx=2, fy=2)
    readers = cv2.QRCodeDetectorAruco(), cv2.QRCodeDetector()
    assert {reader.detectAndDecode(view)[0] for reader in readers for view in views} - {""} == {f"{url}/"}
    look(phone, "phone-game-day", "/host")
    look(phone, "phone-live", "/")
    look(phone, "phone-game", "/games/1")
    expect(phone.locator(".log tr")).to_have_count(14)
    alpha = look(tv, "tv-overlay", "/overlay/1", omit_background=True)[..., 3]
    assert alpha.max() == 255 and (alpha == 0).mean() > 0.9

    look(phone, "phone-results", "/host/results")
    for points in phone.locator("form.board").last.locator(".short").all():
        points.fill("10")
    with phone.expect_navigation():
        phone.locator("form.board").last.get_by_role("button").click()
    expect(phone.get_by_role("status")).to_contain_text("10")
    for name in ("standings", "bracket"):
        look(phone, f"phone-{name}", f"/{name}")
        look(tv, f"tv-{name}", f"/{name}")

    tv.goto(url)
    server.terminate()
    expect(tv.locator("#lost")).to_be_visible()
    assert server.wait() == 0 and not faults
