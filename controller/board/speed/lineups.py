"""How the figures stand for a heat."""

from enum import Enum

LONG_HEAT_S = 5.0


class Lineup(Enum):
    """Left and top are as the camera sees them."""

    RIGHT = "Spread one team across the left goal line and the other across the 50, all facing right."
    LEFT = "Spread one team across the right goal line and the other across the 50, all facing left."
    DOWN = "Spread both teams along the top sideline, just in bounds, all facing across the field."
    UP = "Spread both teams along the bottom sideline, just in bounds, all facing across the field."
    ALONE = "Put one figure in the middle of a goal line, facing up the field. Take the others off."
    APART = "Put one figure on a goal line, or several well apart, facing up the field. Take the others off."
