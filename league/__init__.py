"""Competitions and seasons. A league is a log of entries, and everything else is worked out from it."""
