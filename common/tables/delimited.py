"""The cells of a table that was saved as text."""

import csv
import io
from collections.abc import Iterator

from common.errors import BadInput
from common.tables.limits import EXCELS_ROWS, MOST_COLUMNS, MOST_ROWS
from common.text import tidy, typed_text

_DELIMITERS = ",;\t|"
_END = "\x01"

Cells = tuple[int, list[str]]
"""A row's line in the file, and its cells."""


class Unclosed(BadInput):
    """A quote is never closed, at least as this delimiter reads the file."""


def readings(data: bytes, name: str) -> Iterator[Iterator[Cells]]:
    """The rows as each delimiter would split them."""
    text = typed_text(data, name)
    if max(text.count("\n"), text.count("\r")) > 2 * EXCELS_ROWS:
        raise BadInput(f"'{name}' has millions of lines, and a table may have {MOST_ROWS} rows. Split it up.")
    for delimiter in _DELIMITERS:
        yield _split(text, delimiter, name)


def _split(text: str, delimiter: str, name: str) -> Iterator[Cells]:
    # A quote that is never closed swallows the rows below it, and with them this last one.
    lines = io.StringIO(f"{text}\n{_END}", newline="")
    reader = csv.reader(lines, delimiter=delimiter, skipinitialspace=delimiter != "\t")
    number, cells = 1, list[str]()
    try:
        for cells in reader:
            if cells and cells[-1].endswith(_END):
                break
            if any(cells) and any(tidied := [tidy(cell) for cell in cells[:MOST_COLUMNS]]):
                yield number, tidied
            number = reader.line_num + 1
    except csv.Error:
        cells = []
    if cells != [_END]:
        raise Unclosed(f"'{name}', line {number}: a cell never ends. Look for a \" that is not closed.")
