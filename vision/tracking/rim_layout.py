"""The shape of the network that finds a base's rim. Its training and its use both hold to this."""

FIRST_SPAN, FIRST_PLACES = 4, 9
"""The first layer reads this many samples across the rim, at every other one."""
SECOND_SPAN, SECOND_PLACES = 2, 8
FINE, WIDE = 24, 64
"""Features at each place across the rim, and at each point along it."""
STEPS = (1, 2, 5)
"""Each later layer hears the points this far away on both sides."""

OFFSET, LOG_SCALE, FLAT = range(3)
"""Millimetres outward to the rim; the log of the mean error of that; and the logit of a flat base here."""
OUTPUTS = 3
