"""The list of teams."""

import msgspec

from controller.league.questions import name_key
from controller.records.game import checked_name
from controller.tables import Line
from controller.text import quoted
from vision.errors import BadInput

COLUMNS = ("team", "division", "conference", "coach")
MOST_TEAMS = 1280


class Club(msgspec.Struct, frozen=True, omit_defaults=True):
    name: str
    division: str = ""
    conference: str = ""
    coach: str = ""


def read_clubs(lines: list[Line], source: str) -> tuple[Club, ...]:
    if len(lines) > MOST_TEAMS:
        raise lines[MOST_TEAMS].error(f"a league may have {MOST_TEAMS} teams. Split it in two.")
    clubs: dict[str, Club] = {}
    spellings: dict[tuple[str, str], str] = {}
    for line in lines:
        try:
            name, division, conference, coach = (
                checked_name(line.text(column), f"the {column}'s name")
                if line.text(column) or column == "team"
                else ""
                for column in COLUMNS
            )
        except BadInput as error:
            raise line.error(error) from None
        if name_key(name) in clubs:
            raise line.error(f"the team {quoted(name)} is in the list twice. Give each team its own name.")
        division = spellings.setdefault(("division", name_key(division)), division)
        conference = spellings.setdefault(("conference", name_key(conference)), conference)
        clubs[name_key(name)] = Club(name, division, conference, coach)
    if len(clubs) < 2:
        raise BadInput(
            f"A league needs two teams or more, and {source} has {len(clubs)}. Put one on each row."
        )
    return tuple(clubs.values())
