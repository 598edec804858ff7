"""What a replay screen does with a phone's clip: a tap on a figure rules, and three buttons mend that."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from controller.calls.play import CallRules, Toward
from controller.calls.wording import reason_words, spot_words
from controller.review.case import headline
from controller.review.flight_picture import pass_headline
from gui.model.notices import Tone
from gui.model.replay.phone_clip import PhoneClip
from gui.model.replay.replaying import Replaying
from gui.replay.replay_page import ReplayPage
from gui.widgets import theme
from gui.widgets.button import Button
from gui.widgets.layouts import grid, numbered
from gui.widgets.page import Navigator, Page
from gui.widgets.slots import Choice, Slots


class ClipTools:
    """Owns the clip, and the one job on it that may be under way."""

    def __init__(self, navigator: Navigator, clip: PhoneClip, rules: CallRules) -> None:
        self._navigator, self._clip, self._rules = navigator, clip, rules
        self.slots = Slots("RYE", navigator.application.factories.clock, size=theme.SMALL, quiet=True)
        self._busy = self._naming_line = False
        self._is_a_pass: bool | None = None
        """As the referee says. Until he does, as the clip shows."""
        self._start = clip.whole
        self.closed = False

    def begin(self, page: ReplayPage) -> None:
        self._page, self._title = page, page.title.words
        self._navigator.work(self._clip.read_whole, self._searched)

    def close(self) -> None:
        self.closed = True
        self._clip.close()

    def refresh(self) -> None:
        page, clip = self._page, self._clip
        if (replay := page.replay) is None:
            return
        replay.reel.refresh()
        ruled, free = replay.field is not None, not self._busy
        skimming = clip.is_long and replay is clip.whole
        thrown, pass_call = self._is_thrown(), replay.flight.call if replay.flight else None
        choices = [
            Choice(f"Attacks {replay.toward}: reverse", self._reverse)
            if ruled
            else Choice("It is a run" if thrown else "It is a pass", partial(self._say_pass, not thrown)),
            Choice("Name a line", self._ask_for_line if ruled and replay.shift_yd is None else None),
            Choice("Every frame here", self._read_near) if skimming else Choice("Start again", self._restart),
        ]
        if asking := ruled and clip.ruling is not None and clip.ruling.unknown_team is not None:
            choices[:2] = [
                Choice(words, partial(self._work, partial(clip.answer, defender, replay.toward)))
                for words, defender in (("Yes, a defender", True), ("No, a team-mate", False))
            ]
        self.slots.fill([one if free else one._replace(action=None) for one in choices], asked_for=True)
        spot = spot_words(replay.call, replay.toward) if replay.call.time_s is not None else ""
        title = ", ".join(filter(None, (headline(replay.call), spot))) if ruled else self._title
        page.title.say(pass_headline(pass_call) if pass_call else title)
        whom = "the receiver" if thrown else "the runner"
        prompt = f"Find the play, then tap {whom}." if skimming else f"Tap {whom}."
        if thrown and replay.flight:
            prompt = "The ball is thrown or kicked. For a pass, tap the receiver."
        prompt = "Tap a yard line whose number you know." if self._naming_line else prompt
        if clip.progress:
            page.notice.present(clip.progress, Tone.NEWS, clip.done or 0.0)
        elif asking:
            page.notice.present("This figure touches the carrier. Is he a defender?", Tone.QUESTION)
        elif ruled and not self._naming_line:
            page.notice.present(
                reason_words(replay.call), Tone.NEWS if replay.call.certain else Tone.QUESTION
            )
        elif pass_call and thrown:
            page.notice.present(pass_call.reason, Tone.NEWS if pass_call.certain else Tone.QUESTION)
        else:
            page.notice.present(prompt)

    def tap(self, x_px: float, y_px: float) -> bool:
        """Whether the tap was for the clip. Once there is a ruling, taps measure between figures."""
        page, clip = self._page, self._clip
        if (replay := page.replay) is None or page.view.picture is None or self._busy:
            return True
        time_s, (height, width) = self._time_s(), page.view.picture.shape[:2]
        if self._naming_line:
            self._naming_line = False
            named = partial(clip.name_line, replay, clip.line_at((x_px, y_px), time_s))
            self._navigator.open(LinePage(self._navigator, named))
        elif replay.field:
            return False
        elif 0 <= x_px < width and 0 <= y_px < height:
            parts = self._navigator.application.own_parts
            stored = parts.field if parts else None
            if self._is_thrown():
                self._work(partial(clip.rule_pass, replay, (x_px, y_px), time_s, stored))
            else:
                self._work(partial(self._rule_run, (x_px, y_px), time_s, stored))
        return True

    def _rule_run(self, tap_px: tuple[float, float], time_s: float, stored: Path | None) -> Replaying | None:
        """None if the tap came before a throw was found: the receiver must then be asked for."""
        self._clip.finish_search(time_s)
        if self._is_a_pass is None and self._clip.is_thrown_at(time_s):
            return None
        return self._clip.rule(tap_px, time_s, self._rules, stored)

    def _time_s(self) -> float:
        """Of the picture on show. A flight is drawn on a frame from just before it."""
        replay, index, throw = self._page.replay, self._page.index, self._clip.throw
        if replay is None or not len(replay.reel):
            return 0.0
        on_the_flight = replay.flight is not None and replay.flight.index == index
        return throw.still_s if throw and on_the_flight else replay.reel.times_s[index]

    def _is_thrown(self) -> bool:
        return self._clip.is_thrown_at(self._time_s()) if self._is_a_pass is None else self._is_a_pass

    def _say_pass(self, is_a_pass: bool) -> None:
        self._is_a_pass = is_a_pass

    def _searched(self, with_flight: Replaying | None) -> None:
        if with_flight and not self.closed:
            self._start = with_flight
            if self._page.replay is self._clip.whole and self._is_a_pass is not False:
                self._page.stop()
                self._page.show_replay(with_flight)

    def _work(self, job: Callable[[], Replaying | None]) -> None:
        self._busy, self._naming_line = True, False
        self._page.stop()
        self._navigator.work(job, self._done, partial(self._done, None))

    def _done(self, replay: Replaying | None) -> None:
        self._busy = False
        if replay and not self.closed:
            self._page.show_replay(replay)

    def _reverse(self) -> None:
        if replay := self._page.replay:
            self._work(
                partial(
                    self._clip.rule_toward, Toward.LEFT if replay.toward is Toward.RIGHT else Toward.RIGHT
                )
            )

    def _ask_for_line(self) -> None:
        self._naming_line = not self._naming_line
        self._page.view.zoom_by(0)

    def _read_near(self) -> None:
        if (replay := self._page.replay) and len(replay.reel):
            self._work(partial(self._clip.read_near, replay.reel.times_s[self._page.index]))

    def _restart(self) -> None:
        self._naming_line, self._is_a_pass = False, None
        self._page.show_replay(self._start)


class LinePage(Page):
    """Asks which yard line was tapped."""

    def __init__(self, navigator: Navigator, named: Callable[[int], None]) -> None:
        super().__init__(navigator)
        self._named, lines = named, range(0, 101, 5)
        buttons = [
            Button(_line_name(yards), key, partial(self._choose, yards), tall=True, size=theme.SMALL)
            for yards, key in zip(lines, numbered(len(lines)), strict=True)
        ]
        self.lay_out("Which line is it? Left and right are as in the picture.", (grid(buttons, 7), 1))

    def _choose(self, from_left_yd: int) -> None:
        self._named(from_left_yd)
        self.navigator.back()


def _line_name(from_left_yd: int) -> str:
    if from_left_yd == 50:
        return "50"
    return f"{'Left' if from_left_yd < 50 else 'Right'} {min(from_left_yd, 100 - from_left_yd) or 'goal'}"
