"""The broadcast on a whole display, for the room."""

from PySide6.QtCore import QEvent, Qt
from PySide6.QtGui import QScreen
from PySide6.QtWidgets import QWidget

from gui.widgets.picture_view import PictureView


class SecondDisplay(PictureView):
    """A window that fills `screen`. It hands the keyboard back to the `console`."""

    def __init__(self, console: QWidget, screen: QScreen) -> None:
        super().__init__("Broadcast")
        self._console, self.filled = console, screen
        self.smooth = True
        self.setWindowTitle("Buzzref broadcast")
        self.setCursor(Qt.CursorShape.BlankCursor)
        # It does not refuse the keyboard: some desktops give it that anyway, and Esc must still be heard.
        self.setAttribute(Qt.WidgetAttribute.WA_ShowWithoutActivating)
        self.setScreen(screen)
        self.setGeometry(screen.geometry())
        self.showFullScreen()

    def changeEvent(self, event: QEvent) -> None:
        if event.type() == QEvent.Type.ActivationChange and self.isActiveWindow():
            self._console.activateWindow()
        super().changeEvent(event)
