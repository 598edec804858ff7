"""The doctor's findings, the worst first. It borrows the camera and the board from the game."""

from functools import partial

from PySide6.QtGui import QColor
from PySide6.QtWidgets import QListWidgetItem

from common.errors import BadInput
from gui.model.set_up.checkup import Checkup, Severity, summary
from gui.widgets import theme
from gui.widgets.button import Button
from gui.widgets.layouts import listing
from gui.widgets.page import Navigator, Page
from gui.widgets.text import Text

_LOOKS = {
    Severity.PROBLEM: ("PROBLEM", "#ff8a80"),
    Severity.WARNING: ("Warning", theme.GOLD),
    Severity.OK: ("OK", theme.TEXT),
    Severity.SKIPPED: ("Not checked", theme.QUIET),
}


class DoctorPage(Page):
    """Runs the doctor and lists what it found."""

    def __init__(self, navigator: Navigator) -> None:
        if navigator.application.live_game and navigator.application.live_game.state.in_play:
            raise BadInput("The rig is checked only between plays. Finish this one first.")
        super().__init__(navigator)
        self._borrowed = self.application.kind == "own"
        if self._borrowed:
            self.application.use_rig("clocks")
        self.title, self.findings = Text(size=theme.LARGE, height=32, bold=True), listing()
        self.findings.setWordWrap(True)
        self.findings.setSelectionMode(self.findings.SelectionMode.NoSelection)
        self.setFocusProxy(self.findings)
        self._again = Button("Check again", "Return", self._begin)
        self.lay_out("", self.title, (self.findings, 1), bar=[(Text(height=1), 2), self._again])
        self._begin()

    def refresh(self) -> None:
        done, findings = self._running.done(), list(self._checkup.findings)
        self._again.setEnabled(done)
        waiting = "Checking, with the motor off."
        finished = done and not self._running.exception()
        self.title.say(summary(findings) if finished else "The check could not run." if done else waiting)
        if len(findings) == self.findings.count():
            return
        self.findings.clear()
        for finding in sorted(findings, key=lambda one: list(_LOOKS).index(one.verdict)):
            label, colour = _LOOKS[finding.verdict]
            remedy = f"\nTo do: {finding.remedy}" if finding.remedy else ""
            item = QListWidgetItem(f"{finding.check.capitalize()}: {label}. {finding.words}{remedy}")
            item.setForeground(QColor(colour))
            self.findings.addItem(item)

    def leave(self) -> None:
        self._checkup.cancel()
        if self._borrowed and not self.navigator.closing:
            self.application.use_rig("own")
        elif self._borrowed and (game := self.application.settings.unfinished):
            game.rig = "own"  # Or it would be resumed with no rig.
            self.navigator.attempt(self.application.file.save)

    def _begin(self) -> None:
        self._checkup = Checkup(partial(self.application.factories.examine, self.application.factories.given))
        checkup, saver, released = self._checkup, self.application.saver, self.application.released

        def job() -> None:
            saver.wait()  # The doctor reads the settings from the disk.
            checkup.run(released)

        self._running = self.application.released = self.navigator.work(job, lambda _: None)
