"""A league's log: reading it, replaying it, and seeing that no reversal changes what the rest means."""

import zlib
from collections.abc import Callable
from dataclasses import dataclass

from common.database import checksum_holds
from common.errors import BadInput
from league.database import Damage
from league.entries import kinds, naming
from league.entries.entry import LeagueEntry, Reversal
from league.league import League
from league.questions import in_range
from league.season.turnover import NextSeason


@dataclass(frozen=True, slots=True)
class Logged:
    """One line of the log."""

    number: int
    told: str
    entry: LeagueEntry
    mark: str
    """Tells it from the line of the same number in another copy of the file."""

    def __str__(self) -> str:
        return f"Entry {self.number} ({self.told.rstrip('.')})"


def mark_of(number: int, made: object, stored: object) -> str:
    return f"{number}-{zlib.crc32(f'{made} {stored}'.encode()):08x}"


def logged(due: int, number: int, made: object, told: object, stored: object) -> Logged:
    if number == due and isinstance(told, str) and isinstance(stored, str):
        if not checksum_holds(stored, number, made, told):
            raise Damage(f"entry {due} is not as it was written")
        entry = kinds.DECODER.decode(stored)
        if in_range(entry):
            return Logged(number, told, entry, mark_of(number, made, stored))
    raise Damage(f"entry {due} makes no sense")


def in_force(log: list[Logged]) -> list[Logged]:
    """From the end, since a reversal may itself have been reversed."""
    standing, taken_back = [], set()
    for line in reversed(log):
        if line.number not in taken_back:
            standing.append(line)
            if isinstance(line.entry, Reversal):
                taken_back.add(line.entry.entry)
    return standing[::-1]


def subject_of(log: list[Logged], line: Logged) -> Logged:
    """The line itself or, for a reversal, the one that it takes back or restores."""
    while isinstance(line.entry, Reversal) and 0 < line.entry.entry < line.number:
        line = log[line.entry.entry - 1]
    return line


def closed_lines(log: list[Logged]) -> dict[int, Logged]:
    """By number, those of closed seasons, each with the line that closed the last of them."""
    closer = next((line for line in reversed(in_force(log)) if isinstance(line.entry, NextSeason)), None)
    if closer is None:
        return {}
    subjects = ((line, subject_of(log, line)) for line in log)
    return {
        line.number: closer for line, one in subjects if one.number < closer.number and one.entry.seasonal
    }


def replayed(
    league_id: str, log: list[Logged], watch: Callable[[int, LeagueEntry, League], None] | None = None
) -> League:
    """`watch` sees each entry in force, and the league just before it."""
    league, standing = League(league_id), {line.number for line in in_force(log)}
    for line in log:
        if line.number not in standing:
            line.entry.taken_back(league)
            continue
        try:
            entry = naming.as_called_now(line.entry, league)
            if watch:
                watch(line.number, entry, league)
            apply(entry, league, line.number)
        except BadInput as error:
            raise BadInput(f"{line} depends on it: {error}") from None
    return league


def apply(entry: LeagueEntry, league: League, number: int) -> None:
    if entry.needs:
        for team in naming.teams_of(entry):
            league.books.first_entry.setdefault(team, number)
    entry.apply(league, number)
    league.changed()


def _meaning(entry: LeagueEntry, league: League) -> object:
    """What an entry is about, in terms that no renaming or renumbering changes."""
    teams = sorted(naming.team_ids(entry, league).values())
    if not entry.seasonal:
        return teams, entry.rests_on(league)
    games = [league.identity(game) for game in entry.games()]
    procedure = (kinds.is_on(type(entry), league), league.books.settings.year) if entry.needs else None
    return league.season, teams, games, procedure, entry.rests_on(league)


def _meanings(league_id: str, log: list[Logged]) -> tuple[League, dict[int, object]]:
    found: dict[int, object] = {}

    def note(number: int, entry: LeagueEntry, league: League) -> None:
        if not isinstance(entry, Reversal):
            found[number] = _meaning(entry, league)

    return replayed(league_id, log, note), found


def after_reversal(league_id: str, log: list[Logged]) -> League:
    """The log ends with the reversal. Refuses one that would change what any other entry means."""
    before = _meanings(league_id, log[:-1])[1]
    league, after = _meanings(league_id, log)
    for number, meaning in after.items():
        line = log[number - 1]
        if number not in before:
            if meaning != _meanings(league_id, log[:number])[1][number]:
                raise BadInput(f"{line} would come back to a league that has changed. Enter it afresh.")
        elif meaning != before[number]:
            raise BadInput(f"{line} depends on it. Reverse that one first.")
    return league
