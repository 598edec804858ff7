"""A phone's clip in the window. The sample is a synthetic tackle at the 30, by a runner who goes left."""

import io
from pathlib import Path
from urllib.error import URLError
from urllib.request import Request, urlopen

import numpy as np
import pytest
from werkzeug.datastructures import FileStorage
from werkzeug.test import encode_multipart

from game.action import Do
from tests.gui.test_replay_pages import drop
from tests.vision.test_video_only import assert_video_only, with_sound_and_place
from vision.frames import Frame
from vision.replay import Packed, save_clip

SAMPLE = Path(__file__).parents[2] / "docs/samples/phone-clip.mp4"
RUNNER_PX = 1013, 844


@pytest.fixture
def asking(room):
    room.press("Record plays", "To the toss", "Home won: receive", "Kickoff", "0", "0", "OK")
    room.press("Pass", "Incomplete", "Challenge, Home", "Get a clip")
    return room


def send(url, data):
    boundary, body = encode_multipart({"video": FileStorage(io.BytesIO(data), "play.mp4")})
    return urlopen(Request(url, body, {"Content-Type": f"multipart/form-data; boundary={boundary}"}))


def test_a_challenge_gets_its_clip_from_a_phone_and_is_ruled_by_a_tap(asking, tmp_path):
    room, url = asking, asking.page.upload.url
    room.inspect()
    send(url, with_sound_and_place(SAMPLE, tmp_path / "phone.mp4").read_bytes())
    room.until(lambda: room.screen == "ChallengePage" and not room.console.busy)
    with pytest.raises(URLError, match="refused"):
        urlopen(url)
    page, view = room.page, room.page.view
    room.tap(view, 1750, 700)
    room.tap(view, *RUNNER_PX)  # While the first tap is being worked on.
    room.finish_work()
    assert "Nobody stands there. Tap the runner's base." in room.words()
    room.tap(view, *RUNNER_PX)
    room.finish_work()
    assert "Tackle, Own 30" in room.words() and "Gap: about" in room.words()
    assert "Attacks left: reverse" in room.buttons()
    assert page.replay.reel.times_s[page.index] == pytest.approx(1.525, abs=0.07) and view.zoom > 2
    room.inspect()

    room.key("PgUp")
    pair = [view.outlines_px[player].mean(0) for player in page.replay.pair]
    assert view.middle.toTuple() == pytest.approx(np.mean(pair, axis=0))
    room.press("Next mark")
    assert page.replay.case(page.index).call.kind == "tackle"
    room.press("Change the call…", "Change to tackle", "Put the ball at")
    assert (room.screen, room.state.situation.ball_on) == ("GamePage", pytest.approx(30.1, abs=0.5))
    action = room.application.live_game.open_game.last.action
    (kept,) = room.application.clips.folder.glob("*/* challenged.mov")
    assert action.do is Do.OVERRULE and kept.name in action.evidence.reason
    assert_video_only(kept.read_bytes())
    assert not list(room.application.reels.glob("*.reels"))


def test_a_team_that_cannot_be_seen_is_asked_for_and_the_answer_settles_the_call(asking, monkeypatch):
    def in_like_jerseys(figures):
        figures["white"] = 0.2

    monkeypatch.setattr("vision.tracking.tracker.sort_teams", in_like_jerseys)
    room = asking
    send(room.page.upload.url, SAMPLE.read_bytes())
    room.until(lambda: room.screen == "ChallengePage" and not room.console.busy)
    room.tap(room.page.view, *RUNNER_PX)
    room.finish_work()
    assert "Is he a defender?" in room.words() and not room.page.replay.call.certain
    assert room.page.replay.reel.times_s[room.page.index] == pytest.approx(1.6, abs=0.2)
    room.inspect()
    room.press("Yes, a defender")
    room.finish_work()
    assert "Tackle, Own 30" in room.words() and room.page.replay.call.certain
    assert "Attacks left: reverse" in room.buttons()


def test_the_page_exists_only_while_its_code_shows(asking, tmp_path):
    room, first = asking, asking.page.upload.url
    assert urlopen(first).status == 200
    room.press("Choose a file")
    with pytest.raises(URLError, match="refused"):
        urlopen(first)
    (path := tmp_path / "notes.mp4").write_text("Not a video.")
    room.type(room.page.place, str(path))
    room.key("Return")
    room.finish_work()
    assert "notes.mp4" in room.words() and room.screen == "GetClipPage"
    second = room.page.upload.url
    room.press("Back")
    assert second != first and room.screen == "ChallengePage" and room.state.review
    with pytest.raises(URLError, match="refused"):
        urlopen(second)


def test_a_long_video_is_skimmed_and_then_read_round_the_play(room, tmp_path):
    frames = (Frame(number / 2, np.full((90, 160, 3), number, np.uint8)) for number in range(200))
    save_clip(map(Packed.of, frames), tmp_path / "half.mov")
    drop(room, tmp_path / "half.mov")
    assert "Find the play" in room.page.notice.words
    room.page.show_frame(150)
    room.press("Every frame here")
    room.finish_work()
    times_s = room.page.replay.reel.times_s
    assert (times_s[0], times_s[room.page.index], times_s[-1]) == (63, 75, 87)
    room.press("Start again")
    assert len(room.page.replay.reel) == 200
