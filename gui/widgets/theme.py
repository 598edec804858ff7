"""One dark look, in type that is read standing and at arm's length."""

from functools import cache

import fontpkg_barlow_semi_condensed as barlow
from PySide6.QtGui import QColor, QFontDatabase
from PySide6.QtWidgets import QWidget

BACK = "#0a0e13"
PANEL = "#171e27"
BUTTON = "#222c38"
TEXT = "#f4f6f8"
QUIET = "#a3b0bf"
FAINT = "#515d6b"
GOLD = "#ffd23f"
SKY = "#4fd1ff"
PINK = "#ff4fc3"
GREEN = "#0f8a47"
RED = "#d32f2f"
AMBER = "#8a5a00"
BLUE = "#1f66b8"
TEAM_COLOURS = {
    "Navy": "#1c3d7a",
    "Blue": "#1f6fd0",
    "Sky": "#8cc8f0",
    "Teal": "#0d7680",
    "Green": "#1f5c36",
    "Gold": "#f0bb2c",
    "Orange": "#e2691c",
    "Red": "#b0202e",
    "Maroon": "#6e1a2e",
    "Purple": "#55308c",
    "Brown": "#5e3c1f",
    "Silver": "#b4bcc4",
    "White": "#eef0f2",
    "Black": "#050608",
}

# The one scale of type, in pixels of the Pi's display.
TINY, SMALL, BODY, LARGE, TITLE, SCORE, POSTER = 12, 14, 17, 21, 27, 38, 78
MARGIN_PX = 6
RADIUS_PX = 8
TOUCH_PX = 44
_TYPE_PX = BODY


def unit(widget: QWidget) -> float:
    """1 on the Pi's 800x480 display. It grows with the window, and reaches each widget through its font."""
    return max(widget.font().pixelSize(), _TYPE_PX) / _TYPE_PX


def ink_on(ground: str) -> str:
    """Whichever of dark and light can be read on it."""
    colour = QColor(ground)
    return BACK if 0.3 * colour.redF() + 0.59 * colour.greenF() + 0.11 * colour.blueF() > 0.6 else TEXT


def type_px(width: int, height: int) -> int:
    """A larger screen gets larger type, and also more room for the picture."""
    return int(_TYPE_PX * max(1.0, min(width / 800, height / 480)) ** 0.78)


@cache
def typeface() -> str:
    """It comes with Buzzref, so that a label fits its button on every system."""
    for weight in ("Medium", "Bold"):
        QFontDatabase.addApplicationFont(str(barlow.ROOT / "files" / f"BarlowSemiCondensed-{weight}.ttf"))
    return str(barlow.FAMILY)


def style_sheet(type_px: int) -> str:
    def px(size: float) -> str:
        return f"{round(size * type_px / _TYPE_PX)}px"

    return f"""
        QWidget {{ background: {BACK}; color: {TEXT}; font-family: "{typeface()}"; font-size: {type_px}px; }}
        QLineEdit {{
            background: {PANEL}; border: 2px solid {FAINT}; border-radius: {px(RADIUS_PX)};
            padding: 0 {px(6)};
            min-height: {px(TOUCH_PX - 4)}; selection-background-color: {SKY}; selection-color: {BACK};
        }}
        QLineEdit:focus {{ border-color: {SKY}; }}
        QAbstractItemView {{ background: {PANEL}; border: none; outline: none; gridline-color: {BUTTON}; }}
        QListView::item {{
            min-height: {px(TOUCH_PX)}; padding: 0 {px(6)}; border-bottom: 1px solid {BUTTON};
        }}
        QListView::item:selected {{ background: {SKY}; color: {BACK}; }}
        QTableView {{ alternate-background-color: {BACK}; }}
        QTableView::item {{ padding: {px(6)} {px(8)}; }}
        QTableView::item:selected {{ background: {BLUE}; color: {TEXT}; }}
        QHeaderView::section {{
            background: {BUTTON}; color: {QUIET}; border: none; padding: {px(4)} {px(8)};
        }}
        QScrollBar:vertical {{ background: {PANEL}; width: {px(TOUCH_PX)}; }}
        QScrollBar::handle:vertical {{
            background: {FAINT}; min-height: {px(TOUCH_PX)}; margin: 2px {px(16)}; border-radius: {px(5)};
        }}
        QScrollBar::add-line, QScrollBar::sub-line {{ height: 0; }}
        QScrollBar::add-page, QScrollBar::sub-page {{ background: none; }}
    """
