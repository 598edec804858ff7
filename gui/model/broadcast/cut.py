"""The edit of one replay: which frames are shown, for how long, and how closely."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from gui.model.broadcast import framing
from gui.model.broadcast.framing import View
from gui.model.broadcast.story import Story
from gui.model.broadcast.track import Track
from vision.lens import Floats

SLOWER = 4
SLOW_S = 0.55
"""So much of the play before a catch or the deciding moment is slowed."""
OPENING_S = 0.7
"""The first frame is held, so that the eye finds the runner."""
_RAMP_S, _ZOOM_S, _SMOOTH_S = 0.25, 2.6, 0.3
_LONGEST_FRAME_S = 0.1
_THROW_S = (0.8, 0.2)
"""Shown before and after a catch."""
_RUNNING_BASES_S, _RUNNING_OVER_S = 0.3, 0.15
"""The board runs while a quarter of the figures move this fast, measured over this long either way."""


@dataclass(frozen=True, eq=False)
class Cut:
    """Each array has a row for each frame that is shown. The last is the deciding one, and is held."""

    frames: NDArray[np.intp]
    """Places in the footage."""
    times_s: Floats
    """On the camera's clock."""
    starts_s: Floats
    """In the replay."""
    views: Floats | None
    """None without a track: the whole picture is shown."""
    ball_px: Floats | None
    """The base of whoever has the ball."""

    @property
    def length_s(self) -> float:
        """Until the deciding frame."""
        return float(self.starts_s[-1])

    def row_at(self, replay_s: float) -> int:
        return max(int(np.searchsorted(self.starts_s, replay_s, "right")) - 1, 0)


def cut(story: Story, footage_s: Sequence[float], track: Track | None, most_s: float) -> Cut:
    """`footage_s` has the time of each frame. A play that takes over `most_s` to show loses its start."""
    times_s = np.array(footage_s)
    running = _running(track, times_s) if track else np.zeros(len(times_s), bool)
    catch_s = _filmed(story.catch_s, times_s) if track else None
    end_s = _filmed(story.deciding_s, times_s) if track else None
    if end_s is None and running.any():
        end_s = float(times_s[running][-1])
    slowed_s = [moment_s for moment_s in (catch_s, end_s) if moment_s is not None]
    last = len(times_s) - 1 if end_s is None else int(np.abs(times_s - end_s).argmin())

    wanted = running | (not running.any()) | (times_s > times_s[last] - SLOW_S)
    if catch_s is not None:
        wanted |= (times_s > catch_s - _THROW_S[0]) & (times_s < catch_s + _THROW_S[1])
    frames = np.flatnonzero(wanted[: last + 1])
    shown_s = times_s[frames]
    lasts_s = np.minimum(np.diff(shown_s), _LONGEST_FRAME_S) * _slowing(shown_s[:-1], slowed_s)
    starts_s = np.concatenate([[0], np.cumsum(lasts_s)])
    first = int(np.searchsorted(starts_s, starts_s[-1] - most_s))
    frames, shown_s, starts_s = frames[first:], shown_s[first:], starts_s[first:] - starts_s[first]
    starts_s[1:] += OPENING_S
    if track is None:
        return Cut(frames, shown_s, starts_s, None, None)
    return Cut(frames, shown_s, starts_s, *_followed(story, track, shown_s, starts_s, catch_s))


def _filmed(time_s: float | None, times_s: Floats) -> float | None:
    """A ruling on a phone's video has a time that is not this camera's."""
    if time_s is None or not times_s[0] <= time_s <= times_s[-1] + SLOW_S:
        return None
    return min(time_s, float(times_s[-1]))


def _running(track: Track, times_s: Floats) -> NDArray[np.bool_]:
    """Whether the board runs at each time. A hand turns only one or two figures at once."""
    moved_px = []
    for player in track.players:
        before, after = (track.path_px(player, times_s + way * _RUNNING_OVER_S) for way in (-1, 1))
        if before is not None and after is not None:
            moved_px.append(np.linalg.norm(after - before, axis=1))
    if not moved_px:
        return np.zeros(len(times_s), bool)
    least_px = _RUNNING_BASES_S * track.turf.base_px * 2 * _RUNNING_OVER_S
    return np.asarray(np.percentile(moved_px, 75, axis=0) > least_px)


def _slowing(times_s: Floats, moments_s: list[float]) -> Floats:
    slowing = np.ones(len(times_s))
    for moment_s in moments_s:
        steps_s = moment_s + np.array([-SLOW_S - _RAMP_S, -SLOW_S, 0, _RAMP_S])
        slowing = np.maximum(slowing, np.interp(times_s, steps_s, [1, SLOWER, SLOWER, 1]))
    return slowing


def _followed(
    story: Story, track: Track, shown_s: Floats, starts_s: Floats, catch_s: float | None
) -> tuple[Floats, Floats | None]:
    """The views, and where the ball is. Until a catch, both the passer and the catcher are in view."""
    turf, runner = track.turf, track.path_px(story.runner, shown_s)
    if runner is None:
        return np.tile(framing.fitting(*turf.bounds_px), (len(shown_s), 1)), None
    ball, passer = runner, track.path_px(story.passer, shown_s)
    if passer is not None and catch_s is not None:
        ball = np.where((shown_s < catch_s)[:, None], passer, runner)
    widths = np.interp(starts_s[-1] - starts_s, [0, _ZOOM_S], [framing.CLOSE_BASES, framing.FOLLOWING_BASES])
    targets = np.array(
        [
            framing.around(turf, np.array(points), width)
            for *points, width in zip(runner, ball, widths, strict=True)
        ]
    )
    weights = np.exp(-0.5 * ((starts_s[:, None] - starts_s) / _SMOOTH_S) ** 2)
    smooth = weights @ targets / weights.sum(1, keepdims=True)
    return np.array([framing.on_the_field(turf, View(*view)) for view in smooth.tolist()]), ball
