"""The one reader for every table that users bring, and the writer for those that they take away."""

from controller.tables.limits import MOST_BYTES
from controller.tables.reading import Line, parse_table, read_table
from controller.tables.writing import table_text

__all__ = ["MOST_BYTES", "Line", "parse_table", "read_table", "table_text"]
