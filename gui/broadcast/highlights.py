"""One video of a game's best plays: the broadcast's replays, one after another, with the calls spoken."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from common.errors import BadInput
from controller.review.slow_motion import FPS, Soundtrack, write_video
from game import words
from game.play_by_play import scorer, tell
from game.records.game import Game, Setup
from game.records.told_rows import is_highlight
from game.state import GameState
from game.teams import Team
from gui.broadcast.drawing import blank, draw
from gui.model.broadcast import graphics
from gui.model.broadcast.cut import cut
from gui.model.broadcast.graphics import Colours
from gui.model.broadcast.replay import WIPE_S, Replay, wipe
from gui.model.broadcast.shot import Bug, Card, Shot
from gui.model.broadcast.story import Story, stories
from gui.model.broadcast.track import Track, track_path
from gui.model.game import phrases
from gui.model.game.live_game import Sound
from gui.model.game.readings import Reading, Urgency
from gui.model.settings import ConsoleSettings
from gui.model.sound import tones, voice
from gui.model.sound.voice import Samples
from gui.widgets.score_strip import team_colour
from vision.clip import Clip
from vision.frames import Image

PLAY_S, RULING_S, CARD_S = 14.0, 3.0, 2.5
"""A play takes at most the first. Its ruling is held for the second, or until the call has been said."""
_BREATH_S = 0.5
_WHISTLE_LEVEL = 0.3
_SO_FAR = Card("The score so far", with_scores=True)


@dataclass(frozen=True)
class _Part:
    """A card or a play, with its place in the video."""

    shown: Card | Replay
    start_s: float
    length_s: float


class Highlights:
    """The scores, turnovers and long gains that still have their clips."""

    def __init__(self, game: Game, clips: Sequence[Path | None], settings: ConsoleSettings) -> None:
        """`clips` has one for each of the game's `told_rows`."""
        self._game, self._setup = game, game.setup
        self._colours = {team: team_colour(settings, game.setup.squad(team).name, team) for team in Team}
        self._plays = [
            (story, clip)
            for place, story in stories(game)
            if is_highlight(story.event) and (clip := clips[place])
        ]
        if not self._plays:
            raise BadInput(
                "No score, turnover or long gain of this game has a clip, so there are no highlights."
            )

    def write(self, path: Path) -> None:
        """Slow."""
        parts, sounds = [_Part(Card("Highlights"), 0, CARD_S)], list[tuple[float, Samples]]()
        for story, clip in self._plays:
            start_s, replay = parts[-1].start_s + parts[-1].length_s, _replay(story, clip)
            call = _spoken_call(story, self._setup)
            whistle = (tones.samples(Sound.WHISTLE) * _WHISTLE_LEVEL).astype(np.int16)
            said_s = replay.cut.length_s + len(whistle) / voice.RATE
            sounds += [(start_s + replay.cut.length_s, whistle), (start_s + said_s, call)]
            length_s = max(replay.ruling_s + RULING_S, said_s + len(call) / voice.RATE + _BREATH_S)
            parts.append(_Part(replay, start_s, length_s))
        last = next(reversed(self._game.events), None)
        closing = graphics.interval(self._game.state, last, self._setup.rules) or _SO_FAR
        parts.append(_Part(closing, parts[-1].start_s + parts[-1].length_s, CARD_S))
        samples = np.zeros(round((parts[-1].start_s + CARD_S) * voice.RATE), np.int16)
        for at_s, sound in sounds:
            samples[int(at_s * voice.RATE) :][: len(sound)] = sound
        write_video(self._pictures(parts), path, Soundtrack(samples, voice.RATE))

    def _pictures(self, parts: list[_Part]) -> Iterator[tuple[Image, float]]:
        frame, drawn, picture = 0, None, blank()
        while parts:
            part = parts.pop(0)  # Its clip is closed once nothing holds it.
            while (at_s := frame / FPS - part.start_s) < part.length_s:
                shot, frame = self._shot(part.shown, at_s), frame + 1
                if at_s < WIPE_S and part.start_s:
                    shot = shot._replace(wipe=wipe(at_s, *self._heralds(part.shown)))
                elif parts:
                    shot = shot._replace(wipe=wipe(at_s - part.length_s, *self._heralds(parts[0].shown)))
                if shot != drawn:
                    if drawn:
                        yield picture, (frame - 1) / FPS
                    draw(drawn := shot, picture)
        yield picture, frame / FPS

    def _shot(self, shown: Card | Replay, at_s: float) -> Shot:
        setup, colours = self._setup, self._colours
        if isinstance(shown, Card):
            return Shot(shown, _bug(self._game.state, setup, colours))
        # The score changes only with the ruling, so that nothing gives the play away.
        state = shown.story.at_snap if at_s < shown.ruling_s else shown.story.at_end
        return shown.shot(at_s, _bug(state, setup, colours), setup, colours)

    def _heralds(self, shown: Card | Replay) -> tuple[str, str]:
        """The words and the colour of the wipe that brings a part in."""
        if isinstance(shown, Card):
            return "", self._colours[Team.HOME]
        before = shown.story.event.before
        return words.period_name(before.period, self._setup.rules), self._colours[before.possession]


def _bug(state: GameState, setup: Setup, colours: Colours) -> Bug:
    """With no word of pauses or countdowns, which are over."""
    bug = graphics.bug(state, state.live.team if state.live else state.situation.possession, setup, colours)
    clock = Reading(words.period_name(state.situation.period, setup.rules), bug.clock.value, Urgency.RUNNING)
    return bug._replace(clock=clock, countdown=None)


def _replay(story: Story, path: Path) -> Replay:
    """A clip with no track is shown whole, at its own pace."""
    track = Track.read(track_path(path)) if track_path(path).exists() else None
    clip = Clip(path)
    start_s = track.start_s if track else 0
    times_s = [start_s + time_s for time_s in clip.stamped_times_s() or clip.times_s()]
    frames = enumerate(clip.frames())

    def picture(place: int) -> Image | None:
        return next((frame.image for at, frame in frames if at == place), None)

    return Replay(story, cut(story, times_s, track, PLAY_S), track, picture)


def _spoken_call(story: Story, setup: Setup) -> Samples:
    """Silent on a computer that has no voice."""
    event = story.event
    told = tell(event, setup.rules, setup.player, setup.names)
    score = phrases.score(event.after, setup) if scorer(event) else ""
    with suppress(BadInput):
        return voice.synthesize(phrases.aloud(f"{told}. {score}"))
    return np.zeros(0, np.int16)
