from hypothesis import given
from hypothesis import strategies as st

from league.schedule.fixtures import Score
from league.schedule.standings import StandingsTable
from scripts.measuring.league.leagues import EIGHT, enter, first_listed, play, play_all, reverse


def table(games, toss="EDCBA", rulings=()):
    """'A>B' is a win and 'A=B' a tie."""
    scores = [Score("", a, b, 7, 7 if sign == "=" else 0) for a, sign, b in games.split()]
    return StandingsTable(scores, toss, rulings)


def test_a_tie_is_half_a_win_and_percentage_beats_wins():
    assert table("A>E B>E B=D C>E C>D E>C").rank("ABC") == ["A", "B", "C"]


def test_head_to_head_says_so():
    assert table("A>B B>C D>A").reasons("AB") == {
        "A": "Level with B: 1-0 head-to-head",
        "B": "Level with A: 0-1 head-to-head",
    }


def test_the_chain_starts_again_after_a_partial_break():
    # All four are 3-3. Among them A and B are 2-1, and C and D 1-2; then A beat B, and C beat D.
    found = table("A>B A>C D>A B>C B>D C>D A>E E>A E>A B>E E>B E>B C>E C>E E>C D>E D>E E>D").reasons("DCBA")
    assert list(found) == ["A", "B", "C", "D"]
    assert found["C"] == "Level with D after head-to-head among 4 teams: 1-0 head-to-head"


def test_a_circle_goes_to_the_coin_unless_the_commissioner_rules():
    circle = "A>B B>C C>A"
    assert table(circle).reasons("ABC")["C"].endswith("a coin toss")
    assert table(circle).rank("ABC") == ["C", "B", "A"]
    assert table(circle, rulings=["BAC"]).rank("ABC") == ["B", "A", "C"]


def test_no_games_is_better_than_only_losses():
    assert table("A>C").rank("CBA") == ["A", "B", "C"]


games = st.lists(st.tuples(st.permutations("ABCDE"), st.sampled_from(">=")), max_size=14)


@given(games, st.permutations("ABCDE"))
def test_the_order_follows_from_the_results_alone(played, listed):
    words = [f"{teams[0]}{sign}{teams[1]}" for teams, sign in played]
    found = table(" ".join(words))
    order = found.rank("ABCDE")
    assert order == table(" ".join(reversed(words))).rank(listed)
    shares = [found.records[team].percentage for team in order]
    assert shares == sorted(shares, reverse=True)


def test_a_correction_names_the_later_games_that_it_upsets(league_file):
    file = league_file(EIGHT[:4], advance=2)
    play_all(file, first_listed)
    assert file.read().champion == "Bears"
    game = next(game for game in file.read().regular if game.teams == {"Lions", "Packers"})
    points = (
        {"home_score": 9, "away_score": 0} if game.home == "Packers" else {"home_score": 0, "away_score": 9}
    )
    assert enter(file, "result", game=game.id, **points).affected == [
        "Final, Lions at Bears (game P1-1v2) is off the schedule. "
        "Its result (Lions 7, Bears 14) no longer counts.",
        "Final, Packers at Bears (game P1-1v3) is on the schedule.",
    ]
    assert file.read().champion is None
    reverse(file)
    assert file.read().champion == "Bears"


def test_a_correction_that_keeps_the_winner_upsets_nothing(league_file):
    file = league_file(EIGHT[:4], format="knockout")
    play(file, first_listed)
    play(file, first_listed)
    assert enter(file, "result", game="p1-1v4", home_score=50, away_score=0).affected == []
    assert file.read().champion == "Bears"
