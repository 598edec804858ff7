"""The entries that set a league's teams, format and boards, and draw up its games."""

import secrets
from collections.abc import Sequence
from dataclasses import replace as changed
from typing import Annotated, Literal, Self

from msgspec import field
from msgspec.structs import replace

from common.errors import BadInput
from common.text import counted
from league.entries.entry import LeagueEntry
from league.entries.placing import playoff_places, regular_places
from league.league import Layout, League, Moved
from league.playoffs.draw import Places
from league.questions import Ask, changed_answers
from league.schedule import pairings
from league.schedule.clubs import Club, changed_clubs
from league.schedule.fixtures import Fixture, Pairing
from league.schedule.pairings import Meeting
from league.schedule.plan import MOST_BOARDS, Plan


class Schedule(LeagueEntry, frozen=True, kw_only=True):
    """The teams, the format and every game before the playoffs."""

    clubs: tuple[Club, ...]
    plan: Plan
    pairings: tuple[Pairing, ...] = ()
    toss: tuple[str, ...] = ()
    drawn: Literal["", "afresh", "around"] = ""
    """'around' keeps the games that there were. Format 1 did not say."""
    places: Places = field(default_factory=dict)
    pinned: dict[str, tuple[int, int, int]] = field(default_factory=dict)
    """What format 2 had for `places`: a match's first round, its board and its number of games."""
    forgets: tuple[str, ...] = ()
    """Results that had stopped counting, and must not count for a game of the new playoffs."""

    def checked(self, league: League) -> Self:
        boards = _boards(self.plan, self.clubs)
        plan = replace(self.plan, out=tuple(board for board in self.plan.out if board <= boards))
        check_plan(plan, self.clubs)
        _check_leavers(league, self.clubs)
        entry, teams = replace(self, plan=plan), [club.name for club in self.clubs]
        if (league.under_way or boards == league.boards) and not entry._changes_who_meets(league):
            return entry._around(league)
        if league.scores:
            game = next(iter(league.scores))
            raise BadInput(
                f"Games have been played, from entry {league.entered[game]} on ({league.scores[game]}), "
                "so who meets whom can no longer change. Enter a late team, a rename or a withdrawal, or "
                "reverse the results."
            )
        same = set(league.toss) == set(teams)
        toss = league.toss if same else tuple(secrets.SystemRandom().sample(teams, len(teams)))
        in_use = plan.in_use(boards)
        games = pairings.draw_up(self.clubs, replace(plan, boards=len(in_use)) if plan.out else plan)
        if plan.out:
            games = tuple(replace(game, board=in_use[game.board - 1]) for game in games)
        return replace(entry, pairings=games, toss=toss, drawn="afresh")

    def _changes_who_meets(self, league: League) -> bool:
        plan = self.plan
        if [club.name for club in self.clubs] != list(league.clubs) or plan.pairing != league.plan.pairing:
            return True
        by_group = plan.format == "pools" or bool(plan.pairing and plan.division_meetings)
        return by_group and list(pairings.groups(self.clubs, plan).values()) != list(league.groups.values())

    def _around(self, league: League) -> Self:
        entry = replace(
            self, pairings=league.pairings, toss=league.toss, drawn="around", places=league.places
        )
        if self.plan.shape != league.plan.shape or pairings.groups(self.clubs, self.plan) != league.groups:
            _check_playoffs(league, changed(league, plan=self.plan, clubs={c.name: c for c in self.clubs}))
            forgets = tuple(game for game in league.scores if game not in league.fixtures)
            entry = replace(entry, places={}, forgets=forgets)
        in_use = self.plan.in_use(_boards(self.plan, self.clubs))
        if in_use == league.plan.in_use(league.boards):
            return entry
        places = playoff_places(league, self.plan, in_use) if self.plan.shape == league.plan.shape else {}
        return replace(entry, pairings=regular_places(league, in_use, self.day), places=places)

    def apply(self, league: League, number: int) -> None:
        teams = {club.name for club in self.clubs}
        if set(self.toss) != teams or any(p.home not in teams or p.away not in teams for p in self.pairings):
            raise BadInput("The schedule's teams are not the league's.")
        if len(teams) < len(self.clubs):
            raise BadInput("Two teams would have one name.")
        before = Layout(league.pairings, dict(league.moved), league.places)
        league.layouts = league.layouts | {tuple(league.plan.in_use(league.boards)): before}
        league.moved = self._moves_kept(league)
        league.admit((club.name for club in self.clubs), number)
        league.clubs = {club.name: club for club in self.clubs}
        league.plan, league.pairings, league.toss = self.plan, self.pairings, self.toss
        league.founded = league.founded or self.day.year
        league.places = self.places or {
            title: tuple((number, board) for number in range(first, first + games))
            for title, (first, board, games) in self.pinned.items()
        }
        league.withdrawn = {team: seeded for team, seeded in league.withdrawn.items() if team in league.clubs}
        league.docked = {team: wins for team, wins in league.docked.items() if team in league.clubs}
        for game in self.forgets:
            league.take_away(game)
            league.replays.discard(game)
        if self.drawn == "afresh":
            league.layouts, league.replays = {}, set()
            for missed in (one for days in league.books.missed.values() for one in days.values()):
                missed.games.clear()

    def _moves_kept(self, league: League) -> dict[str, Moved]:
        if self.drawn == "afresh":
            return {}
        if self.drawn == "around":
            in_use = {None, *self.plan.in_use(_boards(self.plan, self.clubs))}
            kept = {game: move for game, move in league.moved.items() if move.board in in_use}
            flex = {game: changed(m, board=None) for game, m in league.moved.items() if m.round is None}
            return flex | kept
        if self.pairings == league.pairings:
            return league.moved
        same = _meetings(self.pairings) == _meetings(league.pairings)
        return {game: move for game, move in league.moved.items() if same and move.round is None}

    def rests_on(self, league: League) -> object:
        """It is stored whole, so it takes for granted all that it left as it was."""
        ids, old, teams = league.ids, _meetings(league.pairings), list(league.clubs)
        was = [ids[team] for team in teams], [(ids[home], ids[away]) for home, away in old], league.plan
        new = _meetings(self.pairings)
        keeps = new[: len(old)] == old and [club.name for club in self.clubs[: len(teams)]] == teams
        same_playoffs = self.plan.shape == league.plan.shape and len(self.clubs) == len(teams) and new == old
        upsets = [game for game in league.scores if not (keeps and (game.isdigit() or same_playoffs))]
        moves = {game: move for game, move in league.moved.items() if move.round}
        leavers = [ids[team] for team in _leavers(league, self.clubs) if team in league.books.first_entry]
        places = league.places if self.places else None
        return was, upsets, leavers, moves if self.pairings != league.pairings else None, places

    def warnings(self, league: League) -> list[str]:
        lines = []
        for team in _leavers(league, self.clubs):
            roster = len(league.books.rosters.get(team, ()))
            lines.append(f"{team} leaves the league{f', with its roster of {roster}' if roster else ''}.")
        if self.drawn == "afresh" and league.moved:
            lines.append(f"The games are drawn up afresh, which undoes {counted(len(league.moved), 'move')}.")
        if self.drawn == "around":
            if moves := len(self.pairings) - sum(map(_is_where, league.regular, self.pairings)):
                lines.append(f"{counted(moves, 'game')} to come will have a new round or board.")
            boards = _boards(self.plan, self.clubs)
            if gone := [str(n) for n in league.plan.in_use(league.boards) if n > boards]:
                lines.append(
                    f"This takes away board {', '.join(gone)}. If it is another board that is lost, keep the "
                    "number of boards, and enter that 'board' as out of use."
                )
        return lines

    def told(self, league: League) -> str:
        changes = changed_answers(league.plan, self.plan)
        changes += self.plan.changed_rules(league.plan)
        if league.clubs:
            changes += changed_clubs(league.clubs, self.clubs)
        if not self.clubs:
            return " ".join([*changes, "There are no teams yet."])
        if self.drawn == "around":
            return " ".join(changes)
        return " ".join([self.summary, *changes])

    @property
    def summary(self) -> str:
        rounds = max((game.round for game in self.pairings), default=0)
        games = f": {counted(len(self.pairings), 'game')} in {counted(rounds, 'round')}" if rounds else ""
        if rounds and (self.plan.format != "round-robin" or self.plan.advance > 1):
            games += ", then playoffs"
        return f"Scheduled {len(self.clubs)} teams, {self.plan.format}{games}."


class Rescheduling(LeagueEntry, frozen=True, kw_only=True):
    """An entry that works out a schedule, and keeps it."""

    schedule: Schedule | None = None

    def apply(self, league: League, number: int) -> None:
        if self.schedule:
            self.schedule.apply(league, number)

    def rests_on(self, league: League) -> object:
        return self.schedule and self.schedule.rests_on(league)


class BoardInUse(Rescheduling, frozen=True, kw_only=True, tag="board"):
    """Take one board out of use, or bring it back. Games in progress on the others stay where they are."""

    board: Annotated[int, Ask("Board", low=1, high=MOST_BOARDS)]
    in_use: Annotated[bool, Ask("In use")] = False

    def checked(self, league: League) -> Self:
        check_board(league, self.board, must_work=False)
        if (self.board not in league.plan.out) == self.in_use:
            raise BadInput(f"Board '{self.board}' is {self._state} already. Check its number.")
        plan = replace(league.plan, out=tuple(sorted({*league.plan.out} ^ {self.board})))
        return replace(
            self,
            schedule=Schedule(day=self.day, clubs=tuple(league.clubs.values()), plan=plan).checked(league),
        )

    @property
    def _state(self) -> str:
        return "in use" if self.in_use else "out of use"

    def warnings(self, league: League) -> list[str]:
        return self.schedule.warnings(league) if self.schedule else []

    def told(self, league: League) -> str:
        return f"Board {self.board} is {self._state}."


def check_board(league: League, board: int, must_work: bool = True) -> None:
    if board > league.boards:
        raise BadInput(
            f"There is no board '{board}': this league has {counted(league.boards, 'board')}. "
            "Choose one of those, or raise Boards in the set-up."
        )
    if must_work and board in league.plan.out:
        raise BadInput(f"Board '{board}' is out of use. Choose another, or bring it back first.")


def _boards(plan: Plan, clubs: Sequence[Club]) -> int:
    return plan.boards or max(1, len(clubs) // 2)


def _meetings(games: Sequence[Pairing]) -> list[Meeting]:
    return [(game.home, game.away) for game in games]


def _is_where(game: Fixture, place: Pairing) -> bool:
    return (game.round, game.board) == (place.round, place.board)


def _leavers(league: League, clubs: Sequence[Club]) -> list[str]:
    staying = {club.name for club in clubs}
    return [team for team in league.clubs if team not in staying]


def _check_leavers(league: League, clubs: Sequence[Club]) -> None:
    books = league.books
    if early := {club.name for club in clubs} & {club.name for club in books.expansion}:
        raise BadInput(f"'{min(early)}' joins next season. Reverse its expansion entry to have it now.")
    pending = [(pick.team, owner) for pick, owner in books.owners.items() if pick.year > league.year]
    for team in _leavers(league, clubs):
        if team in books.first_entry:
            reason = f"entry {books.first_entry[team]} is about it"
        elif any(team in trade for trade in pending):
            reason = "it has a part in a traded pick"
        else:
            continue
        raise BadInput(
            f"'{team}' cannot be left off the list, since {reason}. Enter a rename or a withdrawal, or "
            "reverse that first."
        )


def _check_playoffs(league: League, trial: League) -> None:
    """A result of the playoffs stays the result of the same match."""
    titles = {game.id: match.title for match in trial.playoffs.matches for game in match.games}
    for match in league.playoffs.matches:
        for game in match.games:
            if game.id in league.scores and titles.get(game.id) != match.title:
                raise BadInput(
                    f"Entry {league.entered[game.id]} is the result of {game}, and these playoffs "
                    "would have no such game. Void or reverse it first."
                )


def check_plan(plan: Plan, clubs: Sequence[Club]) -> None:
    if plan.series % 2 == 0:
        raise BadInput(f"A series of '{plan.series}' games could end level. Choose an odd number.")
    if len(plan.out) >= _boards(plan, clubs):
        raise BadInput(f"With board '{plan.out[-1]}' out of use, there would be none. Add a board first.")
    if not clubs:
        return
    groups = pairings.groups(clubs, plan)
    if "" in groups and (plan.format == "divisions" or plan.division_meetings or (plan.format == "pools")):
        raise BadInput(
            f"'{groups[''][0]}' has no division, and this format needs one. Give every team its own."
        )
    smallest = min(map(len, groups.values())) if plan.format == "pools" else len(clubs)
    if smallest < 2:
        raise BadInput(
            f"{len(clubs)} teams in '{len(groups)}' pools leave one with no opponent. Use fewer pools."
        )
    if plan.advance > smallest and plan.format in ("pools", "round-robin"):
        raise BadInput(f"'{plan.advance}' teams cannot advance out of {smallest}. Choose a smaller number.")
