"""Quicker pickling for what crosses between processes with every frame."""

import copyreg
from dataclasses import fields
from operator import attrgetter
from typing import Any


def pickle_by_values(kind: type[Any]) -> None:
    """For a dataclass with slots, whose own way walks its fields in Python for every instance."""
    values_of = attrgetter(*(field.name for field in fields(kind)))
    copyreg.pickle(kind, lambda instance: (kind, values_of(instance)))
