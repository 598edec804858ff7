"""Measuring a board's speed. All but `store` and `plots` is pure, and takes scenes."""
