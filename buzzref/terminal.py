"""Talking to the person at the table. Only results go to standard output."""

import sys

from common.errors import BadInput


def show(text: str) -> None:
    """A result, also on a terminal that has no ½ and no accents."""
    encoding = sys.stdout.encoding or "utf-8"
    if not "½".encode(encoding, "ignore"):
        text = text.replace("½", ".5")
    print(text.encode(encoding, "replace").decode(encoding), flush=True)


def say(words: str) -> None:
    print(words, file=sys.stderr, flush=True)


def attended() -> bool:
    return sys.stdin is not None and sys.stdin.isatty()


def ask(question: str) -> str:
    print(question, end=" ", file=sys.stderr, flush=True)
    if not (answer := sys.stdin.readline() if sys.stdin else ""):
        say("")
        raise BadInput("Nobody answered, so the board was left off. Run this command in a terminal.")
    return answer.strip()


def confirm(question: str) -> bool:
    while (answer := ask(f"{question} [y/n]").lower()) not in ("y", "yes", "n", "no"):
        pass
    return answer.startswith("y")
