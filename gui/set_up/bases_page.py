"""Every base that has been timed, so that a coach can compare them and see what a tweak did."""

from datetime import date
from itertools import takewhile

from controller.board.speed.curve import turn_words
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
    for run in runs:
        before = _run_before(run, runs)
        change = f"{run.yd_s / before.yd_s - 1:+.0%}" if run.yd_s and before and before.yd_s else ""
        turn = "" if run.deg_per_10_yd is None else f"{run.deg_per_10_yd:+.0f}°"
        where = run.board if run.level is None else f"{run.board}, {run.level:.0%}"
        lines.insert(
            0, (run.name, "" if run.yd_s is None else f"{run.yd_s:.1f}", change, turn, run.day, where)
        )
    header = ("Base", "Yards a second", "Change", "Turn in 10 yd", "Day", "Board")
    return [header, *sorted(lines, key=lambda line: line[0].casefold())]


def compared(run: TimedBase, runs: list[TimedBase]) -> str:
    """What has changed since that base's run before. Empty where it has none."""
    if not (run.yd_s and (before := _run_before(run, runs)) and before.yd_s):
        return ""
    change = run.yd_s / before.yd_s - 1
    pace = (
        "As fast as"
        if abs(change) < 0.005
        else f"{abs(change):.0%} {'faster' if change > 0 else 'slower'} than"
    )
    way = "" if before.deg_per_10_yd is None else f" That one {turn_words(before.deg_per_10_yd)}."
    return f"{pace} his run before ({before.yd_s:.1f} yd/s, {before.day}).{way}"


def _run_before(run: TimedBase, runs: list[TimedBase]) -> TimedBase | None:
    """Of the same base, on the same board and level."""
    earlier = takewhile(lambda other: other is not run, runs)
    same = (run.name.casefold(), run.board, run.level)
    alike = [one for one in earlier if one.yd_s and (one.name.casefold(), one.board, one.level) == same]
    return alike[-1] if alike else None


def _likely_name(fresh: TimedBase | None, runs: list[TimedBase]) -> str:
    return (fresh and fresh.name) or (runs[-1].name if runs else "")


class BasesPage(Page):
    """With a `fresh` run, it first asks which base that was. One that has a name already is renamed."""

    def __init__(self, navigator: Navigator, fresh: TimedBase | None = None, about: str = "") -> None:
        super().__init__(navigator)
        self._fresh, self._runs = fresh, self.application.settings.timed_bases
        self.table = TableView()
        self.table.present(timed_bases(self._runs))
        self.name = entry(_likely_name(fresh, self._runs), "The base's name")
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
        self.lay_out(about, asking, (self.table, 1))

    def _keep_it(self) -> None:
        assert self._fresh
        self._fresh.name, self._fresh.day = checked_name(self.name.text(), "A base's name"), str(date.today())
        if not any(run is self._fresh for run in self._runs):
            self._runs.append(self._fresh)
        self.application.file.save()
        self.navigator.back()
