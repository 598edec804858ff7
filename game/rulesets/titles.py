"""Settings in the words of a screen or a report."""

from controller.calls.wording import spoken

_UNITS = ("s", "mm", "in")
_OFF_AT_ZERO = ("set_up_s", "pass_s", "adjustment_s", "extra_point_s", "onside_aim_s", "behind_passer_yards")
_TITLES = {
    "period_minutes": "Minutes in a period",
    "period_plays": "Plays in a period",
    "set_up_s": "The offense's time to set up",
    "defense_set_up_s": "The defense's time to set up",
    "pass_s": "Time to pass",
    "late_pass": "A late pass",
    "adjustment_s": "Time to turn figures",
    "extra_point_s": "Time for an extra point",
    "timeout_s": "Length of a timeout",
    "last_minute_s": "The last minute begins at",
    "kneel_s": "Time that a knee takes",
    "turn_receiver": "A receiver may be turned",
    "kickoff_out_of_bounds_to": "Highest roll that goes out",
    "kickoff_end_zone_to": "Highest roll to the end zone",
    "kickoff_five_to": "Highest roll to the 5",
    "kickoff_ten_to": "Highest roll to the 10",
    "long_hang_s": "Hang time of a long kick",
    "short_hang_s": "Hang time of a short kick",
    "onside_only_trailing": "Onside only when behind",
    "front_wrap_mm": "Reach of a base's front",
    "run_on_s": "The board runs on for",
    "stop_on_doubt": "Stop at a doubtful contact",
    "no_advance_s": "A stalemate is",
    "on_passer_too_deep": "A passer who drops too deep",
    "on_down": "The camera sees a fall",
    **{
        f"on_{call}": f"The camera sees: {spoken(call)}"
        for call in ("tackle", "broken_tackle", "fumble", "out_of_bounds", "touchdown", "safety")
    },
    "on_complete": "The camera sees: a catch",
    "on_incomplete": "The camera sees: an incomplete pass",
    "on_interception": "The camera sees: an interception",
    "passing": "How passes are made",
    "medium_pass_in": "A medium pass is at least",
    "long_pass_in": "A long pass is over",
    "missed_target_yards": "Yards by which a target is missed",
    "covered_receivers": "A covered receiver cannot catch",
    "behind_passer_yards": "Most yards behind the passer",
    "kicks": "How kicks are made",
    "spot_hang_s": "Hang time of a kick by spot",
    "onside_aim_s": "Time to aim at an onside kick",
    "onside_run_s": "Time to reach an onside kick",
    "free_kick_hang_s": "Hang time of a free kick",
    "moves": "Pivots and motions",
}
"""For settings whose names in a file would not be understood on a screen."""


def in_words(key: str, value: object) -> str:
    """Such as 'Time to pass: 20 s'."""
    name, _, last = key.rpartition("_")
    name, unit = (name, f" {last}") if last in _UNITS else (key, "")
    title = _TITLES.get(key) or spoken(name).capitalize()
    if value == 0 and key in _OFF_AT_ZERO:
        return f"{title}: no limit"
    if value == 0 and key == "defense_set_up_s":
        return f"{title}: as the offense's"
    return f"{title}: {value_words(value)}{unit}"


def value_words(value: object) -> str:
    if isinstance(value, bool):
        return "yes" if value else "no"
    return f"{value:g}" if isinstance(value, float) else spoken(str(value))
