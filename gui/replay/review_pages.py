"""The two uses of the replay: a challenge in a game, and a phone's video with no game at all."""

from pathlib import Path

from controller.calls.play import CallRules
from controller.calls.wording import spoken
from controller.review.record import moment_of
from game import from_calls
from game.offers.offer import Offer
from game.row import KICK_ENDS, PlayResult
from game.state import GameState
from gui.game.ask_page import AskPage
from gui.game.offers import MorePage, choice
from gui.model.game import picking, place, places, rare_places
from gui.model.game.place import Place
from gui.model.game.presses import Presses
from gui.model.replay import evidence, play_clips
from gui.model.replay.phone_clip import PhoneClip
from gui.model.replay.replaying import last_play
from gui.replay.clip_tools import ClipTools
from gui.replay.get_clip_page import get_clip
from gui.replay.replay_page import ReplayPage
from gui.replay.spot_page import SpotPage
from gui.widgets import theme
from gui.widgets.button import Button
from gui.widgets.page import Navigator
from gui.widgets.slots import Choice


class ChallengePage(ReplayPage):
    """With no review open it only shows the replay, and logs nothing."""

    def __init__(self, navigator: Navigator, presses: Presses, clip: PhoneClip | None = None) -> None:
        """`clip` is a phone's, for a play that the rig did not film."""
        state = presses.live_game.state
        title = ("Challenge" if state.review else "Replay") + (f": {call}" if (call := _call(state)) else "")
        self.shows_the_score = (
            state.review is not None
        )  # The clocks are paused, and the video needs the room.
        replay = None if clip else last_play(presses.live_game)
        if replay is None:
            application = navigator.application
            clip = clip or play_clips.newest(application.clips, presses.live_game, application.reels)
            replay = clip.whole if clip else None
        self._tools = clip and ClipTools(navigator, clip, presses.live_game.open_game.rules.call_rules())
        buttons = (
            []
            if replay
            else [Button("Get a clip", "G", self._get_clip, ground=theme.GREEN, icon="video-outline")]
        )
        if self._tools:
            buttons = [
                *self._tools.slots.buttons,
                Button("Another clip", "G", self._get_clip, size=theme.SMALL, quiet=True),
            ]
        super().__init__(navigator, replay, title, buttons)
        self._presses, self._reviewing = presses, state.review is not None
        self.verdicts.buttons[-1].setVisible(self._reviewing)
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
        self.verdicts.fill([self._verdict(one) for one in places.beside_the_replay(presses.live_game.state)])

    def tap(self, x_px: float, y_px: float) -> None:
        if not (self._tools and self._tools.tap(x_px, y_px)):
            super().tap(x_px, y_px)

    def leave(self) -> None:
        super().leave()
        if self._tools:
            self._tools.close()

    def _get_clip(self) -> None:
        get_clip(self.navigator, self._presses.live_game, self._show_clip)

    def _show_clip(self, clip: PhoneClip) -> None:
        self.navigator.swap(ChallengePage(self.navigator, self._presses, clip))

    def _verdict(self, verdict: Place) -> Choice:
        presses = self._presses
        found = choice(presses, verdict._replace(icon="", caption=None), self._rule)
        if verdict is place.CHANGE:
            return found._replace(action=self._change if place.REPLAY_DOWN.id in presses.offers() else None)
        if verdict is place.WITHDRAW:
            return found._replace(action=presses.live_game.undo, icon=verdict.icon)
        return found

    def _change(self) -> None:
        self.navigator.open(MorePage(self.navigator, self._presses, self._rule, tab=rare_places.OVERRULE_TAB))

    def _rule(self, offer: Offer) -> None:
        presses, navigator = self._presses, self.navigator
        seen = evidence.shown(self.replay, self.index, offer, presses.live_game.state) if self.replay else {}
        doubt = self._doubt_of_the_runner(offer)
        if not self._reviewing:
            navigator.back()
        if "spot" in seen:
            navigator.open(SpotPage(navigator, presses, offer, doubt, **seen))
        elif not presses.choose(offer, **seen):
            navigator.open(AskPage(navigator, presses, offer, **seen))

    def _doubt_of_the_runner(self, offer: Offer) -> str:
        """In a phone's clip the runner is whoever was tapped, who may wear the other team's jersey."""
        replay, live_game = self.replay, self._presses.live_game
        if replay is None or not replay.from_a_phone or not len(replay.reel):
            return ""
        now, team = picking.measured_by(live_game.state, offer.action)
        jersey = from_calls.jersey(now, team, live_game.open_game.rules)
        poses, runner = moment_of(replay.reel, self.index).poses, replay.call.carrier
        if runner not in poses or jersey in (None, poses[runner].jersey):
            return ""
        name, worn = live_game.open_game.setup.names[team], poses[runner].jersey
        return f"The runner you tapped wears {worn}, but {name} wear {jersey}. Is he the right one?"


def _call(state: GameState) -> str:
    """What is being looked at: 'tackle', or 'field goal is good'."""
    if state.proposals:
        return spoken(state.proposals[0].seen)
    if state.ruling is None or state.in_play:
        return ""
    row = state.ruling.row
    if row.result in KICK_ENDS:
        return spoken(f"{row.play} is {row.result}")
    return spoken(row.result if row.result in list(PlayResult) else row.play)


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
