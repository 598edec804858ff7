"""Save this formation: figures that stand under the camera become a play of the coach's own."""

from functools import partial
from pathlib import Path

import numpy as np
from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QPainter

from common.errors import BadInput
from game.solitaire import playbook
from game.solitaire.plays import PlayKind
from gui.model.solitaire.saving import FormationSaver
from gui.solitaire.outlines import ring
from gui.widgets import text, theme
from gui.widgets.button import Button
from gui.widgets.field_view import FieldOverlay, FieldView
from gui.widgets.layouts import Options, captioned, column, entry, function_keys, row
from gui.widgets.page import Navigator, Page
from gui.widgets.text import Text


class SaveFormationPage(Page):
    """It looks through the game's camera, and with no game open it starts the coach's own rig."""

    def __init__(self, navigator: Navigator, path: Path) -> None:
        application, parts = navigator.application, navigator.application.own_parts
        self._kind = application.kind
        if application.link.field is None:
            if application.live_game or parts is None or parts.field is None or parts.camera is None:
                raise BadInput(f"This needs a calibrated camera. With none, type your plays into '{path}'.")
            application.use_rig("own")
        super().__init__(navigator)
        self._path, self._saver, self._saving = path, FormationSaver(), False
        kinds = list(PlayKind)
        self._kinds = Options(
            [kind.capitalize() for kind in kinds],
            function_keys(1, len(kinds)),
            lambda place: self._saver.choose(kinds[place]),
        )
        self._kinds.mark(0)
        self.field, self.name, self._words = FieldView(), entry("", "Name", 40), Text(align=text.TOP)
        self.field.extra, self._framed = self._draw, QRectF()
        self.field.tapped.connect(
            lambda *at: navigator.press(partial(self._saver.tap, self.application.link, *at))
        )
        self._go = Button("Save", "Return", self._save, ground=theme.GREEN)
        self.setFocusProxy(self.name)
        side = column(*self._kinds.buttons, captioned("The play's name", self.name), (self._words, 1))
        self.lay_out(
            "Save this formation", (row((self.field, 7), (side, 3)), 1), bar=[(Text(height=1), 2), self._go]
        )

    def refresh(self) -> None:
        link = self.application.link
        self._saver.follow(link)
        self.field.present(link, FieldOverlay(figures=link.state.figures))
        self._frame_the_figures()
        self._words.say(link.failure or link.state.camera_trouble or self._saver.words(link))
        self._go.setEnabled(not self._saving)

    def leave(self) -> None:
        if not self.navigator.closing and self.application.kind != self._kind:
            self.application.use_rig(self._kind)

    def _frame_the_figures(self) -> None:
        """Close enough to tap one. The view moves only when a figure is put outside it."""
        outlines = [figure.outline_px for figure in self.application.link.state.figures]
        if not outlines:
            return
        corners, margin = np.concatenate(outlines), float(np.ptp(outlines[0], axis=0).max())
        figures = QRectF(QPointF(*corners.min(0)), QPointF(*corners.max(0)))
        if not self._framed.contains(figures):
            self._framed = figures.adjusted(-margin, -margin, margin, margin)
        self.field.frame = self._framed

    def _draw(self, painter: QPainter) -> None:
        jobs = self._saver.jobs()
        for figure in self.application.link.state.figures:
            if figure.player in jobs:
                ring(painter, self.field, figure.outline_px, jobs[figure.player])

    def _save(self) -> None:
        play = self._saver.play(self.application.link, self.name.text())
        self._saving = True
        add = partial(playbook.add, self._path, play)
        self.navigator.work(add, self._saved, partial(setattr, self, "_saving", False))

    def _saved(self, _: None) -> None:
        if self.navigator.pages[-1] is self:
            self.navigator.back()
