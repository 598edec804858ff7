"""Chooses what is on the air: the live picture, a replay, a challenge's video or the scoreboard."""

from concurrent.futures import Future
from dataclasses import replace
from math import inf

import numpy as np

from common.errors import BadInput
from game.engine import entering
from game.history import EntryKind
from game.open_game import OpenGame
from game.records.told_rows import is_highlight
from game.row import PlayType
from game.situation import Event, Next
from game.state import GameState, Stage
from game.teams import Team
from gui.model.background import in_background
from gui.model.broadcast import framing, graphics
from gui.model.broadcast.cut import cut
from gui.model.broadcast.framing import Follower, View
from gui.model.broadcast.graphics import Colours
from gui.model.broadcast.replay import WIPE_S, Replay, wipe
from gui.model.broadcast.shot import Badge, Bug, Caption, Filmed, Lines, Scoreboard, Shot
from gui.model.broadcast.story import is_close, stories
from gui.model.broadcast.track import Track
from gui.model.broadcast.turf import Turf
from gui.model.game import readings
from gui.model.game.live_game import LiveGame
from gui.model.replay.footage import Take
from vision.field import Field
from vision.frames import Image

CAPTION_S = 5.0
LEAD_S = 2.0
"""A ruling is shown live for this long before its replay, by when the play's last frames are on the reel."""
REPLAY_S, RULING_S = 7.0, 3.5
"""A replay takes at most so long to reach the deciding frame, and then shows the ruling for so long."""
_FOOTAGE_S = 60.0
_KICK_S = 0.3
"""A kicked ball has passed the goal by then."""
_LEAD_ROOM_BASES = 2.0
_PAN_S = 0.05
"""A board at rest gives few pictures, and the view must move on between them."""


class Director:
    """Follows one game. It only reads, and none of its calls waits."""

    def __init__(self, live_game: LiveGame) -> None:
        self.live_game = live_game
        self._entry, self._events = -1, list[Event]()
        """The last play, and what has been ruled since."""
        self._play: object = None
        self._ruled_s = self._caption_s = self._filmed_s = -inf
        self._replay_due_s = self._replay_s = inf
        self._caption_high = self._doubted = False
        self.planning: Future[Replay | None] | None = None
        self._replay: Replay | None = None
        self._field: Field | None = None
        self._turf: Turf | None = None
        self._follower: Follower | None = None
        self._target: View | None = None
        self._live: tuple[Image, Filmed] | None = None

    def replay_again(self, now_s: float) -> None:
        """The last play, whatever came of it."""
        self._follow_log(now_s)
        if self._snap_is_near():
            raise BadInput("The next play has been called, so the broadcast stays live.")
        if not (self._events and self._turf and self.live_game.footage.take(self.live_game.state)):
            raise BadInput("There is no play to replay yet. Run one with the camera on.")
        if self._replay is None:
            self._replay_due_s = min(self._replay_due_s, now_s)

    def shot(self, now_s: float, colours: Colours) -> Shot:
        open_game, link = self.live_game.open_game, self.live_game.link
        if link.field is not self._field:
            self._field, self._follower, self._target = link.field, None, None
            self._turf = Turf.of(link.field) if link.field else None
        self._follow_log(now_s)
        self._follow_replay(now_s)
        holder = next((team for team in Team if readings.side(open_game, team).has_ball), None)
        bug = graphics.bug(open_game.state, holder, open_game.setup, colours)
        if self._replay is None:
            return self._live_shot(now_s, bug, colours)
        replay_s, ends_s = now_s - self._replay_s, self._replay.ruling_s + RULING_S
        if 0 <= replay_s < ends_s:
            shot = self._replay.shot(replay_s, bug, open_game.setup, colours)._replace(badge=Badge.REPLAY)
        else:
            shot = self._live_shot(now_s, bug, colours)
        colour = colours[self._replay.story.team]
        return shot._replace(wipe=wipe(replay_s, "Replay", colour) or wipe(replay_s - ends_s, "Live", colour))

    def _follow_log(self, now_s: float) -> None:
        open_game = self.live_game.open_game
        last, joining = open_game.last, self._entry < 0
        if last.number == self._entry:
            return
        self._entry, ruling = last.number, None if last.state.in_play else last.state.ruling
        if last.state.live:  # A catch may be too close to call, though the tackle after it is not.
            self._doubted = last.state.in_play and (self._doubted or _question(last.state) is not None)
        ruled = entering.ruled_events(ruling, open_game.rules) if ruling else []
        events = [event for event in ruled if event.row.play not in (PlayType.NOTE, PlayType.SET)]
        # Naming a player changes the words, but is no new ruling.
        play = ruling and events and (ruling.situation, events[0].after, ruling.row.result, ruling.reviewed)
        is_news = not joining and last.kind is EntryKind.ACTION and not last.state.review
        if play != self._play or len(events) != len(self._events):
            self._caption_s = now_s if is_news else -inf
        if play != self._play:
            self._end_replay()
            self._ruled_s = now_s if is_news else -inf
            if ruling and events and is_news:
                worth_it = is_highlight(events[0]) or is_close(ruling) or (self._doubted and ruling.live)
                self._replay_due_s = now_s + LEAD_S if worth_it else inf
        elif self._replay and events:
            self._replay.story = replace(self._replay.story, event=events[0])
        self._play, self._events = play, events

    def _follow_replay(self, now_s: float) -> None:
        live_game = self.live_game
        over = self._replay and now_s > self._replay_s + self._replay.ruling_s + RULING_S + WIPE_S
        if over or self._snap_is_near():
            self._end_replay()
        if now_s >= self._replay_due_s:
            self._replay_due_s, take, turf = inf, live_game.footage.take(live_game.state), self._turf
            if take and turf:
                self.planning = in_background(lambda: _last_play(live_game.open_game, take, turf))
        if self.planning and self.planning.done():
            planned, self.planning = self.planning, None
            self._replay, self._replay_s = planned.result(), now_s + WIPE_S
            if self._replay:  # It ends on the ruling, which need not be shown again.
                self._caption_s = min(self._caption_s, self._replay_s - CAPTION_S)

    def _snap_is_near(self) -> bool:
        state = self.live_game.state
        return state.live is not None or state.review is not None or self.live_game.running

    def _end_replay(self) -> None:
        self._replay = self.planning = None
        self._replay_due_s = inf

    def _live_shot(self, now_s: float, bug: Bug, colours: Colours) -> Shot:
        open_game, link = self.live_game.open_game, self.live_game.link
        state, last = self.live_game.state, next(reversed(self._events), None)
        caption, shown = _question(state), 1.0
        if caption is None and last and now_s < self._caption_s + CAPTION_S:
            caption = graphics.caption(last, open_game.setup, colours)
            if state.ruling and state.ruling.reviewed and last is self._events[0]:
                caption = graphics.after_review(caption)
            shown = graphics.slid_in(now_s - self._caption_s, CAPTION_S)
        if link.picture is None or not link.state.live:  # An old picture must not pass for a live one.
            return Shot(_scoreboard(open_game), bug, caption, shown)
        if caption is None and (card := graphics.interval(state, last, open_game.rules)):
            return Shot(card, bug)
        if self._live is None or self._live[0] is not link.picture or now_s > self._filmed_s + _PAN_S:
            self._live, self._filmed_s = (link.picture, self._filmed(link.picture, now_s)), now_s
        if caption is None or shown == 0:  # One that shows keeps its place.
            self._caption_high = self._live[1].ball_is_low
        return Shot(self._live[1], bug, caption, shown, Badge.LIVE, caption_high=self._caption_high)

    def _filmed(self, picture: Image, now_s: float) -> Filmed:
        link, turf, state = self.live_game.link, self._turf, self.live_game.state
        if turf is None:
            return Filmed(lambda: picture)
        setup = self.live_game.open_game.setup
        outlines_px = {figure.player: figure.outline_px for figure in link.state.figures}
        whole, live, ruling = framing.fitting(*turf.bounds_px), state.live, state.ruling
        # For a moment after a play the view stays on its end, and so do its lines and its ring.
        ended = ruling if not live and now_s < self._ruled_s + LEAD_S + WIPE_S else None
        carrier = self.live_game.carrier
        runner = carrier.player if carrier else ended.live.figure if ended and ended.live else None
        ball_px = outlines_px[runner].mean(0) if runner in outlines_px else None
        if live and live.snapped and live.stage is Stage.RUNNING and ball_px is not None:
            ahead_px = (turf.line_px(100) - turf.line_px(0)).mean(0) * state.situation.toward(live.team).sign
            ahead_px *= _LEAD_ROOM_BASES * turf.base_px / np.linalg.norm(ahead_px)
            self._target = framing.around(turf, np.array([ball_px + ahead_px]), framing.FOLLOWING_BASES)
        elif live and outlines_px:
            everyone_px = np.concatenate(list(outlines_px.values()))
            self._target = framing.around(turf, everyone_px, framing.FOLLOWING_BASES)
        elif not ended or self._target is None:
            self._target = whole
        self._follower = self._follower or Follower(whole, now_s)
        return Filmed(
            lambda: picture,
            self._follower.towards(self._target, now_s),
            turf,
            Lines.of(ended.situation if ended else state.situation),
            outlines_px,
            None if ball_px is None else (ball_px[0], ball_px[1]),
            setup.player(live.team, live.carrier) if live and live.carrier and not live.snapped else "",
        )


def _question(state: GameState) -> Caption | None:
    if state.review:
        return Caption("Challenge", "The play is under review", "")
    if state.proposals and not state.board_on and not state.proposals[0].certain:
        return Caption("Too close to call", "The referee will rule", "")
    return None


def _scoreboard(open_game: OpenGame) -> Scoreboard:
    now, setup = open_game.situation, open_game.setup
    home, away = (readings.side(open_game, team, in_full=True).allowances for team in Team)
    placed = not setup.plain and not now.toss_due and now.next is not Next.FINAL
    set_up, short = map(graphics.plain, readings.both_countdowns(open_game.state, setup))
    return Scoreboard((set_up, short), (home, away), open_game.headline, now if placed else None)


def _last_play(open_game: OpenGame, take: Take, turf: Turf) -> Replay | None:
    """Slow. None where the play left no video."""
    told, reel = [story for _, story in stories(open_game.game())], take.reel
    if not told or len(reel.refresh()) < 2:
        return None
    frames = range(reel.index_at(reel.times_s[-1] - _FOOTAGE_S), len(reel))
    track = Track.of(reel, frames, turf)

    def picture(place: int) -> Image | None:
        frame = reel.packed(frames[place]).unpack()
        return frame.image if frame else None

    story, times_s = told[-1], reel.times_s[frames.start : frames.stop]
    if take.flight and story.runner is None and story.deciding_s is None:
        story = replace(story, deciding_s=take.flight.release_s + _KICK_S)
    return Replay(story, cut(story, times_s, track, REPLAY_S), track, picture)
