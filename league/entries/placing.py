"""Finding games new rounds and boards while the day goes on.

A game that has gone out stays where it is, no game goes into a round that is over, and none comes before a
game that it waits for.
"""

from collections.abc import Collection, Sequence
from dataclasses import replace
from datetime import date
from math import inf

from league.league import League
from league.playoffs.draw import Match, MatchPlaces, Places
from league.schedule.fixtures import Fixture, Pairing
from league.schedule.pairings import Meeting
from league.schedule.plan import Plan
from league.schedule.refitting import refit


def _present_round(league: League, games: Collection[Fixture]) -> int:
    last = max((game.round for game in games), default=0)
    waiting = min((game.round for game in games if not game.score and not game.flex), default=last + 1)
    return max([waiting, *(game.round for game in games if game.id in league.gone_out and not game.flex)])


def _stays(league: League, game: Fixture, now: float) -> bool:
    """While its board is there: the round in progress, and the host's own moves."""
    moved = league.moved.get(game.id)
    is_out = game.id in league.begun or game.id in league.gone_out
    return game.round <= now or is_out or bool(moved and moved.round)


def regular_places(
    league: League, boards: Sequence[int], today: date, newcomers: Sequence[Meeting] = ()
) -> tuple[Pairing, ...]:
    """The games before the playoffs on those boards, then a late team's."""
    games, last = league.regular, max((game.round for game in league.regular), default=0)
    now = _present_round(league, games)
    if league.plan.first_day:  # No game is put on a day that has gone by.
        now = next((n for n in range(now, last + 1) if (league.plan.day_of(n) or today) >= today), now)
    fixed = {game.id for game in games if game.score or (game.board in boards and _stays(league, game, now))}
    # A flex game is in no round, so it needs only a board that is there.
    fixed |= {game.id for game in games if game.flex}
    games = [
        replace(game, board=boards[0]) if game.flex and not game.score and game.board not in boards else game
        for game in games
    ]
    choices = [refit(games, fixed, boards, now, newcomers)]
    if not newcomers and len(boards) > len(league.plan.in_use(league.boards)):
        earlier = [game if game.id in fixed else _as_it_was(league, game, boards) for game in games]
        choices.insert(0, refit(earlier, fixed, boards, now))
        choices += [refit(one, fixed, boards, now, close_up=True) for one in (earlier, games)]
    return min(choices, key=lambda places: max((place.round for place in places), default=0))


def _as_it_was(league: League, game: Fixture, boards: Sequence[int]) -> Fixture:
    """When just these boards were last in use."""
    layout, index = league.layouts.get(tuple(boards)), int(game.id) - 1
    if layout is None or index >= len(layout.pairings):
        return game
    place, moved = layout.pairings[index], layout.moved.get(game.id)
    if moved and moved.round:
        return replace(game, round=moved.round, board=moved.board or place.board)
    return replace(game, round=place.round, board=place.board)


def playoff_places(league: League, plan: Plan, boards: Sequence[int]) -> Places:
    """On those boards, which are the plan's. Until the playoffs begin they follow the last round."""
    if not league.regular_season_over:
        return {}
    now = _present_round(league, league.fixtures.values())
    present = league.playoffs.places
    fixed = {match.title: _fixed_places(league, match, boards, now) for match in league.playoffs.matches}
    wishes = [present]
    if len(boards) > len(league.plan.in_use(league.boards)):
        layout = league.layouts.get(tuple(boards))
        wishes = [layout.places if layout else {}, {}, present]
    trial = replace(league, plan=plan)
    choices = [_laid_out(trial, fixed, wished, boards, now) for wished in wishes]
    return min(choices, key=lambda places: max((one[-1][0] for one in places.values()), default=0))


def places_after_move(league: League, game: Fixture, number: int, board: int) -> Places:
    """With that playoff game in its new place. The games that wait for it, or were in its way, go later."""
    boards, now = league.plan.in_use(league.boards), _present_round(league, league.fixtures.values())
    present = league.playoffs.places
    fixed = {match.title: _fixed_places(league, match, boards, inf) for match in league.playoffs.matches}
    title = match_of(league, game).title
    fixed[title] = (*fixed[title][:-1], (number, board))
    return _laid_out(league, fixed, present, boards, now)


def match_of(league: League, game: Fixture) -> Match:
    return next(match for match in league.playoffs.matches if game in match.games)


def last_round_waited_for(league: League, game: Fixture) -> int:
    match = match_of(league, game)
    own = (earlier.round for earlier in match.games[:-1] if not earlier.flex)
    return max(match.home.ready, match.away.ready, *(regular.round for regular in league.regular), *own)


def _fixed_places(league: League, match: Match, boards: Sequence[int], now: float) -> MatchPlaces:
    """Of its games that stay. A flex game is in no round, so it needs only a board that is there."""
    places = league.playoffs.places[match.title]
    if match.winner:
        return places
    return tuple(
        (number, game.board if game.score or game.board in boards else boards[0])
        for (number, _), game in zip(places, match.games, strict=False)
        if game.score or game.flex or (game.board in boards and _stays(league, game, now))
    )


def _laid_out(league: League, fixed: Places, wished: Places, boards: Sequence[int], now: int) -> Places:
    """A game that is not fixed has the place that is wished for it, or else the first free one."""
    kept, taken = dict(fixed), {place for places in fixed.values() for place in places}
    for title, places in wished.items():
        for place in places[len(fixed.get(title, ())) :]:
            if place in taken or place[0] < now or place[1] not in boards:
                break
            kept[title] = (*kept.get(title, ()), place)
    while True:
        # A place that turns out to be too early is given up, so that another game may have it.
        found = league.draw(kept, now).places
        used = {title: _common_start(places, found.get(title, ())) for title, places in kept.items()}
        if used == kept:
            return found
        kept = used


def _common_start(one: MatchPlaces, other: MatchPlaces) -> MatchPlaces:
    same = 0
    while same < min(len(one), len(other)) and one[same] == other[same]:
        same += 1
    return one[:same]
