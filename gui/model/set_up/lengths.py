"""A length as it is typed, in millimetres or in inches."""

import re

from common.text import tidy, to_number

MM_PER_INCH = 25.4
_UNITS = {
    "mm": 1.0,
    "cm": 10.0,
    "in": MM_PER_INCH,
    "inch": MM_PER_INCH,
    "inches": MM_PER_INCH,
    '"': MM_PER_INCH,
}
_LENGTH = re.compile(
    r'(?P<whole>[\d.,]*?)[ -]*(?:(?<![\d.,])(?P<top>\d+)/(?P<bottom>[1-9]\d*))? *(?P<unit>[a-z"]*)'
)


def to_mm(typed: str, inches: bool) -> float | None:
    """'762', '30 in' or '1 1/16'. A unit that is typed wins over the one that is chosen."""
    found = _LENGTH.fullmatch(tidy(typed).lower().replace("”", '"'))
    if found is None or (found["unit"] and found["unit"] not in _UNITS):
        return None
    number = 0.0 if found["top"] and not found["whole"] else to_number(found["whole"])
    if number is None:
        return None
    if found["top"]:
        number += int(found["top"]) / int(found["bottom"])
    return round(number * _UNITS[found["unit"] or ("in" if inches else "mm")], 1)


def shown(mm: float, inches: bool) -> str:
    """With digits enough to come back to the same tenth of a millimetre."""
    return f"{round(mm / MM_PER_INCH, 3) if inches else mm:g}"
