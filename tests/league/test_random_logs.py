"""Random entries, reversals and changes of set-up never make the log say something else."""

from collections import Counter
from contextlib import suppress
from itertools import combinations

from common.errors import BadInput
from league import reports
from league.file import LeagueFile
from league.log import in_force, replayed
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
from tests.league.mangling import fuzz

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
