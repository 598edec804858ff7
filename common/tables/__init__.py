"""The one reader for every table that users bring, and the writer for those that they take away."""

from common.tables.limits import MOST_BYTES
from common.tables.reading import Line, parse_table, read_table
from common.tables.writing import table_text

__all__ = ["MOST_BYTES", "Line", "parse_table", "read_table", "table_text"]
