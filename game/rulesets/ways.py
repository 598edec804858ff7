"""The three questions that a new game asks: how this table passes, kicks and tackles."""

from typing import NamedTuple

from controller.calls.play import Tackling
from game.rules import Rules


class Way(NamedTuple):
    """One answer, and the value that it gives its setting."""

    value: str
    name: str
    about: str


class Question(NamedTuple):
    """One setting, in plain words."""

    key: str
    words: str
    ways: tuple[Way, ...]

    def answer(self, rules: Rules) -> Way:
        return next(way for way in self.ways if way.value == getattr(rules, self.key))


QUESTIONS = (
    Question(
        "passing",
        "How do you pass?",
        (
            Way(
                "thrown", "We throw the ball", "A passer figure throws it, and whoever it hits first has it."
            ),
            Way(
                "sticks",
                "With passing sticks",
                "We lay a target near the receiver, and the figures run for it.",
            ),
            Way("either", "Both ways", "The offense chooses on each pass."),
        ),
    ),
    Question(
        "kicks",
        "How do you kick off and punt?",
        (
            Way("dice", "We roll dice", "The roll says where a kickoff comes down, and how far a punt goes."),
            Way(
                "spot",
                "With a kicker, or cards",
                "You tap where the ball came down. Punts can be returned too.",
            ),
        ),
    ),
    Question(
        "tackling",
        "What makes a tackle?",
        (
            Way(
                Tackling.BAEFL,
                "Any side, unless blocked",
                "A defender who is blocked tackles only with his front.",
            ),
            Way(Tackling.ANY_CONTACT, "Any touch", "Any contact between the two bases, blocked or not."),
            Way(
                Tackling.NOT_THE_BACK,
                "Any side but the back",
                "A defender who backs into the runner does not tackle.",
            ),
            Way(Tackling.FRONT_ONLY, "The front only", "Only the front of a defender's base tackles."),
        ),
    ),
)
KEYS = frozenset(question.key for question in QUESTIONS)
