"""The doctor's findings, the worst first. It borrows the camera and the board from the game."""

from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtGui import QColor
from PySide6.QtWidgets import QListWidgetItem

from controller.console.set_up.checkup import Checkup, Verdict, summary
from gui.widgets import theme
from gui.widgets.button import Button
from gui.widgets.page import Page, listing
from gui.widgets.text import Text
from vision.errors import BadInput

if TYPE_CHECKING:
    from gui.console import Console

_LOOKS = {
    Verdict.PROBLEM: ("PROBLEM", "#ff8a80"),
    Verdict.WARNING: ("Warning", theme.GOLD),
    Verdict.OK: ("OK", theme.TEXT),
    Verdict.SKIPPED: ("Not checked", theme.QUIET),
}


class DoctorPage(Page):
    def __init__(self, console: "Console") -> None:
        if console.venue.sitting and console.venue.sitting.state.in_play:
            raise BadInput("The rig is checked only between plays. Finish this one first.")
        super().__init__(console)
        self._borrowed = self.venue.kind == "own"
        if self._borrowed:
            self.venue.use_rig("clocks")
        self.title, self.findings = Text(size=20, height=32, bold=True), listing()
        self.findings.setWordWrap(True)
        self.findings.setSelectionMode(self.findings.SelectionMode.NoSelection)
        self.setFocusProxy(self.findings)
        self._again = Button("Check again", "Return", self._begin)
        self.lay_out("", self.title, (self.findings, 1), bar=[(Text(height=1), 2), self._again])
        self._begin()

    def refresh(self) -> None:
        done, findings = self._running.done(), list(self._checkup.findings)
        self._again.setEnabled(done)
        waiting = "Checking, with the motor off. The first time takes a few minutes."
        finished = done and not self._running.exception()
        self.title.say(summary(findings) if finished else "The check could not run." if done else waiting)
        if len(findings) == self.findings.count():
            return
        self.findings.clear()
        for finding in sorted(findings, key=lambda one: list(_LOOKS).index(one.verdict)):
            label, colour = _LOOKS[finding.verdict]
            remedy = f"\nTo do: {finding.remedy}" * bool(finding.remedy)
            item = QListWidgetItem(f"{finding.check.capitalize()}: {label}. {finding.words}{remedy}")
            item.setForeground(QColor(colour))
            self.findings.addItem(item)

    def leave(self) -> None:
        self._checkup.cancel()
        if self._borrowed and not self.console.closing:
            self.venue.use_rig("own")
        elif self._borrowed and (game := self.venue.settings.unfinished):
            game.rig = "own"  # Or it would be resumed with no rig.
            self.console.attempt(self.venue.file.save)

    def _begin(self) -> None:
        self._checkup = Checkup(partial(self.venue.workshop.examine, self.venue.workshop.given))
        job = partial(self._checkup.run, self.venue.released)
        self._running = self.venue.released = self.console.work(job, lambda _: None)
