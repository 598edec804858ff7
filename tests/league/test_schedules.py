import random
from collections import Counter
from itertools import combinations

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from common.errors import BadInput
from league.playoffs.draw import hosts
from league.schedule.clubs import Club
from scripts.measuring.league.leagues import (  # fmt: skip
    EIGHT,
    change_set_up,
    enter,
    first_listed,
    in_memory,
    play,
    play_all,
    play_out,
    records,
    reverse,
    waiting,
)


def teams(count, divisions=0):
    return [Club(f"T{n}", f"D{n % divisions}" if divisions else "") for n in range(count)]


def assert_nobody_is_in_two_places(league):
    games = league.fixtures.values()
    assert max(Counter((game.round, team) for game in games for team in game.teams).values()) == 1
    assert max(Counter((game.round, game.board) for game in games).values()) == 1
    assert all(1 <= game.board <= league.boards for game in games)


@given(st.integers(2, 17), st.integers(1, 4), st.integers(0, 5), st.integers(0, 3))
def test_a_round_robin_is_complete_and_balanced(count, meetings, boards, extra):
    clubs = teams(count, 3)
    league = in_memory(clubs, meetings=meetings, boards=boards, division_meetings=extra)
    hosted = Counter((game.home, game.away) for game in league.regular)
    for one, other in combinations(clubs, 2):
        there, back = hosted[one.name, other.name], hosted[other.name, one.name]
        assert there + back == meetings + extra * (one.division == other.division)
        assert abs(there - back) <= 1
    for club in clubs:
        assert abs(sum((g.home == club.name) - (g.away == club.name) for g in league.regular)) <= 1
    assert_nobody_is_in_two_places(league)
    if not boards and not extra:
        assert league.regular[-1].round == meetings * (count - 1 + count % 2)


@settings(max_examples=60)
@given(
    st.integers(4, 19),
    st.sampled_from(["round-robin", "divisions", "pools", "knockout"]),
    st.fixed_dictionaries(
        {
            "elimination": st.sampled_from(["single", "double"]),
            "boards": st.integers(0, 3),
            "series": st.sampled_from([1, 3]),
            "advance": st.integers(1, 2),
            "wild_cards": st.integers(0, 3),
            "reseed": st.booleans(),
            "play_ins": st.booleans(),
        }
    ),
    st.integers(),
)
def test_every_format_ends_with_a_champion(count, shape, typed, seed):
    league, dice = in_memory(teams(count, 2), format=shape, **typed), random.Random(seed)
    while league.champion is None:
        play_out(league, lambda game: dice.choice([game.home, game.away]))
        assert league.champion or league.playoffs.undecided
        league.rulings += league.playoffs.undecided
        league.changed()
    assert_nobody_is_in_two_places(league)


@given(st.integers(2, 20), st.integers(1, 2), st.integers())
def test_a_team_is_out_after_just_its_share_of_losses(count, lives, seed):
    league = in_memory(teams(count), format="knockout", elimination=["single", "double"][lives - 1])
    places = {match.title: match.round for match in league.playoffs.matches}
    dice = random.Random(seed)
    play_out(league, lambda game: dice.choice([game.home, game.away]))
    losses = Counter(team for game in league.fixtures.values() for team in game.teams - {game.score.winner})
    assert losses.pop(league.champion, 0) < lives
    assert list(losses.values()) == [lives] * (count - 1)
    assert places.items() <= {match.title: match.round for match in league.playoffs.matches}.items()


def test_top_seeds_have_the_byes_and_slots_name_their_source():
    league = in_memory(EIGHT[:6], format="knockout")
    assert [(str(match.home), str(match.away)) for match in league.playoffs.matches] == [
        ("Vikings", "Raiders"),
        ("Packers", "Chiefs"),
        ("Bears", "Winner of Quarter-final 1"),
        ("Lions", "Winner of Quarter-final 2"),
        ("Winner of Semi-final 1", "Winner of Semi-final 2"),
    ]


@pytest.mark.parametrize(("reseed", "opponent"), [("yes", "Broncos"), ("no", "Vikings")])
def test_reseeding_gives_the_best_the_worst(reseed, opponent):
    league = in_memory(EIGHT, format="knockout", reseed=reseed)
    play_out(league, lambda game: "Broncos" if game.teams == {"Lions", "Broncos"} else first_listed(game))
    assert [game.away for game in league.fixtures.values() if game.home == "Bears"][1] == opponent


@pytest.mark.parametrize("pools", [2, 3, 4])
def test_pool_mates_do_not_meet_in_the_first_round(pools):
    for seed in range(10):
        league, dice = in_memory(teams(12), format="pools", pools=pools), random.Random(seed)
        play_out(league, lambda game, dice=dice: dice.choice([game.home, game.away]))
        assert all(any(game.teams <= set(pool) for pool in league.groups.values()) for game in league.regular)
        first = [game for game in league.fixtures.values() if game.id.startswith("P1")]
        assert first and not any(g.teams <= set(pool) for g in first for pool in league.groups.values())
        through = {team for game in league.fixtures.values() if game.stage for team in game.teams}
        assert through == {team for pool in league.groups.values() for team in league.table.rank(pool)[:2]}


def test_home_advantage_in_a_series():
    at_home = {n: [game for game in range(1, n + 1) if hosts(game, n)] for n in (1, 3, 5, 7)}
    assert at_home == {1: [1], 3: [1, 3], 5: [1, 2, 5], 7: [1, 2, 6, 7]}


def test_a_team_that_withdraws_forfeits_the_rest_and_misses_the_playoffs(league_file):
    file = league_file(EIGHT[:4], advance=2)
    play(file, first_listed, [game for game in waiting(file.read()) if game.round <= 2])
    enter(file, "withdrawal", team="bears")
    play_all(file, first_listed)
    assert ("Bears", 2, 1, 0) in records(file.read())
    assert not any("Bears" in game.teams for game in file.read().fixtures.values() if game.stage)


def test_a_withdrawal_from_a_bracket_is_a_walkover_and_can_be_reversed(league_file):
    file = league_file(EIGHT[:4], format="knockout")
    enter(file, "withdrawal", team="Bears")
    assert str(file.read().playoffs.matches[-1].home) == "Vikings"
    reverse(file)
    assert len(waiting(file.read())) == 2


def test_losing_a_board_moves_only_the_games_to_come(league_file):
    file = league_file()
    play(file, first_listed, waiting(file.read())[:4])
    before = file.read().fixtures
    change_set_up(file, boards=3)
    after = file.read().fixtures
    assert all(after[game.id] == game for game in before.values() if game.score)
    assert {game.board for game in waiting(file.read())} == {1, 2, 3}
    assert {game.id: game.teams for game in after.values()} == {g.id: g.teams for g in before.values()}
    with pytest.raises(BadInput, match="Games have been played"):
        change_set_up(file, meetings=2)


def test_a_move_never_puts_a_team_in_two_places(league_file):
    file = league_file(EIGHT[:4])
    with pytest.raises(BadInput, match="two places"):
        enter(file, "move", game=1, round=2)
    enter(file, "move", game=1, round=4)
    enter(file, "move", game=2, round=4)
    assert_nobody_is_in_two_places(file.read())
    with pytest.raises(BadInput, match="Board '1' is taken"):
        enter(file, "move", game=2, board=1)
