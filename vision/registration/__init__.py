"""Measuring a clip that shows only part of a field, with nothing known of the camera or the table."""
