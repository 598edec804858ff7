"""Finding the header among titles and notes, and the rows under it."""

import re
from collections.abc import Collection, Iterable, Iterator, Sequence
from itertools import chain, islice
from pathlib import Path
from typing import NamedTuple

from common.errors import BadInput
from common.tables import delimited
from common.tables.delimited import Cells, Unclosed
from common.tables.limits import HEADER_WITHIN, MOST_BYTES, MOST_ROWS
from common.tables.line import Line, UnsavedFormula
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
        "pool": ("group", "pools", "groups", "poolname", "groupname", "poolno", "groupno", "grp"),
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
_WEIGHT = re.compile(r"(?:weight|wt|mass)[\W_]*(?:in[\W_]+)?(?P<unit>g|gr|gms?|grams?|grammes?)?\W*", re.I)
_TOTAL = re.compile(
    r"(?:grand |season )?(?:totals?|sum)(?: teams| games| players| points)?:?(?: (\d+))?", re.I
)


def read_table(path: Path, required: Sequence[str], optional: Sequence[str] = ()) -> list[Line]:
    """Read CSV, or every tab of an xlsx that holds such a table. Columns are found by name."""
    return parse_table(read_bytes(path, MOST_BYTES), str(path), required, optional)


def parse_table(data: bytes, name: str, required: Sequence[str], optional: Sequence[str] = ()) -> list[Line]:
    """As `read_table`, for a file that was uploaded."""
    known = (*required, *optional)
    tabs = [(tab, _best_table(readings, required, known)) for tab, readings in _tabs(data, name)]
    tables = [(tab, table) for tab, table in tabs if table]
    if not tables:
        raise BadInput(f"'{name}' has no table in it. {_wanted(required)}")
    whole = [(tab, table) for tab, table in tables if table.fit.required == len(required)]
    lines: list[Line] = []
    # With no whole table, the nearest to one says what it lacks.
    for tab, table in whole or [max(tables, key=lambda found: found[1].fit)]:
        for line in _body(Line(name, table.header[0], {}, tab, table.title), table, required, known):
            if len(lines) >= MOST_ROWS:
                raise line.error(f"a table may have {MOST_ROWS} rows. Split it up.")
            lines.append(line)
    return lines


def _wanted(required: Sequence[str]) -> str:
    return f"It needs a header row with the columns {', '.join(required)}."


class _Table(NamedTuple):
    fit: "_Fit"
    header: Cells
    rows: Iterator[Cells]
    title: str


def _best_table(
    readings: Iterable[Iterator[Cells]], required: Sequence[str], known: Collection[str]
) -> _Table | None:
    best = None
    for rows in readings:
        top: list[Cells] = []
        try:
            top.extend(islice(rows, HEADER_WITHIN))
        except Unclosed as error:  # It matters only if this turns out to be the right delimiter.
            rows = _failing(error)
        fits = [_fit(cells, required, known) for _, cells in top]
        for index, fit in enumerate(fits):
            is_title = any(_is_title(top[index][1], fit, below) for below in fits[index + 1 : index + 2])
            if not is_title and (best is None or fit > best.fit):
                title = _lone_cell(top[index - 1][1]) if index else ""
                best = _Table(fit, top[index], chain(top[index + 1 :], rows), title)
    return best


def _lone_cell(cells: list[str]) -> str:
    filled = [cell for cell in cells if cell]
    return filled[0] if len(filled) == 1 else ""


def _body(at: Line, table: _Table, required: Sequence[str], known: Collection[str]) -> Iterator[Line]:
    header = table.header[1]
    columns = _columns(header, known)
    if missing := [column for column in required if column not in columns]:
        raise at.error(
            f"there is no column '{missing[0]}' in {quoted(', '.join(header))}. {_wanted(required)}"
        )
    if twice := [column for column in known if columns.count(column) > 1]:
        raise at.error(f"the column '{twice[0]}' is there twice. Remove or rename one.")
    rows = (row for row in table.rows if not _is_layout(row[1]))
    return _lines(at, columns, header, _without_totals(rows, len(required)))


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


def _tabs(data: bytes, name: str) -> list[tuple[str, Iterable[Iterator[Cells]]]]:
    """Each tab's name, and the ways to read it: one in a workbook, and in a text one for each delimiter."""
    if data.startswith(b"\xd0\xcf\x11\xe0"):
        raise BadInput(
            f"'{name}' is an old or a locked Excel file. Save it as .xlsx or CSV, with no password."
        )
    if not data.startswith(b"PK\x03\x04"):
        return [("", delimited.readings(data, name))]
    from common.tables import workbook  # openpyxl is slow to import.

    return [(tab, [rows]) for tab, rows in workbook.sheets(data, name)]


def _is_layout(cells: list[str]) -> bool:
    return any(cells) and all(_LAYOUT.fullmatch(cell) for cell in cells if cell)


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
        label, *sums = list(filter(None, last[1])) or [""]
        found = _TOTAL.fullmatch(label)
        if not (
            found and (sums or found[1] or required > 1) and all(to_number(cell) is not None for cell in sums)
        ):
            yield last


def _lines(at: Line, columns: list[str], header: list[str], rows: Iterable[Cells]) -> Iterator[Line]:
    above, unread = (
        at.above,
        tuple(cell for cell, column in zip(header, columns, strict=True) if cell and not column),
    )
    for number, cells in rows:
        wanted = {column: cell for column, cell in zip(columns, cells, strict=False) if column}
        texts = {column: unmarked(cell) for column, cell in wanted.items()}
        line = Line(at.source, number, texts, at.tab, above, unread)
        for cell in wanted.values():
            if isinstance(cell, UnsavedFormula):
                raise line.error(
                    f"the formula in cell '{cell.place}' has no saved value. Open the file in a "
                    "spreadsheet program and save it again, or type the value in."
                )
        if extra := next((cell for cell in cells[len(columns) :] if cell), None):
            raise line.error(
                f"{quoted(extra)} lies beyond the last column. Name that column in the header, or put "
                "quotes round a value that has a comma in it."
            )
        # A header may be repeated on each printed page.
        if cells == header:
            continue
        if any(texts.values()):
            yield line
        above = "" if any(texts.values()) else _lone_cell(cells)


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


def _also_headed(cell: str) -> str:
    """A weight goes by its unit, since a roster may also have the real players' weights, in pounds."""
    if weight := _WEIGHT.fullmatch(cell[:100]):
        return "grams" if weight["unit"] else "weight_with_no_unit"
    return _ALSO_HEADED.get(_bare(cell) or cell, "")


def _columns(cells: list[str], known: Collection[str]) -> list[str]:
    """As `_named`, and by the other headings that people use."""
    named, meant = _named(cells, known), [_also_headed(cell) for cell in cells]
    # With both 'No.' and 'Jersey', one of them only counts the rows.
    return [
        found or (guess if guess in known and guess not in named and meant.count(guess) == 1 else "")
        for found, guess in zip(named, meant, strict=True)
    ]


def _failing(error: BadInput) -> Iterator[Cells]:
    yield from ()
    raise error
