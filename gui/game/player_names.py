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
    Role.TACKLER: "Tackler",
}
_ON_A_PAGE = 30


def _label(presses: Presses, wanted: Vacancy, number: str) -> str:
    name = presses.live_game.open_game.setup.squad(wanted.team).players.get(number, "")
    return f"#{number} {name.rpartition(' ')[2][:12]}".strip()


class PlayerNames:
    """Owns the row of the likeliest players."""

    def __init__(self, navigator: Navigator, presses: Presses) -> None:
        self._navigator, self._presses = navigator, presses
        self.role = Button(key="T", action=self._turn, size=theme.TINY, quiet=True)
        clock = navigator.application.factories.clock
        self.names = Slots(function_keys(1, crediting.SHOWN), clock, size=theme.SMALL, quiet=True)
        self.other = Button(key="F5", action=self._ask, size=theme.TINY, quiet=True)
        self.layout = row((self.role, 3), *((one, 5) for one in self.names.buttons), (self.other, 3))

    def refresh(self) -> None:
        presses, wanted = self._presses, self._presses.creditor.wanted()
        choices = (
            [
                Choice(
                    _label(presses, wanted, number),
                    partial(presses.creditor.credit, number),
                    chosen=number == wanted.number,
                )
                for number in presses.creditor.shown(wanted)
            ]
            if wanted
            else []
        )
        self.names.fill(choices)
        turns = crediting.tackler_vacancy(presses.live_game.state) is not None
        self.role.show_as(_CAPTIONS[wanted.role] if wanted else "")
        self.role.decorate("swap-horizontal" if turns else "account")
        self.role.setEnabled(wanted is not None)
        self.role.lie_on(theme.GOLD if wanted and wanted.role is Role.TACKLER else theme.QUIET)
        self.other.show_as("" if wanted is None else "Other…" if choices else "Jersey number")
        self.other.decorate("pound", "Other…" if choices else "Number")
        self.other.setEnabled(wanted is not None)

    def _turn(self) -> None:
        if crediting.tackler_vacancy(self._presses.live_game.state):
            self._presses.creditor.turn_to_the_other()
        else:
            self._ask()

    def _ask(self) -> None:
        navigator, presses = self._navigator, self._presses
        wanted = presses.creditor.wanted()
        if wanted and len(presses.creditor.likeliest(wanted)) > crediting.SHOWN:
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
        if self._presses.creditor.wanted() != self._wanted:
            self.navigator.back()

    def _credit(self, number: str) -> None:
        self.navigator.back()
        self._presses.creditor.credit(number)
