"""The settings of a ruleset. Their values and help texts are in `game/rulesets/baefl.toml`."""

from dataclasses import dataclass, replace
from enum import StrEnum
from typing import Annotated, Literal, NamedTuple

from controller.calls.call import Kind
from controller.calls.play import CallRules, Tackling


class Range(NamedTuple):
    """The least and the greatest value of a setting."""

    low: float
    high: float


Seconds = Annotated[float, Range(1, 600)]
Countdown = Annotated[float, Range(0, 600)]
"""Seconds, or 0 for a clock that does not exist."""
Inches = Annotated[float, Range(0.1, 120)]
Run = Annotated[float, Range(0.1, 10)]
Yards = Annotated[float, Range(0, 99)]
YardLine = Annotated[float, Range(1, 99)]
Allowance = Annotated[int, Range(0, 99)]
Roll = Annotated[int, Range(0, 100)]


class Policy(StrEnum):
    """What becomes of a call that the rig is sure of."""

    ACCEPT = "accept"
    ASK = "ask"
    IGNORE = "ignore"


@dataclass(frozen=True, slots=True)
class Rules:
    """One value for every setting."""

    name: str

    periods: Literal[2, 4]
    period_minutes: Annotated[float, Range(0.1, 120)]
    period_plays: Annotated[int, Range(0, 500)]
    running_clock: bool
    overtime: bool
    overtime_yard_line: YardLine
    overtime_timeouts: Allowance
    jerseys: Literal["team", "unit"]

    set_up_s: Countdown
    defense_set_up_s: Annotated[float, Range(0, 600)]
    pass_s: Countdown
    late_pass: Literal["sack", "incomplete"]
    adjustment_s: Countdown
    extra_point_s: Countdown
    timeout_s: Seconds
    last_minute_s: Annotated[float, Range(0, 7200)]
    kneel_s: Annotated[float, Range(0, 600)]
    kneel_yards: Yards

    timeouts: Allowance
    scrambles: Allowance
    trick_plays: Allowance

    first_down_yards: YardLine
    hash_marks: Annotated[float, Range(0, 0.5)]
    sack_yards: YardLine
    late_hand_over_yards: Yards
    adjustment_yards: YardLine
    turn_receiver: bool
    penalty_yards: YardLine
    two_point_yard_line: YardLine
    switch_on_runs: Literal["defense", "offense"]

    passing: Literal["thrown", "sticks", "either"]
    short_stick_in: Inches
    medium_stick_in: Inches
    long_stick_in: Inches
    medium_pass_in: Inches
    long_pass_in: Inches
    missed_target_yards: YardLine
    covered_receivers: bool
    behind_passer_yards: Yards

    kicks: Literal["dice", "spot"]
    spot_hang_s: Annotated[float, Range(0, 10)]
    kickoff_yard_line: YardLine
    kickoff_out_of_bounds_to: Roll
    kickoff_end_zone_to: Roll
    kickoff_five_to: Roll
    kickoff_ten_to: Roll
    long_hang_s: Run
    short_hang_s: Run
    out_of_bounds_yard_line: YardLine
    touchback_yard_line: YardLine
    free_kick_yard_line: YardLine
    free_kick_yards: YardLine
    free_kick_hang_s: Run
    onside_only_trailing: bool
    onside_aim_s: Countdown
    onside_run_s: Run
    field_goal_yard_line: YardLine
    field_goal_depth_yards: Yards
    fake_rush_s: Run

    tackling: Tackling
    front_wrap_mm: Annotated[float, Range(0, 15)]
    run_on_s: Annotated[float, Range(0, 2)]
    stop_on_doubt: bool
    no_advance_s: Seconds
    on_tackle: Policy
    on_broken_tackle: Policy
    on_fumble: Policy
    on_down: Policy
    on_out_of_bounds: Policy
    on_touchdown: Policy
    on_safety: Policy
    on_passer_too_deep: Policy
    on_complete: Policy
    on_incomplete: Policy
    on_interception: Policy

    players: Annotated[int, Range(1, 11)]
    pop_space_yards: Yards
    passer_set_up_yards: YardLine
    stationary_defenders: Annotated[int, Range(0, 11)]
    moves: Annotated[int, Range(0, 11)]
    pitch_yards: YardLine

    def policy(self, seen: str) -> Policy:
        """The horn of the pass clock has no setting: a ball released before it counts, so it is asked."""
        return Policy(getattr(self, f"on_{seen}", Policy.ASK))

    def without_countdowns(self) -> "Rules":
        """For a coach who sets both teams, at his own pace."""
        return replace(
            self,
            set_up_s=0.0,
            defense_set_up_s=0.0,
            pass_s=0.0,
            adjustment_s=0.0,
            extra_point_s=0.0,
            onside_aim_s=0.0,
        )

    def call_rules(self) -> CallRules:
        """The part by which the camera calls a play."""
        return CallRules(
            tackling=self.tackling,
            front_wrap_mm=self.front_wrap_mm,
            run_on_s=self.run_on_s,
            stop_on_doubt=self.stop_on_doubt,
            passer_depth_yd=self.sack_yards,
            adjustment_yd=self.adjustment_yards,
            no_advance_s=self.no_advance_s,
            missed_target_yd=self.missed_target_yards,
            ignored=frozenset(kind for kind in Kind if self.policy(kind) is Policy.IGNORE),
        )
