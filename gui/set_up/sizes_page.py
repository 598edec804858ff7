"""The field's and the bases' sizes, from presets or a ruler."""

from collections.abc import Callable
from dataclasses import astuple
from functools import partial

from msgspec.structs import replace
from PySide6.QtWidgets import QLineEdit

from common.errors import BadInput
from common.text import quoted, tidy, to_number
from gui.model.settings import BASES, FIELDS, Profile
from gui.widgets import theme
from gui.widgets.button import Button
from gui.widgets.layouts import Options, Part, captioned, entry, function_keys, row
from gui.widgets.page import Navigator, Page
from gui.widgets.text import Text, note
from vision.sizes import USUAL_BASE, BaseSize, FieldSize, check_camera_height

_FIELD = ("Goal line to goal line, mm", "Sideline to sideline, mm", "End zone, mm")
_BASE = ("Base length, mm (or empty)", "Base width, mm (or empty)", "Base height, mm (or empty)")


class SizesPage(Page):
    def __init__(
        self,
        navigator: Navigator,
        title: str,
        profile: Profile,
        done: Callable[[Profile], object],
        height: bool = True,
        skip: Button | None = None,
    ) -> None:
        super().__init__(navigator)
        self._profile, self._done = profile, done
        self.field = [
            entry(f"{mm:g}", name, 8) for name, mm in zip(_FIELD, astuple(profile.size), strict=True)
        ]
        self.base = [
            entry("" if profile.base == USUAL_BASE else f"{mm:g}", name, 8)
            for name, mm in zip(_BASE, astuple(profile.base), strict=True)
        ]
        known = profile.camera_height_mm
        self.camera_height = entry(f"{known:g}" if known else "", "Field to lens, mm (or empty)", 8)
        self._presets = [
            (Options(list(presets), function_keys(first, 4), partial(self._fill, boxes, sizes)), boxes, sizes)
            for presets, boxes, first in ((FIELDS, self.field, 1), (BASES, self.base, 5))
            for sizes in [[astuple(size) for size in presets.values()]]
        ]
        rows: list[Part] = []
        for options, boxes, _ in self._presets:
            shown = [*boxes, self.camera_height] if height and boxes is self.field else boxes
            rows += [
                row(*options.buttons),
                row(*(captioned(box.accessibleName(), box) for box in shown)),
                Text(height=10),
            ]
        advice = note(
            "Check the field with a ruler, between the inner edges of the lines. "
            "A base's size is only a first guess, so you may leave it empty."
        )
        next_step = Button("Next", "Return", self._next, ground=theme.GREEN)
        self.lay_out(title, *rows, (advice, 1), bar=[Text(height=1), skip or Text(height=1), next_step])

    def refresh(self) -> None:
        for options, boxes, sizes in self._presets:
            typed = tuple(to_number(box.text()) for box in boxes)
            options.mark(sizes.index(typed) if typed in sizes else None)

    def _fill(self, boxes: list[QLineEdit], sizes: list[tuple[float, ...]], chosen: int) -> None:
        for box, mm in zip(boxes, sizes[chosen], strict=True):
            box.setText(f"{mm:g}")

    def _next(self) -> None:
        size, base = FieldSize(*map(_mm, self.field)), self._base()
        height_mm = _mm(self.camera_height) if tidy(self.camera_height.text()) else None
        check_camera_height(height_mm)
        self._done(replace(self._profile, size=size, base=base, camera_height_mm=height_mm))

    def _base(self) -> BaseSize:
        length, width, height = (_mm(box) if tidy(box.text()) else None for box in self.base)
        height = USUAL_BASE.height_mm if height is None else height
        if length is None and width is None:
            return BaseSize(USUAL_BASE.length_mm, USUAL_BASE.width_mm, height)
        if length is None or width is None:
            raise BadInput("Give both the length and the width of a base, or leave both empty.")
        return BaseSize(length, width, height)


def _mm(box: QLineEdit) -> float:
    if (mm := to_number(tidy(box.text()).lower().removesuffix("mm").strip())) is None:
        name = box.accessibleName().removesuffix(" (or empty)")
        raise BadInput(f"{name}: {quoted(box.text())} is not a number. Type the millimetres.")
    return mm
