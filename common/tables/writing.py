"""Tables that users take away, and the marks by which a spreadsheet is told that a cell is text."""

import csv
import io
import re
from collections.abc import Iterable

from common.text import tidy

_NEEDS_A_MARK = re.compile(r"'*\s*[=+\-@]|'+\d")


def table_text(rows: Iterable[Iterable[object]]) -> str:
    """CSV in which no text can run as a formula. Save it as utf-8-sig, so that Excel reads its accents."""
    out = io.StringIO()
    csv.writer(out).writerows([_safe(cell) for cell in row] for row in rows)
    return out.getvalue()


def _safe(cell: object) -> str:
    if isinstance(cell, float):
        return repr(cell).removesuffix(".0")
    if not isinstance(cell, str):
        return "" if cell is None else str(cell)
    cell = tidy(re.sub(r"[\x00-\x1f]", " ", cell))
    return f"'{cell}" if _NEEDS_A_MARK.match(cell) else cell


def unmarked(cell: str) -> str:
    if found := re.fullmatch(r'="([^"]*)"', cell):
        return found[1]
    return cell[1:] if cell.startswith("'") and _NEEDS_A_MARK.match(cell) else cell
