"""Trades, and the windows in which they may be made."""

import re
from datetime import date
from typing import Annotated, ClassVar, Self

import msgspec
from msgspec.structs import replace

from common.errors import BadInput
from common.text import quoted
from league.entries.entry import LeagueEntry
from league.league import League
from league.questions import Ask, TeamName
from league.season import picks, rosters
from league.season.books import BONUS, Period, Pick

_PLAYER = re.compile(r"(#? ?\d{1,3})(?: +as +(#? ?\d{1,3}))?", re.IGNORECASE)
_HOW = "jersey numbers and picks, such as: 12, 30 as 31, round 2"


class Window(LeagueEntry, frozen=True, kw_only=True):
    """Name the days on which trades may be made."""

    needs: ClassVar[str] = "trades"
    opens: Annotated[date, Ask("First day")]
    closes: Annotated[date, Ask("Last day")]
    mid_season: Annotated[bool, Ask("Mid-season", "limits trades, and fixes the draft order before it")] = (
        False
    )

    def checked(self, league: League) -> Self:
        if self.closes < self.opens:
            raise BadInput(f"The window cannot close on '{self.closes}', before it opens. Swap the two days.")
        return self

    def apply(self, league: League, number: int) -> None:
        league.books.windows.append(Period(self.opens, self.closes, self.mid_season))

    def told(self, league: League) -> str:
        return (
            f"{'Mid-season t' if self.mid_season else 'T'}rades are open from {self.opens} to {self.closes}."
        )


class Parcel(msgspec.Struct, frozen=True):
    """What one side gives in a trade."""

    players: dict[str, str]
    """Each one's new number, by his old."""
    picks: tuple[Pick, ...]

    def __len__(self) -> int:
        return len(self.players) + len(self.picks)


def _parcel(league: League, team: str, text: str) -> Parcel:
    players, chosen = {}, []
    for item in picks.items(text):
        if found := _PLAYER.fullmatch(item):
            players[rosters.number_of(found[1])] = rosters.number_of(found[2] or found[1])
        elif re.search("round|bonus", item, re.IGNORECASE):
            chosen.append(_tradable(league, team, picks.read_pick(league, item, team)))
        else:
            raise BadInput(f"{quoted(item)} cannot be traded: no cash, loans or promises. Give {_HOW}.")
    if not players and not chosen:
        raise BadInput(f"'{team}' must give something. Give {_HOW}.")
    return Parcel(players, tuple(dict.fromkeys(chosen)))


def _tradable(league: League, team: str, pick: Pick) -> Pick:
    year, over = picks.draft_year(league), league.champion is not None
    if not year <= pick.year <= year + over:
        raise BadInput(
            f"The pick '{pick}' cannot be traded now: only those of {year} can, "
            f"and those of {year + 1} once this season has its champion."
        )
    if pick.round == BONUS and not (over and pick.year == year and picks.bonus_after(league, pick.team)):
        raise BadInput(
            f"The pick '{pick}' has not been awarded. Bonus picks are earned when the season ends."
        )
    return pick


class Trade(LeagueEntry, frozen=True, kw_only=True):
    """Two teams swap players and picks."""

    needs: ClassVar[str] = "trades"
    team: TeamName
    gives: Annotated[str, Ask("Gives", _HOW)]
    partner: Annotated[str, Ask("Other team", among="teams")]
    gets: Annotated[str, Ask("Gets", "'30 as 31' gives a player a new number")]
    parcels: tuple[Parcel, ...] = ()
    mid_season: bool = False
    since: date | None = None

    def checked(self, league: League) -> Self:
        books = league.books
        if self.team == self.partner:
            raise BadInput(f"'{self.team}' cannot trade with itself. Choose another team.")
        windows = [window for window in books.windows if window.opens <= self.day <= window.closes]
        if books.settings.trades == "in-windows" and not windows:
            raise BadInput(
                f"No trading window is open on '{self.day}'. The commissioner enters a window first."
            )
        mid_season = any(w.mid_season for w in windows) if windows else rosters.in_season(league)
        given, got = _parcel(league, self.team, self.gives), _parcel(league, self.partner, self.gets)
        for team, lost, gained in ((self.team, given, got), (self.partner, got, given)):
            total, most = books.gained[team] + len(gained), books.settings.mid_season_limit
            if mid_season and most and total > most:
                raise BadInput(
                    f"'{team}' would gain {total} players and picks in mid-season; {most} is the limit."
                )
            if league.champion is None and books.settings.roster_limit:
                rosters.check_room(league, team, len(gained.players) - len(lost.players))
        return replace(
            self, parcels=(given, got), mid_season=mid_season, since=rosters.takes_effect(league, self.day)
        )

    def apply(self, league: League, number: int) -> None:
        books, moving = league.books, []
        for giver, taker, parcel in zip(
            (self.team, self.partner), (self.partner, self.team), self.parcels, strict=True
        ):
            for old, new in parcel.players.items():
                moving.append((taker, new, rosters.remove(league, giver, old, "traded")))
            for pick in parcel.picks:
                picks.check_holds(league, giver, pick)
                books.owners[pick] = taker
            books.gained[taker] += len(parcel) * self.mid_season
        for taker, new, player in moving:
            if new in books.rosters[taker]:
                raise BadInput(
                    f"{taker} has a number '{new}' already. Give him another, as in '{new} as 99'."
                )
            rosters.add(league, taker, new, player, self.since or self.day)

    def rests_on(self, league: League) -> object:
        sides = zip((self.team, self.partner), self.parcels, self.parcels[::-1], strict=True)
        return [
            (
                [rosters.name_of(league, team, number) for number in lost.players],
                rosters.has_room(league, team, len(gained.players) - len(lost.players))
                or league.champion is not None,
            )
            for team, lost, gained in sides
        ]

    def told(self, league: League) -> str:
        given, got = (
            ", ".join(
                [
                    *(f"#{n} {rosters.player(league, team, n).name}" for n in parcel.players),
                    *map(str, parcel.picks),
                ]
            )
            for team, parcel in zip((self.team, self.partner), self.parcels, strict=True)
        )
        return f"{self.team} traded {given} to {self.partner} for {got}."
