"""Protests and votes."""

from typing import Annotated, ClassVar, Literal, Self

from msgspec.structs import replace

from common.errors import BadInput
from league.days import month_start
from league.entries.competition import OfAGame
from league.entries.entry import LeagueEntry
from league.league import League
from league.questions import Ask, TeamName
from league.season.books import Dispute
from league.season.conduct import GOOD, charge, standing


class Protest(OfAGame, frozen=True, kw_only=True):
    """Protest a game, by the end of the month after it. Attach the play's video, if there is one."""

    needs: ClassVar[str] = "protests"
    team: TeamName
    reason: Annotated[str, Ask("Reason")]
    play: Annotated[int | None, Ask("Play", "its number in the play-by-play", 1)] = None

    def checked(self, league: League) -> Self:
        game = league.fixture(self.game)
        if game.score is None or self.team not in game.teams:
            raise BadInput(f"'{self.team}' has not played {game}, and so cannot protest it.")
        played = game.score.played or game.day or league.reported.get(game.id, self.day)
        if self.day >= month_start(played, 2):
            raise BadInput(
                f"'{self.day}' is too late: a game of {played} is protested by the end of the next month."
            )
        return replace(self, game=game.id)

    def apply(self, league: League, number: int) -> None:
        league.books.disputes[number] = Dispute(self.game, self.team, self._words())

    def rests_on(self, league: League) -> object:
        return self.game in league.scores

    def _words(self) -> str:
        play = f", play {self.play}" if self.play else ""
        return f"{self.team} protests game {self.game}{play}: {self.reason}"

    def told(self, league: League) -> str:
        return self._words()


class ProtestVerdict(LeagueEntry, frozen=True, kw_only=True, tag="verdict"):
    """Rule on a protest. A replay costs the other team a point, and a capricious protest its own."""

    needs: ClassVar[str] = "protests"
    protest: Annotated[int, Ask("Protest", "its number in the log", 1, 10**9)]
    finding: Annotated[Literal["overruled", "capricious", "upheld", "replay"], Ask("Finding")]
    charged: str = ""

    def checked(self, league: League) -> Self:
        dispute = self._dispute(league)
        if dispute.verdict:
            raise BadInput(f"Protest '{self.protest}' was decided already. Reverse that verdict first.")
        if self.finding not in ("capricious", "replay") or not league.books.settings.penalties:
            return self
        (other,) = league.fixture(dispute.game).teams - {dispute.team}
        return replace(self, charged=other if self.finding == "replay" else dispute.team)

    def rests_on(self, league: League) -> object:
        return self._dispute(league).verdict

    def _dispute(self, league: League) -> Dispute:
        if self.protest not in league.books.disputes:
            raise BadInput(
                f"Entry '{self.protest}' is not a protest of this season. Look in the log for its number."
            )
        return league.books.disputes[self.protest]

    def apply(self, league: League, number: int) -> None:
        dispute = self._dispute(league)
        dispute.verdict = self.finding
        if self.finding == "replay":
            league.take_away(dispute.game)
        if self.charged:
            charge(
                league,
                self.day,
                self.charged,
                f"{'upheld' if self.finding == 'replay' else 'capricious'}-protest",
                1,
            )

    def told(self, league: League) -> str:
        return f"Protest {self.protest}: {self.finding}." + (
            f" A penalty point to {self.charged}." if self.charged else ""
        )


def votes_needed(teams: int, cast: int) -> int:
    """One more than half the league, or two thirds of those who voted, whichever is fewer. Never a tie."""
    return max(cast // 2 + 1, min(teams // 2 + 1, round(2 * cast / 3)))


class _Ballot(LeagueEntry, frozen=True, kw_only=True):
    needs: ClassVar[str] = "votes"
    yes: Annotated[tuple[str, ...], Ask("For", "teams, with commas between")] = ()
    no: Annotated[tuple[str, ...], Ask("Against", "the rest abstain")] = ()

    def checked(self, league: League) -> Self:
        if not self.yes and not self.no:
            raise BadInput("Nobody voted. Name the teams that were for it, and those against.")
        if both := set(self.yes) & set(self.no):
            raise BadInput(f"'{min(both)}' cannot vote both ways. Take it off one list.")
        for team in self.yes + self.no:
            if (status := standing(league, team)) != GOOD:
                raise BadInput(
                    f"'{team}' has no vote, since its standing is: {status}. Take it off the list."
                )
        return self


class Vote(_Ballot, frozen=True, kw_only=True):
    """Count a vote on a rule."""

    proposal: Annotated[str, Ask("Proposal")]

    def told(self, league: League) -> str:
        needed = votes_needed(len(league.clubs), len(self.yes + self.no))
        outcome = "Passed" if len(self.yes) >= needed else "Failed"
        return f"{outcome}, {len(self.yes)} to {len(self.no)} with {needed} needed: {self.proposal}"


class Approval(_Ballot, frozen=True, kw_only=True):
    """Count the vote on a coach who is on probation. Two thirds admit him; a majority gives one more year."""

    team: TeamName

    def checked(self, league: League) -> Self:
        if standing(league, self.team) == "expelled":
            raise BadInput(f"The coach of '{self.team}' is expelled. Enter a standing to let him back in.")
        return _Ballot.checked(self, league)

    def rests_on(self, league: League) -> object:
        return self._outcome(league)

    def _outcome(self, league: League) -> str:
        status = league.books.status.get(self.team, GOOD)
        if not status.endswith("probation"):
            raise BadInput(f"The coach of '{self.team}' is not on probation, so there is nothing to vote on.")
        if len(self.yes) >= 2 * len(self.no):
            return GOOD
        return "second probation" if len(self.yes) > len(self.no) and status == "probation" else "expelled"

    def apply(self, league: League, number: int) -> None:
        league.books.status[self.team] = self._outcome(league)

    def told(self, league: League) -> str:
        count = f"{len(self.yes)} to {len(self.no)}"
        return f"By {count}, the standing of {self.team} is now: {self._outcome(league)}."
