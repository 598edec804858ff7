"""A tournament run from a browser, against the real command, with boards that report over Mosquitto."""

import re
import socket
import subprocess
import sys
from contextlib import ExitStack, closing

import cv2
import pytest
from playwright.sync_api import expect

from league.file import LeagueFile
from league.network.client import BoardClient
from scripts.measuring.league.boards import Board, free_port, until
from scripts.measuring.league.leagues import EIGHT, waiting
from tests.gui.web.browsing import PHONE, TV

LONG = "The Wolverhampton Wanderers of Wisconsin"


@pytest.fixture
def stack():
    with ExitStack() as stack:
        yield stack


def test_a_saturday_with_its_slips_and_then_a_second_season(tmp_path, stack, device):
    port, path = free_port(), tmp_path / "Spring Cup.league"
    url, flags = f"http://127.0.0.1:{port}", ["--port", str(port), "--broker-port", str(free_port())]
    command = [sys.executable, "-m", "buzzref", "host", str(path), *flags]
    server = stack.enter_context(subprocess.Popen(command, stdout=subprocess.PIPE, text=True))
    stack.callback(server.terminate)
    key = next(re.search(r"key=(\S+)", line)[1] for line in server.stdout if "password" in line)
    with pytest.raises(OSError):  # It listens on one address, not on all.
        socket.create_connection(("127.0.0.2", port), 2)
    file = stack.enter_context(LeagueFile(path))

    phone, tv = device(url, PHONE).choose_password(key), device(url, TV)
    phone.page.get_by_label("One a line").fill("\n".join(("Baers", *EIGHT[1:5], LONG)))
    phone.page.locator("[name=advance]").fill("2")
    phone.page.locator("[name=boards]").fill("3")
    phone.press("Save the teams and the format").look("phone-set-up")
    phone.go("/host/boards").look("phone-boards")
    boards = []
    for number, code in enumerate(phone.page.locator(".code").all_inner_texts()):
        (tmp_path / str(number)).mkdir()
        client = BoardClient.join(code, tmp_path / str(number))
        boards.append(stack.enter_context(closing(Board(client, number))))

    def poll():
        for board in boards:
            board.poll()

    until(lambda: all(board.client.next_game for board in boards))
    for board in boards:
        board.open()
    phone.go("/host").page.get_by_label("Minutes").fill("45")
    phone.press("Start").page.get_by_label("Announcement").fill("Pizza at one")
    phone.press("Send")
    until(lambda: all(board.announced == ["Pizza at one"] for board in boards), poll)

    tv.go("/")
    boards[0].play(14)
    boards[1].play(9)
    boards[2].play()
    expect(tv.page.locator(".board").nth(2)).to_contain_text("Final")
    score = boards[0].open_game.situation.score
    expect(tv.page.locator(".board").first.locator("b")).to_have_text([str(score.away), str(score.home)])
    picture = cv2.imread(tv.look("tv-live"))
    assert picture.shape[0] == TV["height"]
    # The code changes with the port, and each of OpenCV's readers misses the odd good one.
    views = picture, cv2.resize(picture, None, fx=2, fy=2)
    readers = cv2.QRCodeDetectorAruco(), cv2.QRCodeDetector()
    assert {reader.detectAndDecode(view)[0] for reader in readers for view in views} - {""} == {f"{url}/"}
    phone.go("/host").look("phone-game-day")
    phone.go("/games/1").look("phone-game")
    expect(phone.page.locator(".log tr")).to_have_count(14)
    overlay = tv.go("/overlay/1").look("tv-overlay", omit_background=True)
    alpha = cv2.imread(overlay, cv2.IMREAD_UNCHANGED)[..., 3]
    assert alpha.max() == 255 and (alpha == 0).mean() > 0.9

    # A typo in a name, and a late team, while two games are in progress.
    tv.go("/")
    phone.go("/host/set-up").press("Enter", phone.form("rename", team="Baers", name="Bears"))
    expect(tv.page.locator(".board").first).to_contain_text("Bears")
    phone.press("Enter", phone.form("late-team", name="Owls")).agree("Owls joins, with 6 games")

    # Board 2 dies. Board 1 plays on, and another takes over its game.
    boards.pop(1).close()
    phone.go("/host/boards").press("Out of use", phone.page.locator(".board").nth(1)).look("phone-ask")
    phone.agree("is being played on board 2")
    assert file.read().fixtures["1"].board == 1

    # A wrong score is corrected in one tab, and the other tab cannot undo that unseen.
    phone.go("/host/results").page.get_by_role("link", name="Correct").click()
    second = phone.another("/host/results?game=3")
    phone.press("Correct", phone.card(3, 21, 20)).agree("Game 3 was")
    assert (
        "now has the result Packers 21, Vikings 20" in second.press("Correct", second.card(3, 2, 2)).refusal
    )
    second.look("phone-stale")
    assert (second.typed_in(3), file.read().scores["3"].away_score) == (["2", "2"], 21)
    second.page.close()

    def play_on():
        for board in boards:
            board.carry_on(1000)

    def from_boards():
        return [game for game in file.read().regular if game.score and game.score.ticket]

    until(lambda: any("Owls" in game.teams for game in from_boards()), play_on)
    until(lambda: "2" in file.read().scores, play_on)
    for board in boards:
        board.play()
    until(lambda: len(from_boards()) == sum(len(board.finals) for board in boards) - 1, poll)
    assert {game.board for game in from_boards()} == {1, 3} and file.read().scores["1"].ticket
    rest = "".join(f"{game.home},{game.away},14,10\n" for game in waiting(file.read()))
    (tmp_path / "rest.csv").write_text(f"home,away,home_score,away_score\n{rest}")
    phone.go("/host/results").form("import").locator("[name=file]").set_input_files(tmp_path / "rest.csv")
    phone.press("Import")
    (final,) = waiting(file.read())
    assert len({game.teams for game in file.read().regular}) == 21 and final.board != 2
    phone.press("Save", phone.card(final.id, 13, 10))
    expect(tv.page.locator("h1")).to_contain_text(f"Champion: {final.away}")
    standings, year = tv.go("/standings").page.locator(".standings").inner_text(), file.read().year

    phone.press("Enter", phone.form("next-season")).agree(f"The season of {year} is closed")
    until(lambda: file.read().scores, play_on)
    assert file.read().year == year + 1
    tv.go("/").page.get_by_role("link", name="Seasons").click()
    expect(tv.page.locator(".board").last).to_contain_text(final.away)
    tv.page.locator(".board").last.get_by_role("link", name="Standings").click()
    expect(tv.page.locator(".standings")).to_have_text(standings, use_inner_text=True)
    tv.page.get_by_role("link", name="Bracket").click()
    expect(tv.page.locator(".match .score")).to_have_text(["13", "10"])
    tv.page.get_by_role("link", name="Leaders").click()
    expect(tv.page.locator("main")).to_contain_text("Team yards")

    tv.go("/")
    server.terminate()
    expect(tv.page.locator("#lost")).to_be_visible()
    assert server.wait() == 0
