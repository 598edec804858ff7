"""A table to read and to tap."""

from collections.abc import Sequence

from PySide6.QtGui import QColor
from PySide6.QtWidgets import QHeaderView, QTableWidget, QTableWidgetItem

from gui.widgets import text, theme
from gui.widgets.layouts import by_finger


class TableView(QTableWidget):
    """Plain text under a header. A line with only its first cell is a heading."""

    def __init__(self) -> None:
        super().__init__()
        by_finger(self)
        self.verticalHeader().hide()
        self.verticalHeader().setSectionResizeMode(QHeaderView.ResizeMode.ResizeToContents)
        self.horizontalHeader().setHighlightSections(False)
        self.setEditTriggers(QTableWidget.EditTrigger.NoEditTriggers)
        self.setSelectionBehavior(QTableWidget.SelectionBehavior.SelectRows)
        self.setSelectionMode(QTableWidget.SelectionMode.SingleSelection)
        self.setShowGrid(False)
        self.setAlternatingRowColors(True)

    def present(self, table: Sequence[Sequence[str]], wide: int = 0) -> None:
        """The first line is the header. The column `wide` takes the room that the others leave."""
        header, *lines = table
        self.clearSpans()
        self.setRowCount(0)
        self.setColumnCount(len(header))
        self.setHorizontalHeaderLabels(list(header))
        modes = QHeaderView.ResizeMode
        for at in range(len(header)):
            self.horizontalHeader().setSectionResizeMode(
                at, modes.Stretch if at == wide else modes.ResizeToContents
            )
        self.setRowCount(len(lines))
        for number, line in enumerate(lines):
            for at, words in enumerate(line):
                item = QTableWidgetItem(words)
                if len(line) == 1:
                    item.setForeground(QColor(theme.GOLD))
                    self.setSpan(number, 0, 1, len(header))
                elif wide == 0 and at:
                    item.setTextAlignment(text.CENTRE)
                self.setItem(number, at, item)
        self.horizontalHeader().setDefaultAlignment(text.LEFT if wide else text.CENTRE)
        if first := self.horizontalHeaderItem(0):
            first.setTextAlignment(text.LEFT)

    def words(self, line: int, column: int) -> str:
        item = self.item(line, column)
        return item.text() if item else ""
