"""The examples in force in TBL's section 6.4, each played out in every way that it can go.

A team is named for its division and its seed: A1 and A2 are tied for division A, and X1 can only be a wild
card. A game is written 'visitor@home'. Each example is a small program that says what should happen.
"""

from dataclasses import replace
from itertools import product

import pytest

from league.playoffs.draw import Draw
from league.playoffs.play_ins import Race
from league.schedule.fixtures import Score
from league.schedule.plan import Plan
from league.schedule.standings import StandingsTable
from scripts.measuring.league.leagues import won_by

EXAMPLES = {}


def example(teams, wild_cards):
    return lambda script: EXAMPLES.setdefault(script.__name__, (teams.split(), wild_cards, script))


def best(*teams):
    """By head-to-head: the better seed, and the earlier letter among equal seeds."""
    return sorted(teams, key=lambda team: team[::-1])


def three_for_one(game, one, two, three):
    challenger, out = game(three, two)
    return *game(one, challenger), out


def three_for_two(game, one, two, three):
    first, beaten = game(two, one)
    second, _ = game(beaten, three)
    return [second, first] if second == three else [first, second]


def better_at_home(game, *teams):
    return game(*best(*teams)[::-1])


@example("X1 X2", 1)
def two_for_a_berth(game):
    return [], [game("X2", "X1")[0]]


@example("X1 X2 X3", 1)
def three_for_a_berth(game):
    return [], [three_for_one(game, "X1", "X2", "X3")[0]]


@example("A1 A2 A3", 0)
def three_for_a_title(game):
    return [three_for_one(game, "A1", "A2", "A3")[0]], []


@example("X1 X2 X3", 2)
def three_for_two_wild_cards(game):
    return [], three_for_two(game, "X1", "X2", "X3")


@example("A1 A2 X1", 1)
def three_for_a_title_and_a_card_with_one_outside(game):
    return [game("A2", "A1")[0]], ["X1"]


@example("A1 A2 A3", 1)
def three_of_a_division_for_a_title_and_a_card(game):
    return [game("A3", "A1")[0]], ["A2"]


@example("A1 A2 A3", 2)
def three_of_a_division_for_a_title_and_two_cards(game):
    winner, beaten, out = three_for_one(game, "A1", "A2", "A3")
    return [winner], [beaten, out] if winner == "A1" else [out, "A1"]


@example("X1 X2 X3 X4", 1)
def four_for_a_berth(game):
    winners = game("X4", "X1")[0], game("X3", "X2")[0]
    home, away = sorted(winners, key=["X3", "X4", "X1", "X2"].index)
    return [], [game(away, home)[0]]


@example("X1 X2 X3 X4", 2)
def four_for_two_wild_cards(game):
    return [], best(game("X4", "X1")[0], game("X3", "X2")[0])


@example("A1 A2 X1 X2", 1)
def four_for_a_title_and_a_card_with_two_outside(game):
    return [game("A2", "A1")[0]], [game("X2", "X1")[0]]


@example("A1 A2 X1 X2", 2)
def four_for_a_title_and_two_cards_with_two_outside(game):
    return [game("A2", "A1")[0]], ["X1", "X2"]


@example("A1 A2 A3 X1", 2)
def four_for_a_title_and_two_cards_with_one_outside(game):
    return [game("A3", "A1")[0]], ["X1", "A2"]


@example("A1 A2 B1 B2", 1)
def four_for_two_titles_and_a_card(game):
    (a, lost_a), (b, lost_b) = game("A2", "A1"), game("B2", "B1")
    return [a, b], [better_at_home(game, lost_a, lost_b)[0]]


@example("A1 A2 X1 X2 X3", 1)
def five_for_a_title_and_a_card_with_three_outside(game):
    return [game("A2", "A1")[0]], [three_for_one(game, "X1", "X2", "X3")[0]]


@example("A1 A2 X1 X2 X3", 2)
def five_for_a_title_and_two_cards_with_three_outside(game):
    return [game("A2", "A1")[0]], three_for_two(game, "X1", "X2", "X3")


@example("A1 A2 A3 X1 X2", 2)
def five_for_a_title_and_two_cards_with_two_outside(game):
    (first, beaten), (winner, _, out) = game("X2", "X1"), three_for_one(game, "A1", "A2", "A3")
    return [winner], [first, better_at_home(game, beaten, out)[0]]


@example("A1 A2 A3 B1 B2", 1)
def five_for_two_titles_and_a_card(game):
    return [game("A3", "A1")[0], game("B2", "B1")[0]], ["A2"]


@example("A1 A2 A3 B1 B2", 2)
def five_for_two_titles_and_two_cards(game):
    (a, lost_a), (b, lost_b) = game("A2", "A1"), game("B2", "B1")
    return [a, b], ["A3", better_at_home(game, lost_a, lost_b)[0]]


@example("A1 A2 B1 B2 X1", 2)
def five_for_two_titles_and_two_cards_with_one_outside(game):
    (a, lost_a), (b, lost_b) = game("A2", "A1"), game("B2", "B1")
    return [a, b], ["X1", better_at_home(game, lost_a, lost_b)[0]]


@example("A1 A2 B1 B2 C1 C2", 2)
def six_for_three_titles_and_two_cards(game):
    winners, losers = zip(*(game(f"{division}2", f"{division}1") for division in "ABC"), strict=True)
    return list(winners), three_for_two(game, *best(*losers))


def race(teams, wild_cards, settle, rulings=()):
    """All the teams have one record, and head-to-head puts them in the order of `best`."""
    order = best(*teams)
    scores = [Score("", one, other, 1, 0) for n, one in enumerate(order) for other in order[n + 1 :]]
    for n, team in enumerate(order):
        scores += [Score("", team, "-", 1, 0)] * n + [Score("", team, "-", 0, 1)] * (len(order) - n)
    table = StandingsTable(scores, [*order[::-1], "-"], rulings)
    draw = Draw(Plan(play_ins=True), {team: n for n, team in enumerate(teams)}, settle, 0)
    divisions = [[team for team in teams if team[0] == letter] for letter in "ABC"]
    winners, cards = Race(draw, table).berths(teams[::-1], list(filter(None, divisions)), wild_cards)
    return draw, sorted(str(slot) for slot in winners), [str(slot) for slot in cards]


@pytest.mark.parametrize("name", EXAMPLES)
def test_an_example(name):
    teams, wild_cards, script = EXAMPLES[name]
    for home_wins in product((True, False), repeat=5):
        played = {}

        def game(away, home, played=played, home_wins=home_wins):
            sides = (home, away) if home_wins[len(played)] else (away, home)
            played[f"{away}@{home}"] = sides[0]
            return sides

        def settle(fixture, played=played):
            return replace(fixture, score=won_by(fixture, played[f"{fixture.away}@{fixture.home}"]))

        titles, cards = script(game)
        draw, *berths = race(teams, wild_cards, settle)
        assert berths == [sorted(titles), cards]
        assert len(draw.matches) == len(played)
        unplayed, *_ = race(teams, wild_cards, lambda fixture: fixture)
        assert [match.round for match in unplayed.matches] == [match.round for match in draw.matches]


def test_five_for_a_berth_gives_three_byes():
    draw, *_ = race(
        ["X1", "X2", "X3", "X4", "X5"], 1, lambda game: replace(game, score=won_by(game, game.home))
    )
    assert [f"{match.away}@{match.home}" for match in draw.matches][:3] == ["X5@X4", "X1@X4", "X3@X2"]


def test_what_no_example_covers_waits_for_the_commissioner():
    teams = ["A1", "A2", "A3", "A4"]
    draw, _, cards = race(teams, 2, lambda game: game)
    assert (draw.undecided, draw.matches, cards) == ([teams], [], ["The commissioner's ruling"] * 2)
    _, *berths = race(teams, 2, lambda game: game, [["A3", "A1", "A4", "A2"]])
    assert berths == [["A3"], ["A1", "A4"]]
