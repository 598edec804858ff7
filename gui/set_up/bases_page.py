"""Every base that has been timed, so that a coach can compare them and see what a tweak did."""

from datetime import date

from game.records.game import checked_name
from gui.model.game.tables import Table
from gui.model.settings import TimedBase
from gui.widgets import theme
from gui.widgets.button import Button
from gui.widgets.layouts import captioned, entry, row
from gui.widgets.page import Navigator, Page
from gui.widgets.table_view import TableView


def timed_bases(runs: list[TimedBase]) -> Table:
    """By name, the latest run first. A change is given only against a run on the same board and level."""
    lines: Table = []
    latest: dict[tuple[object, ...], float] = {}
    for run in runs:
        alike, change = (run.name.casefold(), run.board, run.level), ""
        if run.yd_s and alike in latest:
            change = f"{run.yd_s / latest[alike] - 1:+.0%}"
        if run.yd_s:
            latest[alike] = run.yd_s
        turn = "" if run.deg_per_10_yd is None else f"{run.deg_per_10_yd:+.0f}°"
        where = run.board if run.level is None else f"{run.board}, {run.level:.0%}"
        lines.insert(
            0, (run.name, "" if run.yd_s is None else f"{run.yd_s:.1f}", change, turn, run.day, where)
        )
    header = ("Base", "Yards a second", "Change", "Turn in 10 yd", "Day", "Board")
    return [header, *sorted(lines, key=lambda line: line[0].casefold())]


class BasesPage(Page):
    """With a `fresh` run, it first asks which base that was."""

    def __init__(self, navigator: Navigator, fresh: TimedBase | None = None) -> None:
        super().__init__(navigator)
        self._fresh, self._runs = fresh, self.application.settings.timed_bases
        self.table = TableView()
        self.table.present(timed_bases(self._runs))
        self.name = entry(self._runs[-1].name if self._runs else "", "The base's name")
        self._keep = Button("Keep", "Return", self._keep_it, ground=theme.GREEN)
        if fresh is None:
            self.lay_out("Timed bases", (self.table, 1))
            return
        self.name.selectAll()
        self.setFocusProxy(self.name)
        self.table.cellClicked.connect(lambda line, _: self.name.setText(self.table.words(line, 0)))
        asking = captioned(
            "Which base was that? Type its name, or tap it below.", row((self.name, 3), self._keep)
        )
        self.lay_out("Timed bases", asking, (self.table, 1))

    def _keep_it(self) -> None:
        assert self._fresh
        self._fresh.name, self._fresh.day = checked_name(self.name.text(), "A base's name"), str(date.today())
        self._runs.append(self._fresh)
        self.application.file.save()
        self.navigator.swap(BasesPage(self.navigator))
