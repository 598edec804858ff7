"""Check my camera: known gaps at three places, with what the rig measured beside the truth."""

from functools import partial
from pathlib import Path

from common.errors import BadInput
from gui.model.notices import Tone
from gui.model.set_up.camera_check import GAPS, PLACES, STEPS, CameraCheck
from gui.model.switching import HasTheTable
from gui.widgets import text, theme
from gui.widgets.button import Button
from gui.widgets.field_view import FieldOverlay, FieldView
from gui.widgets.layouts import column, grid, row
from gui.widgets.page import Navigator, Page
from gui.widgets.text import Text, note
from vision.calibration.gap_check import widening_mm
from vision.field import Field, GapReading

_WAITING = "Waiting for the camera."


class CameraCheckPage(Page, HasTheTable):
    """Measures through the rig that calls the games, and starts that again once its field has changed."""

    def __init__(self, navigator: Navigator) -> None:
        application = navigator.application
        parts = application.own_parts
        if parts is None or parts.field is None or parts.camera is None:
            raise BadInput("There is no calibrated camera to check. Go through 'Set up my rig' first.")
        if application.live_game and application.live_game.state.in_play:
            raise BadInput("The camera is checked only between plays. Finish this one first.")
        super().__init__(navigator)
        self._path, self._kind, self._saving = parts.field, application.kind, False
        application.use_rig("own")
        self.check: CameraCheck | None = None
        self.title, self.words = (
            Text(size=theme.LARGE, height=30, bold=True),
            Text(size=theme.LARGE, align=text.TOP),
        )
        self.field, self._earlier = FieldView(), note(height=36)
        self.truths = [_cell(theme.QUIET, 36) for _ in GAPS]
        self.cells = [_cell(theme.TEXT, 30) for _ in range(STEPS)]
        table = [Text("In mm", theme.SMALL, height=36, colour=theme.QUIET), *self.truths]
        for number, place in enumerate(PLACES):
            table += [
                Text(place.name, theme.SMALL, height=30),
                *self.cells[number * len(GAPS) :][: len(GAPS)],
            ]
        self._coin = Button(key="C", action=self._next_coin)
        self._again = Button("Redo last", "R", self._redo)
        self._go = Button(key="Return", action=self._measure_or_keep, ground=theme.GREEN)
        left, right = column((self.field, 1), self._earlier), column((self.words, 1), grid(table, 4))
        self.lay_out(
            "",
            self.title,
            (row((left, 30), Text(height=1), (right, 32)), 1),
            bar=[self._coin, self._again, self._go],
        )

    def refresh(self) -> None:
        link = self.application.link
        if self.check is None and link.field:
            self.check = CameraCheck(link.field)
            self._earlier.say(_last_time(link.field))
        check, scene = self.check, link.state.scene if link.state.live else None
        if check and scene and not link.running:
            self.navigator.attempt(partial(check.see, scene))
        elif check:
            check.cancel()
        ring = (tuple(check.field.to_pixels(check.place_mm).tolist()),) if check and not check.done else ()
        self.field.present(link, FieldOverlay(figures=link.state.figures, ringed_px=ring))
        trouble = link.failure or link.state.camera_trouble or ("" if check and scene else _WAITING)
        self._show(check, trouble or ("Stop the board first." if link.running else ""))

    def leave(self) -> None:
        if not self.navigator.closing:
            self.application.use_rig(self._kind)
        elif game := self.application.settings.unfinished:
            game.rig = self._kind  # Or it would be resumed on this rig.
            self.navigator.attempt(self.application.file.save)

    def _show(self, check: CameraCheck | None, trouble: str) -> None:
        readings, done = check.readings if check else [], bool(check and check.done)
        busy = self._saving or bool(check and check.measuring)
        stage = "the result" if done else f"step {len(readings) + 1} of {STEPS}"
        self.title.say(f"Check my camera: {stage}")
        self.words.say(check.words if check and (done or not trouble) else trouble)
        for cell, name, true_mm in zip(self.truths, GAPS, check.true_mm if check else (), strict=False):
            cell.say(f"{name}\n{true_mm:.2f}")
        shown = [*map(_measured, readings), "?"]
        for step, cell in enumerate(self.cells):
            cell.say(shown[step] if step < len(shown) else "")
        self._coin.show_as(f"Coin: {check.coin}" if check else "Coin")
        self._coin.setEnabled(check is not None and not check.coin_is_settled and not busy)
        self._again.setEnabled(bool(readings) and not busy)
        ready, working = ("Keep this", "Saving…") if done else ("Measure", "Measuring…")
        self._go.show_as(working if busy else ready)
        self._go.setEnabled(not busy and (done or not trouble))

    def _next_coin(self) -> None:
        if self.check:
            self.check.next_coin()

    def _redo(self) -> None:
        if self.check:
            self.check.take_back()

    def _measure_or_keep(self) -> None:
        check, scene = self.check, self.application.link.state.scene
        if check and check.done:
            self._saving = True
            keep = partial(_keep, self._path, list(check.readings))
            # Not the method itself, which would go uncalled if he had left the page by then.
            self.navigator.work(keep, lambda _: self._kept(), partial(setattr, self, "_saving", False))
        elif check and scene:
            check.begin(scene)

    def _kept(self) -> None:
        if self.application.kind == "own":  # A rig reads its field when it starts.
            self.application.use_rig("clocks")
            self.application.use_rig(self._kind)
        if self.navigator.pages[-1] is self:
            self.navigator.back()
        self.navigator.say(f"The check is stored with '{self.application.own_name}'.", Tone.SUCCESS)


def _cell(colour: str, height: float) -> Text:
    return Text(size=theme.SMALL, height=height, colour=colour, align=text.CENTRE)


def _measured(reading: GapReading) -> str:
    mark = "✓" if abs(reading.measured_mm - reading.true_mm) <= 2 * reading.sigma_mm else "✗"
    return f"{mark} {round(reading.measured_mm, 2) + 0:.2f} ±{reading.sigma_mm:.1f}"


def _last_time(field: Field) -> str:
    if not field.checked:
        return "You need a bank card and a coin. This camera has not been checked before."
    return f"The last check added ± {field.gap_doubt_mm:.2f} mm to every gap. This one will take its place."


def _keep(path: Path, readings: list[GapReading]) -> None:
    Field.load(path).with_check(readings, widening_mm(readings)).save(path)
