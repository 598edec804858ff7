"""Team and player stats, counted from the rows that stand."""

from collections import defaultdict
from dataclasses import dataclass, field

from game.play_by_play import (
    fumble_of,
    is_from_scrimmage,
    returned_yards,
    scorer,
    tacklers,
    told_yards,
    was_sack,
    was_tackle,
    was_throw,
)
from game.row import CARRIES, RETURNABLE, PlayResult, PlayType, Tag
from game.situation import Event, Outcome, yards
from game.teams import Team

OFFENSE = {
    "plays": "Plays",
    "first_downs": "First downs",
    "total_yards": "Total yards",
    "rushes": "Rushes",
    "rush_yards": "Rushing yards",
    "rush_touchdowns": "Rushing touchdowns",
    "passes": "Passes",
    "completions": "Completions",
    "pass_yards": "Passing yards",
    "pass_touchdowns": "Passing touchdowns",
    "interceptions": "Interceptions",
    "sacks": "Sacks",
    "sack_yards": "Yards lost to sacks",
    "fumbles": "Fumbles",
    "fumbles_lost": "Fumbles lost",
    "third_downs": "Third downs",
    "third_downs_made": "Third downs made",
    "fourth_downs": "Fourth downs",
    "fourth_downs_made": "Fourth downs made",
}
"""The same counts serve the defense, as what it allowed and forced."""
OTHER = {
    "kick_returns": "Kick returns",
    "kick_return_yards": "Kick return yards",
    "punt_returns": "Punt returns",
    "punt_return_yards": "Punt return yards",
    "fair_catches": "Fair catches",
    "interception_yards": "Interception return yards",
    "other_touchdowns": "Return and fumble touchdowns",
    "return_fumbles_lost": "Fumbles lost on returns",
    "safeties": "Safeties",
    "punts": "Punts",
    "punt_yards": "Punt yards",
    "field_goals": "Field goals tried",
    "field_goals_made": "Field goals made",
    "extra_points": "Extra points tried",
    "extra_points_made": "Extra points made",
    "two_points": "Two-point tries",
    "two_points_made": "Two-point tries made",
    "penalties": "Penalties",
    "penalty_yards": "Penalty yards",
}
PLAYER = {
    "Passing": {
        "passes": "Att",
        "completions": "Cmp",
        "pass_yards": "Yards",
        "pass_touchdowns": "TD",
        "interceptions_thrown": "Int",
        "sacked": "Sk",
    },
    "Rushing": {"rushes": "Rushes", "rush_yards": "Yards", "rush_touchdowns": "TD"},
    "Receiving": {"catches": "Catches", "catch_yards": "Yards", "catch_touchdowns": "TD"},
    "Kick returns": {
        "kick_returns": "Kickoffs",
        "kick_return_yards": "Yards",
        "punt_returns": "Punts",
        "punt_return_yards": "Yards",
    },
    "Defense": {"tackles": "Tackles", "sacks": "Sacks", "interceptions": "Int"},
}

Tally = defaultdict[str, float]


def _tally() -> Tally:
    return defaultdict(float)


@dataclass(slots=True)
class TeamStats:
    """One team's totals, and its players'."""

    offense: Tally = field(default_factory=_tally)
    defense: Tally = field(default_factory=_tally)
    other: Tally = field(default_factory=_tally)
    players: defaultdict[str, Tally] = field(default_factory=lambda: defaultdict(_tally))
    """By jersey number. What was entered with no number is under the empty one, so the sums agree."""


def team_stats(events: list[Event]) -> dict[Team, TeamStats]:
    stats = {team: TeamStats() for team in Team}
    for event in events:
        row, team = event.row, event.before.possession
        ours, theirs = stats[team], stats[team.other]
        scored = scorer(event)
        own_touchdown = event.outcome is Outcome.TOUCHDOWN and scored is team and is_from_scrimmage(row)
        if row.play in CARRIES or row.play is PlayType.KNEEL:
            counts = _down(event, ours, theirs, own_touchdown)
            _add(ours.offense, **counts)
            _add(theirs.defense, **counts)
        else:
            _special_teams(event, stats)
        if row.tackler or (row.play is not PlayType.KNEEL and was_tackle(row)):
            _add(stats[tacklers(event)].players[row.tackler], tackles=1)
        if scored and event.outcome is Outcome.SAFETY:
            _add(stats[scored].other, safeties=1)
        elif scored and event.outcome is Outcome.TOUCHDOWN and not own_touchdown:
            _add(stats[scored].other, other_touchdowns=1)
    return stats


def gained(event: Event) -> float:
    """The offense's yards on a row."""
    return told_yards(event) if is_from_scrimmage(event.row) else 0.0


def _down(event: Event, ours: TeamStats, theirs: TeamStats, touchdown: bool) -> dict[str, float]:
    row, gain = event.row, gained(event)
    made = touchdown or event.outcome is Outcome.FIRST_DOWN
    counts: dict[str, float] = {"plays": 1, "total_yards": gain, "first_downs": made}
    if down := {3: "third_downs", 4: "fourth_downs"}.get(event.before.down):
        counts |= {down: 1, f"{down}_made": made}
    if row.result == PlayResult.INTERCEPTION:
        _add(ours.players[row.passer], passes=1, interceptions_thrown=1)
        _add(theirs.players[row.carrier], interceptions=1)
        _add(
            theirs.other,
            interception_yards=told_yards(event),
            return_fumbles_lost=Tag.FUMBLE_LOST in row.tags,
        )
        return counts | {"passes": 1, "interceptions": 1}
    if (fumble := fumble_of(row)) and not touchdown:
        counts |= {"fumbles": 1, "fumbles_lost": fumble == PlayResult.FUMBLE_LOST}
    if was_sack(row):
        _add(ours.players[row.passer], sacked=1)
        _add(theirs.players[row.tackler], sacks=1)
        return counts | {"sacks": 1, "sack_yards": -gain}
    if not was_throw(row):
        rushing = {"rushes": 1, "rush_yards": gain, "rush_touchdowns": touchdown}
        _add(ours.players[row.carrier], **rushing)
        return counts | rushing
    caught = row.result != PlayResult.INCOMPLETE
    passing = {"passes": 1, "completions": caught, "pass_yards": gain, "pass_touchdowns": touchdown}
    _add(ours.players[row.passer], **passing)
    if caught:
        _add(ours.players[row.carrier], catches=1, catch_yards=gain, catch_touchdowns=touchdown)
    return counts | passing


def _special_teams(event: Event, stats: dict[Team, TeamStats]) -> None:
    row, team = event.row, event.before.possession
    ours, theirs = stats[team], stats[team.other]
    if row.play in RETURNABLE:
        kind = "punt" if row.play is PlayType.PUNT else "kick"
        if row.play is PlayType.PUNT:
            _add(ours.other, punts=1, punt_yards=told_yards(event))
        if (back := returned_yards(event)) is not None:
            for tally in (theirs.other, theirs.players[row.carrier]):
                _add(tally, **{f"{kind}_returns": 1, f"{kind}_return_yards": back})
        _add(theirs.other, return_fumbles_lost=row.result == PlayResult.FUMBLE_LOST and row.end() < 100)
        _add(theirs.other, fair_catches=row.result == PlayResult.FAIR_CATCH)
    elif row.play in (PlayType.FIELD_GOAL, PlayType.EXTRA_POINT, PlayType.TWO_POINT):
        _add(ours.other, **{f"{row.play}s": 1, f"{row.play}s_made": row.result == PlayResult.GOOD})
    elif row.play is PlayType.PENALTY:
        _add(stats[row.team()].other, penalties=1, penalty_yards=told_yards(event))
        for tally in (ours.offense, theirs.defense):
            _add(tally, first_downs=event.outcome is Outcome.FIRST_DOWN)


def _add(tally: Tally, **counts: float) -> None:
    for key, count in counts.items():
        tally[key] = yards(tally[key] + count)
