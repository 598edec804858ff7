"""Each figure's path, speed and curve in one heat, from a phone's video or from the rig."""

from functools import partial
from pathlib import Path

from PySide6.QtCore import QPointF
from PySide6.QtGui import QPainter

from common.errors import BadInput
from controller.board.speed.runs import Runs
from controller.review.heat_review import MaybeSlowed
from gui.model.notices import Tone
from gui.model.set_up.filmed_heat import FilmedHeat
from gui.model.set_up.speed_trials import SpeedTrials
from gui.model.settings import TimedBase
from gui.replay.get_clip_page import open_video
from gui.set_up.bases_page import BasesPage, compared
from gui.widgets import text, theme
from gui.widgets.button import Button
from gui.widgets.layouts import column, row
from gui.widgets.notice import Notice
from gui.widgets.page import Navigator, Page
from gui.widgets.picture_view import PictureView
from gui.widgets.slots import Choice, Slots
from gui.widgets.text import Text

_PACES = {"Not slowed": 1, "Slowed 4 times": 4, "Slowed 8 times": 8}


def time_a_video(navigator: Navigator, speed_trials: SpeedTrials) -> None:
    speed_trials.finish()
    open_video(navigator, partial(TimingPage, navigator, speed_trials))


class TimingPage(Page):
    """Shows how far a video's timing has got, and asks for its pace if that is in doubt."""

    holds_the_countdown = True

    def __init__(self, navigator: Navigator, speed_trials: SpeedTrials, path: Path) -> None:
        super().__init__(navigator)
        self._speed_trials, self._filmed = speed_trials, FilmedHeat(path)
        self._found: Runs | BadInput | None = None
        self.notice, self.words = Notice(48), Text(size=theme.LARGE, align=text.CENTRE)
        self.answers = Slots("123", self.clock, tall=True)
        self.lay_out(f"Timing {path.name}", self.notice, (self.words, 2), (row(*self.answers.buttons), 1))
        self._time(None)

    def refresh(self) -> None:
        found = self._found
        if isinstance(found, Runs):
            self.navigator.swap(RunsPage(self.navigator, self._speed_trials, found, filmed=True))
            return
        if found is None:
            self.notice.present(self._filmed.progress, Tone.NEWS, self._filmed.done)
            answers = []
        elif isinstance(found, MaybeSlowed):
            self.notice.present("Is this video in slow motion?", Tone.QUESTION)
            answers = [Choice(label, partial(self._time, slowed)) for label, slowed in _PACES.items()]
        else:
            self.notice.present("This video cannot be timed.", Tone.PROBLEM)
            answers = [Choice("Another video", self._another, likely=True)]
        self.words.say(str(found or ""))
        self.answers.fill(answers)

    def leave(self) -> None:
        self._filmed.close()

    def _time(self, slowed: float | None) -> None:
        self._found = None
        self.navigator.work(partial(self._filmed.time, slowed), self._timed, self._failed)

    def _timed(self, found: Runs | BadInput) -> None:
        self._found = found

    def _failed(self) -> None:
        self._found = BadInput("It could not be read to the end of the run.")

    def _another(self) -> None:
        self.navigator.back()
        time_a_video(self.navigator, self._speed_trials)


class RunsView(PictureView):
    """The line-up, with each figure's path and a label where he stands."""

    def __init__(self, runs: Runs) -> None:
        super().__init__("The figures' paths", zoomable=True)
        self.runs = runs
        self.labels: list[str] = []
        self.chosen: int | None = None
        self.show_picture(runs.picture)

    def draw_over(self, painter: QPainter) -> None:
        paths = self.polygons([run.path_px for run in self.runs.figures])
        order = sorted(range(len(self.labels)), key=lambda index: index == self.chosen)
        for index in order:
            chosen = index == self.chosen
            for colour, weight in ((theme.BACK, 3), (theme.GOLD if chosen else theme.TEXT, 1.5)):
                painter.setPen(self.pen(colour, weight + 2 * chosen))
                painter.drawPolyline(paths[index])
        for index in order:
            path = paths[index]
            # Behind him, so that it covers neither him nor his path.
            behind = QPointF(-34 if path.last().x() >= path.first().x() else 34, 0) * theme.unit(self)
            colour = theme.GOLD if index == self.chosen else theme.TEXT
            self.label(painter, self.labels[index], path.first() + behind, colour)


class RunsPage(Page):
    """A tap on a figure shows his run, which can then be kept under a name."""

    holds_the_countdown = True

    def __init__(
        self, navigator: Navigator, speed_trials: SpeedTrials, runs: Runs, filmed: bool = False
    ) -> None:
        """A heat that a phone `filmed` is held against the agreed speed, and can be agreed itself."""
        super().__init__(navigator)
        self._speed_trials, self._runs = speed_trials, runs
        board, level = self.application.board_name, speed_trials.proposal.level
        self._bases = [
            TimedBase("", "", board, level, round(run.curve.yd_s, 2), run.curve.deg_per_10_yd)
            for run in runs.figures
        ]
        self.view = RunsView(runs)
        self.view.chosen = 0 if len(runs.figures) == 1 else None
        self.view.tapped.connect(lambda x, y: navigator.attempt(partial(self._tap, x, y)))
        self.words = Text(size=theme.BODY, align=text.TOP)
        self._name = Button("Name him", "N", self._ask_name, icon="tag-outline")
        advice = speed_trials.which_way(runs.yd_s) if filmed else ""
        beside = column(*[(Text(advice, theme.BODY, align=text.TOP, colour=theme.GOLD), 1)] * bool(advice))
        beside.addWidget(self.words, 2)
        beside.addWidget(self._name)
        bar = [
            Button("Agree this speed", "A", self._propose),
            Button("Another video", "V", self._another),
        ]
        self.lay_out(
            runs.words,
            (row((self.view, 5), (beside, 2)), 1),
            bar=[Button("Next figure", "Right", partial(self._choose_next, 1), repeats=True), *bar * filmed],
        )

    def refresh(self) -> None:
        view, chosen = self.view, self.view.chosen
        labels = [f"{base.name[:12]}: {base.yd_s:.1f}".removeprefix(": ") for base in self._bases]
        if labels != view.labels:
            view.labels = labels
            view.update()
        self._name.setEnabled(chosen is not None)
        if chosen is None:
            self.words.say("Tap a figure to see his speed and curve, and to name him.")
            return
        base, kept = self._bases[chosen], self.application.settings.timed_bases
        said = [base.name, self._runs.figures[chosen].curve.words, compared(base, kept)]
        self.words.say("\n".join(filter(None, said)))
        self._name.show_as(
            "Rename him" if base.name else "Name him", theme.BUTTON if base.name else theme.GREEN
        )

    def key(self, name: str) -> bool:
        if name == "Left":
            self._choose_next(-1)
        return name == "Left"

    def _tap(self, x_px: float, y_px: float) -> None:
        self._choose(self._runs.nearest(x_px, y_px))

    def _choose_next(self, step: int) -> None:
        self._choose(0 if self.view.chosen is None else (self.view.chosen + step) % len(self._bases))

    def _choose(self, index: int) -> None:
        self.view.chosen = index
        self.view.update()

    def _ask_name(self) -> None:
        if (chosen := self.view.chosen) is not None:
            about = self._runs.figures[chosen].curve.words
            self.navigator.open(BasesPage(self.navigator, self._bases[chosen], about))

    def _propose(self) -> None:
        self._speed_trials.propose(self._runs.yd_s)
        self.navigator.back()

    def _another(self) -> None:
        self.navigator.back()
        time_a_video(self.navigator, self._speed_trials)
