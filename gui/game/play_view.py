"""The field on the game screen, and the small picture of the last call."""

from dataclasses import replace
from functools import partial

import numpy as np
from PySide6.QtCore import QPointF, QRectF

from game import from_calls
from game.action import Evidence
from game.advice.formation import Advice
from game.row import PlayResult
from game.situation import Next
from game.state import Stage
from game.teams import Team
from gui.game.headline import ReplayButton
from gui.model.game import banner, close_up, markers
from gui.model.game.crediting import Role
from gui.model.game.presses import Presses
from gui.model.notices import Tone
from gui.solitaire.outlines import Outlines
from gui.widgets import theme
from gui.widgets.button import Button
from gui.widgets.field_view import FieldOverlay, FieldView
from gui.widgets.layouts import row
from gui.widgets.page import Navigator
from gui.widgets.score_strip import team_colours

SMALLEST_FIGURE_PX = 26


class PlayView:
    """Owns what is drawn on the field, how much of it shows, and what a tap on it means."""

    def __init__(self, navigator: Navigator, presses: Presses, replay: ReplayButton) -> None:
        self._navigator, self._presses, self._live_game = navigator, presses, presses.live_game
        self.field, self._replay = FieldView(), replay
        self._solitaire = navigator.application.solitaire
        self._outlines = Outlines(self.field, self._solitaire) if self._solitaire else None
        self._zoom = Button(key="V", action=self._toggle_close, size=theme.TINY, quiet=True)
        self._nudges = [
            Button(
                label,
                key,
                partial(presses.move_spot_by, yards),
                icon=icon,
                caption=caption,
                size=theme.TINY,
                quiet=True,
                repeats=True,
            )
            for label, key, yards, icon, caption in (
                ("A yard less", "-", -1, "minus", "1 yard"),
                ("A yard more", "=", 1, "plus", "1 yard"),
            )
        ]
        self.tools = row(*self._nudges, self._zoom)
        self._pictured: Evidence | None = None
        self._cursor: int | None = None
        self._framed: tuple[object, close_up.Area | None] = (None, None)
        self._close: bool | None = None
        self.field.tapped.connect(lambda *at: navigator.press(lambda: self._tap(*at)))
        self.field.spotted.connect(lambda *at: navigator.press(lambda: presses.move_spot(*at)))

    @property
    def close(self) -> bool:
        """Unless the referee has chosen, the view is close where a figure would be too small to tap."""
        field = self._live_game.link.field
        if field is None or self._close is not None:
            return bool(field and self._close)
        whole_mm = field.size.length_mm + 2 * field.size.end_zone_mm
        return self.field.width() * field.base.length_mm / whole_mm < SMALLEST_FIGURE_PX

    def _toggle_close(self) -> None:
        self._close = not self.close

    def refresh(self, advice: list[Advice]) -> None:
        presses, state, link = self._presses, self._live_game.state, self._live_game.link
        self.field.movable = presses.spot_mover() is not None and (
            state.live is None or bool(state.proposals)
        )
        for_spots = presses.tap_is_a_spot or presses.marking.landing_due
        self.field.present(link, self._marks(advice), for_spots=for_spots)
        if self._outlines:
            self._outlines.refresh()
        self._frame_the_play()
        self._show_call()
        self._zoom.show_as("Whole field" if self.close else "Close up")
        self._zoom.decorate("magnify-minus-outline" if self.close else "magnify-plus-outline")
        self._zoom.setVisible(self.field.field is not None)
        for nudge in self._nudges:
            nudge.setVisible(self.field.field is None)
            nudge.setEnabled(self.field.movable and not state.proposals)

    def follow_the_figures(self) -> None:
        """Shows a newer picture under the same marks."""
        link, field = self._live_game.link, self.field
        if link.picture is not field.picture and field.field is not None:
            field.present(link, replace(field.marks, figures=link.state.figures))
            self._frame_the_play()

    def key(self, name: str) -> bool:
        """The arrows ring one figure after another, and Enter taps it."""
        figures = self._live_game.link.state.figures
        places = {figure.player: figure.outline_px.mean(0).tolist() for figure in figures}
        players = sorted(self._presses.eligible() & places.keys(), key=places.__getitem__)
        if name in ("Left", "Right") and players:
            step = 1 if name == "Right" else -1
            at = players.index(self._cursor) if self._cursor in players else min(-step, 0)
            self._cursor = players[(at + step) % len(players)]
        elif name == "Return" and self._cursor in places:
            place = places[self._cursor]
            self._navigator.press(lambda: self._tap(*place))
        return name in ("Left", "Right", "Return")

    def _tap(self, x_px: float, y_px: float) -> None:
        self._cursor = None
        if (
            self.field.measurable
            and (notice := self._presses.mark(*self.field.spot_at(x_px, y_px))) is not None
        ):
            self._navigator.say(notice, Tone.QUESTION)
        elif self._presses.tap_is_a_spot:
            self._presses.end_play_at(*self.field.spot_at(x_px, y_px))
        else:
            self._navigator.say(self._presses.tap(x_px, y_px), Tone.QUESTION)

    def _frame_the_play(self) -> None:
        field = self.field.field
        if field is None:
            return
        live_game = self._live_game
        # While the board is off the picture holds still, so that nothing moves under a finger.
        moment = live_game.open_game.last.number, bool(live_game.link.state.figures)
        if live_game.running or moment != self._framed[0]:
            area = close_up.area(live_game)
            self._framed = moment, self._solitaire.lineup.widened(area) if self._solitaire else area
        part = self._framed[1] if self.close and self._cursor is None else None
        frame = self.field.whole_field
        if part and not self._presses.fixing_team:
            corners = field.to_pixels(np.reshape(part, (2, 2)) * field.size.yard_mm)
            frame = QRectF(QPointF(*corners.min(0)), QPointF(*corners.max(0)))
        if frame != self.field.frame:
            self.field.frame = frame
            self.field.update()

    def _marks(self, advice: list[Advice]) -> FieldOverlay:
        live_game, rig, open_game = self._live_game, self._live_game.link.state, self._live_game.open_game
        now, live, carrier = live_game.state.situation, live_game.state.live, live_game.carrier
        ringed = [tuple(one.outline_px.mean(0)) for one in rig.figures if one.player == self._cursor]
        hint = rig.passer_px if live and live.stage in (Stage.PASSING, Stage.RUSH) else rig.hint_px
        unmoved = not live_game.running and (not live_game.state.in_play or now.next is not Next.SCRIMMAGE)
        if hint and rig.figures and unmoved and not ringed and banner.wants_tap(self._presses):
            ringed.append(hint)
        ringed += self._tackler_px()
        play = from_calls.play_to_watch(live_game.state, open_game.rules)
        colours = team_colours(self._navigator.application.settings, open_game)
        return FieldOverlay(
            now,
            rig.figures,
            carrier.player if carrier else live_game.likely_carrier,
            play.toward if play else now.toward(live.team if live else now.possession),
            tuple(ringed),
            frozenset(player for one in advice for player in one.players),
            open_game.setup.names,
            (colours[Team.HOME], colours[Team.AWAY]),
            markers.of_the_game(live_game.state, open_game.rules),
            self._presses.marking.marks,
        )

    def _tackler_px(self) -> list[tuple[float, float]]:
        """While he is the one to be named, and the figures stand as the play left them."""
        live_game, wanted = self._live_game, self._presses.creditor.wanted()
        ruling = live_game.state.ruling
        if not (wanted and wanted.role is Role.TACKLER and ruling and ruling.evidence and ruling.live):
            return []
        if not live_game.knows(ruling.live.figure):
            return []
        figures = live_game.link.state.figures
        return [tuple(one.outline_px.mean(0)) for one in figures if one.player == ruling.evidence.tackler]

    def _show_call(self) -> None:
        live_game, state = self._live_game, self._live_game.state
        ruling = None if state.live else state.ruling
        waiting = None if state.board_on else next(iter(state.proposals), None)
        evidence, take = waiting or (ruling.evidence if ruling else None), live_game.footage.take(state)
        if evidence == self._pictured:
            return
        self._pictured, frame = evidence, None
        if evidence and evidence.time_s is not None and take and len(take.reel.refresh()):
            frame = take.reel.packed(take.reel.index_at(evidence.time_s)).unpack()
        live, now = (ruling.live, ruling.situation) if ruling else (state.live, state.situation)
        part = None
        spot, across = (evidence.spot, evidence.across or 0.5) if evidence else (None, 0.5)
        if spot is None and ruling and ruling.row.result != PlayResult.INTERCEPTION:  # Ruled from the video.
            spot, across = ruling.row.spot, ruling.row.across or 0.5
        if spot is not None and live and self.field.field:
            yard = now.from_left(live.team, spot)
            left, right = self.field.pixels(np.array([(yard - 7, across), (yard + 7, across)])).tolist()
            wide = abs(right[0] - left[0])
            part = QRectF(0, 0, wide, wide * 0.7)
            part.moveCenter((QPointF(*left) + QPointF(*right)) / 2)
        self._replay.show_moment(frame.image if frame else None, part)
