"""Finding the header among titles and notes, and the rows under it."""

import re
from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import islice
from pathlib import Path
from typing import NamedTuple

from common.errors import BadInput
from common.tables import delimited
from common.tables.delimited import Cells, Unclosed
from common.tables.limits import HEADER_WITHIN, MOST_BYTES, MOST_ROWS
from common.tables.writing import unmarked
from common.text import quoted, read_bytes, to_number, to_word

_LAYOUT = re.compile(r"`{3,}\w*|~{3,}|:?-{3,}:?|={3,}")
"""A code fence or a ruled line, as a table that was copied out of a chat or a forum has."""
_ALSO_HEADED = {
    heading: column
    for column, headings in {
        "number": ("#", "no", "num", "jersey", "jerseyno", "jerseynumber"),
        "name": ("player", "playername"),
        "play": ("playtype",),
        "roll": ("dice",),
        "team": ("teams", "teamname", "club"),
        "coach": ("coachname", "owner", "manager"),
        "division": ("div",),
        "conference": ("conf",),
        "home": ("hometeam",),
        "away": ("awayteam", "visitor", "visitors", "visitingteam"),
        "home_score": ("homepts", "homepoints", "hometeamscore"),
        "away_score": (
            "awaypts",
            "awaypoints",
            "awayteamscore",
            "visitorscore",
            "visitorpts",
            "visitorpoints",
        ),
        "date": ("gamedate", "dateplayed"),
    }.items()
    for heading in headings
}
_TOTAL = re.compile(
    r"(?:grand |season )?(?:totals?|sum)(?: teams| games| players| points)?:?(?: (\d+))?", re.I
)


@dataclass(frozen=True, slots=True)
class Line:
    """One row under the header. A column that the file lacks reads as empty."""

    source: str
    number: int
    cells: dict[str, str]

    def text(self, column: str) -> str:
        return self.cells.get(column, "")

    def word(self, column: str) -> str:
        return to_word(self.text(column))

    def decimal(self, column: str) -> float | None:
        text = self.text(column)
        value = to_number(text)
        if text and value is None:
            raise self.error(f"{column} must be a number such as 34.5, not {quoted(text)}.")
        return value

    def whole(self, column: str) -> int | None:
        text = self.text(column)
        value = to_number(text)
        if text and (value is None or not value.is_integer()):
            raise self.error(f"{column} must be a whole number, not {quoted(text)}.")
        return None if value is None else int(value)

    def error(self, problem: object) -> BadInput:
        return BadInput(f"'{self.source}', line {self.number}: {problem}")


def read_table(path: Path, required: Sequence[str], optional: Sequence[str] = ()) -> list[Line]:
    """Read CSV or xlsx. Columns are found by name, in any order, and others are ignored."""
    return parse_table(read_bytes(path, MOST_BYTES), str(path), required, optional)


def parse_table(data: bytes, name: str, required: Sequence[str], optional: Sequence[str] = ()) -> list[Line]:
    """As `read_table`, for a file that was uploaded."""
    known = (*required, *optional)
    best: tuple[_Fit, list[Cells], Iterator[Cells]] | None = None
    for rows in _readings(data, name):
        top: list[Cells] = []
        try:
            top.extend(islice(rows, HEADER_WITHIN))
        except Unclosed as error:  # It matters only if this turns out to be the right delimiter.
            rows = _failing(error)
        fits = [_fit(cells, required, known) for _, cells in top]
        for index, fit in enumerate(fits):
            is_title = any(_is_title(top[index][1], fit, below) for below in fits[index + 1 : index + 2])
            if not is_title and (best is None or fit > best[0]):
                best = (fit, top[index:], rows)
    wanted = f"It needs a header row with the columns {', '.join(required)}."
    if best is None:
        raise BadInput(f"'{name}' has no table in it. {wanted}")
    _, (header, *top), rest = best
    columns = _columns(header[1], known)
    at = Line(name, header[0], {})
    if missing := [column for column in required if column not in columns]:
        raise at.error(f"there is no column '{missing[0]}' in {quoted(', '.join(header[1]))}. {wanted}")
    if twice := [column for column in known if columns.count(column) > 1]:
        raise at.error(f"the column '{twice[0]}' is there twice. Remove or rename one.")
    body = (row for part in (top, rest) for row in part if not _is_layout(row[1]))
    return list(_lines(name, columns, header[1], _without_totals(body, len(required))))


class _Fit(NamedTuple):
    """How much a row looks like the header. A column's own name outranks the others that it goes by."""

    required: int
    required_by_name: int
    by_name: int
    found: int


def _fit(cells: list[str], required: Sequence[str], known: Collection[str]) -> _Fit:
    named, found = (set(columns(cells, known)) - {""} for columns in (_named, _columns))
    return _Fit(len(found & set(required)), len(named & set(required)), len(named), len(found))


def _is_title(cells: list[str], fit: _Fit, below: _Fit) -> bool:
    """Such as 'Teams' over 'Team Name', which would otherwise be read as a team."""
    alone = sum(map(bool, cells)) == 1
    return alone and below.required >= fit.required > 0 and below.found > fit.by_name


def _readings(data: bytes, name: str) -> Iterator[Iterator[Cells]]:
    """Each sheet of a workbook, or a text as each delimiter would split it."""
    if data.startswith(b"\xd0\xcf\x11\xe0"):
        raise BadInput(
            f"'{name}' is an old or a locked Excel file. Save it as .xlsx or CSV, with no password."
        )
    if not data.startswith(b"PK\x03\x04"):
        return delimited.readings(data, name)
    from common.tables import workbook  # openpyxl is slow to import.

    return workbook.sheets(data, name)


def _is_layout(cells: list[str]) -> bool:
    return all(_LAYOUT.fullmatch(cell) for cell in cells if cell)


def _without_totals(rows: Iterator[Cells], required: int) -> Iterator[Cells]:
    """Totals are a last row of 'Total' and nothing but numbers.

    Formulas that were never worked out leave the word alone. That is data only where one cell can be a whole
    row, as in a list of teams.
    """
    last = None
    for row in rows:
        if last:
            yield last
        last = row
    if last:
        label, *sums = filter(None, last[1])
        found = _TOTAL.fullmatch(label)
        if not (
            found and (sums or found[1] or required > 1) and all(to_number(cell) is not None for cell in sums)
        ):
            yield last


def _lines(name: str, columns: list[str], header: list[str], rows: Iterable[Cells]) -> Iterator[Line]:
    for count, (number, cells) in enumerate(rows):
        line = Line(name, number, {c: unmarked(cell) for c, cell in zip(columns, cells, strict=False) if c})
        if count >= MOST_ROWS:
            raise line.error(f"a table may have {MOST_ROWS} rows. Split it up.")
        if extra := next((cell for cell in cells[len(columns) :] if cell), None):
            raise line.error(
                f"{quoted(extra)} lies beyond the last column. Name that column in the header, or put "
                "quotes round a value that has a comma in it."
            )
        # A header may be repeated on each printed page.
        if any(line.cells.values()) and cells != header:
            yield line


def _bare(cell: str) -> str:
    return to_word(re.sub(r"\(.*|\[.*|[:*#?.]", "", cell[:100])).replace("_", "")


def _named(cells: list[str], known: Collection[str]) -> list[str]:
    """Each cell as the known column that it names, or as nothing. 'Spot (yd)' names spot."""
    names = {column.replace("_", ""): column for column in known}
    exact = [names.get(to_word(cell[:100]).replace("_", ""), "") for cell in cells]
    return [
        found or ("" if names.get(word) in exact else names.get(word, ""))
        for found, word in zip(exact, map(_bare, cells), strict=True)
    ]


def _columns(cells: list[str], known: Collection[str]) -> list[str]:
    """As `_named`, and by the other headings that people use."""
    named, meant = _named(cells, known), [_ALSO_HEADED.get(_bare(cell) or cell, "") for cell in cells]
    # With both 'No.' and 'Jersey', one of them only counts the rows.
    return [
        found or (guess if guess in known and guess not in named and meant.count(guess) == 1 else "")
        for found, guess in zip(named, meant, strict=True)
    ]


def _failing(error: BadInput) -> Iterator[Cells]:
    yield from ()
    raise error
