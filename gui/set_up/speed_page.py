"""Board speed on one screen: the trial and its plot, the agreement, matching, and the field's map."""

from functools import partial

import numpy as np
from matplotlib.backends.backend_agg import FigureCanvasAgg

from controller.board.agreement import Cause
from controller.board.gate import Expect, Start
from controller.board.speed import jobs
from controller.board.speed.jobs import JobResult
from controller.board.switch import Coach
from game.teams import HOME_AND_AWAY, Team
from gui.model.game import readings
from gui.model.notices import Tone
from gui.model.set_up.speed_trials import SpeedTrials
from gui.model.switching import HasTheTable
from gui.set_up.bases_page import BasesPage
from gui.set_up.runs_page import RunsPage, time_a_video
from gui.widgets import text, theme
from gui.widgets.button import Button
from gui.widgets.field_view import FieldOverlay, FieldView
from gui.widgets.layouts import column, row
from gui.widgets.page import Navigator, Page
from gui.widgets.picture_view import PictureView
from gui.widgets.slots import Choice, Slots
from gui.widgets.text import Text
from vision.frames import Image

_CAUSES = {Cause.FALLS: "Turn it down for falls", Cause.LOW_SPEED: "Turn it up for low speed"}
_INTRODUCTION = "The trial runs both teams at five levels, and shows where neither suffers."
_NO_RIG = (
    "Spread the figures out, film them running for three seconds with a phone, and choose From a video. "
    "The other jobs need a rig with a camera."
)
_SIMULATED = "The figures and their speeds are invented, and your own board's speed is left alone."


def drawn(result: JobResult) -> tuple[JobResult, Image]:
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


class SpeedPage(Page, HasTheTable):
    """The speed jobs, and the coaches' agreement. The game's clocks are held while it is open."""

    holds_the_countdown = True

    def __init__(self, navigator: Navigator) -> None:
        super().__init__(navigator)
        speed_trials = self.speed_trials = SpeedTrials(self.application)
        self._plotted: JobResult | None = None
        self._heats_run = False
        self.title, self.words = (
            Text(size=theme.LARGE, height=36, bold=True),
            Text(size=theme.SMALL, height=52, align=text.TOP),
        )
        self.field, self.plot = FieldView(), PictureView("Plot")
        self.jobs = Slots("123456", self.clock, tall=True)
        self.proposal = Text(
            size=theme.BODY, height=theme.TOUCH_PX, bold=True, colour=theme.GOLD, align=text.CENTRE
        )
        self._nudges = [
            Button(label, key, partial(speed_trials.nudge, steps), repeats=True)
            for label, key, steps in (("Slower", "Down", -1), ("Faster", "Up", 1))
        ]
        self._agrees = {
            coach: Button(key=coach[0].upper(), action=partial(speed_trials.agree, coach)) for coach in Coach
        }
        self._causes = Slots("QW", self.clock)
        self._video = Button("From a video", "V", partial(time_a_video, navigator, speed_trials))
        self.message_place = self.title
        self.lay_out(
            "",
            (
                row(
                    (column(self.title, self.words, (self.field, 1), (self.plot, 1)), 7),
                    (column(*self.jobs.buttons), 2),
                ),
                1,
            ),
            row(
                self._nudges[0],
                (self.proposal, 3),
                self._nudges[1],
                *((one, 2) for one in self._agrees.values()),
            ),
            bar=[
                *self._causes.buttons,
                self._video,
                Button("Timed bases", "T", lambda: navigator.open(BasesPage(navigator))),
            ],
        )

    def refresh(self) -> None:
        speed_trials, link = self.speed_trials, self.application.link
        self.navigator.attempt(speed_trials.step)
        result, wanted, agreement = speed_trials.result, speed_trials.wanted, speed_trials.agreement
        locked = "locked at" if agreement.locked else "last agreed at"
        simulated = self.application.kind == "simulated"
        agreed = f"{locked} {speed_trials.agreed}" if speed_trials.agreed else "none agreed yet"
        self.title.say(f"{'Simulated board' if simulated else 'Board'} speed: {agreed}")
        introduction = f"{_INTRODUCTION} {_SIMULATED}" if simulated else _INTRODUCTION
        next_heat = (
            f"{wanted.lineup.value} Then take your hands away." if wanted and not link.state.simulated else ""
        )
        told = [
            ("The heat is running." if link.state.in_heat else ""),
            speed_trials.words,
            next_heat,
            link.state.advice,
            *(offer.reason for offer in agreement.offers),
        ]
        idle = "The figures are lined up." if wanted else introduction if speed_trials.has_rig else _NO_RIG
        self.words.say(" ".join(filter(None, told)) or idle)
        self._show_picture(result)
        if runs := speed_trials.take_runs():
            self.navigator.open(RunsPage(self.navigator, speed_trials, runs))
        self.jobs.fill(self._choices())
        live_game = self.application.live_game
        may_agree = speed_trials.has_rig or live_game is not None or result.speed is not None
        self.proposal.say(str(speed_trials.proposal).capitalize() if may_agree else "")
        self._video.show_as(
            "From a video", theme.BUTTON if speed_trials.has_rig or result.speed else theme.GREEN
        )
        self._video.setEnabled(not link.state.in_heat)
        for button in self._nudges:
            button.setEnabled(speed_trials.has_levels)
        names = live_game.open_game.setup.names if live_game else HOME_AND_AWAY
        for coach, button in self._agrees.items():
            button.show_as(f"Agreed by {names[Team(coach)]}", chosen=speed_trials.has_agreed(coach))
            button.setEnabled(may_agree)
        causes = [cause for cause in agreement.causes if cause in _CAUSES]
        self._causes.fill([Choice(_CAUSES[cause], partial(speed_trials.change, cause)) for cause in causes])

    def expected(self) -> Expect:
        starts = frozenset({Start.HEAT} if self.speed_trials.wanted else ())
        return Expect(starts, "The speed is being set. Only the screen's Run button starts the board.")

    def runs_the_board(self) -> bool:
        return self.application.link.state.in_heat

    def leave(self) -> None:
        self.speed_trials.finish()
        self.navigator.attempt(self.speed_trials.release_the_clocks)
        if self._heats_run and self.application.live_game:
            self.application.live_game.table_disturbed()

    def _choices(self) -> list[Choice]:
        speed_trials = self.speed_trials
        level, wanted = speed_trials.proposal.level, speed_trials.wanted
        if self.application.link.state.in_heat:
            return []
        if wanted:
            self._heats_run = True
            run = f"Run at {wanted.level:.0%}" if wanted.level else "Run the heat"
            return [Choice(run, speed_trials.run_heat, likely=True), Choice("Finish", speed_trials.finish)]
        offered = [
            Choice("Trial", lambda: speed_trials.begin(jobs.trial(speed_trials.has_levels))),
            Choice("Time this level", lambda: speed_trials.begin(jobs.time_it(level))),
            Choice("Match", speed_trials.match),
            Choice("Field map", lambda: speed_trials.begin(jobs.field_map(level, speed_trials.field_size))),
            Choice(
                "Too slow for a team?", lambda: speed_trials.begin(jobs.complaint(level, speed_trials.agreed))
            ),
            Choice("Time one base", lambda: speed_trials.begin(jobs.bases(level))),
        ]
        return offered if speed_trials.has_rig else [job._replace(action=None) for job in offered]

    def _show_picture(self, result: JobResult) -> None:
        link = self.application.link
        if result is not self._plotted:
            self._plotted = result
            self.plot.show_picture(None)
            if result.plot:
                self.navigator.work(partial(drawn, result), self._drawn)
        plotted = self.plot.picture is not None and not link.state.in_heat
        self.plot.setVisible(plotted)
        self.field.setVisible(not plotted)
        self.field.present(link, FieldOverlay(figures=link.state.figures))
        self.field.show_caption(readings.trouble(link), Tone.PROBLEM)

    def _drawn(self, found: tuple[JobResult, Image]) -> None:
        if found[0] is self._plotted:
            self.plot.show_picture(found[1])
