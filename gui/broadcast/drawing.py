"""A shot, drawn. The second display, the page and the highlights all show these pictures."""

import numpy as np
from PySide6.QtCore import QPointF
from PySide6.QtGui import QPainter

from gui.broadcast import overlays, scoreboard, shapes
from gui.broadcast.filmed import as_qimage, draw_filmed
from gui.broadcast.shapes import BUG_HEIGHT, HEIGHT, WIDTH
from gui.model.broadcast.shot import Card, Filmed, Scoreboard, Shot
from gui.widgets import theme
from vision.frames import Image

_INSET = 18


def draw(shot: Shot, scale: float = 1.0) -> Image | None:
    """With four bytes a pixel, or None for a frame that arrived broken. Any thread may call it.

    Only a scene with no camera can be drawn at another `scale`.
    """
    scene = shot.scene
    picture = scene.picture() if isinstance(scene, Filmed) else None
    if isinstance(scene, Filmed) and picture is None:
        return None
    pixels = np.empty((round(HEIGHT * scale), round(WIDTH * scale), 4), np.uint8)
    image = as_qimage(pixels)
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
            draw_filmed(painter, scene, picture)
            painter.drawImage(0, HEIGHT - BUG_HEIGHT, overlays.score_bug(shot.bug))
        _draw_words(painter, shot, scale)
        if shot.wipe:
            overlays.draw_wipe(painter, shot.wipe)
    return pixels


def _draw_words(painter: QPainter, shot: Shot, scale: float) -> None:
    if shot.badge:
        painter.drawImage(_INSET, _INSET, overlays.badge(shot.badge))
    if shot.notice:
        notice = overlays.label(shot.notice, 24, theme.TEXT)
        painter.drawImage((WIDTH - notice.width()) // 2, 12, notice)
    if shot.caption:
        strip = overlays.caption_strip(shot.caption, scale)
        left, bottom = (WIDTH - strip.width() / scale) / 2, _caption_bottom(shot)
        painter.setOpacity(shot.caption_shown)
        top = bottom - overlays.CAPTION_HEIGHT
        painter.drawImage(QPointF(round(left - 80 * (1 - shot.caption_shown) ** 2), top), strip)
        painter.setOpacity(1)


def _caption_bottom(shot: Shot) -> int:
    """Above the score bug or, if the runner is down there, near the top."""
    scene = shot.scene
    if not isinstance(scene, Filmed):
        return HEIGHT - 12
    if scene.view and scene.ball_px and scene.ball_px[1] - scene.view.y > scene.view.width / 12:
        return 66 + overlays.CAPTION_HEIGHT
    return HEIGHT - BUG_HEIGHT - _INSET
