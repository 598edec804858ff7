"""The cells of an xlsx workbook, which may be a thousand times as large unpacked."""

import io
import re
import warnings
from collections.abc import Iterable, Iterator, Sequence
from datetime import date, datetime, time, timedelta
from itertools import islice
from typing import Any

import openpyxl
from openpyxl.utils import get_column_letter

from common.archives import member, opened
from common.errors import BadInput
from common.tables.delimited import Cells
from common.tables.limits import EXCELS_ROWS, HEADER_WITHIN, MOST_BYTES, MOST_COLUMNS, MOST_ROWS
from common.tables.line import UnsavedFormula
from common.text import tidy

MOST_UNPACKED = 50_000_000
MOST_SHEETS = 100
_MOST_TAGS, _STYLE_COST = 4_200_000, 8
"""openpyxl's time and memory go by XML tags, of which a cell has four."""
_SHEET = re.compile(rb"<(?:\w{1,20}:)?sheet\s")
_NO_VALUE = re.compile(rb"(?:</(?:\w+:)?f>|<(?:\w+:)?f\b[^<>]*/>)\s*(?!\s|<(?:\w+:)?v>[^<])")
"""A formula that no value follows."""


def sheets(data: bytes, name: str) -> Iterator[tuple[str, Iterator[Cells]]]:
    """The name and the rows of each sheet that is showing."""
    try:
        unsaved = _check(data, name)
        with warnings.catch_warnings(action="ignore"):
            reader, found = _Reader(name), []
            formulas = _showing(data, formulas=True) if unsaved else []
            for index, sheet in enumerate(_showing(data, formulas=False)):
                if unsaved:
                    rows = _with_unsaved(sheet, formulas[index])
                else:
                    rows = sheet.iter_rows(max_col=MOST_COLUMNS, values_only=True)
                found.append((tidy(sheet.title) or "?", list(reader.filled(rows))))
    except BadInput:
        raise
    except Exception as error:  # openpyxl passes on whatever its zip and XML readers raise.
        raise BadInput(f"'{name}' is not a workbook that can be read. Save it as .xlsx or CSV.") from error
    for tab, cells in found:
        # A workbook has no commas to slip, so a note beside the table is only a note.
        width = max((len(row) for _, row in cells), default=0)
        yield tab, _padded(cells, width)


def _showing(data: bytes, formulas: bool) -> list[Any]:
    book = openpyxl.load_workbook(io.BytesIO(data), read_only=True, data_only=not formulas, keep_links=False)
    showing = [sheet for sheet in book.worksheets if sheet.sheet_state == "visible"]
    for sheet in showing:
        sheet.reset_dimensions()
    return showing


def _with_unsaved(sheet: Any, formulas: Any) -> Iterator[Sequence[object]]:
    """openpyxl gives a cell's formula or its value, never both, so the sheet is read twice."""
    typed_rows = formulas.iter_rows(max_col=MOST_COLUMNS, values_only=True)
    empty = None
    for cells, typed in zip(sheet.iter_rows(max_col=MOST_COLUMNS), typed_rows, strict=False):
        if typed is empty or typed.count(None) == len(typed):
            yield (empty := typed)
            continue
        row = [cell.value for cell in cells]
        for index, cell in enumerate(cells):
            # A formula that has come to an empty text is saved as text.
            if cell.value is None and typed[index] is not None and cell.data_type == "n":
                row[index] = unsaved = UnsavedFormula()
                unsaved.place = f"{get_column_letter(index + 1)}{cell.row}"
        yield row


def _padded(rows: list[Cells], width: int) -> Iterator[Cells]:
    return ((number, row + [""] * (width - len(row))) for number, row in rows)


def _check(data: bytes, name: str) -> bool:
    """Refuses what is too large. Gives whether any formula may lack its value."""
    with opened(io.BytesIO(data)) as archive:
        parts = archive.infolist()
        if sum(part.file_size for part in parts) > MOST_UNPACKED:
            raise BadInput(
                f"'{name}' unpacks to more than {MOST_UNPACKED // 10**6} MB. Save the table as CSV."
            )
        sheets_named, tags, unsaved = 0, 0, False
        for part in parts:
            if part.filename.startswith("Index/"):
                raise BadInput(f"'{name}' is a Numbers file. In Numbers, choose File > Export To > CSV.")
            # A part that is longer than it claims fails here, before openpyxl unpacks all of it at once.
            xml = member(archive, part.filename, MOST_UNPACKED)
            sheets_named += len(_SHEET.findall(xml))
            unsaved = unsaved or _NO_VALUE.search(xml) is not None
            tags += xml.count(b"<") * (_STYLE_COST if part.filename == "xl/styles.xml" else 1)
    if sheets_named > MOST_SHEETS:
        raise BadInput(f"'{name}' has more than {MOST_SHEETS} sheets. Save the one with the table as CSV.")
    if tags > _MOST_TAGS:
        raise BadInput(f"'{name}' has over a million cells, or too many styles. Save the table as CSV.")
    return unsaved


class _Reader:
    """Counts over all sheets, since any number of cells can share one long text."""

    def __init__(self, name: str) -> None:
        self._name, self._letters, self._rows = name, 0, 0

    def filled(self, rows: Iterable[Sequence[object]]) -> Iterator[Cells]:
        count, last = 0, None
        for number, row in enumerate(islice(rows, EXCELS_ROWS), 1):
            self._rows += 1
            if self._rows > 10 * EXCELS_ROWS:
                raise BadInput(f"'{self._name}' has millions of rows. Save the sheet with the table as CSV.")
            # Every row that the file leaves out comes as the same empty one.
            if row is last or row.count(None) == len(row):
                last = row
                continue
            cells = ["" if value is None else self._cell(value) for value in row]
            while cells and not cells[-1] and not isinstance(cells[-1], UnsavedFormula):
                cells.pop()
            if cells:
                yield number, cells
                if (count := count + 1) > MOST_ROWS + HEADER_WITHIN:
                    return

    def _cell(self, value: object) -> str:
        if isinstance(value, UnsavedFormula):
            return value
        if isinstance(value, str):
            self._letters += len(value)
            if self._letters > MOST_BYTES:
                raise BadInput(
                    f"'{self._name}' holds more than {MOST_BYTES // 10**6} MB of text. Save the table as CSV."
                )
            return tidy(value)
        if isinstance(value, datetime) and value.time() == time():
            value = value.date()
        if isinstance(value, timedelta):
            minutes, seconds = divmod(round(value.total_seconds()), 60)
            return f"{minutes // 60}:{minutes % 60:02}:{seconds:02}"
        if isinstance(value, date | time):
            return value.isoformat()
        return f"{value:.15g}" if isinstance(value, float) else str(value)
