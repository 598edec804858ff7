"""Rosters: who is signed, who is active, what each weighs and who may play."""

from datetime import date, timedelta
from typing import Annotated, ClassVar, Self

import msgspec
from msgspec.structs import replace

from common.errors import BadInput
from common.tables import Line, tabs_read
from common.text import quoted, to_jersey, to_number
from game.records.game import checked_name
from game.records.rosters import add_player, jersey, lines_of_team
from league.days import month_start
from league.entries.entry import LeagueEntry
from league.league import League
from league.questions import Ask, TeamName
from league.season.books import Player

COLUMNS = (("number", "name"), ("grams", "weight_with_no_unit", "team"))
"""Those that a roster must have, and those that it may."""
Jersey = Annotated[str, Ask("Jersey number")]


def number_of(text: str) -> str:
    if (number := to_jersey(text)) is None:
        raise BadInput(f"{quoted(text)} is not a jersey number. Write one to three digits.")
    return number


def player(league: League, team: str, number: str) -> Player:
    found = league.books.rosters[team].get(number)
    if found is None:
        raise BadInput(f"{team} has no player with the number '{number}'. Look at its roster.")
    return found


def limit(league: League, team: str) -> int:
    """An expansion team has two places more in its first season, and one in its second."""
    settings = league.books.settings
    age = settings.year - league.books.joined.get(team, 0)
    return settings.roster_limit + min(2, max(0, 2 - age))


def in_season(league: League) -> bool:
    return bool(league.scores) and league.champion is None


def name_of(league: League, team: str, number: str) -> str | None:
    found = league.books.rosters[team].get(number)
    return found.name if found else None


def has_room(league: League, team: str, more: int) -> bool:
    return more <= 0 or len(league.books.rosters[team]) + more <= limit(league, team)


def check_room(league: League, team: str, more: int) -> None:
    """Between seasons a roster may swell by trades and the draft, to be cut before the first game."""
    size = len(league.books.rosters[team]) + more
    if not has_room(league, team, more):
        raise BadInput(
            f"'{team}' would have {size} players, and may have {limit(league, team)}. Release some."
        )


def takes_effect(league: League, day: date) -> date:
    return month_start(day, 1) if league.books.settings.monthly_moves and in_season(league) else day


def add(league: League, team: str, number: str, new: Player, since: date) -> None:
    roster, most = league.books.rosters[team], league.books.settings.active_limit
    if number in roster:
        raise BadInput(f"The number '{number}' of {team} is {roster[number].name}'s. Choose another.")
    new.spells = []
    new.set_active(not most or sum(one.active for one in roster.values()) < most, since)
    roster[number] = new


def barred(league: League, one: Player, day: date, playoffs: bool) -> str:
    """Why a figure may not play, or nothing."""
    settings = league.books.settings
    if settings.most_grams and (one.grams is None or one.grams > settings.most_grams):
        return "not weighed in" if one.grams is None else f"over {settings.most_grams:g} g"
    last_month = _last_month(league, day)
    if not playoffs and settings.monthly_moves and last_month == month_start(day) and league.plan.first_day:
        return ""
    if not any(start <= day < end for start, end in one.spells):
        return "not active"
    if playoffs and settings.monthly_moves:
        # The first whole month of a spell starts on the first of a month.
        months = ((month_start(start - timedelta(1), 2), end) for start, end in one.spells)
        if not any(over <= min(end, last_month) for over, end in months):
            return "no full month on the active roster before the last"
    return ""


def _last_month(league: League, today: date) -> date:
    days = ((game.score and game.score.played) or game.day for game in league.regular)
    return month_start(max(filter(None, days), default=today))


def line_up(league: League, team: str, day: date, playoffs: bool) -> dict[str, str]:
    roster = league.books.rosters.get(team, {}) if league.books.settings.roster_limit else {}
    return {number: one.name for number, one in roster.items() if not barred(league, one, day, playoffs)}


class RosterFigure(msgspec.Struct, frozen=True, array_like=True):
    """One row of a roster."""

    number: str
    name: str
    grams: float | None


def with_figures(entry: "NewRoster", lines: list[Line], league: League) -> tuple["NewRoster", list[str]]:
    """The entry with its own team's rows of a table, and what to tell of the tabs that they came from."""
    own = lines_of_team(lines, entry.team, [*league.clubs, *(club.name for club in league.books.expansion)])
    return replace(entry, figures=read_figures(own)), tabs_read(own)


def read_figures(lines: list[Line]) -> tuple[RosterFigure, ...]:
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
    return tuple(RosterFigure(number, name, weights.get(number)) for number, name in names.items())


class _OfARoster(LeagueEntry, frozen=True, kw_only=True):
    needs: ClassVar[str] = "roster_limit"
    team: TeamName


class NewRoster(_OfARoster, frozen=True, kw_only=True, tag="roster"):
    """Replace a team's roster from a table with the columns number, name and, if known, grams."""

    figures: tuple[RosterFigure, ...] = ()
    since: date | None = None

    def checked(self, league: League) -> Self:
        if not self.figures:
            raise BadInput(f"The roster for '{self.team}' has no players. Give a table of numbers and names.")
        check_room(league, self.team, len(self.figures) - len(league.books.rosters[self.team]))
        first = not league.books.rosters[self.team]
        return replace(self, since=self.day if first else takes_effect(league, self.day))

    def apply(self, league: League, number: int) -> None:
        old, names = league.books.rosters[self.team], {one.number: one.name for one in self.figures}
        kept = league.books.rosters[self.team] = {
            n: one for n, one in old.items() if names.get(n) == one.name
        }
        for figure in self.figures:
            if figure.number not in kept:
                add(league, self.team, figure.number, Player(figure.name), self.since or self.day)
            kept[figure.number].grams = figure.grams or kept[figure.number].grams

    def warnings(self, league: League) -> list[str]:
        names, old = {one.number: one.name for one in self.figures}, league.books.rosters[self.team]
        gone = [f"#{number} {one.name}" for number, one in old.items() if names.get(number) != one.name]
        return [f"This takes off the roster of {self.team}: {', '.join(gone)}."] if gone else []

    def told(self, league: League) -> str:
        most = league.books.settings.most_grams
        heavy = [f"#{one.number}" for one in self.figures if most and (one.grams or 0) > most]
        over = f" Over {most:g} g, and so barred: {', '.join(heavy)}." if heavy else ""
        if most and not any(one.grams for one in self.figures):
            over = " None may play before a weigh-in: the table has no weights in a column 'grams'."
        return f"{self.team} has a roster of {len(self.figures)}.{over}"


class Signing(_OfARoster, frozen=True, kw_only=True):
    """Add one player to a roster."""

    number: Jersey
    name: Annotated[str, Ask("Name")]
    since: date | None = None

    def checked(self, league: League) -> Self:
        check_room(league, self.team, 1)
        name, since = checked_name(self.name, "A player's name"), takes_effect(league, self.day)
        return replace(self, number=number_of(self.number), name=name, since=since)

    def apply(self, league: League, number: int) -> None:
        add(league, self.team, self.number, Player(self.name), self.since or self.day)

    def rests_on(self, league: League) -> object:
        return has_room(league, self.team, 1)

    def told(self, league: League) -> str:
        return f"{self.team} signed #{self.number} {self.name}."


class _OfAPlayer(_OfARoster, frozen=True, kw_only=True):
    number: Jersey

    def checked(self, league: League) -> Self:
        return replace(self, number=number_of(self.number))

    def rests_on(self, league: League) -> object:
        return name_of(league, self.team, self.number)

    def who(self, league: League) -> str:
        return f"#{self.number} {player(league, self.team, self.number).name} of {self.team}"


class Release(_OfAPlayer, frozen=True, kw_only=True):
    """Cut a player."""

    def apply(self, league: League, number: int) -> None:
        player(league, self.team, self.number)
        del league.books.rosters[self.team][self.number]

    def told(self, league: League) -> str:
        return f"{self.who(league)} was released."


class WeighIn(_OfAPlayer, frozen=True, kw_only=True):
    """Weigh a figure with its base. One over the limit may not play until it passes."""

    needs: ClassVar[str] = "most_grams"
    grams: Annotated[float, Ask("Grams", low=0.1, high=99)]

    def apply(self, league: League, number: int) -> None:
        player(league, self.team, self.number).grams = self.grams

    def told(self, league: League) -> str:
        most = league.books.settings.most_grams
        verdict = f"over {most:g} g" if self.grams > most else "passed"
        return f"{self.who(league)} weighs {self.grams:g} g: {verdict}."


class Activation(_OfAPlayer, frozen=True, kw_only=True):
    """Move a player on or off the active roster."""

    active: Annotated[bool, Ask("Active")] = True
    since: date | None = None

    def checked(self, league: League) -> Self:
        number, most = number_of(self.number), league.books.settings.active_limit
        active = sum(one.active for n, one in league.books.rosters[self.team].items() if n != number)
        if self.active and most and active >= most:
            raise BadInput(f"'{self.team}' has its {most} active players already. Make one inactive first.")
        return replace(self, number=number, since=takes_effect(league, self.day))

    def apply(self, league: League, number: int) -> None:
        player(league, self.team, self.number).set_active(self.active, self.since or self.day)

    def told(self, league: League) -> str:
        return f"{self.who(league)} is {'active' if self.active else 'inactive'} from {self.since}."
