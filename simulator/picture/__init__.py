"""Rendering the table: the lens, the printed field, the figures' shapes and their shadows."""
