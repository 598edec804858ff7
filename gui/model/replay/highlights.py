"""Each play's saved clip, and one video of a game's best."""

from collections.abc import Iterator, Sequence
from pathlib import Path

import cv2
import numpy as np
from matplotlib import get_data_path
from PIL import Image as Picture
from PIL import ImageDraw, ImageFont

from common.errors import BadInput
from controller.review.picture import HEIGHT, WIDTH
from controller.review.slow_motion import write_video
from game.play_by_play import tell
from game.records.game import Game
from game.records.told_rows import is_highlight, told_rows
from game.row import PLAYS
from game.teams import Team
from gui.model.replay.clips import CHALLENGED
from vision.clip import Clip
from vision.frames import Image

LONGEST_FRAME_S = 0.1
"""While nothing moves a clip keeps few frames, so this skips the pauses of a play."""
_LAST_FRAME_S = 1.0
_CAPTION_PX = 72


def play_clips(game: Game, folder: Path) -> list[Path | None]:
    """One for each row of the game's `told_rows`. `folder` holds that game's clips."""
    found: list[Path | None] = []
    for row in told_rows(game):
        paths = (folder / f"play {row.snap:04}{mark}.mov" for mark in (CHALLENGED, ""))
        found.append(next(filter(Path.is_file, paths), None) if row.event.row.play in PLAYS else None)
    return found


def chosen(game: Game, clips: Sequence[Path | None]) -> list[tuple[Path, str]]:
    """The scores, turnovers and long gains that still have their clips, each with its caption."""
    setup, found = game.setup, []
    for row, clip in zip(told_rows(game), clips, strict=True):
        if clip and is_highlight(row.event):
            score = ", ".join(f"{setup.names[team]} {row.event.after.score[team]}" for team in Team)
            found.append((clip, f"{tell(row.event, setup.rules, setup.player, setup.names)}\n{score}"))
    if not found:
        raise BadInput("No score, turnover or long gain of this game has a clip, so there are no highlights.")
    return found


def write_highlights(plays: Sequence[tuple[Path, str]], path: Path) -> None:
    write_video(_pictures(plays), path)


def _pictures(plays: Sequence[tuple[Path, str]]) -> Iterator[tuple[Image, float]]:
    until_s = 0.0
    for path, words in plays:
        caption, shown = _caption(words), None
        with Clip(path) as clip:
            for frame in clip.frames():
                if shown:
                    until_s += min(frame.time_s - shown.time_s, LONGEST_FRAME_S)
                    yield _framed(shown.image, caption), until_s
                shown = frame
        if shown:
            until_s += _LAST_FRAME_S
            yield _framed(shown.image, caption), until_s


def _caption(words: str) -> Image:
    strip = Picture.new("RGB", (WIDTH, _CAPTION_PX), (27, 22, 18))
    font = ImageFont.truetype(Path(get_data_path(), "fonts/ttf/DejaVuSans-Bold.ttf"), 24)
    widest = max(map(font.getlength, words.splitlines()))
    font = font.font_variant(size=min(24, 24 * (WIDTH - 32) / widest))
    ImageDraw.Draw(strip).multiline_text((16, 8), words, "white", font)
    return np.asarray(strip)


def _framed(image: Image, caption: Image) -> Image:
    room = HEIGHT - _CAPTION_PX
    scale = min(WIDTH / image.shape[1], room / image.shape[0])
    wide, high = int(image.shape[1] * scale), int(image.shape[0] * scale)
    picture = np.zeros((HEIGHT, WIDTH, 3), np.uint8)
    left, top = (WIDTH - wide) // 2, (room - high) // 2
    picture[top : top + high, left : left + wide] = cv2.resize(
        image, (wide, high), interpolation=cv2.INTER_AREA
    )
    picture[room:] = caption
    return picture
