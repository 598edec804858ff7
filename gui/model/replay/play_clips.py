"""The saved clips that stand in for a replay: a phone's, or the rig's after a restart."""

from contextlib import suppress
from pathlib import Path
from uuid import uuid4

from common.errors import BadInput
from common.files import replacing
from game.records.told_rows import latest_snap
from gui.model.game.live_game import LiveGame
from gui.model.replay.clips import ClipStore, clip_name
from gui.model.replay.phone_clip import SUFFIX, PhoneClip
from vision.video_only import copy_video


def last_play_name(live_game: LiveGame) -> str:
    return clip_name(live_game.path, latest_snap(live_game.open_game.game()))


def opened(path: Path, reels: Path) -> PhoneClip:
    """A clip of the store, under the name by which the game's log cites it."""
    return PhoneClip(path, reels, f"{path.parent.name}/{path.stem}")


def newest(clips: ClipStore, live_game: LiveGame, reels: Path) -> PhoneClip | None:
    """Of those that are kept of the last play and can be read."""
    for path in reversed(clips.clips_of(last_play_name(live_game))):
        with suppress(BadInput):
            return opened(path, reels)
    return None


def keep_for_now(reels: Path, video: Path) -> Path:
    """Slow. A copy of a video that belongs to no game, which lasts until the console next starts."""
    path = reels / f"{uuid4().hex}{SUFFIX}" / "The phone's video"
    with suppress(OSError):  # Copying names the cause.
        path.parent.mkdir(parents=True)
    with replacing(path) as scratch, scratch.open("wb") as copy:
        copy_video(video, copy)
    return path
