"""The field on the game screen, and the small picture of the last call."""

from math import inf

import numpy as np
from PySide6.QtCore import QPointF, QRectF

from game import from_calls
from game.action import Evidence
from game.advice.formation import Advice
from game.row import PlayResult
from game.situation import Next
from game.state import Stage
from game.teams import Team
from gui.model.game import banner, briefing, close_up, readings
from gui.model.game.presses import Presses
from gui.widgets.field_view import FieldOverlay, FieldView, field_frame
from gui.widgets.page import Navigator
from gui.widgets.picture_view import PictureView
from gui.widgets.score_strip import team_colours

SMALLEST_FIGURE_PX = 26
CHEER_S = 4.0


class PlayView:
    """Owns what is drawn on the field, how much of it shows, and what a tap on it means."""

    def __init__(self, navigator: Navigator, presses: Presses) -> None:
        self._navigator, self._presses, self._live_game = navigator, presses, presses.live_game
        self.field, self.call_picture = FieldView(), PictureView("The call's picture")
        self._pictured: Evidence | None = None
        self._cursor: int | None = None
        self._framed: tuple[object, close_up.Area | None] = (None, None)
        self._close: bool | None = None
        self._scored: tuple[Team | None, float] = (banner.just_scored(self._live_game), -inf)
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

    def toggle_close(self) -> None:
        self._close = not self.close

    def refresh(self, advice: list[Advice]) -> None:
        presses, state, link = self._presses, self._live_game.state, self._live_game.link
        self.field.movable = presses.spot_mover() is not None and (
            state.live is None or bool(state.proposals)
        )
        self.field.present(link, self._marks(advice), for_spots=presses.tap_is_a_spot)
        self._frame_the_play()
        self.field.show_caption(readings.trouble(link))
        self._show_call()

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
        if self._presses.tap_is_a_spot:
            self._presses.end_play_at(*self.field.spot_at(x_px, y_px))
        else:
            self._navigator.say(self._presses.tap(x_px, y_px))

    def _frame_the_play(self) -> None:
        field = self.field.field
        if field is None:
            return
        live_game = self._live_game
        # While the board is off the picture holds still, so that nothing moves under a finger.
        moment = live_game.open_game.last.number, bool(live_game.link.state.figures)
        if live_game.running or moment != self._framed[0]:
            self._framed = moment, close_up.area(live_game)
        part = self._framed[1] if self.close and self._cursor is None else None
        frame = field_frame(field)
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
        play = from_calls.play_to_watch(live_game.state, open_game.rules)
        piece = briefing.set_piece(live_game.state, open_game.rules)
        colours = team_colours(self._navigator.application.settings, open_game)
        return FieldOverlay(
            now,
            rig.figures,
            carrier.player if carrier else live_game.likely_passer,
            play.toward if play else now.toward(live.team if live else now.possession),
            tuple(ringed),
            frozenset(player for one in advice for player in one.players),
            open_game.setup.names,
            (colours[Team.HOME], colours[Team.AWAY]),
            piece.caught_yd if piece and live and live.stage is Stage.HANGING else None,
            self._cheered(),
        )

    def _cheered(self) -> Team | None:
        scorer, now_s = banner.just_scored(self._live_game), self._navigator.application.factories.clock()
        if scorer is not self._scored[0]:
            self._scored = scorer, now_s
        return scorer if now_s - self._scored[1] < CHEER_S else None

    def _show_call(self) -> None:
        live_game, state, view = self._live_game, self._live_game.state, self.call_picture
        ruling = None if state.live else state.ruling
        waiting = None if state.board_on else next(iter(state.proposals), None)
        evidence, take = waiting or (ruling.evidence if ruling else None), live_game.footage.take(state)
        if evidence == self._pictured and view.isHidden() == (view.picture is None):
            return
        self._pictured, frame = evidence, None
        if evidence and evidence.time_s is not None and take and len(take.reel.refresh()):
            frame = take.reel.packed(take.reel.index_at(evidence.time_s)).unpack()
        live, now = (ruling.live, ruling.situation) if ruling else (state.live, state.situation)
        view.frame = None
        spot, across = (evidence.spot, evidence.across or 0.5) if evidence else (None, 0.5)
        if spot is None and ruling and ruling.row.result != PlayResult.INTERCEPTION:  # Ruled from the video.
            spot, across = ruling.row.spot, ruling.row.across or 0.5
        if spot is not None and live and self.field.field:
            yard = now.from_left(live.team, spot)
            left, right = self.field.pixels(np.array([(yard - 7, across), (yard + 7, across)])).tolist()
            wide = abs(right[0] - left[0])
            view.frame = QRectF(0, 0, wide, wide * 0.6)
            view.frame.moveCenter((QPointF(*left) + QPointF(*right)) / 2)
        view.show_picture(frame.image if frame else None)
        view.setVisible(frame is not None)
