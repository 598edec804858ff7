"""The two uses of the replay: a challenge in a game, and a phone's video with no game at all."""

from pathlib import Path

from controller.calls.play import CallRules
from controller.calls.wording import spoken
from game.offers.offer import Offer
from game.records.told_rows import latest_snap
from gui.game.ask_page import AskPage
from gui.game.offers import MorePage, choice
from gui.model.game import places
from gui.model.game.presses import Presses
from gui.model.replay import evidence
from gui.model.replay.clips import CHALLENGED, clip_name
from gui.model.replay.phone_clip import PhoneClip
from gui.model.replay.replaying import last_play
from gui.replay.clip_tools import ClipTools
from gui.replay.get_clip_page import GetClipPage
from gui.replay.replay_page import ReplayPage
from gui.widgets import theme
from gui.widgets.button import Button
from gui.widgets.page import Navigator
from gui.widgets.slots import Choice


class ChallengePage(ReplayPage):
    """With no review open it only shows the replay, and logs nothing."""

    def __init__(self, navigator: Navigator, presses: Presses, clip: PhoneClip | None = None) -> None:
        """`clip` is a phone's, for a play that the rig did not film."""
        state = presses.live_game.state
        called = (
            state.ruling.row.result or state.ruling.row.play if state.ruling and not state.in_play else ""
        )
        called = state.proposals[0].seen if state.proposals else called
        title = ("Challenge" if state.review else "Replay") + (f": {spoken(called)}" if called else "")
        replay = clip.whole if clip else last_play(presses.live_game)
        self._tools = clip and ClipTools(navigator, clip, presses.live_game.open_game.rules.call_rules())
        buttons = [] if replay else [Button("Get a clip", "G", self._get_clip, ground=theme.GREEN)]
        super().__init__(navigator, replay, title, self._tools.slots.buttons if self._tools else buttons)
        self._presses, self._reviewing = presses, state.review is not None
        if self._tools:
            self._tools.begin(self)

    def refresh(self) -> None:
        presses = self._presses
        if self._reviewing and presses.live_game.state.review is None:
            self.navigator.back()
            return
        if self._tools:
            self._tools.refresh()
        elif self.replay and self.replay.field is None and presses.live_game.link.field:
            self.navigator.swap(
                ChallengePage(self.navigator, presses)
            )  # After a restart the rig comes up later.
            return
        super().refresh()
        self.verdicts.fill([self._verdict(place) for place in places.verdicts(presses.live_game.state)])

    def tap(self, x_px: float, y_px: float) -> None:
        if not (self._tools and self._tools.tap(x_px, y_px)):
            super().tap(x_px, y_px)

    def leave(self) -> None:
        super().leave()
        if self._tools:
            self._tools.close()

    def _get_clip(self) -> None:
        live_game, application = self._presses.live_game, self.application
        name = clip_name(live_game.path, latest_snap(live_game.open_game.game())) + CHALLENGED

        def keep(path: Path) -> PhoneClip:
            return PhoneClip(application.clips.take_in(path, name), application.reels, name)

        self.navigator.open(GetClipPage(self.navigator, keep, self._show_clip))

    def _show_clip(self, clip: PhoneClip) -> None:
        self.navigator.swap(ChallengePage(self.navigator, self._presses, clip))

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

    has_verdicts = False

    def __init__(self, navigator: Navigator, path: Path, title: str = "") -> None:
        clip, live_game = PhoneClip(path, navigator.application.reels), navigator.application.live_game
        self._tools = ClipTools(
            navigator, clip, live_game.open_game.rules.call_rules() if live_game else CallRules()
        )
        super().__init__(navigator, clip.whole, title or path.name, self._tools.slots.buttons)
        self._tools.begin(self)

    def refresh(self) -> None:
        self._tools.refresh()
        super().refresh()

    def tap(self, x_px: float, y_px: float) -> None:
        if not self._tools.tap(x_px, y_px):
            super().tap(x_px, y_px)

    def leave(self) -> None:
        super().leave()
        self._tools.close()
