"""Stepping through a video, zooming, and measuring between any two figures."""

from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path

import numpy as np
from PySide6.QtCore import QPointF

from common.errors import BadInput
from common.file_names import unused
from controller.calls.wording import reason_words
from controller.review.case import BY_EYE
from controller.review.flight_picture import extent_px
from controller.review.record import moment_of
from controller.taps import figure_at
from gui.model.notices import Tone
from gui.model.replay import evidence
from gui.model.replay.replaying import Replaying
from gui.replay.replay_view import ReplayView, TimeBar
from gui.widgets import text, theme
from gui.widgets.button import Button
from gui.widgets.field_view import field_frame
from gui.widgets.files_page import FilesPage
from gui.widgets.layouts import column, row
from gui.widgets.notice import Notice
from gui.widgets.page import Navigator, Page
from gui.widgets.slots import Slots
from gui.widgets.text import Text
from vision.lens import Floats
from vision.sightings import Gap

SLOWER = 5
_CLOSE_UP = 4.0
_LEAPS = {"PgUp": -10, "PgDown": 10, "Home": -(10**9), "End": 10**9}
_PANS = {"I": (0, -1), "J": (-1, 0), "K": (0, 1), "L": (1, 0)}


def _control(label: str, key: str, icon: str, action: Callable[[], object], caption: str) -> Button:
    repeats = key in ("Left", "Right", "Up", "Down")
    return Button(
        label, key, action, icon=icon, caption=caption, size=theme.TINY, quiet=True, repeats=repeats
    )


def _reason(replay: Replaying) -> str:
    return (
        "Called by eye. Step to the frame that decides."
        if replay.call is BY_EYE
        else reason_words(replay.call)
    )


class ReplayPage(Page):
    """With no `replay` there is no video, and only the verdicts are left."""

    has_verdicts = True

    def __init__(
        self, navigator: Navigator, replay: Replaying | None, title: str, tools: Sequence[Button] = ()
    ) -> None:
        """`tools` take the place of the hint."""
        super().__init__(navigator)
        self.replay, self.index = replay, replay.deciding if replay else 0
        self._outlined = True
        self._centred: QPointF | None = None
        """Where the view was last put to follow the pair. Once it is dragged elsewhere it stays there."""
        self._played_s: float | None = None
        self._plotted: tuple[object, ...] = ()
        self.view, self.timeline = ReplayView(), TimeBar()
        self.title, self.notice = Text(title, theme.LARGE, height=24, bold=True), Notice(48)
        self.reading = Text(size=theme.SMALL + 1, height=20, bold=True, colour=theme.GOLD)
        self.message_place = self.notice
        self.verdicts = Slots("1234567", self.clock, tall=True, size=theme.BODY)
        self._play = _control("Play slowly", "Space", "play", self._toggle_play, "Play")
        self._outlines = _control("Hide outlines", "O", "vector-square", self._toggle_outlines, "Outlines")
        stepping = [
            _control("Frame back", "Left", "step-backward", partial(self._step, -1), "Frame"),
            self._play,
            _control("Frame on", "Right", "step-forward", partial(self._step, 1), "Frame"),
            _control("Next mark", "N", "skip-next", self._next_mark, "Mark"),
        ]
        viewing = [
            _control("Zoom out", "Down", "magnify-minus-outline", partial(self._zoom, 1 / 1.5), "Out"),
            _control("Zoom in", "Up", "magnify-plus-outline", partial(self._zoom, 1.5), "In"),
            self._outlines,
        ]
        controls = stepping + viewing
        exports = [
            Button(f"Save {what}", key, partial(self._export, what), icon=icon, size=theme.SMALL, quiet=True)
            for what, key, icon in (("picture", "S", "image-outline"), ("clip", "C", "movie-outline"))
        ]
        self.hint = Text(size=theme.TINY, height=theme.TOUCH_PX, colour=theme.QUIET, align=text.CENTRE)
        self.view.tapped.connect(lambda x, y: navigator.attempt(partial(self.tap, x, y)))
        self.timeline.scrubbed.connect(lambda index: self._step(index - self.index))
        words = column(self.title, self.reading)
        words.setSpacing(0)
        picture = column(row((words, 4), (self.notice, 6)), (self.view, 1))
        self.lay_out(
            "",
            (row((picture, 4), (column(*self.verdicts.buttons), 1)) if self.has_verdicts else picture, 1),
            row(*stepping, (self.timeline, 9), *viewing),
            bar=[*tools, *exports] if tools else [(self.hint, 2), *exports],
        )
        for button in (*controls, *exports):
            button.setEnabled(replay is not None)
        if replay is None:
            self.notice.present("There is no video of this play. Rule on what you saw.")
        self.show_replay(replay)

    def show_replay(self, replay: Replaying | None) -> None:
        """On its deciding frame, and zoomed on the pair."""
        self.replay, self._plotted, self.view.zoom, self.timeline.gaps = replay, (), 1.0, ()
        self.show_frame(replay.deciding if replay else 0)
        if replay and replay.flight and replay.flight.index == self.index:
            (x, y), (width, height) = extent_px(replay.flight.flight)
            rows, columns = replay.flight.picture.shape[:2]
            self.view.look_at(QPointF(x, y), min(columns / width, 0.9 * rows / height, _CLOSE_UP))
        elif self.view.pair[1] is not None:
            self._follow_pair(self._close_up())

    def refresh(self) -> None:
        replay = self.replay
        if replay is None or not len(replay.reel):
            return
        if self.view.picture is None or self.timeline.frames != len(replay.reel):
            self.show_frame(self.index)
        if self._played_s is not None:
            self._play_on(replay)
        self._outlines.setEnabled(replay.field is not None)
        self.hint.say(
            ("Measure: tap two figures, or A and B.\n" if replay.field else "") + "Pan: drag, or I J K L."
        )
        if (replay.pair, replay.field is None) != self._plotted:
            self._plotted, self.timeline.gaps = (replay.pair, replay.field is None), ()
            if replay.pair[1] is not None and (case := replay.case(self.index)):
                self.navigator.work(lambda: (replay, (case.one, case.other), case.gaps()), self._plot)

    def key(self, name: str) -> bool:
        if name in _PANS:
            self.view.drag(QPointF(*_PANS[name]) * self.view.height() / 6, QPointF(), ended=True)
        elif name in _LEAPS:
            self._step(_LEAPS[name])
        elif name in ("A", "B") and self.replay and len(self.replay.reel):
            self.replay.pick_next(self.index, first=name == "A")
            self.show_frame(self.index)
        return True

    def stop(self) -> None:
        self._played_s = None
        self._play.show_as("Play slowly")
        self._play.decorate("play", "Play")

    def leave(self) -> None:
        self.replay = None  # A closed screen lingers, and would keep a deleted reel open on the disk.

    def show_frame(self, index: int) -> None:
        replay = self.replay
        if replay is None or not len(replay.reel):
            return
        reel, view, timeline = replay.reel, self.view, self.timeline
        self.index = index = min(max(index, 0), len(reel) - 1)
        picture, moment, case = replay.picture(index), moment_of(reel, index), replay.case(index)
        view.show_picture(view.picture if picture is None else picture)
        flight = replay.flight if replay.flight and replay.flight.index == index else None
        if picture is None:
            self.notice.present("This frame arrived broken.", Tone.PROBLEM)
        elif not replay.from_a_phone:
            self.notice.present(flight.call.reason if flight and flight.call else _reason(replay), Tone.NEWS)
        view.frame = field_frame(replay.field) if replay.field and not replay.from_a_phone else None
        view.outlines_px, view.pair = moment.outlines_px if self._outlined and not flight else {}, replay.pair
        call, (one, other) = replay.call, replay.pair
        named = one is not None and one == call.carrier
        view.names = ("Carrier" if named else "A", "Defender" if named and other == call.tackler else "B")
        self._follow_pair(view.zoom)
        view.update()
        timeline.frames, timeline.index, timeline.marks = len(reel), index, [mark for mark, _ in replay.marks]
        timeline.unseen = [(reel.index_at(from_s), reel.index_at(to_s)) for from_s, to_s in call.unseen_s]
        timeline.update()
        mark = next((f"{label}, " for at, label in reversed(replay.marks) if at == index), "")
        words = f"{mark}{moment.time_s - (0 if replay.from_a_phone else reel.times_s[0]):.2f} s"
        if case and case.other is not None:
            to = f"To {case.other}" if isinstance(case.other, str) else "Gap"
            words = f"{to}: {case.gap_words(moment) or 'not measured'} · {words}"
        self.reading.say(words)
        view.verdict = f"{self.title.words} · {words}"

    def _pair_px(self) -> list[Floats]:
        outlines = moment_of(self.replay.reel, self.index).outlines_px if self.replay else {}
        return [outline for player, outline in outlines.items() if player in self.view.pair]

    def _close_up(self) -> float:
        """A close view of a few figures needs less zoom than one of the whole field."""
        picture, pair = self.view.picture, self._pair_px()
        if picture is None or not pair:
            return 1.0
        return min(_CLOSE_UP, picture.shape[1] / (5 * float(np.ptp(pair[0], axis=0).max())))

    def _follow_pair(self, zoom: float) -> None:
        view, pair = self.view, self._pair_px()
        if pair and (view.zoom == 1 or view.middle == self._centred):
            view.look_at(QPointF(*np.mean([outline.mean(0) for outline in pair], axis=0).tolist()), zoom)
            self._centred = view.middle
        elif zoom != view.zoom:
            view.zoom_by(zoom / view.zoom)

    def _zoom(self, factor: float) -> None:
        self._follow_pair(self.view.zoom * factor)

    def _step(self, frames: int) -> None:
        self.stop()
        self.show_frame(self.index + frames)

    def _next_mark(self) -> None:
        marks = sorted(mark for mark, _ in self.replay.marks) if self.replay else []
        self._step(next((mark for mark in marks if mark > self.index), marks[0] if marks else 0) - self.index)

    def _toggle_play(self) -> None:
        if self._played_s is not None:
            self.stop()
            return
        if self.index >= self.timeline.frames - 1:
            self.show_frame(0)
        self._played_s = self.application.factories.clock()
        self._play.show_as("Pause")
        self._play.decorate("pause")

    def _play_on(self, replay: Replaying) -> None:
        times_s, now_s = replay.reel.times_s, self.application.factories.clock()
        if self.index + 1 >= len(times_s):
            self.stop()
        elif now_s - (self._played_s or 0) >= SLOWER * min(
            times_s[self.index + 1] - times_s[self.index], 0.1
        ):
            self._played_s = now_s
            self.show_frame(self.index + 1)

    def _toggle_outlines(self) -> None:
        self._outlined = not self._outlined
        self._outlines.show_as("Hide outlines" if self._outlined else "Show outlines")
        self.show_frame(self.index)

    def tap(self, x_px: float, y_px: float) -> None:
        if self.replay and self.replay.field and len(self.replay.reel):
            moment = moment_of(self.replay.reel, self.index)
            player = figure_at((x_px, y_px), moment.outlines_px, moment.drops_px, self.replay.field.base)
            if player is not None:
                self.replay.pick(player)
                self.show_frame(self.index)

    def _plot(self, found: tuple[Replaying, object, list[tuple[float, Gap | None]]]) -> None:
        replay, pair, gaps = found
        if replay is self.replay and pair == replay.pair:
            self.timeline.gaps = [gap for _, gap in gaps]
            self.timeline.update()

    def _export(self, what: str) -> None:
        replay, index, navigator = self.replay, self.index, self.navigator
        if replay is None or not len(replay.reel):
            raise BadInput("No frame has been read yet. Wait a moment.")
        write, suffix = (
            (evidence.export_picture, ".png")
            if what == "picture"
            else (evidence.export_clip, evidence.clip_suffix(replay))
        )

        def save(folder: Path) -> None:
            path = unused(folder, replay.name.replace("/", " "), suffix)
            navigator.say(f"Saving the {what}.")
            navigator.work(
                lambda: write(replay, index, path), lambda _: navigator.say(f"Saved '{path}'.", Tone.SUCCESS)
            )

        navigator.open(FilesPage(navigator, f"Save the {what} in…", save))
