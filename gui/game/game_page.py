"""The game screen: the score, the call, the field, and what can be done next."""

from functools import partial

import numpy as np
from PySide6.QtCore import QPointF, QRectF

from controller.loop import messages as loop
from game import from_calls
from game.action import Action, Do, Evidence
from game.advice.formation import Advice
from game.engine import snap
from game.offers.offer import Need
from game.open_game import throw
from game.row import PlayResult
from game.situation import Next
from game.state import Stage
from game.words import clock_text
from gui.game.offers import Choice, MorePage, Slots, choices, choose
from gui.game.scoreboard import Figures, strip
from gui.menus import after_the_game, open_speed, review_page
from gui.model.game import banner, readings, shortlist
from gui.model.game.presses import Presses
from gui.widgets import text, theme
from gui.widgets.button import Button
from gui.widgets.field_view import FieldOverlay, FieldView
from gui.widgets.layouts import column, row
from gui.widgets.page import Navigator, Page
from gui.widgets.picture_view import PictureView
from gui.widgets.text import Text


class GamePage(Page):
    takes_pedals = True

    def __init__(self, navigator: Navigator, presses: Presses) -> None:
        super().__init__(navigator)
        self.presses, self._live_game = presses, presses.live_game
        self._pictured: Evidence | None = None
        self._cursor: int | None = None
        self.figures, self.field, self.close_up = Figures(), FieldView(), PictureView("The call's picture")
        self.heading = Text(size=24, height=30, bold=True)
        self.spot = Text(size=19, height=30, bold=True, colour=theme.GOLD, align=text.RIGHT)
        self.reason = Text(size=14, height=34, colour=theme.QUIET, align=text.TOP)
        self.steps, self.side_steps = Slots("12345", tall=True, size=17), Slots("QWERTYU", size=13)
        more = Button("More…", "0", self._more, tall=True, size=17)
        self.undo = Button(key="Z", action=self._live_game.undo, size=12)
        self.pause = Button(key="P", action=self._pause, size=13)
        self.switch = Button(key="Space", action=self._switch, ground=theme.GREEN, size=19)
        self.status = Text(size=12, colour=theme.QUIET, align=text.CENTRE, height=theme.TOUCH_PX)
        self.field.tapped.connect(self._tap)
        self.field.spotted.connect(lambda *at: navigator.attempt(lambda: presses.move_spot(*at)))
        self.close_up.tapped.connect(lambda *_: navigator.attempt(self._replay))
        words = column(row((self.heading, 5), (self.spot, 6)), self.reason)
        words.setSpacing(0)
        table = column((row((self.close_up, 1), (words, 5)), 0), (self.field, 1))
        self.close_up.setSizePolicy(
            self.heading.sizePolicy().horizontalPolicy(), self.close_up.sizePolicy().Policy.Ignored
        )
        self.lay_out(
            "",
            (strip(self.figures), 2),
            (row((table, 7), (column(*self.steps.buttons, more), 2)), 12),
            row(*self.side_steps.buttons),
            bar=[(self.undo, 6), (self.pause, 2), (self.status, 4), (self.switch, 3)],
        )

    def refresh(self) -> None:
        live_game, navigator, presses = self._live_game, self.navigator, self.presses
        open_game, link, state = live_game.open_game, live_game.link, live_game.state
        steps = choices(navigator, presses, shortlist.next_steps(presses))
        if presses.pending:
            steps = [Choice("Skip the tap", presses.skip_tap), Choice("Cancel", self._cancel)]
        if state.situation.next is Next.FINAL:
            onward = after_the_game(navigator, live_game.path)
            steps = [*steps, *onward] if banner.needs_a_winner(live_game) else [*onward, *steps]
        self.steps.fill(steps, lead=not banner.switch_is_next(live_game))
        self.side_steps.fill(self._side_choices())
        self.figures.present(open_game)
        advice = presses.adviser.before_the_snap()
        shown = (self.heading, self.spot, self.reason)
        for widget, words in zip(
            shown, banner.banner(presses, advice, self.application.handed_in), strict=True
        ):
            widget.say(words)
        self.spot.setVisible(bool(self.spot.words))
        self.field.movable = presses.spot_mover() is not None and (
            state.live is None or bool(state.proposals)
        )
        self.field.present(link, self._marks(advice))
        self.field.show_caption(readings.trouble(link))
        self._show_call()
        self.undo.show_as(f"Undo: {open_game.undo_label}" if open_game.undo_label else "Nothing to undo")
        self.undo.setEnabled(open_game.undo_label is not None)
        self.pause.show_as(
            "Resume" if state.clocks.held else "Pause", theme.AMBER if state.clocks.held else theme.BUTTON
        )
        self.pause.setEnabled(not state.board_on)
        round_clock = self.application.client.round_clock if self.application.client else None
        left = f"\nRound: {clock_text(round_clock.left_s)}" if round_clock else ""
        self.status.say(f"Switch: {open_game.switch or 'either coach'}\n{readings.health(link)}{left}")
        start = "Line up" if live_game.line_up_due else "Play on" if state.in_play else "Snap"
        # The switch always works, to try the board, but is green only where it plays football.
        plays = snap.ball_can_move(state, open_game.rules) and not state.situation.toss_due
        ready = (start, theme.GREEN if plays else theme.BUTTON)
        self.switch.show_as(*(("Stop", theme.RED) if live_game.running else ready))

    def key(self, name: str) -> bool:
        """The arrows ring one figure after another, and Enter taps it."""
        figures = self._live_game.link.state.figures
        places = {figure.player: figure.outline_px.mean(0).tolist() for figure in figures}
        players = sorted(self.presses.eligible() & places.keys(), key=places.__getitem__)
        if name in ("Left", "Right") and players:
            at = players.index(self._cursor) if self._cursor in players else -(name == "Right")
            self._cursor = players[(at + (1 if name == "Right" else -1)) % len(players)]
        elif name == "Return" and self._cursor in places:
            self._tap(*places[self._cursor])
        return name in ("Left", "Right", "Return")

    def _side_choices(self) -> list[Choice]:
        live_game, rig = self._live_game, self._live_game.link.state
        state, send = live_game.state, live_game.link.send
        first = [Choice("Clear the fault", partial(send, loop.Request.CLEAR_FAULT))] if rig.latched else []
        last = []
        if state.in_play and not state.board_on:
            first += [Choice("Replay", self._replay)] if rig.reel is not None else []
            first += (
                [Choice("Tap the board", partial(send, loop.Request.TAP_BOARD))]
                if live_game.link.connected
                else []
            )
        if rig.figures and not state.board_on:
            last.append(Choice("Fix a team", self._fix_team))
        if state.situation.toss_due and state.situation.next is not Next.FINAL:
            first.append(Choice("Flip a coin", self._toss))
        if state.speed.offers and not state.in_play:
            first.append(Choice("Adjust the speed", partial(open_speed, self.navigator)))
        return [*first, *choices(self.navigator, self.presses, shortlist.side_steps(self.presses)), *last]

    def _marks(self, advice: list[Advice]) -> FieldOverlay:
        live_game, rig = self._live_game, self._live_game.link.state
        now, live, carrier = live_game.state.situation, live_game.state.live, live_game.carrier
        ringed = [tuple(one.outline_px.mean(0)) for one in rig.figures if one.player == self._cursor]
        hint = rig.passer_px if live and live.stage in (Stage.PASSING, Stage.RUSH) else rig.hint_px
        unmoved = not live_game.state.in_play or now.next is not Next.SCRIMMAGE
        if (
            hint
            and rig.figures
            and unmoved
            and not live_game.running
            and banner.wants_tap(self.presses)
            and not ringed
        ):
            ringed.append(hint)
        play = from_calls.play_to_watch(live_game.state, live_game.open_game.rules)
        return FieldOverlay(
            now,
            rig.figures,
            carrier.player if carrier else None,
            play.toward if play else now.toward(live.team if live else now.possession),
            tuple(ringed),
            frozenset(player for one in advice for player in one.players),
        )

    def _show_call(self) -> None:
        live_game, state = self._live_game, self._live_game.state
        ruling = None if state.live else state.ruling
        waiting = None if state.board_on else next(iter(state.proposals), None)
        evidence, take = waiting or (ruling.evidence if ruling else None), live_game.footage.take(state)
        if evidence == self._pictured and self.close_up.isVisibleTo(self) == (
            self.close_up.picture is not None
        ):
            return
        self._pictured, frame = evidence, None
        if evidence and evidence.time_s is not None and take and len(take.reel.refresh()):
            frame = take.reel.packed(take.reel.index_at(evidence.time_s)).unpack()
        live, now = (ruling.live, ruling.situation) if ruling else (state.live, state.situation)
        self.close_up.frame = None
        spot, across = (evidence.spot, evidence.across or 0.5) if evidence else (None, 0.5)
        if spot is None and ruling and ruling.row.result != PlayResult.INTERCEPTION:  # Ruled from the video.
            spot, across = ruling.row.spot, ruling.row.across or 0.5
        if spot is not None and live and self.field.field:
            yard = now.from_left(live.team, spot)
            left, right = self.field.pixels(np.array([(yard - 7, across), (yard + 7, across)])).tolist()
            wide = abs(right[0] - left[0])
            self.close_up.frame = QRectF(0, 0, wide, wide * 0.6)
            self.close_up.frame.moveCenter((QPointF(*left) + QPointF(*right)) / 2)
        self.close_up.show_picture(frame.image if frame else None)
        self.close_up.setVisible(frame is not None)

    def _tap(self, x_px: float, y_px: float) -> None:
        self._cursor = None
        if self._live_game.link.connected:
            self.navigator.attempt(lambda: self.navigator.say(self.presses.tap(x_px, y_px)))

    def _switch(self) -> None:
        if self._live_game.running:
            self._live_game.stop()
        else:
            self._live_game.start()

    def _pause(self) -> None:
        self._live_game.do(Action(Do.RESUME if self._live_game.state.clocks.held else Do.HOLD))

    def _toss(self) -> None:
        self.navigator.say(f"{throw(Need.COIN, self.application.factories.dice)['value'].capitalize()}.")

    def _cancel(self) -> None:
        self.presses.pending = None

    def _fix_team(self) -> None:
        self.presses.fixing_team = not self.presses.fixing_team

    def _replay(self) -> None:
        self.navigator.open(review_page(self.navigator, self.presses))

    def _more(self) -> None:
        self.navigator.open(
            MorePage(self.navigator, self.presses, partial(choose, self.navigator, self.presses))
        )
