"""The playbook: each play drawn, and the coach's own added or removed."""

from functools import partial

import numpy as np
from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QPainter, QShowEvent

from common.errors import BadInput
from game import rulesets
from game.solitaire import calling, playbook
from game.solitaire.placing import Outline
from game.solitaire.playbook import Playbook
from game.solitaire.plays import BookPlay, When
from game.solitaire.preview import preview
from gui.model.loop_link import LoopLink
from gui.model.solitaire.lineup import ruler_of
from gui.solitaire.outlines import draw_play
from gui.solitaire.save_page import SaveFormationPage
from gui.widgets import theme
from gui.widgets.button import Button
from gui.widgets.field_view import FieldOverlay, FieldView
from gui.widgets.layouts import Options, column, function_keys, listing, row
from gui.widgets.page import Navigator, Page
from gui.widgets.text import Text, note

_SHOWN_YD = {True: (25, 62), False: (44, 85)}
"""The part of the field that an offense's play takes, and a defense's."""


class PlaybookPage(Page):
    """It reads the coach's file each time that it comes to the top."""

    def __init__(self, navigator: Navigator) -> None:
        super().__init__(navigator)
        live_game = self.application.live_game
        self._path = self.application.factories.home / playbook.FILE_NAME
        self._rules = live_game.open_game.rules if live_game else rulesets.load()
        self._book, self._trouble = Playbook(), ""
        self._plays: list[BookPlay] = []
        self._outlines: list[Outline] = []
        self._removing: BookPlay | None = None
        self._side = Options(["Offense", "Defense"], function_keys(1, 2), lambda _: self._list())
        self.names, self.field, self._about = listing(), FieldView(), note(height=56)
        self.field.extra = self._draw
        self._remove = Button("Remove", "Delete", self._remove_it)
        save = Button("Save this formation", "S", self._save, ground=theme.GREEN)
        self.names.currentRowChanged.connect(self._show)
        self.setFocusProxy(self.names)
        self._side.mark(0)
        left, right = column(row(*self._side.buttons), (self.names, 1)), column((self.field, 1), self._about)
        self.lay_out("Playbook", (row(left, right), 1), bar=[self._remove, Text(height=1), save])

    def showEvent(self, event: QShowEvent) -> None:
        self._read()

    def _read(self) -> None:
        before = self._book.own
        try:
            self._book, self._trouble = playbook.load(self._path), ""
        except BadInput as refusal:
            self._trouble = str(refusal)
        added = [play for play in self._book.own if play not in before]
        if added and self._plays:
            self._side.mark(0 if added[-1].offense else 1)
        self._list(added[-1] if added and self._plays else None)

    def _list(self, current: BookPlay | None = None) -> None:
        self._plays = self._book.side(offense=self._side.chosen == 0)
        self.names.clear()
        self.names.addItems(
            [calling.title(play) + (" (yours)" if play in self._book.own else "") for play in self._plays]
        )
        self.names.setCurrentRow(self._plays.index(current) if current else 0)

    def _show(self, place: int) -> None:
        if place < 0:
            return
        play, self._removing = self._plays[place], None
        shown = preview(play, self._rules, ruler_of(LoopLink()))
        self._outlines = shown.outlines
        self.field.present(LoopLink(), FieldOverlay())
        near, far = _SHOWN_YD[play.offense]
        corners = self.field.pixels(np.array([(near, 0.02), (far, 0.98)])).tolist()
        self.field.frame = QRectF(QPointF(*corners[0]), QPointF(*corners[1]))
        self.field.update()
        when = "any down" if play.when == set(When) else ", ".join(one for one in When if one in play.when)
        faults = "".join(f" {fault}." for fault in shown.faults)
        self._about.say(
            self._trouble or f"{play.kind.capitalize()}. When: {when}.{faults or self._whereabouts()}"
        )
        self._remove.show_as("Remove")
        self._remove.setEnabled(play in self._book.own and not self._trouble)

    def _whereabouts(self) -> str:
        return f"\nYour own plays go in '{self._path}'."

    def _draw(self, painter: QPainter) -> None:
        draw_play(painter, self.field, self._outlines, ruler_of(LoopLink()))

    def _remove_it(self) -> None:
        play = self._plays[self.names.currentRow()]
        if self._removing is not play:
            self._removing = play
            self._remove.show_as("Press again to remove")
            return
        self._remove.setEnabled(False)
        self.navigator.work(partial(playbook.remove, self._path, play), self._removed, self._read)

    def _removed(self, _: None) -> None:
        self._read()

    def _save(self) -> None:
        self.navigator.open(SaveFormationPage(self.navigator, self._path))
