"""Kickoffs, free kicks, onside kicks, punts, field goals and tries."""

from typing import NamedTuple

from game.row import KICK_ENDS, RUN_ENDS, UNRETURNED, Illegal, PlayResult, PlayType, Row, Tag, not_this
from game.rules import Rules
from game.scoring import spot_kicks
from game.scoring.scrimmage import spend
from game.situation import (
    Next,
    Outcome,
    Situation,
    Transition,
    first_down,
    inbounds,
    line_up,
    return_yards,
    returned,
    safety,
    score,
    touchback,
    yards,
)

ONSIDE_YARDS = 10
BLOCKED_PUNT = 11


class Landing(NamedTuple):
    """Where a kick comes down, and how long it hangs."""

    caught_at: float
    """From the receivers' goal line. Zero is their end zone."""
    hang_s: float


def flight(now: Situation, roll: int | None, rules: Rules) -> Landing | None:
    """How the kick that is due comes down, or None if it cannot be returned or the dice do not say."""
    if rules.kicks == "spot":
        return None
    if now.next is Next.FREE_KICK:
        return Landing(max(0.0, yards(100 - now.ball_on - rules.free_kick_yards)), rules.free_kick_hang_s)
    if roll is None or not 1 <= roll <= 100:
        raise Illegal(f"A 'kickoff' needs a roll from 1 to 100{not_this(roll)}. On the dice, 00 is 100.")
    if roll <= rules.kickoff_out_of_bounds_to or roll > rules.kickoff_ten_to:
        return None
    if roll <= rules.kickoff_end_zone_to:
        line, hang_s = 0, rules.long_hang_s
    elif roll <= rules.kickoff_five_to:
        line, hang_s = 5, rules.long_hang_s
    else:
        line, hang_s = 10, rules.short_hang_s
    # A penalty that moved the kick moves the catch with it.
    return Landing(max(0.0, yards(line + rules.kickoff_yard_line - now.ball_on)), hang_s)


def kickoff(now: Situation, row: Row, rules: Rules) -> Transition:
    if rules.kicks == "spot":
        return spot_kicks.kick(now, row, rules)
    _check_rolled(row)
    receivers = now.possession.other
    if row.play is PlayType.FREE_KICK:
        row.takes_no("A 'free_kick' always goes the same distance", "roll")
    kick = flight(now, row.roll, rules)
    if kick is None:
        out = (row.roll or 0) <= rules.kickoff_out_of_bounds_to
        why = f"A 'kickoff' roll of {row.roll} is {'out of bounds' if out else 'a touchback'}"
        row.takes_no(why, "result", "spot")
        if out:
            return Transition(
                first_down(now, receivers, rules.out_of_bounds_yard_line, rules), Outcome.KICKED_OUT
            )
        return touchback(now, receivers, rules)
    if not row.result and row.play is PlayType.KICKOFF:
        raise Illegal(f"A 'kickoff' roll of '{row.roll}' is returned, so it needs a result and a spot.")
    lost = row.one_of(RUN_ENDS) == PlayResult.FUMBLE_LOST
    change = returned(inbounds(now, row.across, rules), receivers, row.end(), lost, rules)
    start = kick.caught_at if row.caught_at is None else row.caught_at
    return change._replace(yards=return_yards(start, row.end()))


def check_onside(now: Situation, roll: int | None, rules: Rules) -> None:
    kickers = now.possession
    if rules.onside_only_trailing and now.score.lead(kickers) >= 0:
        raise Illegal(
            f"Only a team that is trailing may kick 'onside', and {kickers.label} kicks with the score at "
            f"{now.score[kickers]} to {now.score[kickers.other]}."
        )
    if roll is not None and not (2 <= roll <= 12 or _two_dice(roll)):
        raise Illegal(f"The roll for an 'onside' kick is the sum of two dice, 2 to 12, not '{roll}'.")


def onside_spot(now: Situation) -> float:
    """Where the ball lies, from the kickers' goal line."""
    return min(99.0, now.ball_on + ONSIDE_YARDS)


def onside(now: Situation, row: Row, rules: Rules) -> Transition:
    check_onside(now, row.roll, rules)
    team, spot, lost = row.team(), row.end(), Tag.FUMBLE_LOST in row.tags
    if team is now.possession and spot <= 0 and not lost:
        return safety(now, team, rules)  # Kickers who run back into their end zone are returning no kick.
    return returned(inbounds(now, row.across, rules), team, spot, lost, rules)


def punt(now: Situation, row: Row, rules: Rules) -> Transition:
    if rules.kicks == "spot":
        return spot_kicks.kick(now, row, rules)
    _check_rolled(row)
    if row.roll is None or not _two_dice(row.roll):
        raise Illegal(
            f"A 'punt' needs a roll of two dice, each 1 to 6, in the kicker's order as in 53"
            f"{not_this(row.roll)}."
        )
    row.takes_no("A 'punt' is settled by its roll and is not returned", "result", "spot")
    receivers = now.possession.other
    if row.roll == BLOCKED_PUNT:
        return Transition(first_down(now, receivers, 100 - now.ball_on, rules), Outcome.BLOCKED)
    lands = yards(100 - now.ball_on - row.roll)
    if lands <= 0:
        return touchback(now, receivers, rules)._replace(yards=yards(100 - now.ball_on))
    return Transition(first_down(now, receivers, lands, rules), Outcome.NEW_SERIES, float(row.roll))


def check_range(now: Situation, play: PlayType, rules: Rules) -> None:
    if now.ball_on < 100 - rules.field_goal_yard_line:
        raise Illegal(
            f"A '{play}' is out of range with the ball on '{now.ball_on:g}': the line of scrimmage must be "
            f"at the opponents' {rules.field_goal_yard_line:g} or closer."
        )


def field_goal(now: Situation, row: Row, rules: Rules) -> Transition:
    check_range(now, row.play, rules)
    row.takes_no("A 'field_goal' is kicked by hand", "roll")
    kicked_from = max(1.0, now.ball_on - rules.field_goal_depth_yards)
    distance = yards(110 - kicked_from)
    if row.one_of(KICK_ENDS) == PlayResult.GOOD:
        after = line_up(score(now, now.possession, 3), Next.KICKOFF, now.possession, rules)
        return Transition(after, yards=distance)
    return Transition(
        first_down(now, now.possession.other, 100 - kicked_from, rules), Outcome.NEW_SERIES, distance
    )


def conversion(now: Situation, row: Row, rules: Rules) -> Transition:
    good = row.one_of(KICK_ENDS) == PlayResult.GOOD
    row.takes_no(f"'{row.play}' is not settled by dice", "roll")
    points = 1
    if row.play is PlayType.TWO_POINT:
        points = 2
        for tag in set(row.tags) & {Tag.SCRAMBLE, Tag.TRICK}:
            now = spend(now, tag, rules)
    return Transition(line_up(score(now, now.possession, points * good), Next.KICKOFF, now.possession, rules))


def _check_rolled(row: Row) -> None:
    if row.result in UNRETURNED:
        raise Illegal(
            f"The roll says how a {row.play} comes down. Leave the result empty, and not '{row.result}'. "
            "For kicks with no dice, begin the sheet with the row rule,kicks,,,spot."
        )


def _two_dice(roll: int) -> bool:
    return 1 <= roll // 10 <= 6 and 1 <= roll % 10 <= 6
