"""A call as the referee would announce it."""

import math

from controller.calls.call import Call, Kind
from controller.calls.play import Toward

_HASH_MARKS = 0.44  # Of the field's width, from each sideline.


def spoken(word: str) -> str:
    return word.replace("_", " ")


def yards_text(distance: float) -> str:
    """To the half yard, which is as well as a marker can be placed."""
    whole, half = divmod(math.floor(abs(distance) * 2 + 0.5), 2)
    sign = "-" if distance < 0 and (whole or half) else ""
    return f"{sign}{whole if whole or not half else ''}{'½' if half else ''}"


def call_words(call: Call) -> str:
    if not call.certain:
        return "Too close to call"
    return "Down here" if call.kind is Kind.NONE else spoken(call.kind).capitalize()


def reason_words(call: Call) -> str:
    guess = "" if call.certain or call.kind is Kind.NONE else f"Best guess: {spoken(call.kind)}. "
    # The heading has said it already.
    before, _, why = call.reason.partition("Too close to call: ")
    return guess + before + why[:1].upper() + why[1:]


def spot_words(call: Call, toward: Toward) -> str:
    """Where the marker goes, as the carrier's team sees it: 'Own 34½, left hash'."""
    if call.spot_yd is None or call.kind in (Kind.TOUCHDOWN, Kind.SAFETY):
        return ""
    gained = call.spot_yd if toward is Toward.RIGHT else 100 - call.spot_yd
    half, line = ("Own", gained) if gained < 50 else ("Their", 100 - gained)
    if line <= 0:
        return f"{half} end zone"
    painted = yards_text(max(line, 0.5))
    spot = painted if painted == "50" else f"{half} {painted}"
    if call.across is None:
        return spot
    from_left = call.across if toward is Toward.RIGHT else 1 - call.across
    if _HASH_MARKS < from_left < 1 - _HASH_MARKS:
        return f"{spot}, middle"
    return f"{spot}, {'left' if from_left < 0.5 else 'right'} hash"
