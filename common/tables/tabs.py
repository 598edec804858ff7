"""What the tabs of a workbook say about the rows that were read from them."""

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
