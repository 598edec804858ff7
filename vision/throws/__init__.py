"""A felt ball's flight over a stopped board: its streaks, their path, and what it touched first."""
