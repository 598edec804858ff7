"""The one reader for every table that users bring, and the writer for those that they take away."""

from common.tables.limits import MOST_BYTES
from common.tables.line import Line
from common.tables.reading import parse_table, read_table
from common.tables.tabs import columns_unread, tabs_read
from common.tables.writing import table_text

__all__ = ["MOST_BYTES", "Line", "columns_unread", "parse_table", "read_table", "table_text", "tabs_read"]
