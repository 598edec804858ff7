"""How large a table may be."""

MOST_BYTES = 10_000_000
MOST_ROWS = 100_000
MOST_COLUMNS = 200
"""Any beyond these are passed over."""
HEADER_WITHIN = 50
"""Filled rows, so that there is room for a title and notes above it."""
EXCELS_ROWS = 1 << 20
"""It may save them all, however many are empty."""
