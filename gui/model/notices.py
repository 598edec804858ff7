"""The kinds of thing that the console tells its user. Each kind has a look of its own."""

from enum import Enum, auto


class Tone(Enum):
    """What a message is."""

    NEWS = auto()
    INSTRUCTION = auto()
    QUESTION = auto()
    PROBLEM = auto()
    SUCCESS = auto()
