"""Why a clip cannot be measured, with how to film the next one."""

from common.errors import BadInput

NO_LINES = (
    "It shows no electric football field, or too few of its yard lines. Film so that at least four yard "
    "lines are in view, with the play among them."
)
NO_CROSS_PAINT = (
    "It shows yard lines, but no hash marks, numerals or sideline to square them by. Film a little more of "
    "the field."
)
TOO_LOW = (
    "It was filmed from only {:.0f} degrees above the board, so bodies hide the bases. Hold the phone "
    "higher, and look down at 45 degrees or more."
)
TOO_FAR = "The figures are too small in it. Film from closer, with about half of the field in view."
BLURRED = "It is too blurred. Hold the phone steady, add light, and tap the board on its screen to focus."


class Unmeasurable(BadInput):
    """The clip is sound, and can be stepped through, but no gap can be measured in it."""
