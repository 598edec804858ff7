"""A row of a table, and the values in it."""

from dataclasses import dataclass

from common.errors import BadInput
from common.text import quoted, to_number, to_word


class UnsavedFormula(str):
    """A workbook's cell whose formula was never worked out. As text it is empty."""

    place = ""
    """Such as C2."""


@dataclass(frozen=True, slots=True)
class Line:
    """One row under the header. A column that the file lacks reads as empty."""

    source: str
    number: int
    cells: dict[str, str]
    tab: str = ""
    """Its tab's name, in a workbook."""
    above: str = ""
    """A title just above it that is in no line itself: over the header, or in a column that is not read."""
    unread: tuple[str, ...] = ()
    """The headings of its table's other columns."""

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
        tab = f", tab {quoted(self.tab)}" if self.tab else ""
        return BadInput(f"'{self.source}'{tab}, line {self.number}: {problem}")
