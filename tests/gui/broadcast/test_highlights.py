from dataclasses import replace
from pathlib import Path

import av
import numpy as np
import pytest

from common.errors import BadInput
from controller.calls.call import Kind
from gui.broadcast import highlights
from gui.broadcast.highlights import Highlights
from gui.model.broadcast.shot import Card, Filmed
from gui.model.broadcast.track import Track
from gui.model.replay.row_clips import row_clips
from gui.model.sound import voice
from tests.controller.loop.fakes import TACKLE
from tests.gui.broadcast.studio import colour_at

SAMPLE = Path(__file__).with_name("samples") / "play-1.track"


@pytest.fixture
def played(studio):
    """A short run, and then a touchdown."""
    studio.broadcast.end()
    for call in (replace(TACKLE, spot_yd=38), replace(TACKLE, kind=Kind.TOUCHDOWN, spot_yd=100)):
        studio.run(call, seconds=0.8)
        studio.watch(1.1)
    studio.application.clips.wait()
    return studio


def made(room):
    game, clips = room.live_game.open_game.game(), room.application.clips.folder / room.live_game.path.stem
    return Highlights(game, row_clips(game, clips), room.application.settings)


@pytest.fixture
def drawn(monkeypatch):
    shots, draw = [], highlights.draw
    monkeypatch.setattr(highlights, "draw", lambda shot, pixels: shots.append(shot) or draw(shot, pixels))
    return shots


def test_the_runner_is_followed_and_the_call_comes_afterwards(played, drawn, monkeypatch, tmp_path):
    said, synthesize = [], voice.synthesize
    monkeypatch.setattr(voice, "synthesize", lambda words: said.append(words) or synthesize(words))
    made(played).write(tmp_path / "best.mp4")
    assert len(said) == 1 and all(words in said[0] for words in ("22 Swift", "touchdown", "Hornets 6"))
    assert isinstance(drawn[0].scene, Card) and not drawn[0].scene.with_scores and drawn[-1].scene.with_scores
    play = [shot for shot in drawn if isinstance(shot.scene, Filmed)]
    assert all((shot.bug.sides[0].score == 6) == (shot.caption is not None) for shot in play)
    assert play[0].caption is None and play[-1].caption.headline == "Touchdown"
    assert play[-1].scene.ball_px[0] - play[0].scene.ball_px[0] > 20 and play[0].scene.name == "#22 Swift"

    with av.open(tmp_path / "best.mp4") as video:
        sound = np.concatenate([block.to_ndarray()[0] for block in video.decode(audio=0)])
        rate = video.streams.audio[0].rate
        whistle_s = np.flatnonzero(np.abs(sound) > 0.05)[0] / rate
        assert 2 + highlights.CARD_S < whistle_s < video.duration / av.time_base - highlights.CARD_S - 3
        video.seek(0)
        frame = next(frame for frame in video.decode(video=0) if frame.time > whistle_s)
    blue, green, red = colour_at(
        frame.to_ndarray(format="bgr24"), play[-1].scene.view, *play[-1].scene.ball_px
    )
    assert red > 180 and max(blue, green) < 40  # The ring is round the runner.
    assert np.abs(sound[int((whistle_s + 1) * rate) :]).max() > 0.1


def test_a_clip_from_before_tracks_on_a_computer_with_no_voice(played, drawn, monkeypatch, tmp_path):
    for track in played.application.clips.folder.glob("*/*.track"):
        track.unlink()
    monkeypatch.setenv("PATH", "")
    monkeypatch.setattr(highlights, "CARD_S", 0.4)
    monkeypatch.setattr(highlights, "RULING_S", 0.4)
    made(played).write(tmp_path / "best.mp4")
    play = [shot for shot in drawn if isinstance(shot.scene, Filmed)]
    assert {shot.scene.view for shot in play} == {None} and play[-1].caption.headline == "Touchdown"


def test_a_game_with_none_says_so(studio):
    with pytest.raises(BadInput, match="there are no highlights"):
        made(studio)


def test_a_track_of_the_first_version_opens():
    track = Track.read(SAMPLE)
    start, end = track.path_px(0, track.times_s[[0, -1]])
    assert track.players == (0, 1, 2) and end[0] - start[0] > 20 and start[1] == pytest.approx(90)
    assert track.turf.line_px(50)[0].tolist() == [160, 0]


@pytest.mark.parametrize("kept", [0, 100, -30])
def test_a_damaged_track_is_named(tmp_path, kept):
    (path := tmp_path / "play 0004.track").write_bytes(SAMPLE.read_bytes()[:kept])
    with pytest.raises(BadInput, match=r"play 0004\.track' is damaged\. Delete it"):
        Track.read(path)
