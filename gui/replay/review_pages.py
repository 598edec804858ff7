"""The two uses of the replay: a challenge in a game, and a phone's video with no game at all."""

from pathlib import Path

from controller.calls.wording import spoken
from game.offers.offer import Offer
from gui.game.ask_page import AskPage
from gui.game.offers import MorePage, choice
from gui.model.game import places
from gui.model.game.presses import Presses
from gui.model.replay import evidence
from gui.model.replay.replaying import PhoneClip, last_play
from gui.model.settings import Profile
from gui.replay.replay_page import ReplayPage
from gui.set_up.sizes_page import SizesPage
from gui.widgets.page import Navigator
from gui.widgets.slots import Choice
from vision.field import Field


class ChallengePage(ReplayPage):
    """With no review open it only shows the replay, and logs nothing."""

    def __init__(self, navigator: Navigator, presses: Presses) -> None:
        state = presses.live_game.state
        called = (
            state.ruling.row.result or state.ruling.row.play if state.ruling and not state.in_play else ""
        )
        called = state.proposals[0].seen if state.proposals else called
        title = ("Challenge" if state.review else "Replay") + (f": {spoken(called)}" if called else "")
        super().__init__(navigator, last_play(presses.live_game), title)
        self._presses, self._reviewing = presses, state.review is not None

    def refresh(self) -> None:
        presses = self._presses
        if self._reviewing and presses.live_game.state.review is None:
            self.navigator.back()
            return
        if self.replay and self.replay.field is None and presses.live_game.link.field:
            self.navigator.swap(
                ChallengePage(self.navigator, presses)
            )  # After a restart the rig comes up later.
            return
        super().refresh()
        self.verdicts.fill([self._verdict(place) for place in places.verdicts(presses.live_game.state)])

    def _verdict(self, place: str) -> Choice:
        if place != places.CHANGE:
            return choice(self._presses, place, self._rule)
        return Choice(place, self._change if "Replay the down" in self._presses.offers() else None)

    def _change(self) -> None:
        self.navigator.open(MorePage(self.navigator, self._presses, self._rule, tab=places.OVERRULE_TAB))

    def _rule(self, offer: Offer) -> None:
        presses, navigator = self._presses, self.navigator
        seen = evidence.shown(self.replay, self.index, offer, presses.live_game.state) if self.replay else {}
        if not self._reviewing:
            navigator.back()
        if "spot" in seen:
            presses.answer(offer, **seen)
        elif not presses.choose(offer, **seen):
            navigator.open(AskPage(navigator, presses, offer, **seen))


class VideoPage(ReplayPage):
    """A video file: a phone's, or a play's saved clip."""

    def __init__(self, navigator: Navigator, path: Path, title: str = "") -> None:
        self._clip = PhoneClip(path, navigator.application.reels)
        super().__init__(navigator, self._clip.replay, title or path.name)
        self._offer_to_measure = False
        self.view.tapped.connect(self._name_pixel)
        navigator.work(self._clip.read, self._read)

    def refresh(self) -> None:
        self._clip.replay.reel.refresh()
        super().refresh()
        self.verdicts.fill([Choice("Measure", self._ask_sizes)] if self._offer_to_measure else [])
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
            self.navigator.say("Too little of the field shows to measure. You can still step and zoom.")

    def _ask_sizes(self) -> None:
        settings = self.application.settings
        own = settings.boards.get(settings.board, Profile())
        page = SizesPage(
            self.navigator,
            "Which field and bases are these?",
            Profile(size=own.size, base=own.base),
            self._measure,
            height=False,
        )
        self.navigator.open(page)

    def _measure(self, sizes: Profile) -> None:
        self.navigator.back()
        self._offer_to_measure = False
        self.navigator.work(
            lambda: self._clip.measure(sizes.size, sizes.base), self._measured, lambda: self._read(True)
        )

    def _measured(self, field: Field) -> None:
        self._clip.replay.field = field
        self._clip.replay.reel.refresh()
        self.show_frame(self.index)
        self.navigator.say(
            f"The camera was about {field.lens.height_mm:.0f} mm up. Tap two figures to measure."
        )
