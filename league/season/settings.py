"""Which procedures a league uses, and their limits. Zero or 'no' turns one off."""

from typing import Annotated, Literal

import msgspec

from league.questions import Ask


class SeasonSettings(msgspec.Struct, frozen=True, kw_only=True):
    """One value for each of a season's procedures."""

    year: Annotated[int, Ask("Season", "its year; the draft that follows has the next", 1900, 2999)] = 0
    roster_limit: Annotated[int, Ask("Roster limit", "figures a team may own; 0 for no rosters", 0, 999)] = 0
    active_limit: Annotated[int, Ask("Active limit", "of those, how many may play; 0 for all", 0, 999)] = 0
    most_grams: Annotated[float, Ask("Weight limit", "grams with the base; 0 for no weigh-in", 0, 99)] = 0
    monthly_moves: Annotated[
        bool, Ask("Monthly moves", "roster moves count from the next month, and playoffs need a full month")
    ] = False
    trades: Annotated[Literal["no", "any-time", "in-windows"], Ask("Trades")] = "no"
    mid_season_limit: Annotated[
        int, Ask("Mid-season limit", "players and picks gained; 0 for any", 0, 99)
    ] = 0
    draft_rounds: Annotated[int, Ask("Draft rounds", "0 for no draft", 0, 30)] = 0
    penalties: Annotated[bool, Ask("Penalty points", "with their cost in picks")] = False
    report_by: Annotated[int, Ask("Report by", "the day of a game's month; 0 for no deadline", 0, 23)] = 0
    protests: Annotated[bool, Ask("Protests")] = False
    votes: Annotated[bool, Ask("Votes", "on rules and on new coaches")] = False
    absences: Annotated[bool, Ask("Absences", "the second unexcused one forfeits and suspends")] = False
    dues: Annotated[float, Ask("Dues", "for a season; 0 for none", 0, 99_999, is_money=True)] = 0

    def allow(self, setting: str) -> bool:
        """With 'any', whether any procedure is on."""
        if setting == "any":
            return any(self.allow(name) for name in self.__struct_fields__ if name != "year")
        return getattr(self, setting) not in (0, "no")
