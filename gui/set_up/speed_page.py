"""Board speed on one screen: the trial and its plot, the agreement, matching, and the field's map."""

from functools import partial
from typing import TYPE_CHECKING

import numpy as np
from matplotlib.backends.backend_agg import FigureCanvasAgg

from controller.board.agreement import Cause
from controller.board.speed import jobs
from controller.board.speed.jobs import Result
from controller.board.switch import Coach
from controller.console.game import readings
from controller.console.set_up.speeding import Speeding
from gui.game.offers import Choice, Slots
from gui.widgets import text, theme
from gui.widgets.button import Button
from gui.widgets.field_view import FieldView, Marks
from gui.widgets.page import Page, column, row
from gui.widgets.picture_view import PictureView
from gui.widgets.text import Text
from vision.frames import Image

if TYPE_CHECKING:
    from gui.console import Console

_CAUSES = {Cause.FALLS: "Turn it down for falls", Cause.LOW_SPEED: "Turn it up for low speed"}
_INTRODUCTION = "The trial runs both teams at five levels, and shows where neither suffers."


def drawn(result: Result) -> tuple[Result, Image]:
    """Small in inches, so that its type is large on the screen. The words are shown beside it."""
    assert result.plot
    figure = result.plot("")
    figure.suptitle("")
    figure.set_size_inches(8, 3.7)
    figure.set_dpi(170)
    figure.set_facecolor(theme.BACK)
    for axes in figure.axes:  # The plots stay light inside, where dark and white marks stand for jerseys.
        axes.set_facecolor("#cfd6dd")
        axes.tick_params(colors=theme.QUIET)
        for axis in (axes.xaxis, axes.yaxis):
            axis.label.set_color(theme.QUIET)
    canvas = FigureCanvasAgg(figure)
    canvas.draw()  # type: ignore[no-untyped-call]
    return result, np.ascontiguousarray(np.asarray(canvas.buffer_rgba())[..., 2::-1])  # type: ignore[no-untyped-call]


class SpeedPage(Page):
    def __init__(self, console: "Console") -> None:
        super().__init__(console)
        speeding = self.speeding = Speeding(self.venue)
        self._plotted: Result | None = None
        self._heats_run = False
        self.title, self.words = Text(size=20, height=30, bold=True), Text(size=14, height=52, align=text.TOP)
        self.field, self.plot = FieldView(), PictureView("Plot")
        self.jobs = Slots("123456", tall=True)
        self.proposal = Text(size=17, height=theme.TOUCH_PX, bold=True, colour=theme.GOLD, align=text.CENTRE)
        self._nudges = [
            Button(label, key, partial(speeding.nudge, steps), repeats=True)
            for label, key, steps in (("Slower", "Down", -1), ("Faster", "Up", 1))
        ]
        self._agrees = {
            coach: Button(key=coach[0].upper(), action=partial(speeding.agree, coach)) for coach in Coach
        }
        self._causes = Slots("QW")
        self.lay_out(
            "",
            self.title,
            (
                row(
                    (column(self.words, (self.field, 1), (self.plot, 1)), 7), (column(*self.jobs.buttons), 2)
                ),
                1,
            ),
            row(
                self._nudges[0],
                (self.proposal, 3),
                self._nudges[1],
                *((one, 2) for one in self._agrees.values()),
            ),
            bar=self._causes.buttons,
        )

    def refresh(self) -> None:
        speeding, link = self.speeding, self.venue.link
        self.console.attempt(speeding.step)
        result, wanted, agreement = speeding.result, speeding.wanted, speeding.agreement
        locked = "locked at" if agreement.locked else "last agreed at"
        self.title.say(
            f"Board speed: {locked} {speeding.agreed}" if speeding.agreed else "Board speed: none agreed yet"
        )
        next_heat = (
            f"{wanted.lineup.value} Then take your hands away." if wanted and not link.state.simulated else ""
        )
        told = [
            "The heat is running." * link.state.heating,
            speeding.words,
            next_heat,
            link.state.advice,
            *(offer.reason for offer in agreement.offers),
        ]
        self.words.say(
            " ".join(filter(None, told)) or ("The figures are lined up." if wanted else _INTRODUCTION)
        )
        self._show_picture(result)
        self.jobs.fill(self._choices(), lead=True)
        self.proposal.say(str(speeding.proposal).capitalize())
        for button in self._nudges:
            button.setEnabled(speeding.has_levels)
        for coach, button in self._agrees.items():
            button.show_as(f"{coach.capitalize()} agrees", chosen=speeding.has_agreed(coach))
        causes = [cause for cause in agreement.causes if cause in _CAUSES]
        self._causes.fill([Choice(_CAUSES[cause], partial(speeding.change, cause)) for cause in causes])

    def leave(self) -> None:
        self.speeding.finish()
        if self._heats_run and self.venue.sitting:
            self.venue.sitting.table_disturbed()

    def _choices(self) -> list[Choice]:
        speeding = self.speeding
        level, wanted = speeding.proposal.level, speeding.wanted
        if self.venue.link.state.heating:
            return []
        if wanted:
            self._heats_run = True
            run = f"Run at {wanted.level:.0%}" if wanted.level else "Run the heat"
            return [Choice(run, speeding.run_heat), Choice("Finish", speeding.finish)]
        return [
            Choice("Trial", lambda: speeding.begin(jobs.trial(speeding.has_levels))),
            Choice("Time this level", lambda: speeding.begin(jobs.time_it(level))),
            Choice("Match", speeding.match),
            Choice("Field map", lambda: speeding.begin(jobs.field_map(level, speeding.field_size))),
            Choice("Too slow for a team?", lambda: speeding.begin(jobs.complaint(level, speeding.agreed))),
            Choice("Time one base", lambda: speeding.begin(jobs.curve(level, speeding.field_size))),
        ]

    def _show_picture(self, result: Result) -> None:
        link = self.venue.link
        if result is not self._plotted:
            self._plotted = result
            self.plot.show_picture(None)
            if result.plot:
                self.console.work(partial(drawn, result), self._drawn)
        plotted = self.plot.picture is not None and not link.state.heating
        self.plot.setVisible(plotted)
        self.field.setVisible(not plotted)
        self.field.present(link, Marks(figures=link.state.figures))
        self.field.show_caption(readings.trouble(link))

    def _drawn(self, found: tuple[Result, Image]) -> None:
        if found[0] is self._plotted:
            self.plot.show_picture(found[1])
