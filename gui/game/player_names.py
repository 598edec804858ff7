"""The names under the field, one tap on which credits the play."""

from functools import partial

from gui.game.ask_page import AskPage
from gui.model.game import crediting
from gui.model.game.crediting import Role, Vacancy
from gui.model.game.presses import JERSEY, Presses
from gui.widgets import theme
from gui.widgets.button import Button
from gui.widgets.layouts import function_keys, grid, row
from gui.widgets.page import Navigator, Page
from gui.widgets.slots import Choice, Slots
from gui.widgets.text import Text

_CAPTIONS = {
    Role.RUNNER: "Runner",
    Role.PASSER: "Passer",
    Role.RECEIVER: "Receiver",
    Role.RETURNER: "Returner",
    Role.INTERCEPTOR: "Picked off by",
}
_SHOWN, _ON_A_PAGE = 4, 30


def _label(presses: Presses, wanted: Vacancy, number: str) -> str:
    name = presses.live_game.open_game.setup.squad(wanted.team).players.get(number, "")
    return f"#{number} {name.rpartition(' ')[2][:12]}".strip()


class PlayerNames:
    """Owns the row of the likeliest players."""

    def __init__(self, navigator: Navigator, presses: Presses) -> None:
        self._navigator, self._presses = navigator, presses
        self.caption = Text(size=theme.SMALL, height=theme.TOUCH_PX, colour=theme.QUIET)
        self.names = Slots(function_keys(1, _SHOWN), navigator.application.factories.clock, size=theme.SMALL)
        self.other = Button("Other…", "F5", self._ask, size=theme.SMALL)
        self.layout = row((self.caption, 3), *((one, 4) for one in self.names.buttons), (self.other, 4))

    def refresh(self) -> None:
        presses, choices = self._presses, []
        wanted = crediting.vacancy(presses.live_game.state)
        if wanted:
            numbers = presses.creditor.likeliest(wanted)[:_SHOWN]
            if wanted.number and wanted.number not in numbers:
                numbers[-1] = wanted.number
            for number in numbers:
                credit = partial(presses.creditor.credit, number)
                choices.append(
                    Choice(_label(presses, wanted, number), credit, chosen=number == wanted.number)
                )
        self.names.fill(choices)
        self.caption.say(_CAPTIONS[wanted.role] if wanted else "")
        self.other.show_as("Other…" if choices else "Jersey number")
        self.other.setEnabled(wanted is not None)

    def _ask(self) -> None:
        navigator, presses = self._navigator, self._presses
        wanted = crediting.vacancy(presses.live_game.state)
        if wanted and len(presses.creditor.likeliest(wanted)) > _SHOWN:
            navigator.open(RosterPage(navigator, presses, wanted))
        else:
            navigator.open(AskPage(navigator, presses, JERSEY))


class RosterPage(Page):
    """The likeliest thirty of a team's players."""

    def __init__(self, navigator: Navigator, presses: Presses, wanted: Vacancy) -> None:
        super().__init__(navigator)
        self._presses, self._wanted = presses, wanted
        numbers = sorted(presses.creditor.likeliest(wanted)[:_ON_A_PAGE], key=int)
        names = [
            Button(
                _label(presses, wanted, number),
                key,
                partial(self._credit, number),
                size=theme.SMALL,
                tall=True,
            )
            for number, key in zip(numbers, "1234567890QWERTYUIOPASDFGHJKLZ", strict=False)
        ]
        typed = Button("Jersey number", "N", lambda: navigator.swap(AskPage(navigator, presses, JERSEY)))
        self.lay_out(_CAPTIONS[wanted.role], (grid(names, 6), 1), bar=[(Text(height=1), 2), typed])

    def refresh(self) -> None:
        if crediting.vacancy(self._presses.live_game.state) != self._wanted:
            self.navigator.back()

    def _credit(self, number: str) -> None:
        self.navigator.back()
        self._presses.creditor.credit(number)
