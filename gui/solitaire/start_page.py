"""Play alone: which side Buzzref coaches, and on which rig."""

from collections.abc import Callable

from game.solitaire.book_call import Coaching
from gui.game.new_game_page import NewGamePage
from gui.model.settings import RigKind
from gui.solitaire.playbook_page import PlaybookPage
from gui.widgets import theme
from gui.widgets.button import Button
from gui.widgets.layouts import Options, captioned, function_keys, grid, numbered, row
from gui.widgets.page import Navigator, Page
from gui.widgets.text import Text, note

_SIDES = {
    Coaching.AWAY: (
        "The away team",
        "You coach the home team, and Buzzref coaches the visitors' offense and defense.",
    ),
    Coaching.DEFENSE: ("The defense", "You call the plays for both teams, and Buzzref defends against them."),
    Coaching.OFFENSE: ("The offense", "Buzzref calls the plays for both teams, and you set each defense."),
    Coaching.BOTH: ("Both sides", "Buzzref calls every play. You set the figures out, and watch the game."),
}


class PlayAlonePage(Page):
    """The two choices that come before the teams and the rules."""

    def __init__(
        self, navigator: Navigator, start: Callable[[RigKind, Coaching], None] | None = None
    ) -> None:
        """Give `start` for a game whose teams and rules are settled already."""
        super().__init__(navigator)
        self._start = start or self._choose_the_teams
        own: dict[RigKind, str] = {"own": self.application.own_name} if self.application.own_parts else {}
        self._rigs: dict[RigKind, str] = own | {
            "clocks": "My board, with no camera",
            "simulated": "The simulated rig",
        }
        self._about = note(height=44)
        self._side = Options([label for label, _ in _SIDES.values()], numbered(len(_SIDES)), self._explain)
        self._rig = Options(list(self._rigs.values()), function_keys(1, len(self._rigs)), lambda _: None)
        self._side.choose(0)
        self._rig.choose(0)
        self.lay_out(
            "Play alone",
            captioned("Buzzref coaches", grid(self._side.buttons, 2)),
            self._about,
            captioned("Play on", row(*self._rig.buttons)),
            (note("Its play stays hidden until you have set your own side. No clock hurries you."), 1),
            bar=[
                Button("Playbook", "L", self._open_playbook, icon="book-open-variant", quiet=True),
                Text(height=1),
                Button("Play" if start else "Choose the teams", "Return", self._go_on, ground=theme.GREEN),
            ],
        )

    def _explain(self, place: int) -> None:
        self._about.say(list(_SIDES.values())[place][1])

    def _open_playbook(self) -> None:
        self.navigator.open(PlaybookPage(self.navigator))

    def _go_on(self) -> None:
        self._start(list(self._rigs)[self._rig.chosen or 0], list(_SIDES)[self._side.chosen or 0])

    def _choose_the_teams(self, rig: RigKind, side: Coaching) -> None:
        self.navigator.open(NewGamePage(self.navigator, rig, solitaire=side))
