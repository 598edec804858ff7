"""What the paint network takes and gives. Its training reads this too."""

WORKING_PX = 704
"""The longer side of the picture that it is shown."""
STRIDE = 2
"""Pixels of that picture for each cell of its answer."""
MULTIPLE_PX = 32
"""Each side of its picture is a multiple of this."""

YARD_LINE, HASH_ROW, SIDELINE, GOAL_LINE, NUMERAL, IN_PLAY, END_ZONE = range(7)
"""The first four are thin ridges: along the middle of a yard line and of a row of hash marks, and along the
inner edge of a sideline and of a goal line. The rest are areas."""
OUTPUTS = 7
