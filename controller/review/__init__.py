"""Ruling on a clip, and what backs a call: a picture, a plot and slow motion. Nothing here needs Qt."""
