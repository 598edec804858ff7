"""Which tabs of a workbook, and which columns of a table, were read."""

import re
from collections import Counter
from collections.abc import Iterable

from common.tables.line import Line
from common.text import counted, quoted

_UNNAMED = re.compile(r"(?:sheet|tab|table|page|part|tabelle|feuil|feuille|hoja|foglio|blad) ?\d*", re.I)


def is_unnamed(tab: str) -> bool:
    """As a spreadsheet program calls a new one."""
    return not tab or _UNNAMED.fullmatch(tab) is not None


def tabs_read(lines: Iterable[Line]) -> list[str]:
    """A sentence for the user, or none if the lines are not a workbook's."""
    counts = Counter(line.tab for line in lines if line.tab)
    parts = [f"{counted(count, 'row')} from the tab {quoted(tab)}" for tab, count in counts.items()]
    return [f"Read {', '.join(parts)}."] if parts else []


def columns_unread(lines: Iterable[Line]) -> list[str]:
    """A sentence for the user, or none if every column was read."""
    headings = dict.fromkeys(heading for unread in {line.unread: 0 for line in lines} for heading in unread)
    return [f"Columns that were not read: {', '.join(map(quoted, headings))}."] if headings else []
