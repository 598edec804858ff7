"""What the referee is asked for an offer, and how his typing is read."""

import re
from typing import Any

from common.errors import BadInput
from common.text import quoted, tidy, to_number
from game.action import Do
from game.offers.offer import Need, Offer
from game.row import PlayType

_QUESTIONS = {
    Need.CARRIER: "His jersey number.",
    Need.SPOT: "Tap the spot, or type the yard line and choose whose half it is in.",
    Need.PERCENTILE: "Roll here, or type the dice: 1 to 100, where 00 is 100.",
    Need.TWO_DICE: "Roll here, or type both dice in the kicker's order, as 53.",
    Need.DICE_SUM: "Roll here, or type the sum of two dice.",
    Need.DIE: "Roll here, or type the die.",
    Need.COIN: "Flip here, or say how a real coin fell.",
    Need.CLOCK: "The time left, as 12:30.",
}
DICE = (Need.PERCENTILE, Need.TWO_DICE, Need.DICE_SUM, Need.DIE)


def is_note(offer: Offer) -> bool:
    return offer.action.row is not None and offer.action.row.play is PlayType.NOTE


def question(offer: Offer) -> str:
    row = offer.action.row
    if offer.needs[0] is not Need.VALUE:
        return _QUESTIONS[offer.needs[0]]
    if offer.action.do is Do.SET_COUNT:
        return "The seconds left."
    if row and row.result == "ball_on":
        return "Yards from the offense's own goal line."
    return (
        "What to note."
        if is_note(offer)
        else "The yards."
        if row and row.play is PlayType.PENALTY
        else "The new value."
    )


def read(offer: Offer, typed: str) -> dict[str, Any]:
    """For `Offer.filled`. Whether the value is legal is for the rules to say."""
    need, text = offer.needs[0], tidy(typed)
    if not text:
        raise BadInput(f"Nothing is typed yet. {question(offer)}")
    if is_note(offer):
        return {"value": text}
    if need is Need.CLOCK and (time := re.fullmatch(r"([0-9]{1,3})(?:[:.,]([0-5][0-9]))?", text)):
        return {"clock": 60 * int(time[1]) + int(time[2] or 0)}
    if need is Need.CARRIER and re.fullmatch(r"[0-9]{1,3}", text):
        return {"carrier": text if text == "00" else str(int(text))}
    if need in DICE and re.fullmatch(r"[0-9]{1,3}", text):
        return {"roll": 100 if need is Need.PERCENTILE and text == "00" else int(text)}
    if need is Need.VALUE and (number := to_number(text)) is not None:
        return {"value": f"{number:g}"}
    raise BadInput(f"{quoted(typed)} will not do. {question(offer)}")


def yard_line(typed: str) -> float:
    line = to_number(tidy(typed))
    if line is None or not 0 <= line <= 50:
        raise BadInput(f"{quoted(typed)} is not a yard line. Type 0 to 50, or tap the field.")
    return line
