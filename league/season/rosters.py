"""Rosters: who is signed, who is active, what each weighs and who may play."""

from datetime import date, timedelta
from typing import Annotated, ClassVar, Self

import msgspec
from msgspec.structs import replace

from common.errors import BadInput
from common.text import quoted, to_jersey
from game.records.game import checked_name
from league.days import month_start
from league.entries.entry import LeagueEntry
from league.league import League
from league.questions import Ask, TeamName
from league.season.books import Departure, Player, Wearer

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
    new.spells, new.listed = [], False
    new.set_active(not most or sum(one.active for one in roster.values()) < most, since)
    roster[number] = new
    league.books.wearers.setdefault(team, []).append(Wearer(number, new.name, since))


def remove(league: League, team: str, number: str, how: str) -> Player:
    """`how` completes 'He was ...'."""
    leaver = player(league, team, number)
    del league.books.rosters[team][number]
    league.books.departed.setdefault(team, []).append(Departure(number, leaver.name, how))
    return leaver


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


class _OfARoster(LeagueEntry, frozen=True, kw_only=True):
    needs: ClassVar[str] = "roster_limit"
    team: TeamName


class NewRoster(_OfARoster, frozen=True, kw_only=True, tag="roster"):
    """Take in one team's roster, or every team's, from a table of numbers, names and, if known, grams."""

    team: Annotated[str, Ask("Team", "leave it out for a file with every team's", among="teams")] = ""
    figures: tuple[RosterFigure, ...] = ()
    since: date | None = None
    unlisted: tuple[str, ...] = ()
    """The numbers of those who are not in the table, and stay because an entry brought them in."""
    weighed_in: tuple[str, ...] = ()
    """The numbers of those whose weight is a weigh-in's."""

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
            one = kept[figure.number]
            one.weighed_in = figure.number in self.weighed_in or (one.weighed_in and not figure.grams)
            one.grams, one.listed = figure.grams or one.grams, figure.number not in self.unlisted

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
        changes = self._changes(league.books.rosters[self.team])
        return f"{self.team} has a roster of {len(self.figures)}.{changes}{over}"

    def _changes(self, old: dict[str, Player]) -> str:
        changes = []
        for new in self.figures if old else ():
            was = old.get(new.number)
            if was is None or was.name != new.name:
                changes.append(f"#{new.number} {new.name} is new")
            elif new.grams and new.grams != was.grams:
                before = f"{was.grams:g} g" if was.grams else "no weight"
                changes.append(f"#{new.number} goes from {before} to {new.grams:g} g")
        return f" {'; '.join(changes)}." if changes else ""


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
        remove(league, self.team, self.number, "released")

    def told(self, league: League) -> str:
        return f"{self.who(league)} was released."


class WeighIn(_OfAPlayer, frozen=True, kw_only=True):
    """Weigh a figure with its base. One over the limit may not play until it passes."""

    needs: ClassVar[str] = "most_grams"
    grams: Annotated[float, Ask("Grams", low=0.1, high=99)]

    def apply(self, league: League, number: int) -> None:
        weighed = player(league, self.team, self.number)
        weighed.grams, weighed.weighed_in = self.grams, True

    def told(self, league: League) -> str:
        most = league.books.settings.most_grams
        verdict = f"over {most:g} g" if self.grams > most else "passed"
        old = player(league, self.team, self.number).grams
        was = f" (was {old:g} g)" if old and old != self.grams else ""
        return f"{self.who(league)} weighs {self.grams:g} g{was}: {verdict}."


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
