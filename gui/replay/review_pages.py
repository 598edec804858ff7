"""The two uses of the replay: a challenge in a game, and a phone's video with no game at all."""

from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from controller.console.game import shortlist
from controller.console.game.referee import Referee
from controller.console.replay import evidence
from controller.console.replay.replaying import PhoneClip, last_play
from controller.console.settings import Profile
from controller.game.offers.offer import Offer
from controller.game.words import spoken
from gui.game.ask_page import AskPage
from gui.game.offers import Choice, MorePage
from gui.replay.replay_page import ReplayPage
from gui.set_up.sizes_page import SizesPage
from vision.field import Field

if TYPE_CHECKING:
    from gui.console import Console


class ChallengePage(ReplayPage):
    """With no review open it only shows the replay, and logs nothing."""

    def __init__(self, console: "Console", referee: Referee) -> None:
        state = referee.sitting.state
        called = (
            state.ruling.row.result or state.ruling.row.play if state.ruling and not state.in_play else ""
        )
        called = state.proposals[0].seen if state.proposals else called
        title = ("Challenge" if state.review else "Replay") + f": {spoken(called)}" * bool(called)
        super().__init__(console, last_play(referee.sitting), title)
        self._referee, self._reviewing = referee, state.review is not None

    def refresh(self) -> None:
        referee = self._referee
        if self._reviewing and referee.sitting.state.review is None:
            self.console.back()
            return
        if self.replay and self.replay.field is None and referee.sitting.link.field:
            self.console.swap(ChallengePage(self.console, referee))  # After a restart the rig comes up later.
            return
        super().refresh()
        offers = shortlist.verdicts(referee)
        verdicts = [Choice(offer.label, partial(self._rule, offer)) for offer in offers]
        if len(verdicts) > len(self.verdicts.buttons):
            more = Choice("More…", lambda: self.console.open(MorePage(self.console, referee, self._rule)))
            verdicts[len(self.verdicts.buttons) - 1 :] = [more]
        self.verdicts.fill(verdicts)

    def _rule(self, offer: Offer) -> None:
        referee, console = self._referee, self.console
        seen = evidence.shown(self.replay, self.index, offer, referee.sitting.state) if self.replay else {}
        if not self._reviewing:
            console.back()
        if "spot" in seen:
            referee.answer(offer, **seen)
        elif not referee.choose(offer, **seen):
            console.open(AskPage(console, referee, offer, **seen))


class VideoPage(ReplayPage):
    def __init__(self, console: "Console", path: Path) -> None:
        self._clip = PhoneClip(path, console.venue.reels)
        super().__init__(console, self._clip.replay, path.name)
        self._offer_to_measure = False
        self.view.tapped.connect(self._name_pixel)
        console.work(self._clip.read, self._read)

    def refresh(self) -> None:
        self._clip.replay.reel.refresh()
        super().refresh()
        self.verdicts.fill([Choice("Measure", self._ask_sizes)] * self._offer_to_measure)
        self.view.show_caption(self._clip.progress)

    def leave(self) -> None:
        super().leave()
        self._clip.close()

    def _name_pixel(self, x_px: float, y_px: float) -> None:
        """For the --carrier of `buzzref review` and `buzzref report`."""
        self.footnote = f"You tapped pixel {x_px:.0f},{y_px:.0f}."

    def _read(self, shows_field: bool) -> None:
        self._offer_to_measure = shows_field
        if not shows_field:
            self.console.say("Too little of the field shows to measure. You can still step and zoom.")

    def _ask_sizes(self) -> None:
        settings = self.venue.settings
        own = settings.boards.get(settings.board, Profile())
        page = SizesPage(
            self.console,
            "Which field and bases are these?",
            Profile(size=own.size, base=own.base),
            self._measure,
            height=False,
        )
        self.console.open(page)

    def _measure(self, sizes: Profile) -> None:
        self.console.back()
        self._offer_to_measure = False
        self.console.work(
            lambda: self._clip.measure(sizes.size, sizes.base), self._measured, lambda: self._read(True)
        )

    def _measured(self, field: Field) -> None:
        self._clip.replay.field = field
        self._clip.replay.reel.refresh()
        self.show_frame(self.index)
        self.console.say(
            f"The camera was about {field.lens.height_mm:.0f} mm up. Tap two figures to measure."
        )
