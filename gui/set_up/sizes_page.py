"""The field's and the bases' sizes, from presets or a ruler."""

from collections.abc import Callable, Sequence
from dataclasses import astuple
from functools import partial

from msgspec.structs import replace
from PySide6.QtWidgets import QLineEdit

from common.errors import BadInput
from common.text import quoted, tidy
from gui.model.set_up import lengths
from gui.model.settings import BASES, FIELDS, Profile
from gui.widgets import theme
from gui.widgets.button import Button
from gui.widgets.layouts import Options, Part, captioned, entry, function_keys, row
from gui.widgets.page import Navigator, Page
from gui.widgets.text import Text, note
from vision.sizes import USUAL_BASE, BaseSize, FieldSize, check_camera_height

_FIELD = ("Goal line to goal line", "Sideline to sideline", "End zone")
_BASE = ("Base length (or empty)", "Base width (or empty)", "Base height (or empty)")
_LONGEST = 14


class SizesPage(Page):
    """The sizes, typed in millimetres or inches and kept in millimetres."""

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
        self.field = [entry("", name, _LONGEST) for name in _FIELD]
        self.base = [entry("", name, _LONGEST) for name in _BASE]
        self.camera_height = entry("", "Field to lens (or empty)", _LONGEST)
        self._show(self.field, astuple(profile.size))
        if profile.base != USUAL_BASE:
            self._show(self.base, astuple(profile.base))
        if profile.camera_height_mm:
            self._show([self.camera_height], [profile.camera_height_mm])
        self._units = Button(key="F10", action=self._change_units)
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
        self.lay_out(title, *rows, (advice, 1), bar=[self._units, skip or Text(height=1), next_step])

    def refresh(self) -> None:
        self._units.show_as("Sizes in inches" if self._inches else "Sizes in millimetres")
        for options, boxes, sizes in self._presets:
            typed = tuple(lengths.to_mm(box.text(), self._inches) for box in boxes)
            options.mark(sizes.index(typed) if typed in sizes else None)

    def _fill(self, boxes: list[QLineEdit], sizes: list[tuple[float, ...]], chosen: int) -> None:
        self._show(boxes, sizes[chosen])

    @property
    def _inches(self) -> bool:
        return self.application.settings.inches

    def _show(self, boxes: Sequence[QLineEdit], sizes_mm: Sequence[float]) -> None:
        for box, mm in zip(boxes, sizes_mm, strict=True):
            box.setText(lengths.shown(mm, self._inches))

    def _change_units(self) -> None:
        for box in (*self.field, *self.base, self.camera_height):
            if (mm := lengths.to_mm(box.text(), self._inches)) is not None:
                box.setText(lengths.shown(mm, not self._inches))
        self.application.settings.inches = not self._inches
        self.application.file.save()

    def _next(self) -> None:
        size, base = FieldSize(*map(self._mm, self.field)), self._base()
        height_mm = self._mm(self.camera_height) if tidy(self.camera_height.text()) else None
        check_camera_height(height_mm)
        self._done(replace(self._profile, size=size, base=base, camera_height_mm=height_mm))

    def _base(self) -> BaseSize:
        length, width, height = (self._mm(box) if tidy(box.text()) else None for box in self.base)
        height = USUAL_BASE.height_mm if height is None else height
        if length is None and width is None:
            return BaseSize(USUAL_BASE.length_mm, USUAL_BASE.width_mm, height)
        if length is None or width is None:
            raise BadInput("Give both the length and the width of a base, or leave both empty.")
        return BaseSize(length, width, height)

    def _mm(self, box: QLineEdit) -> float:
        if (mm := lengths.to_mm(box.text(), self._inches)) is None:
            name = box.accessibleName().removesuffix(" (or empty)")
            remedy = "inches, as 30 or 1 1/16" if self._inches else "millimetres"
            fault = f": {quoted(box.text())} is not a number" if tidy(box.text()) else " is empty"
            raise BadInput(f"{name}{fault}. Type the {remedy}.")
        return mm
