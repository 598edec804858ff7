"""The hosted league's table and leaders, side by side."""

from PySide6.QtWidgets import QWidget

from gui.model.hosting.hosting import Hosting
from gui.widgets.layouts import row
from gui.widgets.table_view import TableView


class LeagueTables(QWidget):
    """Draws them again only when they change, so that a finger's scrolling is kept."""

    def __init__(self, hosting: Hosting) -> None:
        super().__init__()
        self._hosting = hosting
        self._shown: object = None
        self.table, self.leaders = TableView(), TableView()
        self.setLayout(row(self.table, self.leaders))

    def refresh(self) -> None:
        view = self._hosting.view
        if view and (view.table, view.leaders) != self._shown:
            self._shown = (view.table, view.leaders)
            self.table.present(view.table)
            self.leaders.present(view.leaders)
            self.leaders.setVisible(len(view.leaders) > 1)
