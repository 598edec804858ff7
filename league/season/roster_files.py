"""Rosters from a table. Weigh-ins, trades, signings and releases that were entered since outrank it."""

import difflib
from datetime import date

from common.errors import BadInput
from common.tables import Line, columns_unread, tabs_read
from common.text import quoted, to_number
from game.records.rosters import add_player, jersey, lines_named_for, lines_of_team, owners_of
from league.file import Transaction
from league.league import League
from league.questions import name_key
from league.season.books import Player
from league.season.picks import drafting
from league.season.rosters import NewRoster, RosterFigure

COLUMNS = (("number", "name"), ("grams", "weight_with_no_unit", "team"))
"""Those that a roster must have, and those that it may."""
_ALIKE = 0.8
"""The share of letters in common at which a name is taken for another spelling."""


def take_rosters(change: Transaction, lines: list[Line], team: str, day: date) -> None:
    """With no team, those of all the teams that the table names."""
    league, teams = change.league, drafting(change.league)
    by_team = {team: lines_of_team(lines, team, teams)} if team else _by_team(lines, teams)
    for one, own in by_team.items():
        entry, kept = _merged(league, one, read_figures(own), day)
        change.enter(entry)
        change.told += kept
    read = [line for own in by_team.values() for line in own]
    change.told += tabs_read(read) + columns_unread(read)
    if not team:
        taken = set(map(id, read))
        owners = zip(lines, owners_of(lines, teams), strict=True)
        if strangers := dict.fromkeys(owner or line.tab for line, owner in owners if id(line) not in taken):
            change.warnings.append(
                f"Not read, since no team is called so: {', '.join(map(quoted, strangers))}."
            )
    if missing := without_a_roster(league):
        change.told.append(f"No roster yet: {', '.join(missing)}.")


def without_a_roster(league: League) -> list[str]:
    return [team for team in league.clubs if not league.books.rosters.get(team)]


def _by_team(lines: list[Line], teams: list[str]) -> dict[str, list[Line]]:
    found = {team: own for team in teams if (own := lines_named_for(lines, team, teams))}
    if not found:
        raise BadInput(
            "The table does not say whose players these are. Choose the team, name each tab after its team, "
            "or add a column 'team'."
        )
    claimed: dict[int, str] = {}
    for team, own in found.items():
        for line in own:
            if (other := claimed.setdefault(id(line), team)) != team:
                raise line.error(f"this could be {quoted(other)} or {quoted(team)}. Write the name in full.")
    return found


def read_figures(lines: list[Line]) -> list[RosterFigure]:
    """A man who is listed on two bases weighs in at the heavier."""
    names: dict[str, str] = {}
    weights: dict[str, float] = {}
    # A column that is headed only 'Weight' may have the real players' pounds.
    bare = (to_number(line.text("weight_with_no_unit").rstrip("gG ")) for line in lines)
    in_grams = all(weight is None or weight < 100 for weight in bare)
    for line in lines:
        add_player(names, line, "number", "name")
        if text := line.text("grams") or (line.text("weight_with_no_unit") if in_grams else ""):
            grams, number = to_number(text.rstrip("gG ")), jersey(line, "number")
            if grams is None or not 0 < grams < 100:
                raise line.error(f"grams must be a weight such as 3.8, not {quoted(text)}.")
            weights[number] = max(grams, weights.get(number, 0))
    return [RosterFigure(number, name, weights.get(number)) for number, name in names.items()]


def _merged(league: League, team: str, listed: list[RosterFigure], day: date) -> tuple[NewRoster, list[str]]:
    """The entry, and what to tell of each row that an earlier entry overrules."""
    if not listed:
        return NewRoster(day=day, team=team), []
    roster = league.books.rosters.get(team, {})
    departed = league.books.departed.get(team, [])[::-1]
    figures, weighed_in, told = dict[str, RosterFigure](), [], []
    found = {figure.number: _number_on(roster, figure, listed) for figure in listed}
    for figure in listed:
        who, number = f"#{figure.number} {figure.name}", found[figure.number]
        wearer = roster.get(figure.number)
        gone = next((one for one in departed if _is_he(figure, one.number, one.name, listed)), None)
        if number is None and gone:
            told.append(f"{who} was {gone.how}, and stays off {team}. To have him back, enter a signing.")
        elif wearer and not wearer.listed and figure.number not in found.values():
            told.append(f"{who} is left off {team}: {wearer.name} has joined it with that number.")
        elif number is not None and (old := roster[number]).weighed_in:
            figures[figure.number] = RosterFigure(figure.number, figure.name, old.grams)
            weighed_in.append(figure.number)
            if figure.grams not in (None, old.grams):
                told.append(
                    f"{who} of {team} weighed in at {old.grams:g} g. That stands, and not {figure.grams:g} g."
                )
        else:
            figures[figure.number] = figure
    unlisted = [number for number, one in roster.items() if not one.listed and number not in found.values()]
    for number in unlisted:
        one = roster[number]
        figures[number] = RosterFigure(number, one.name, one.grams)
        weighed_in += [number] if one.weighed_in else []
        told.append(
            f"#{number} {one.name} joined {team} by an entry, and stays. To drop him, enter a release."
        )
    entry = NewRoster(
        day=day,
        team=team,
        figures=tuple(figures.values()),
        unlisted=tuple(unlisted),
        weighed_in=tuple(weighed_in),
    )
    return entry, told


def _number_on(roster: dict[str, Player], figure: RosterFigure, listed: list[RosterFigure]) -> str | None:
    """The number that a table's player has on the roster, if he is on it."""
    numbers = [number for number, one in roster.items() if _is_he(figure, number, one.name, listed)]
    return figure.number if figure.number in numbers else numbers[0] if len(numbers) == 1 else None


def _is_he(figure: RosterFigure, number: str, name: str, listed: list[RosterFigure]) -> bool:
    """By his number and about his name or, under a new number, by a name that the table has only once."""
    ours, theirs = name_key(figure.name), name_key(name)
    if figure.number == number:
        return difflib.SequenceMatcher(None, ours, theirs).ratio() >= _ALIKE
    return ours == theirs and sum(name_key(one.name) == ours for one in listed) == 1
