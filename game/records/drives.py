"""The drive chart, and the score by periods."""

from dataclasses import dataclass
from itertools import pairwise

from game.play_by_play import scorer, told_yards
from game.records.stats import gained
from game.row import DOWNS, KICKS, PlayResult, PlayType
from game.situation import Event, Next, Outcome, yards
from game.teams import Team
from game.words import as_marked


@dataclass(slots=True)
class Drive:
    """One team's possession, from its first snap to how it ended."""

    team: Team
    period: int
    clock: int | None
    start: float
    end: float
    """Both in yards from the team's own goal line."""
    plays: int = 0
    yards: float = 0.0
    """With penalties."""
    result: str = "in_progress"


def drives(events: list[Event]) -> list[Drive]:
    found: list[Drive] = []
    drive = None
    for event in events:
        row, before = event.row, event.before
        if before.next is not Next.SCRIMMAGE:
            continue
        start = as_marked(before.ball_on)
        if drive is None:
            if row.play not in DOWNS and row.play is not PlayType.PENALTY:
                continue
            drive = Drive(before.possession, before.period, row.clock, start, start)
            found.append(drive)
        gain = gained(event)
        if row.play is PlayType.PENALTY:
            gain = -told_yards(event) if row.team() is drive.team else told_yards(event)
        drive.plays += row.play in DOWNS and row.play is not PlayType.PUNT
        drive.yards = yards(drive.yards + gain)
        drive.end = yards(start + gain)
        if result := _ending(event):
            drive.result, drive = result, None
    return found


def _ending(event: Event) -> str | None:
    row, before, after = event.row, event.before, event.after
    if row.play is PlayType.PUNT:
        blocked = event.outcome is Outcome.BLOCKED or row.result == PlayResult.BLOCKED
        return "blocked_punt" if blocked else "punt"
    if row.result == PlayResult.INTERCEPTION:
        return "interception"
    if event.outcome is Outcome.TOUCHDOWN and scorer(event) is before.possession:
        return "touchdown"
    if row.result == PlayResult.FUMBLE_LOST:
        return "fumble"
    if row.play is PlayType.FIELD_GOAL:
        return "field_goal" if row.result == PlayResult.GOOD else "missed_field_goal"
    if event.outcome in (Outcome.SAFETY, Outcome.ON_DOWNS):
        return "safety" if event.outcome is Outcome.SAFETY else "downs"
    if row.play is PlayType.SET and after.next is Next.FINAL:
        return "end_of_game"
    if row.play is PlayType.END_PERIOD and (after.next is not Next.SCRIMMAGE or after.toss_due):
        return "end_of_game" if after.next is Next.FINAL else "end_of_half"
    if after.next is not Next.SCRIMMAGE or after.possession is not before.possession:
        return "correction"
    return None


def points_by_period(events: list[Event], periods: int) -> dict[Team, list[int]]:
    """A corrected score counts in the period of the correction, so each line adds up to the final score."""
    count = max([periods, *(event.before.period for event in events)])
    points = {team: [0] * count for team in Team}
    for event in events:
        for team in Team:
            points[team][event.before.period - 1] += event.after.score[team] - event.before.score[team]
    return points


def possession_s(events: list[Event]) -> dict[Team, int]:
    """The game clock from each row to the next belongs to the team that had the ball after the first."""
    held = dict.fromkeys(Team, 0)
    if not any(event.row.play in DOWNS | KICKS for event in events):
        return held
    timed = [event for event in events if event.row.clock is not None and event.row.play is not PlayType.NOTE]
    for event, following in pairwise(timed):
        reset = following.row.play is PlayType.SET and following.row.result == "clock"
        if event.before.period == following.before.period and not reset:
            # A scoring play's own seconds are the scorers', and they also have the try and the kickoff.
            held[event.after.possession] += max((event.row.clock or 0) - (following.row.clock or 0), 0)
    return held
