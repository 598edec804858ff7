"""The commands and flags that the code has."""

import argparse
from functools import cache

from buzzref import cli


@cache
def commands():
    """Each command's parser by its words, such as `("league", "enter", "trade")`."""

    def walk(parser, name):
        yield name, parser
        for action in parser._actions:
            if isinstance(action, argparse._SubParsersAction):
                for word, child in action.choices.items():
                    yield from walk(child, (*name, word))

    return dict(walk(cli._parser(""), ()))


def leaves():
    return [name for name in commands() if not any(other[:-1] == name for other in commands() if other)]


def flags(name):
    return {flag for action in commands()[name]._actions for flag in action.option_strings} - {"-h", "--help"}


def named(words):
    """The command that the words after `buzzref` name, and the words that are left."""
    name, rest = (), []
    for word in words:
        if (*name, word) in commands():
            name = (*name, word)
        else:
            rest.append(word)
    return name, rest
