"""Finding and changing the teams' names within entries and records."""

from collections.abc import Iterator, Mapping
from typing import Any, TypeVar, cast

import msgspec

from league.schedule.clubs import Club

_TEAM_FIELDS = {"team", "partner", "home", "away", "charged", "order", "yes", "no", "waivers", "toss"}
"""A field with one of these names holds a team, or several."""
Value = TypeVar("Value")
Keyed = TypeVar("Keyed", bound=dict[str, Any])


def _fields(record: msgspec.Struct) -> Iterator[tuple[str, object, bool]]:
    for name in record.__struct_fields__:
        yield name, getattr(record, name), name in _TEAM_FIELDS or (name == "name" and type(record) is Club)


def teams_in(value: object, is_team: bool = False) -> Iterator[str]:
    if isinstance(value, str):
        if is_team and value:
            yield value
    elif isinstance(value, tuple):
        for item in value:
            yield from teams_in(item, is_team)
    elif isinstance(value, msgspec.Struct):
        for _, inner, holds_teams in _fields(value):
            yield from teams_in(inner, holds_teams)


def renamed(value: Value, names: Mapping[str, str], is_team: bool = False) -> Value:
    """`names` gives the new for the old."""
    new: Any = value
    if isinstance(value, str) and is_team:
        new = names.get(value, value)
    elif isinstance(value, tuple):
        new = tuple(renamed(item, names, is_team) for item in value)
    elif isinstance(value, msgspec.Struct):
        changes = {name: renamed(inner, names, holds_teams) for name, inner, holds_teams in _fields(value)}
        new = msgspec.structs.replace(value, **changes)
    return cast(Value, new)


def with_key(by_team: Keyed, names: Mapping[str, str]) -> Keyed:
    """A copy of the same type and order."""
    copy = cast(Keyed, by_team.copy())
    copy.clear()
    for team, value in by_team.items():
        copy[names.get(team, team)] = value
    return copy
