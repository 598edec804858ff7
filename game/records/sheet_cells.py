"""One line of a game sheet, in the words and shorthand of whoever kept score."""

import difflib
import re
from collections.abc import Iterable, Mapping

from common.tables import Line
from common.text import quoted, to_number, to_word
from game.records.rosters import jersey
from game.row import THROWS, PlayResult, PlayType, Row, Tag
from game.teams import Team

_CLOCK = re.compile(r"(\d{0,3}):([0-5]\d)(?::([0-5]\d))?( ?[AaPp][Mm])?")
_PAINTED = re.compile(r"(own|opp(?:onents?)?)\b[.'’s]* ?(.+)", re.I)
_TWO_DICE = re.compile(r"([1-6]) ?(?:[-&/ ]|and) ?([1-6])")


def _shorthand(words: Mapping[str, str]) -> dict[str, str]:
    return {short: word for word, shorts in words.items() for short in shorts.split()}


# With no spaces or hyphens, as they are compared.
_PLAYS = _shorthand(
    {
        PlayType.KICKOFF: "ko",
        PlayType.ONSIDE: "onsidekick",
        PlayType.RUN: "rush",
        PlayType.FIELD_GOAL: "fg",
        PlayType.FAKE_FIELD_GOAL: "fakefg",
        PlayType.EXTRA_POINT: "pat xp",
        PlayType.TWO_POINT: "2pt 2point twopoints",
        PlayType.KNEEL: "knee",
        PlayType.END_PERIOD: "endofperiod endquarter endofquarter",
        PlayType.TOSS: "cointoss",
    }
)
_RESULTS = _shorthand(
    {
        PlayResult.TACKLE: "tackled",
        PlayResult.OUT_OF_BOUNDS: "oob ob",
        PlayResult.TOUCHDOWN: "td",
        PlayResult.INCOMPLETE: "inc",
        PlayResult.SACK: "sacked",
        PlayResult.INTERCEPTION: "int intercepted",
        PlayResult.FAIR_CATCH: "fc faircaught",
        PlayResult.TOUCHBACK: "tb",
        PlayResult.GOOD: "made",
        PlayResult.NO_GOOD: "miss missed",
    }
)
_CAUGHT = ("complete", "completed", "caught")


def has_hours(lines: Iterable[Line]) -> bool:
    """A spreadsheet takes 12:30 for half past twelve, and saves 12:30:00, with no seconds."""
    clocks = (_CLOCK.fullmatch(line.text("clock")) for line in lines)
    return any(clock and clock[3] not in (None, "00") for clock in clocks)


def row_of(line: Line, teams: Mapping[str, Team], hours: bool) -> Row:
    """`teams` are by the words of their names."""
    play = PlayType(_known(line, "play", line.text("play"), PlayType, _PLAYS))
    result = line.word("result")
    tags = [Tag(_known(line, "tag", tag, Tag, {})) for tag in re.split(r"[\s,;]+", line.text("tags")) if tag]
    if play in THROWS and result in _CAUGHT:
        result, tags = PlayResult.TACKLE.value, [*tags, Tag.CAUGHT]
    elif (
        play in (PlayType.TIMEOUT, PlayType.TOSS, PlayType.PENALTY, PlayType.ONSIDE)
        and result
        and result in teams
    ):
        result = teams[result].value
    elif result == "safety":
        raise line.error("there is no result 'safety'. Write tackle, with a spot of 0.")
    elif result and play is not PlayType.SET:
        result = _known(line, "result", line.text("result"), (*PlayResult, *Team), _RESULTS)
    across = line.decimal("across")
    if across is not None and not 0 <= across <= 1:
        raise line.error(f"across runs from 0 to 1, not {quoted(line.text('across'))}.")
    value = line.text("value")
    if play is not PlayType.NOTE and (number := to_number(value)) is not None:
        value = f"{number:.15g}"
    return Row(
        play,
        result,
        spot=_spot(line, "spot"),
        roll=_roll(line, play),
        clock=_clock(line, hours),
        across=across,
        carrier=jersey(line, "carrier"),
        passer=jersey(line, "passer"),
        tackler=jersey(line, "tackler"),
        caught_at=_spot(line, "caught_at"),
        tags=tuple(dict.fromkeys(tags)),
        value=value,
    )


def _known(line: Line, what: str, text: str, words: Iterable[str], shorthand: Mapping[str, str]) -> str:
    """'Kick-off' and 'Time out' are kickoff and timeout."""
    known = {word.replace("_", ""): str(word) for word in words}
    typed = to_word(text).replace("_", "").replace(".", "")
    if found := known.get(typed) or shorthand.get(typed):
        return str(found)
    nearest = difflib.get_close_matches(typed[:40], known, 1)
    hint = f"Did you mean '{known[nearest[0]]}'?" if nearest else f"Use one of: {', '.join(known.values())}."
    raise line.error(
        f"there is no {what} {quoted(text)}. {hint}" if text else f"the {what} is missing. {hint}"
    )


def _spot(line: Line, column: str) -> float | None:
    """'Own 30' is 30, and 'Opp 30' is 70."""
    found = _PAINTED.fullmatch(line.text(column))
    if found and (painted := to_number(found[2])) is not None and 0 <= painted <= 50:
        return painted if found[1].lower() == "own" else 100 - painted
    return line.decimal(column)


def _roll(line: Line, play: PlayType) -> int | None:
    text = line.text("roll")
    if play is PlayType.KICKOFF and text == "00":
        return 100
    if play is PlayType.PUNT and (dice := _TWO_DICE.fullmatch(text)):
        return int(dice[1] + dice[2])
    return line.whole("roll")


def _clock(line: Line, hours: bool) -> int | None:
    text = line.text("clock")
    if not text:
        return None
    found = _CLOCK.fullmatch(text)
    if found is None:
        raise line.error(f"clock must be the minutes and seconds left, as in 0:45, not {quoted(text)}.")
    first = int(found[1] or 0)
    if found[4]:
        first = first % 12 + 12 * ("p" in found[4].lower())
    seconds = first * 60 + int(found[2])
    return seconds * 60 + int(found[3]) if found[3] and hours else seconds
