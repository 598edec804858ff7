"""Asking for what an action still needs: a spot, dice, a coin, a time or a number."""

from functools import partial
from typing import Any

from PySide6.QtWidgets import QLayout, QWidget

from game.offers.offer import Need, Offer
from game.open_game import throw
from game.teams import Team
from gui.model.game import answers, picking
from gui.model.game.presses import Presses
from gui.model.notices import Tone
from gui.widgets import theme
from gui.widgets.button import Button
from gui.widgets.field_view import FieldOverlay, FieldView
from gui.widgets.layouts import Part, column, entry, grid, row
from gui.widgets.page import Navigator, Page
from gui.widgets.score_strip import team_colours
from gui.widgets.text import Text, note


class AskPage(Page):
    """One question about one offer."""

    def __init__(self, navigator: Navigator, presses: Presses, offer: Offer, **known: Any) -> None:
        super().__init__(navigator)
        self._presses, self._offer, self._need, self._known = presses, offer, offer.needs[0], known
        self._asked_at = presses.live_game.state.situation, presses.live_game.state.live
        self._names = presses.live_game.open_game.setup.names
        title = self._names.put_in(offer.label)
        self.typed, self.field = entry("", title, 1000, wants_keyboard=answers.is_note(offer)), FieldView()
        self._roll = Button(
            "Roll the dice",
            "F1",
            self._throw,
            ground=theme.GREEN,
            size=theme.TITLE,
            tall=True,
            icon="dice-multiple",
        )
        self._swap = Button(key="F2", action=self._swap_dice, size=theme.LARGE, tall=True)
        self.field.tapped.connect(lambda *at: navigator.attempt(lambda: self._tap(*at)))
        question, done = (
            note(self._names.put_in(f"{answers.question(offer)} {offer.about}"), 26),
            Button(
                "OK", "Return", self._done, ground=theme.BUTTON if self._need in answers.DICE else theme.GREEN
            ),
        )
        if self._need is Need.COIN:
            self._roll.show_as("Flip the coin")
            self._roll.decorate("circle-multiple-outline")
            sides = (
                Button(
                    side.capitalize(),
                    side[0].upper(),
                    partial(self._answer, value=side),
                    size=theme.TITLE,
                    tall=True,
                )
                for side in ("heads", "tails")
            )
            self.lay_out(title, question, (row(self._roll, *sides), 1))
            return
        self.setFocusProxy(self.typed)
        self.typed.textChanged.connect(partial(self._follow_typing, done))
        self._swap.hide()
        if answers.is_note(offer):
            self.lay_out(title, question, self.typed, Text(), bar=[Text(), done])
            return
        left: QWidget | QLayout = (
            column((self._roll, 1), (self._swap, 1)) if self._need in answers.DICE else Text()
        )
        bar: list[Part] = [Text(), done]
        if self._need is Need.SPOT:
            left = self.field
            bar = [
                Button(f"{self._names[team]} half", f"F{n}", partial(self._typed_spot, team))
                for n, team in enumerate(Team, 1)
            ]
        marks = [*"789456123", ":" if self._need is Need.CLOCK else ".", "0", "⌫"]
        pad = grid(
            [
                Button(mark, action=partial(self._type, mark), size=theme.TITLE, repeats=True, tall=True)
                for mark in marks
            ],
            3,
        )
        self.lay_out(title, question, (row((left, 5), (column(self.typed, (pad, 1)), 2)), 1), bar=bar)

    def refresh(self) -> None:
        live_game = self._presses.live_game
        if (
            live_game.state.situation,
            live_game.state.live,
        ) != self._asked_at or self.application.presses is not self._presses:
            self.navigator.back()  # The camera has answered first.
        elif self._need is Need.SPOT:
            now, _ = picking.measured_by(live_game.state, self._offer.action)
            home, away = team_colours(self.application.settings, live_game.open_game).values()
            self.field.present(
                live_game.link, FieldOverlay(now, names=self._names, colours=(home, away)), for_spots=True
            )

    def _follow_typing(self, done: Button, typed: str) -> None:
        """Once a real roll is being typed, OK is the next thing, and not the screen's dice."""
        if self._need in answers.DICE:
            done.show_as("OK", theme.GREEN if typed else theme.BUTTON)
            self._roll.show_as(self._roll.label, theme.BUTTON if typed else theme.GREEN)

    def _type(self, mark: str) -> None:
        if mark == "⌫":
            self.typed.backspace()
        else:
            self.typed.insert(mark)

    def _throw(self) -> None:
        thrown = throw(self._need, self.application.factories.dice)
        if self._need is Need.TWO_DICE:  # The kicker chooses their order.
            self._roll.setEnabled(False)
            self._roll.show_as(f"Rolled {' and '.join(str(thrown['roll']))}")
            self._swap.show_as("Swap the dice")
            self._swap.show()
            self.typed.setText(str(thrown["roll"]))
        else:
            self._answer(**thrown)
            if self._need is not Need.PERCENTILE:  # A kickoff's roll is in the headline.
                self.navigator.say(
                    f"Rolled {thrown['roll']}." if "roll" in thrown else f"{thrown['value'].capitalize()}.",
                    Tone.NEWS,
                )

    def _swap_dice(self) -> None:
        self.typed.setText(self.typed.text()[::-1])

    def _tap(self, x_px: float, y_px: float) -> None:
        spot = self.field.spot_at(x_px, y_px)
        self._answer(**picking.spot_at(*spot, self._presses.live_game.state, self._offer.action))

    def _typed_spot(self, half: Team) -> None:
        line = answers.yard_line(self.typed.text())
        _, team = picking.measured_by(self._presses.live_game.state, self._offer.action)
        self._answer(spot=line if half is team else 100 - line)

    def _done(self) -> None:
        self.typed.setFocus()
        self._answer(**answers.read(self._offer, self.typed.text()))

    def _answer(self, **given: Any) -> None:
        self._presses.answer(self._offer, **self._known | given)
        self.navigator.back()
