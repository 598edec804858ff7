"""Spots, downs and times as they are said at the table."""

import math

from controller.calls.play import Toward
from controller.calls.wording import spoken, yards_text
from game.rules import Rules
from game.situation import Next, Situation
from game.teams import HOME_AND_AWAY, Names, Team

_DOWNS = ("1st", "2nd", "3rd", "4th")


def clock_text(seconds: float) -> str:
    """Rounded up, so that 0:00 shows only when time is out."""
    minutes, rest = divmod(whole_seconds(seconds), 60)
    return f"{minutes}:{rest:02}"


def whole_seconds(seconds: float) -> int:
    return math.ceil(round(seconds, 6))


def to_half_yard(distance: float) -> float:
    return math.copysign(math.floor(abs(distance) * 2 + 0.5) / 2, distance) + 0.0


def as_marked(spot: float) -> float:
    """A spot as `yard_line` gives it: to the half yard, and never on a goal line that it has not reached."""
    if not 0 < spot < 100:
        return 0.0 if spot <= 0 else 100.0
    line = max(to_half_yard(min(spot, 100 - spot)), 0.5)
    return line if spot <= 50 else 100 - line


def yard_line(team: Team, spot: float, names: Names = HOME_AND_AWAY) -> str:
    """A team's spot as it is painted on the field: 'Home 34½'."""
    side, line = (team, spot) if spot <= 50 else (team.other, 100 - spot)
    if line <= 0:
        return f"{names[side]} end zone"
    painted = yards_text(max(line, 0.5))
    return painted if painted == "50" else f"{names[side]} {painted}"


def marker(now: Situation, rules: Rules, names: Names = HOME_AND_AWAY) -> str:
    """Where the ball marker goes: 'Home 34½, left hash'. Left and right are the offense's."""
    from_left = now.across if now.toward(now.possession) is Toward.RIGHT else 1 - now.across
    room = 0.5 - rules.hash_marks
    place = "middle"
    if room > 0 and abs(from_left - 0.5) > room / 3:
        side = "left" if from_left < 0.5 else "right"
        place = f"{side} hash" if abs(from_left - 0.5) > room - 1e-6 else f"{side} of middle"
    return f"{yard_line(now.possession, now.ball_on, names)}, {place}"


def down_and_distance(now: Situation) -> str:
    distance = "goal" if now.line_to_gain >= 100 else "inches" if now.to_go < 0.25 else yards_text(now.to_go)
    return f"{ordinal(now.down)} and {distance}"


def ordinal(down: int) -> str:
    return _DOWNS[down - 1]


def period_name(period: int, rules: Rules) -> str:
    if period > rules.periods:
        return f"Overtime {period - rules.periods}"
    return f"{_DOWNS[period - 1]} {'quarter' if rules.periods == 4 else 'half'}"


def whats_next(now: Situation, rules: Rules, names: Names = HOME_AND_AWAY) -> str:
    if now.next is Next.FINAL:
        return "Final"
    if now.next is Next.SCRIMMAGE:
        return f"{names[now.possession]} ball, {down_and_distance(now)} at {marker(now, rules, names)}"
    return f"{names[now.possession]} {spoken(now.next)}"
