"""A game on the schedule, and its result."""

from dataclasses import dataclass
from datetime import date
from typing import Literal

import msgspec

MOST_POINTS = 999


class Pairing(msgspec.Struct, frozen=True, array_like=True):
    """A game before the playoffs, as it is stored. Its place in the list is its number."""

    round: int
    board: int
    home: str
    away: str


class Score(msgspec.Struct, frozen=True, omit_defaults=True):
    """The result of one game, as it was entered."""

    game: str
    home: str
    away: str
    home_score: int
    away_score: int
    played: date | None = None
    forfeit: Literal["", "home", "away", "both"] = ""
    """Who gave the game up."""
    ticket: str = ""
    """The log that the score came from, if it was not typed."""
    either_day: tuple[date, ...] = ()
    """In place of `played`, for a date such as 3/4/2027: as read with the month first, then the day first."""

    @property
    def points(self) -> tuple[int, int]:
        """The home team's, then the visitors'."""
        return self.home_score, self.away_score

    @property
    def winner(self) -> str | None:
        if self.forfeit:
            return {"home": self.away, "away": self.home}.get(self.forfeit)
        if self.home_score == self.away_score:
            return None
        return self.home if self.home_score > self.away_score else self.away

    def __str__(self) -> str:
        """The visitors first, as everywhere."""
        if self.forfeit:
            quitters = {"home": self.home, "away": self.away}.get(self.forfeit, "both teams")
            return f"{self.away} at {self.home}, forfeited by {quitters}"
        return f"{self.away} {self.away_score}, {self.home} {self.home_score}"


@dataclass(frozen=True, slots=True)
class Fixture:
    """Two teams, and when and where they meet."""

    id: str
    round: int
    board: int
    home: str
    away: str
    day: date | None = None
    stage: str = ""
    """Empty before the playoffs."""
    score: Score | None = None
    flex: bool = False
    """Put off, to be played outside its round."""

    @property
    def title(self) -> str:
        return self.stage or f"Round {self.round}"

    @property
    def teams(self) -> frozenset[str]:
        return frozenset((self.home, self.away))

    def __str__(self) -> str:
        return f"{self.title}, {self.away} at {self.home} (game {self.id})"
