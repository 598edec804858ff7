"""A league's teams, each with its division and coach."""

from collections.abc import Mapping, Sequence

import msgspec

COLUMNS = ("team", "division", "conference", "coach")
MOST_TEAMS = 1280


class Club(msgspec.Struct, frozen=True, omit_defaults=True):
    """One team of a league, with its division and coach."""

    name: str
    division: str = ""
    conference: str = ""
    coach: str = ""


def changed_clubs(old: Mapping[str, Club], new: Sequence[Club]) -> list[str]:
    """A sentence for each way in which a list of teams has changed."""
    names = [club.name for club in new]
    lines = []
    if added := [name for name in names if name not in old]:
        lines.append(f"Added: {', '.join(added)}.")
    if gone := [name for name in old if name not in names]:
        lines.append(f"Taken off: {', '.join(gone)}.")
    if [name for name in names if name in old] != [name for name in old if name in names]:
        lines.append(f"Order of the teams: from {', '.join(old)} to {', '.join(names)}.")
    for club in (club for club in new if club.name in old):
        for column in COLUMNS[1:]:
            was, now = getattr(old[club.name], column), getattr(club, column)
            if was != now:
                lines.append(
                    f"{column.capitalize()} of {club.name}: from {was or 'none'} to {now or 'none'}."
                )
    return lines
