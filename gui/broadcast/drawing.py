"""A shot, drawn. The second display, the page and the highlights all show these pictures."""

import numpy as np
from PySide6.QtGui import QPainter

from gui.broadcast import overlays, scoreboard, shapes
from gui.broadcast.filmed import as_qimage, draw_filmed
from gui.broadcast.shapes import BUG_HEIGHT, HEIGHT, WIDTH
from gui.model.broadcast.shot import Card, Filmed, Scoreboard, Shot
from vision.frames import Image

_INSET = 18


def blank(scale: float = 1.0) -> Image:
    """A picture to draw on, with four bytes a pixel."""
    return np.zeros((round(HEIGHT * scale), round(WIDTH * scale), 4), np.uint8)


def draw(shot: Shot, pixels: Image) -> bool:
    """False, with nothing drawn, for a frame that arrived broken. Any thread may call it."""
    scene = shot.scene
    picture = scene.picture() if isinstance(scene, Filmed) else None
    if isinstance(scene, Filmed) and picture is None:
        return False
    image, scale = as_qimage(pixels), len(pixels) / HEIGHT
    with shapes.smooth_painter(image) as painter:
        painter.scale(scale, scale)
        if isinstance(scene, Card):
            scoreboard.draw_card(painter, scene, shot.bug)
        elif isinstance(scene, Scoreboard):
            assert shot.bug
            scoreboard.draw_scoreboard(painter, scene, shot.bug)
            if shot.caption is None:
                scoreboard.draw_headline(painter, scene)
        else:
            assert picture is not None and shot.bug
            draw_filmed(painter, pixels, scene, picture)
            shapes.stamp(painter, overlays.score_bug(shot.bug, scale), 0, HEIGHT - BUG_HEIGHT)
        _draw_words(painter, shot, scale)
        if shot.wipe:
            overlays.draw_wipe(painter, shot.wipe)
    return True


def _draw_words(painter: QPainter, shot: Shot, scale: float) -> None:
    if shot.badge:
        shapes.stamp(painter, overlays.badge(shot.badge, scale), _INSET, _INSET)
    if shot.notice:
        notice = overlays.label(shot.notice, 24, scale)
        shapes.stamp(painter, notice, (WIDTH - notice.width() / scale) / 2, 12)
    if shot.caption:
        strip = overlays.caption_strip(shot.caption, scale)
        left, bottom = (WIDTH - strip.width() / scale) / 2, _caption_bottom(shot)
        painter.setOpacity(shot.caption_shown)
        top = bottom - overlays.CAPTION_HEIGHT
        shapes.stamp(painter, strip, left - 80 * (1 - shot.caption_shown) ** 2, top)
        painter.setOpacity(1)


def _caption_bottom(shot: Shot) -> int:
    if not isinstance(shot.scene, Filmed):
        return HEIGHT - 12
    if shot.caption_high:
        return 66 + overlays.CAPTION_HEIGHT
    return HEIGHT - BUG_HEIGHT - _INSET
