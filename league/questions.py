"""The blanks of an entry or a setting. Flags and web forms are both made from these."""

import difflib
import re
import unicodedata
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from datetime import date, time
from functools import cache
from types import NoneType, UnionType
from typing import Annotated, Any, Literal, Union, get_args, get_origin, get_type_hints

import msgspec

from common.errors import BadInput
from common.text import is_printable, quoted, tidy, to_number, to_word
from league.days import YEARS, read_day, read_time

MOST_TEXT = 1000
MOST_LIST = 30_000
_THOUSANDS = re.compile(r"(?P<whole>[1-9]\d{0,2}(?:(?P<mark>[,.' ])\d{3})+)(?P<cents>[.,]\d{1,2})?")
_YES_NO = {"yes": True, "true": True, "on": True, "no": False, "false": False, "off": False}


@dataclass(frozen=True)
class Ask:
    """Marks a field as one that people fill in."""

    label: str
    help: str = ""
    low: float = 0
    high: float = 9999
    among: Literal["", "teams", "games"] = ""
    is_money: bool = False


TeamName = Annotated[str, Ask("Team", among="teams")]
GameId = Annotated[str, Ask("Game", "as the schedule numbers it", among="games")]


@dataclass(frozen=True)
class Question:
    """One blank, and how its answer is read."""

    name: str
    ask: Ask
    type: Any
    required: bool
    default: Any

    @property
    def choices(self) -> tuple[str, ...]:
        if self.type is bool:
            return ("yes", "no")
        return get_args(self.type) if get_origin(self.type) is Literal else ()

    @property
    def is_list(self) -> bool:
        return get_origin(self.type) is tuple

    @property
    def input_type(self) -> str:
        return {date: "date", time: "time"}.get(self.type, "text")

    def shown(self, value: object) -> str:
        """As it would be typed."""
        if isinstance(value, bool):
            return "yes" if value else "no"
        if isinstance(value, float | int):
            return money(value) if self.ask.is_money else f"{value:.10g}"
        return f"{value:%H:%M}" if isinstance(value, time) else "" if value is None else str(value)

    def answer(self, text: str, teams: Iterable[str]) -> Any:
        label = self.ask.label
        if len(text) > (most := MOST_LIST if self.is_list else MOST_TEXT):
            raise BadInput(f"{label} may have {most} characters, and {quoted(text)} has more. Shorten it.")
        if self.is_list:
            return find_teams(text, teams)
        text = tidy(text)
        if self.choices:
            known = _YES_NO if self.type is bool else {to_word(word): word for word in self.choices}
            if to_word(text) not in known:
                raise BadInput(f"{label} must be one of {', '.join(self.choices)}, not {quoted(text)}.")
            return known[to_word(text)]
        if self.type in (int, float):
            return self._number(text)
        if self.type is date:
            return read_day(text)
        if self.type is time:
            return read_time(text)
        if not is_printable(text):
            raise BadInput(f"{label} has letters that cannot be printed: {quoted(text)}. Type it again.")
        return find_team(text, teams) if self.ask.among == "teams" else text

    def _number(self, text: str) -> float:
        ask, digits = self.ask, text.strip("$€£#g ")
        # Whole numbers and money never have three decimals, so such a group is of thousands.
        if ask.high >= 1000 and (grouped := _THOUSANDS.fullmatch(digits)):
            if grouped["mark"] == "." and not grouped["cents"] and self.type is float:
                raise BadInput(
                    f"{ask.label} {quoted(text)} could be either of two numbers. "
                    "Leave out the dot, or write two decimals."
                )
            digits = re.sub(r"\D", "", grouped["whole"]) + (grouped["cents"] or "")
        number = to_number(digits)
        if number is None or not ask.low <= number <= ask.high or (self.type is int and number % 1):
            kind = "a whole number" if self.type is int else "a number"
            raise BadInput(
                f"{ask.label} must be {kind} from {ask.low:g} to {ask.high:g}, not {quoted(text)}."
            )
        return int(number) if self.type is int else number


@cache
def questions(kind: type[msgspec.Struct]) -> list[Question]:
    hints, found = get_type_hints(kind, include_extras=True), []
    for field in msgspec.structs.fields(kind):
        if get_origin(hints[field.name]) is Annotated:
            inner, ask = get_args(hints[field.name])
            if get_origin(inner) in (Union, UnionType):
                inner = next(option for option in get_args(inner) if option is not NoneType)
            default = None if field.required else field.default
            found.append(Question(field.name, ask, inner, field.required, default))
    return sorted(found, key=lambda question: question.name == "day")


def answers(
    kind: type[msgspec.Struct], typed: Mapping[str, str | None], teams: Iterable[str] = ()
) -> dict[str, Any]:
    """The values of the blanks that were filled in."""
    texts = ((question, typed.get(question.name) or "") for question in questions(kind))
    return {question.name: question.answer(text, teams) for question, text in texts if text.strip()}


def changed_answers(old: msgspec.Struct, new: msgspec.Struct) -> list[str]:
    """A sentence for each blank that differs."""
    values = ((one, getattr(old, one.name), getattr(new, one.name)) for one in questions(type(new)))
    return [
        f"{one.ask.label}: from {one.shown(was) or 'none'} to {one.shown(now) or 'none'}."
        for one, was, now in values
        if was != now
    ]


def money(amount: float) -> str:
    return f"{amount:.2f}"


def in_range(stored: object) -> bool:
    """Whether all that was typed into an entry, or into the settings within it, could have been."""
    if not isinstance(stored, msgspec.Struct):
        return True
    for question in questions(type(stored)):
        value, ask = getattr(stored, question.name), question.ask
        # A season's year goes up by itself.
        if type(value) in (int, float) and value != question.default and question.name != "year":
            if not ask.low <= value <= ask.high:
                return False
        elif isinstance(value, date) and value.year not in YEARS:
            return False
    return all(map(in_range, msgspec.structs.astuple(stored)))


def name_key(name: str) -> str:
    """Case, spacing, a last full stop and the curl of an apostrophe make no difference to a name."""
    plain = unicodedata.normalize("NFKC", tidy(name)).casefold().rstrip(".")
    return plain.translate(str.maketrans("\u2019\u2018\u2013\u2014", "''--"))


def find_team(text: str, teams: Iterable[str]) -> str:
    known = {name_key(team): team for team in teams}
    if name_key(text) in known:
        return known[name_key(text)]
    nearest = difflib.get_close_matches(name_key(text)[:80], known, 1)
    hint = f"Did you mean '{known[nearest[0]]}'?" if nearest else "Spell it as the list of teams does."
    raise BadInput(f"There is no team {quoted(text)} in this league. {hint}")


def find_teams(text: str, teams: Iterable[str]) -> tuple[str, ...]:
    """One a line, or with commas between; or with semicolons, where a name has a comma."""
    known = {name_key(team): team for team in teams}
    names = [
        find_team(part, teams)
        for line in text.splitlines()
        for part in ([line] if name_key(line) in known else line.split(";" if ";" in line else ","))
        if part.strip()
    ]
    if twice := next((name for name in names if names.count(name) > 1), None):
        raise BadInput(f"'{twice}' is in the list twice. Name each team once.")
    return tuple(names)
