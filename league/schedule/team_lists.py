"""The list of teams, from a table or as it is typed."""

import re
from collections.abc import Collection, Iterable
from dataclasses import replace
from typing import NamedTuple

import msgspec

from common.errors import BadInput
from common.tables import Line, columns_unread, parse_table, tabs_read
from common.tables.tabs import is_unnamed
from common.text import quoted
from game.records.game import checked_name
from league.questions import name_key
from league.schedule import headings
from league.schedule.clubs import COLUMNS, MOST_TEAMS, Club

_OPTIONAL = (*COLUMNS[1:], "pool")
_HEADER = re.compile(r"teams?(?: names?)?:? *(?=[,;\t\n]|$)", re.IGNORECASE)
_LIST_MARK = re.compile(r"\s*(?:\d{1,4}[.)]|[-*\u2022\u2013])\s+")
_MOST_NAMED = 40


class TeamList(NamedTuple):
    """The teams, and what to tell of how they were read."""

    clubs: tuple[Club, ...]
    notes: list[str]


def read_clubs(data: bytes, name: str, known: Collection[str] = ()) -> TeamList:
    """`known` are the league's teams, which are never taken for headings."""
    return _team_list(parse_table(data, name, COLUMNS[:1], _OPTIONAL), f"'{name}'", known)


def typed_clubs(text: str, known: Collection[str] = ()) -> TeamList:
    """One a line. A header, and numbers or bullets down the side, may have been pasted with them."""
    rows, above = text.strip().splitlines() or [""], 0
    if header := _HEADER.match(rows[0]):
        rows[0] = COLUMNS[0] + rows[0][header.end() :]
    else:
        # Cells that are pasted from a spreadsheet have tabs between them.
        tabs = any("\t" in _LIST_MARK.sub("", row, count=1) for row in rows)
        rows, above = [("\t" if tabs else ",").join(COLUMNS), *rows], 1
    if all(_LIST_MARK.match(row) or headings.may_be_one(row.strip()) for row in rows[1:] if row.strip()):
        rows[1:] = [row[mark.end() :] if (mark := _LIST_MARK.match(row)) else row for row in rows[1:]]
    lines = parse_table("\n".join(rows).encode(), "Teams", COLUMNS[:1], _OPTIONAL)
    return _team_list([replace(line, number=line.number - above) for line in lines], "the list", known)


def as_typed(clubs: Iterable[Club]) -> str:
    rows = (map(_quoted_cell, msgspec.structs.astuple(club)) for club in clubs)
    return "\n".join(", ".join(row).rstrip(", ") for row in rows)


def _quoted_cell(cell: str) -> str:
    misread = re.search('[,"]', cell) or _HEADER.match(cell) or _LIST_MARK.match(cell)
    return '"' + cell.replace('"', '""') + '"' if misread else cell


def _team_list(lines: list[Line], source: str, known: Collection[str]) -> TeamList:
    tabs: dict[str, list[Line]] = {}
    for line in lines:
        tabs.setdefault(line.tab, []).append(line)
    playing = {tab: own for tab, own in tabs.items() if not headings.is_of_outsiders(tab)} or tabs
    notes = [_left_out(f"the tab {quoted(tab)}", own) for tab, own in tabs.items() if tab not in playing]
    for tab, own in playing.items():
        playing[tab], outsiders = headings.read_headings(own, {name_key(team) for team in known})
        notes += [_left_out(quoted(heading), under) for heading, under in outsiders.items()]
    lines = _from_tabs({tab: own for tab, own in playing.items() if own})
    if any(line.text("pool") for line in lines):
        if any(line.text("division") or line.text("conference") for line in lines):
            notes.append(
                "The teams are grouped by their pools. Their divisions and conferences were not read."
            )
        for line in lines:
            line.cells.update(division=line.text("pool"), conference="")
    return TeamList(_clubs(lines, source), tabs_read(lines) + notes + columns_unread(lines))


def _left_out(where: str, lines: list[Line]) -> str:
    names = ", ".join(line.text("team")[:80] for line in lines[:_MOST_NAMED])
    return f"Left out, under {where}: {names}{' and more' if lines[_MOST_NAMED:] else ''}."


def _from_tabs(tabs: dict[str, list[Line]]) -> list[Line]:
    """Several tabs of teams are divisions. One that only names them again, as standings do, is left out."""

    def is_a_list(tab: str) -> bool:
        return len({name_key(line.text("team")) for line in tabs[tab]}) == len(tabs[tab])

    listed, kept = set[str](), set[str]()
    for tab in sorted(tabs, key=lambda tab: (not is_a_list(tab), -len(tabs[tab][0].cells))):
        teams = {name_key(line.text("team")) for line in tabs[tab]}
        if not teams <= listed:
            listed |= teams
            kept.add(tab)
    lines = [line for tab, own in tabs.items() if tab in kept for line in own]
    if len(kept) > 1 and not any(map(is_unnamed, kept)):
        for line in lines:
            if not line.text("pool"):
                line.cells["division"] = line.text("division") or line.tab
    return lines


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
