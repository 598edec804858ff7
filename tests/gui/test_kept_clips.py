"""No phone's clip is lost, and any can come by the QR code."""

import numpy as np
import pytest

from tests.controller.loop.fakes import TACKLE
from tests.gui.test_phone_clips import asking, send  # noqa: F401
from vision.frames import Frame
from vision.replay import Packed, save_clip


@pytest.fixture
def video(tmp_path):
    """Of so many frames."""

    def film(count):
        frames = (Frame(number / 30, np.full((90, 160, 3), number, np.uint8)) for number in range(count))
        save_clip(map(Packed.of, frames), tmp_path / "video.mov")
        return (tmp_path / "video.mov").read_bytes()

    return film


def frames_shown(room, screen="ChallengePage"):
    room.until(lambda: room.screen == screen and not room.console.busy)
    return len(room.page.replay.reel)


def test_a_second_clip_is_kept_beside_the_first_and_undo_brings_it_back(asking, video):  # noqa: F811
    room = asking
    send(room.page.upload.url, video(3))
    assert frames_shown(room) == 3
    room.inspect()
    room.press("Another clip")
    send(room.page.upload.url, video(5))
    assert frames_shown(room) == 5
    room.press("The call stands")
    assert "challenged (2).mov" in room.application.live_game.open_game.last.action.evidence.reason
    room.press("Undo")
    assert frames_shown(room) == 5
    room.press("Another clip")
    room.inspect()
    room.press("Clip 1")
    assert frames_shown(room) == 3


def test_a_phones_clip_leaves_the_rigs_own_alone(game, video, tmp_path):
    game.snap()
    game.call(TACKLE, spot_yd=41.4)
    game.wait(1.1)
    clips = game.application.clips
    clips.wait()
    (own,) = clips.folder.glob("*/*.mov")
    name, filmed = f"{own.parent.name}/{own.stem}", own.read_bytes()
    video(3)
    phones = [clips.take_in(tmp_path / "video.mov", name) for _ in range(10)]
    assert clips.clips_of(name) == [own, *phones] and clips.clip(name).read_bytes() == filmed


def test_review_a_video_takes_one_by_the_qr_code(room, video):
    room.press("Review a video")
    room.inspect()
    room.press("From a phone")
    assert "guest network" in room.words()
    room.inspect()
    send(room.page.upload.url, video(4))
    assert frames_shown(room, "VideoPage") == 4
    room.press("Back")
    assert room.screen == "StartPage"
    room.restart()
    assert not list(room.application.reels.iterdir())


def test_the_console_tells_its_room_which_game_is_open_and_says_when_clips_go(game):
    clips = game.application.clips
    (old := clips.folder / "Bears at Lions/play 0001.mov").parent.mkdir(parents=True)
    old.write_bytes(bytes(1000))
    clips.budget_bytes = 1
    game.snap()
    game.call(TACKLE, spot_yd=41.4)
    game.wait(1.1)
    game.until(lambda: "clips of 'Bears at Lions' are being deleted" in game.words())
    assert [path.parent.name for path in clips.folder.glob("*/*.mov")] == [
        game.application.live_game.path.stem
    ]
