"""Random entries, reversals and changes of set-up never make the log say something else."""

from collections import Counter
from contextlib import suppress
from datetime import timedelta
from itertools import combinations, pairwise, product

from common.errors import BadInput
from league import reports
from league.file import LeagueFile
from league.log import in_force, replayed
from league.network.assignments import deal
from league.schedule.clubs import Club
from scripts.measuring.league.leagues import (
    EIGHT,
    TODAY,
    change_set_up,
    enter,
    new_file,
    play,
    reverse,
    waiting,
)
from tests.league.mangling import fuzz, undone

SHAPES = ({}, {"advance": 2}, {"format": "pools"}, {"format": "knockout"}, {"division_meetings": 1})
BOOKS = {"preset": "baefl", "first_day": TODAY, "trades": "any-time", "draft_rounds": 1, "penalties": "yes"}


def anything(dice, file):
    league, name = file.read(), dice.choice(EIGHT)
    team, other = dice.sample(list(league.clubs), 2)
    game, clubs = dice.choice([*league.fixtures, "1"]), list(league.clubs.values())
    entries = (
        ("result", {"game": game, "home_score": dice.randrange(9), "away_score": 4}),
        ("void", {"game": game}),
        ("move", {"game": game, "round": dice.choice(("", 2, 3, 9))}),
        ("late-team", {"name": name}),
        ("rename", {"team": team, "name": name}),
        ("rename", {"team": other, "name": name}),
        ("board", {"board": dice.randint(1, 2), "in_use": dice.choice(("yes", "no"))}),
        ("withdrawal", {"team": team}),
        ("dues", {"team": team, "amount": 60}),
        ("signing", {"team": team, "number": 7, "name": "Ann"}),
        ("trade", {"team": team, "gives": "round 1", "partner": other, "gets": "round 1"}),
        ("absence", {"team": team, "excuse": "unexcused", "round": dice.randint(1, 3)}),
        ("expansion", {"name": name, "division": "A"}),
    )
    set_ups = (
        {"boards": dice.randint(0, 3)},
        {"meetings": dice.randint(1, 2)},
        {"advance": dice.choice((0, 2, 4))},
        {"teams": [*clubs, Club(name, "A")] if name not in league.clubs else clubs[::-1]},
        {"teams": clubs[1:] if len(clubs) > 3 else clubs},
    )
    roll = dice.random()
    if league.champion and roll < 0.4:
        enter(file, "next-season")
    elif roll < 0.15 and waiting(league):
        play(
            file, lambda game: dice.choice((game.home, game.away)), waiting(league)[: dice.choice((1, 2, 99))]
        )
    elif roll < 0.5:
        kind, typed = dice.choice(entries)
        enter(file, kind, **typed)
    elif roll < 0.65:
        change_set_up(file, **dice.choice(set_ups))
    elif numbers := [line.number for line in in_force(file.log())[3:]]:
        reverse(file, dice.choice(numbers[-dice.choice((2, 4, 99)) :]))


def assert_every_pair_meets(league):
    plan, met = league.plan, Counter(game.teams for game in league.regular)
    group = {team: name for name, teams in league.groups.items() for team in teams}
    for pair in combinations(league.clubs, 2):
        together = group[pair[0]] == group[pair[1]]
        due = plan.meetings * (together or plan.format != "pools") + plan.division_meetings * together
        assert met.pop(frozenset(pair), 0) == (0 if plan.format == "knockout" else due), pair
    assert not met
    games = [game for game in league.regular if not game.flex]
    assert set(Counter((game.round, team) for game in games for team in game.teams).values()) <= {1}
    assert all(game.board in plan.in_use(league.boards) for game in waiting(league))


def everything(league):
    return reports.schedule(league), reports.standings(league), reports.bracket(league)


def test_whatever_is_entered_reversed_or_set_up(tmp_path):
    paths, seen = (tmp_path / f"{n}.league" for n in range(10**6)), Counter()

    def case(dice):
        clubs, path = [Club(name, "AB"[n % 2]) for n, name in enumerate(EIGHT[:4])], next(paths)
        entered, closed = {}, {}
        with new_file(path, clubs, **BOOKS, **dice.choice(SHAPES)) as file:
            with file.writing():  # One transaction, since syncing the disk would take most of the time.
                for _ in range(40):
                    before = file.read()
                    with suppress(BadInput):
                        anything(dice, file)
                        seen[file.log()[-1].entry.kind()] += 1
                    league = file.read()
                    assert_every_pair_meets(league)
                    for game in (game for game in league.fixtures.values() if game.id in league.scores):
                        what = (league.season, league.ids[game.home], league.ids[game.away])
                        assert entered.setdefault((league.entered[game.id], game.id), what) == what
                        if game.id.isdigit():
                            paired = league.pairings[int(game.id) - 1]
                            assert {paired.home, paired.away} == game.teams
                    if league.season > before.season and file.log()[-1].entry.kind() == "next-season":
                        assert everything(league.past[-1]) == everything(before)
                    for past in league.past:
                        closer = [x.number for x in in_force(file.log()) if x.entry.kind() == "next-season"]
                        assert closed.setdefault(closer[past.season - 1], everything(past)) == everything(
                            past
                        )
                    assert all(paid <= 100 for paid in league.books.paid.values())
                    assert everything(replayed(league.id, file.log())) == everything(league)
            with LeagueFile(path) as again:
                assert everything(again.read()) == everything(league)
                assert reports.coaches(again.read(), TODAY) == reports.coaches(league, TODAY)

    fuzz(20, case)
    assert all(seen[kind] > 4 for kind in ("reversal", "rename", "late-team", "next-season", "schedule")), (
        seen
    )


DAYS = (
    {},
    {"advance": 4},
    {"format": "pools"},
    {"format": "knockout"},
    {"format": "knockout", "elimination": "double"},
    {"format": "knockout", "series": 3, "reseed": "yes"},
)


def a_slip_of_the_day(dice, file, dealt):
    """Gives the game that it is about, if any."""
    league, roll = file.read(), dice.random()
    games = waiting(league)
    if roll < 0.4 and dealt:
        for game, _ in dice.sample(list(dealt.values()), dice.randint(1, len(dealt))):
            enter(file, "result", game=game.id, home_score=dice.choice((0, 9)), away_score=4)
    elif roll < 0.7:
        board = dice.randint(1, league.boards)
        enter(file, "board", board=board, in_use="yes" if board in league.plan.out else "no")
    elif roll < 0.9 and games:
        game = dice.choice(games)
        later = {"on": TODAY + timedelta(dice.choice((0, 30)))}
        enter(file, "move", game=game.id, **dice.choice(({"round": game.round + dice.randint(-2, 4)}, later)))
        return game.id
    elif played := [game for game in league.fixtures if game in league.scores]:
        enter(file, "void", game=dice.choice(played))
    return None


def rounds_left(league):
    last = max(game.round for game in (*league.fixtures.values(), *league.playoffs.matches))
    return last - (league.first_waiting_round or last)


def assert_no_game_comes_before_one_that_it_waits_for(league):
    by_title = {match.title: match for match in league.playoffs.matches}
    for match in by_title.values():
        sources = (slot.source.partition(" of ")[2] for slot in (match.home, match.away))
        feeders = [(by_title[title].games or [by_title[title]])[-1] for title in sources if title in by_title]
        own = match.games or [match]
        for earlier, later in (*product((*league.regular, *feeders), own[:1]), *pairwise(own)):
            if not getattr(earlier, "score", None) and not getattr(later, "score", None):
                assert earlier.round < later.round and earlier.day <= later.day, (earlier, later)


def assert_no_board_has_two_games_at_once(league):
    places = [(game.round, game.board) for game in waiting(league) if not game.flex]
    assert len(places) == len(set(places))


def test_whatever_happens_to_a_days_boards_and_games(tmp_path):
    paths, seen = (tmp_path / f"{n}.league" for n in range(10**6)), Counter()

    def case(dice):
        shape = dice.choice(DAYS) | {"boards": dice.randint(2, 4), "first_day": TODAY, "starts_at": "9:00"}
        with new_file(next(paths), EIGHT[: dice.randint(5, 8)], **shape) as file, file.writing():
            for _ in range(25):
                dealt, entries = deal(file, (0, 0), TODAY), len(file.log())
                if dice.random() < 0.3:
                    board = dice.choice(file.read().plan.in_use(shape["boards"]))
                    with undone(file), suppress(BadInput):
                        before = rounds_left(file.read())
                        for in_use in ("no", "yes"):
                            enter(file, "board", board=board, in_use=in_use)
                            deal(file, (0, 0), TODAY)
                        assert rounds_left(file.read()) <= before + 1
                        seen["out and back"] += 1
                moved = None
                with suppress(BadInput):
                    moved = a_slip_of_the_day(dice, file, dealt)
                seen.update(line.entry.kind() for line in file.log()[entries:])
                league, now = file.read(), deal(file, (0, 0), TODAY)
                for board, (game, given) in dealt.items():
                    is_to_play = game.id in league.fixtures and not league.fixtures[game.id].score
                    if is_to_play and game.id != moved and board not in league.plan.out:
                        assert board in now and now[board][1].ticket == given.ticket, game
                assert_no_game_comes_before_one_that_it_waits_for(league)
                if not any(line.entry.kind() == "void" for line in file.log()):  # A replay waits its turn.
                    assert_no_board_has_two_games_at_once(league)
                assert_every_pair_meets(league)

    fuzz(20, case)
    assert all(seen[kind] > 15 for kind in ("out and back", "board", "move", "void", "result")), seen
