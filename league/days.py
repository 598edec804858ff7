"""Dates as people and spreadsheets write them, and the month arithmetic of a season."""

import re
from collections.abc import Iterable
from datetime import date, time, timedelta

from common.errors import BadInput
from common.text import quoted

YEARS = range(1900, 3000)
_MONTHS = ("jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec")
_TIME = re.compile(r"[T ,]*\d{1,2}:\d\d.*")
_NUMERIC = re.compile(r"(\d{1,2}) ?([/.-]) ?(\d{1,2}) ?[/.-] ?(\d{4}|\d\d)")
_SPREADSHEET_ZERO = date(1899, 12, 30)


def read_day(text: str, day_first: bool | None = None) -> date:
    """`day_first` settles 3/4/2027. Without it such a date is refused."""
    plain = _TIME.sub("", text[:60].strip())
    if day_first is None and ambiguous(plain):
        raise BadInput(f"{quoted(text)} could be either of two days. Write it as year-month-day: 2027-03-04.")
    try:
        day = _parsed(plain, bool(day_first))
        if day.year in YEARS:
            return day
    except (ValueError, OverflowError):
        pass
    raise BadInput(f"{quoted(text)} is not a date. Write it as year-month-day: 2027-03-04.")


def read_time(text: str) -> time:
    found = re.fullmatch(r"(\d{1,2})(?:[:.h](\d\d)(?::00)?)? ?(?:([ap])\.?m?\.?)?", text.lower())
    if found:
        hour, minute = int(found[1]), int(found[2] or 0)
        if minute < 60 and (1 <= hour <= 12 if found[3] else hour < 24):
            if found[3]:
                hour = hour % 12 + (12 if found[3] == "p" else 0)
            return time(hour, minute)
    raise BadInput(f"{quoted(text)} is not a time of day. Write it like 9:30 or 14:00.")


def _parsed(text: str, day_first: bool) -> date:
    if found := _NUMERIC.fullmatch(text):
        first, second = int(found[1]), int(found[3])
        swap = first > 12 or (second <= 12 and (day_first or found[2] == "."))
        return date(_year(found[4]), *((second, first) if swap else (first, second)))
    if re.fullmatch(r"[3-7]\d{4}([.,]\d+)?", text):
        return _SPREADSHEET_ZERO + timedelta(int(text[:5]))
    if re.fullmatch(r"\d{8}", text):
        return date.fromisoformat(text)
    numbers = re.findall(r"\d+", text)
    if months := [word[:3] for word in re.findall("[a-z]+", text.lower()) if word[:3] in _MONTHS]:
        day, year = sorted(numbers, key=lambda number: len(number) == 4)
        return date(_year(year), _MONTHS.index(months[0]) + 1, int(day))
    year, month, day = numbers
    return date(int(year), int(month), int(day))


def _year(digits: str) -> int:
    return int(digits) + 2000 * (len(digits) == 2)


def ambiguous(text: str) -> bool:
    found = _NUMERIC.match(text)
    if not found or found[2] == ".":
        return False
    first, second = int(found[1]), int(found[3])
    return first != second and min(first, second) >= 1 and max(first, second) <= 12


def readings(text: str) -> tuple[date, ...]:
    """For a date that could be two days, those: with the month first, then with the day first."""
    return (read_day(text, False), read_day(text, True)) if ambiguous(text) else ()


def written_day_first(texts: Iterable[str]) -> bool | None:
    """What a column's plainer dates show of its order, if anything."""
    found = [match for text in texts if (match := _NUMERIC.match(text))]
    orders = {int(match[1]) > 12 for match in found if max(int(match[1]), int(match[3])) > 12}
    return orders.pop() if len(orders) == 1 else None


def month_start(day: date, months_on: int = 0) -> date:
    year, month = divmod(day.year * 12 + day.month - 1 + months_on, 12)
    return date(year, month + 1, 1)


def business_day(day: date) -> date:
    return day + timedelta({5: 2, 6: 1}.get(day.weekday(), 0))
