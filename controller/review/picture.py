"""One frame, zoomed, with the outlines that were measured and a caption."""

from functools import cache
from pathlib import Path

import cv2
import matplotlib
import numpy as np
from PIL import Image as Pillow
from PIL import ImageDraw, ImageFont

from controller.calls.wording import reason_words, spot_words
from controller.review.case import Case, headline
from controller.review.record import Moment
from vision.frames import Image
from vision.lens import Floats

WIDTH, HEIGHT, CAPTION = 1280, 720, 150
CLOSE_UP = 4.5
"""The width of the view, in base lengths."""
_ONE, _OTHER, _REST, _PAPER = (0, 225, 255), (255, 230, 70), (215, 215, 215), (28, 22, 20)
_SHIFT = 4


def zoomed(case: Case, index: int, image: Image, lengths: float = CLOSE_UP) -> Image:
    """Frame number `index`, whose picture is `image`. The view stays on the place of the deciding frame."""
    moment, (middle, zoom) = case.record[index], _view(case, image, lengths)
    offset = np.array([WIDTH, HEIGHT - CAPTION]) / 2 - middle * zoom
    warp = np.column_stack([np.eye(2) * zoom, offset])
    picture = np.asarray(cv2.warpAffine(image, warp, (WIDTH, HEIGHT), flags=cv2.INTER_CUBIC), np.uint8)
    outlines = {player: outline * zoom + offset for player, outline in _outlines(case, moment).items()}
    for player, outline in outlines.items():
        colour, thickness = {case.one: (_ONE, 2), case.other: (_OTHER, 2)}.get(player, (_REST, 1))
        points = [(outline * 2**_SHIFT).round().astype(np.int32)]
        if thickness > 1:
            cv2.polylines(picture, points, True, _PAPER, thickness + 2, cv2.LINE_AA, _SHIFT)
        cv2.polylines(picture, points, True, colour, thickness, cv2.LINE_AA, _SHIFT)
    # Pillow is handed blue, green and red, and so are its inks.
    page = Pillow.fromarray(picture)
    pen = ImageDraw.Draw(page)
    _name_figures(pen, case, outlines)
    _caption(pen, case, moment, index)
    return np.array(page)


def captioned(
    image: Image,
    middle: tuple[float, float],
    size: tuple[float, float],
    heading: str,
    facts: str,
    reason: str,
) -> Image:
    """A part of any picture, in the same frame as `zoomed` gives."""
    room, top, white = np.array([WIDTH, HEIGHT - CAPTION]), HEIGHT - CAPTION, (255, 255, 255)
    zoom = float((room / size).min())
    warp = np.column_stack([np.eye(2) * zoom, room / 2 - np.multiply(middle, zoom)])
    page = Pillow.fromarray(cv2.warpAffine(image, warp, (WIDTH, HEIGHT), flags=cv2.INTER_CUBIC))
    pen = ImageDraw.Draw(page)
    pen.rectangle((0, top, WIDTH, HEIGHT), _PAPER)
    pen.text((24, top + 48), heading, white, _font(38, True), "ls")
    pen.text((24, top + 82), facts, white, _font(24), "ls")
    pen.multiline_text((24, top + 96), _wrapped(reason, WIDTH - 48), _REST, _font(19))
    return np.array(page)


def _outlines(case: Case, moment: Moment) -> dict[int, Floats]:
    if isinstance(case.other, str) and case.one in moment.poses:
        return moment.outlines_px | {case.one: moment.outlines_px[case.one] + moment.drops_px[case.one]}
    return moment.outlines_px


def _view(case: Case, image: Image, lengths: float) -> tuple[Floats, float]:
    """The pixel in the middle, and the magnification. With nobody to look at, the whole picture."""
    outlines, room = case.record[case.index].outlines_px, np.array([WIDTH, HEIGHT - CAPTION])
    if case.one not in outlines:
        size = np.array(image.shape[1::-1])
        return size / 2, float((room / size).min())
    mine = outlines[case.one]
    base_px = float(np.linalg.norm(mine[:, None] - mine, axis=2).max())
    both = np.vstack([mine, outlines[case.other]]) if case.other in outlines else mine
    low, high = both.min(0), both.max(0)
    return (low + high) / 2, min(WIDTH / (lengths * base_px), float((0.8 * room / (high - low)).min()))


def _name_figures(pen: ImageDraw.ImageDraw, case: Case, outlines: dict[int, Floats]) -> None:
    called = case.one == case.call.carrier
    names = {case.one: ("Carrier" if called else "First", _ONE)}
    pair = [outlines[player] for player in outlines if player in (case.one, case.other)]
    if not pair:
        return
    middle_y = np.mean([outline[:, 1].mean() for outline in pair])
    for player, outline in outlines.items():
        if player in (case.one, case.other):
            name, colour = names.get(player, ("Tackler" if _tackled_by(case, player) else "Other", _OTHER))
            # Each name goes on the side away from the other base, so that it never hides the gap.
            above = outline[:, 1].mean() <= middle_y
            y = outline[:, 1].min() - 22 if above else outline[:, 1].max() + 22
            at = (float(outline[:, 0].mean()), float(y))
            pen.text(at, name, colour, _font(24, True), "mm", stroke_width=3, stroke_fill=_PAPER)


def _tackled_by(case: Case, player: int) -> bool:
    return case.call.certain and (case.one, player) == (case.call.carrier, case.call.tackler)


def _caption(pen: ImageDraw.ImageDraw, case: Case, moment: Moment, index: int) -> None:
    top, left, right, white = HEIGHT - CAPTION, 24, WIDTH - 24, (255, 255, 255)
    pen.rectangle((0, top, WIDTH, HEIGHT), _PAPER)
    pen.text((left, top + 48), headline(case.call), white, _font(38, True), "ls")
    pen.text((left, top + 82), spot_words(case.call, case.toward), white, _font(24), "ls")
    if case.other is not None:
        pen.text((right, top + 48), case.gap_words(moment) or "Hidden", _ONE, _font(38, True), "rs")
    when = f"{moment.time_s:.3f} s" + (", the deciding frame" if index == case.index else "")
    about = when if case.other is None else f"{case.measured} at {when}"
    pen.text((right, top + 82), about, white, _font(24), "rs")
    pen.multiline_text((left, top + 96), _wrapped(reason_words(case.call), right - left), _REST, _font(19))


def _wrapped(words: str, width_px: int) -> str:
    lines = [""]
    for word in words.split():
        if _font(19).getlength(f"{lines[-1]} {word}") > width_px:
            lines.append("")
        lines[-1] = f"{lines[-1]} {word}".lstrip()
    return "\n".join(lines if len(lines) <= 2 else [lines[0], lines[1] + "…"])


@cache
def _font(size: int, bold: bool = False) -> ImageFont.FreeTypeFont:
    """Matplotlib brings this font with it, so it is there on every system."""
    name = "DejaVuSans-Bold.ttf" if bold else "DejaVuSans.ttf"
    return ImageFont.truetype(Path(matplotlib.get_data_path(), "fonts", "ttf", name), size)
