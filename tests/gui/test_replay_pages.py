import numpy as np
import pytest
from PySide6.QtCore import QMimeData, QPoint, QPointF, Qt, QUrl
from PySide6.QtGui import QDropEvent
from PySide6.QtTest import QTest

from game.action import Do
from tests.controller.loop.fakes import BLOCKER, DOUBT, RUNNER
from tests.gui.room import LEFT
from vision.clip import Clip
from vision.frames import Frame
from vision.pictures import read_picture
from vision.replay import Packed, save_clip


def drop(room, path):
    data = QMimeData()
    data.setUrls([QUrl.fromLocalFile(str(path))])
    room.console.dropEvent(
        QDropEvent(QPointF(), Qt.DropAction.CopyAction, data, LEFT, Qt.KeyboardModifier.NoModifier)
    )
    room.finish_work()


@pytest.fixture
def challenge(tackled):
    tackled.press("Challenge, Comets")
    tackled.finish_work()
    return tackled


def test_it_opens_on_the_deciding_frame_and_steps_scrubs_and_plays(challenge):
    page = challenge.page
    deciding = page.index
    assert page.replay.reel.times_s[deciding] == pytest.approx(challenge.tackle.time_s, abs=0.04)
    assert challenge.state.clocks.held and "Gap: 0.1 ± 0.3 mm: touching" in challenge.words()
    for key in ("Right", "Right", "Left"):
        challenge.key(key)
    assert page.index == deciding + 1
    QTest.mouseClick(page.timeline, LEFT, pos=QPoint(1, 5))
    assert page.index == 0
    challenge.key("Space")
    challenge.wait(1)
    assert 4 <= page.index <= 6 and not challenge.board.running
    challenge.press("Next mark", "Next mark")
    assert page.index == deciding


def test_zoom_pan_outlines_and_any_two_figures(challenge):
    page, view = challenge.page, challenge.page.view
    before = view.middle
    challenge.drag(view, (150, 90), (160, 90))
    assert view.middle.x() == pytest.approx(before.x() - 10, abs=1)
    challenge.press(*["Zoom out"] * 4)
    assert view.zoom == 1
    QTest.mouseClick(page.timeline, LEFT, pos=QPoint(1, 5))
    challenge.tap(view, *BLOCKER)
    challenge.tap(view, *RUNNER)
    challenge.finish_work()
    assert page.replay.pair == (1, 0) and page.timeline.gaps[page.index].mm == pytest.approx(45, abs=1)
    challenge.key("B")
    assert page.replay.pair == (1, 2)
    challenge.press("Hide outlines")
    assert view.outlines_px == {}


def test_an_overturned_call_keeps_both_rulings_and_the_evidence(challenge):
    QTest.mouseClick(challenge.page.timeline, LEFT, pos=QPoint(1, 5))
    challenge.press("Move the spot")
    assert "from Hornets 41½ to Hornets 3" in challenge.words() and challenge.state.situation.ball_on == 41.4
    challenge.inspect()
    challenge.press("Put the ball at")
    assert (challenge.screen, challenge.state.clocks.held) == ("GamePage", False)
    assert challenge.state.situation.ball_on == pytest.approx(110 / 3.2, abs=0.01)
    actions = {
        entry.action.do: entry.action
        for entry in challenge.application.live_game.open_game.game().entries[1:]
    }
    assert actions[Do.PROPOSE].evidence.spot == 41.4
    assert actions[Do.CHALLENGE].value in actions[Do.OVERRULE].evidence.reason
    assert actions[Do.OVERRULE].evidence.gap_mm == pytest.approx(80)
    assert "Challenge, Comets" not in challenge.buttons()


def test_a_spot_far_from_the_call_is_queried_and_can_be_left_alone(challenge):
    challenge.press("Move the spot")
    challenge.tap_spot(75)
    assert "Is this a video of the same play?" in challenge.words() and challenge.green() is None
    challenge.press("Back")
    assert (challenge.screen, challenge.state.situation.ball_on) == ("ChallengePage", 41.4)


def test_a_challenge_by_a_slip_is_taken_back(challenge):
    challenge.press("Take it back")
    assert (challenge.screen, challenge.state.clocks.held) == ("GamePage", False)
    assert "Challenge, Comets" in challenge.buttons()


def test_a_review_outlasts_a_restart_with_its_video(challenge):
    challenge.restart()
    challenge.press("Resume")
    assert challenge.page.replay.reel.times_s[challenge.page.index] == pytest.approx(
        challenge.tackle.time_s, abs=0.04
    )
    assert "Gap: " in challenge.words()
    challenge.press("The call stands")
    assert (challenge.screen, challenge.state.situation.ball_on) == ("GamePage", 41.4)


def test_with_no_referee_it_goes_to_video_and_then_the_coin(room):
    room.press("New game on the simulated rig", "With a referee", "To the toss")
    room.press("Home won: receive", "Kickoff", "0", "0", "OK")
    room.snap()
    room.call(DOUBT)
    assert "Flip a coin" not in room.buttons()
    room.press("Challenge, Home", "The video is unclear", "Flip the coin", "Heads")
    assert (room.screen, room.state.situation.ball_on) == ("GamePage", 25)


def test_a_field_goal_is_filmed_with_the_board_off(game, monkeypatch):
    game.press("More…", "Correct", "Set the spot", "8", "0", "OK", "Field goal")
    game.wait(5)
    kicked_s, read = game.clock(), game.camera.read

    def with_a_ball():
        frame = read()
        picture, x = frame.image.copy(), round(300 * (frame.time_s - kicked_s))
        picture[80:96, x : x + 16] = 255
        return Frame(frame.time_s, picture)

    with monkeypatch.context() as patch:
        patch.setattr(game.camera, "read", with_a_ball)
        game.wait(1)
    game.wait(6)
    game.press("Field goal is no good")
    game.wait(0.1)
    game.press("Challenge, Hornets")
    assert game.page.title.words == "Challenge: field goal is no good"
    assert kicked_s + 1 <= game.page.replay.reel.times_s[game.page.index] <= kicked_s + 1.6
    game.press("Change the call…", "Change to good")
    assert game.state.situation.score.home == 3


def test_a_challenge_with_no_camera_is_still_ruled_on(room):
    room.press("Record plays", "To the toss", "Home won: receive", "Kickoff", "0", "0", "OK")
    room.press("Pass", "Incomplete", "Challenge, Home")
    assert "no video" in room.words()
    room.press("Change the call…", "Change to tackle", "4", "0", "Home half")
    assert (room.screen, room.state.situation.ball_on) == ("GamePage", 40)


def test_the_evidence_is_saved_as_a_picture_and_a_clip(challenge, tmp_path):
    challenge.application.folder = tmp_path
    for what in ("Save picture", "Save picture", "Save clip"):
        challenge.press(what)
        challenge.check_layout()
        challenge.press("Save here")
        challenge.finish_work()
    assert [read_picture(path).shape for path in tmp_path.glob("*.png")] == [(720, 1280, 3)] * 2
    with Clip(next(tmp_path.glob("*.mp4"))) as clip:
        assert len(list(clip.times_s())) > 60


def test_a_dropped_video_steps_with_no_game_rig_or_field(room, tmp_path):
    path = tmp_path / "<b>kick.mov"
    save_clip((Packed.of(Frame(n / 30, np.full((90, 160, 3), 20 * n, np.uint8))) for n in range(9)), path)
    drop(room, path)
    assert "<b>kick.mov" in room.words() and room.page.notice.words == "Tap the runner."
    room.press("Frame on", "Frame on", "Zoom in")
    assert room.page.view.picture.mean() == pytest.approx(40, abs=3)
    assert room.asked_for == []
    room.tap(room.page.view, 80, 45)
    room.finish_work()
    assert "at least four yard lines" in room.words() and "still step" in room.words()
    room.press("Back")
    assert not list(room.application.reels.glob("*.reel*"))


def test_a_file_that_is_no_video_is_named(room, tmp_path):
    (path := tmp_path / "notes.mp4").write_text("Not a video.")
    room.press("Review a video")
    room.type(room.page.place, str(path))
    room.key("Return")
    assert room.screen == "StartPage" and "notes.mp4" in room.words()
