"""The list of teams, from a table or as it is typed."""

import re
from collections.abc import Iterable

import msgspec

from common.errors import BadInput
from common.tables import Line, parse_table, tabs_read
from common.tables.tabs import is_unnamed
from common.text import quoted
from game.records.game import checked_name
from league.questions import name_key

COLUMNS = ("team", "division", "conference", "coach")
MOST_TEAMS = 1280
_HEADER = re.compile(r"teams?(?: names?)?:? *(?=[,;\t\n]|$)", re.IGNORECASE)
_LIST_MARK = re.compile(r"\s*(?:\d{1,4}[.)]|[-*\u2022\u2013])\s+")


class Club(msgspec.Struct, frozen=True, omit_defaults=True):
    """One team of a league, with its division and coach."""

    name: str
    division: str = ""
    conference: str = ""
    coach: str = ""


def read_clubs(data: bytes, name: str) -> tuple[tuple[Club, ...], list[str]]:
    """The teams, and what to tell of the tabs that they came from."""
    lines = _from_tabs(parse_table(data, name, COLUMNS[:1], COLUMNS[1:]))
    return _clubs(lines, f"'{name}'"), tabs_read(lines)


def _from_tabs(lines: list[Line]) -> list[Line]:
    """Several tabs of teams are divisions. One that only names them again, as standings do, is left out."""
    tabs: dict[str, list[Line]] = {}
    for line in lines:
        tabs.setdefault(line.tab, []).append(line)
    if len(tabs) < 2:
        return lines

    def is_a_list(tab: str) -> bool:
        return len({name_key(line.text("team")) for line in tabs[tab]}) == len(tabs[tab])

    listed, kept = set[str](), set[str]()
    for tab in sorted(tabs, key=lambda tab: (not is_a_list(tab), -len(tabs[tab][0].cells))):
        teams = {name_key(line.text("team")) for line in tabs[tab]}
        if not teams <= listed:
            listed |= teams
            kept.add(tab)
    lines = [line for line in lines if line.tab in kept]
    if len(kept) > 1 and not any(map(is_unnamed, kept)):
        for line in lines:
            line.cells["division"] = line.text("division") or line.tab
    return lines


def typed_clubs(text: str) -> tuple[Club, ...]:
    """One a line. A header, and numbers or bullets down the side, may have been pasted with them."""
    rows, above = text.strip().splitlines() or [""], 0
    if header := _HEADER.match(rows[0]):
        rows[0] = COLUMNS[0] + rows[0][header.end() :]
    else:
        # Cells that are pasted from a spreadsheet have tabs between them.
        tabs = any("\t" in _LIST_MARK.sub("", row, count=1) for row in rows)
        rows, above = [("\t" if tabs else ",").join(COLUMNS), *rows], 1
    if all(_LIST_MARK.match(row) for row in rows[1:] if row.strip()):
        rows[1:] = [_LIST_MARK.sub("", row, count=1) for row in rows[1:]]
    lines = parse_table("\n".join(rows).encode(), "Teams", COLUMNS[:1], COLUMNS[1:])
    return _clubs([Line(line.source, line.number - above, line.cells) for line in lines], "the list")


def as_typed(clubs: Iterable[Club]) -> str:
    rows = (map(_quoted_cell, msgspec.structs.astuple(club)) for club in clubs)
    return "\n".join(", ".join(row).rstrip(", ") for row in rows)


def _quoted_cell(cell: str) -> str:
    misread = re.search('[,"]', cell) or _HEADER.match(cell) or _LIST_MARK.match(cell)
    return '"' + cell.replace('"', '""') + '"' if misread else cell


def _clubs(lines: list[Line], source: str) -> tuple[Club, ...]:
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
