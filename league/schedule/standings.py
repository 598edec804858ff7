"""Records, and the chain that breaks ties: percentage, head-to-head, then the coin."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from itertools import groupby
from typing import Any

from league.schedule.fixtures import Score


@dataclass(slots=True)
class TeamRecord:
    """One team's wins, losses, ties and points."""

    wins: int = 0
    losses: int = 0
    ties: int = 0
    points_for: int = 0
    points_against: int = 0

    @property
    def games(self) -> int:
        return self.wins + self.losses + self.ties

    @property
    def percentage(self) -> Fraction:
        return Fraction(2 * self.wins + self.ties, 2 * self.games or 1)

    def count(self, score: Score, team: str) -> None:
        tied = score.winner is None and not score.forfeit
        self.wins += score.winner == team
        self.ties += tied
        self.losses += score.winner != team and not tied
        ours, theirs = (score.home_score, score.away_score)[:: 1 if team == score.home else -1]
        self.points_for += ours
        self.points_against += theirs

    def __str__(self) -> str:
        return f"{self.wins}-{self.losses}" + (f"-{self.ties}" if self.ties else "")


class StandingsTable:
    """Owns the teams' records, and ranks them."""

    def __init__(
        self,
        scores: Iterable[Score],
        toss: Sequence[str],
        rulings: Sequence[Sequence[str]] = (),
        docked: Mapping[str, int] | None = None,
        as_losses: Mapping[str, int] | None = None,
    ) -> None:
        """`toss` holds every team, in the order that the coin gave when the schedule was made.

        `docked` are the wins that were taken from teams, of which `as_losses` count as lost.
        """
        self.records = {team: TeamRecord() for team in toss}
        self._toss, self._rulings = {team: place for place, team in enumerate(toss)}, rulings
        self._scores: defaultdict[str, list[Score]] = defaultdict(list)
        for score in scores:
            for team in (score.home, score.away):
                self.records[team].count(score, team)
                self._scores[team].append(score)
        for team, wins in (docked or {}).items():
            record = self.records[team]
            taken = min(wins, record.wins)
            record.wins -= taken
            record.losses += min(taken, (as_losses or {}).get(team, 0))

    def levels(self, teams: Iterable[str]) -> list[list[str]]:
        """Teams with the same percentage, best first. No games at all is better than only losses."""
        return _grouped(teams, lambda team: (self.records[team].percentage, not self.records[team].games))

    def rank(self, teams: Iterable[str]) -> list[str]:
        return list(self.reasons(teams))

    def reasons(self, teams: Iterable[str]) -> dict[str, str]:
        """The teams best first, each with how its tie was broken, if it had one."""
        found: dict[str, str] = {}
        for level in self.levels(teams):
            found |= self._broken(level, "") if len(level) > 1 else {level[0]: ""}
        return {team: why if self.records[team].games else "" for team, why in found.items()}

    def unbroken(self, tied: Sequence[str]) -> list[list[str]]:
        """The groups that head-to-head cannot part, best first."""
        parts = self._head_to_head(tied)[0]
        return parts if len(parts) == 1 else [group for part in parts for group in self.unbroken(part)]

    def ruling(self, tied: Iterable[str]) -> list[str] | None:
        """The commissioner's latest order that names all of these teams."""
        wanted = set(tied)
        order = next((order for order in reversed(self._rulings) if wanted <= set(order)), None)
        return None if order is None else [team for team in order if team in wanted]

    def tossed(self, tied: Sequence[str]) -> list[str]:
        return self.ruling(tied) or sorted(tied, key=self._toss.__getitem__)

    def _head_to_head(self, tied: Sequence[str]) -> tuple[list[list[str]], dict[str, TeamRecord]]:
        among = {team: TeamRecord() for team in tied}
        for team in tied:
            for score in self._scores[team]:
                if score.home in among and score.away in among:
                    among[team].count(score, team)
        # A team that has met none of the others has shown itself neither better nor worse.
        parts = _grouped(tied, lambda team: among[team].percentage if among[team].games else Fraction(1, 2))
        return parts, among

    def _broken(self, tied: Sequence[str], so_far: str) -> dict[str, str]:
        parts, among = self._head_to_head(tied)
        if len(parts) == 1:
            how = "the commissioner's ruling" if self.ruling(tied) else "a coin toss"
            return {
                team: f"Level with {_others(tied, team)}{so_far}: placed by {how}"
                for team in self.tossed(tied)
            }
        found: dict[str, str] = {}
        for part in parts:
            if len(part) > 1:
                found |= self._broken(part, f" after head-to-head among {len(tied)} teams")
            else:
                found[part[0]] = f"Level with {_others(tied, part[0])}{so_far}: {among[part[0]]} head-to-head"
        return found


def _grouped(teams: Iterable[str], merit: Callable[[str], Any]) -> list[list[str]]:
    return [list(level) for _, level in groupby(sorted(teams, key=merit, reverse=True), merit)]


def _others(tied: Sequence[str], team: str) -> str:
    return (
        f"{len(tied) - 1} teams" if len(tied) > 4 else " and ".join(other for other in tied if other != team)
    )
