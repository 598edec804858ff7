"""A day's plan and state, through lost boards, moves, restarts and the turn of a season."""

from contextlib import closing
from datetime import date

import pytest

from common.errors import BadInput
from game.action import Action, Do
from gui.web.scoreboards import not_paused, scoreboards
from league import reports
from league.network.assignments import deal
from league.network.messages import RoundClock
from league.season import conduct
from scripts.measuring.league.hall import Hall
from scripts.measuring.league.leagues import (
    EIGHT,
    TODAY,
    change_set_up,
    enter,
    first_listed,
    play,
    play_all,
    reverse,
    waiting,
)

FOUR = EIGHT[:4]


def play_rounds(file, count):
    for _ in range(count):
        now = file.read().first_waiting_round
        play(file, first_listed, [game for game in waiting(file.read()) if game.round == now])


@pytest.fixture
def hall(league_file, tmp_path):
    with closing(Hall(league_file(FOUR), tmp_path)) as hall:
        for board in hall.boards.values():
            board.open()
            board.play(3)
            board.open_game.do(Action(Do.RESUME))
        hall.talk()
        yield hall


def test_bringing_a_board_back_in_a_bracket_does_not_send_the_day_back(league_file):
    file = league_file(format="knockout", elimination="double", boards=3)
    enter(file, "board", board=3)
    play_rounds(file, 2)
    before = deal(file, (0, 0), TODAY)
    enter(file, "board", board=3, in_use="yes")
    assert file.read().first_waiting_round == 3 and before.items() <= deal(file, (0, 0), TODAY).items()


@pytest.mark.parametrize("played", [0, 1, 3])
@pytest.mark.parametrize(("teams", "boards"), [(8, 4), (8, 3), (9, 4), (12, 5)])
def test_a_board_that_comes_straight_back_leaves_a_round_robin_as_long(league_file, teams, boards, played):
    file = league_file([*EIGHT, *"ABCD"][:teams], boards=boards)
    for game in [game for game in file.read().regular if game.round <= played]:
        enter(file, "forfeit", game=game.id, team=game.home)
    before = file.read().regular
    for in_use in ("no", "yes"):
        enter(file, "board", board=2, in_use=in_use)
    assert file.read().regular == before


def test_the_games_that_wait_for_a_moved_one_follow_it(league_file):
    file = league_file(format="knockout", boards=4, first_day=TODAY, starts_at="9:00")
    said = enter(file, "move", game="P1-1v8", round=4).account
    assert "from round 1 on board 1" in said[0] and "Final goes from round 3 to round 6." in said
    assert [match.round for match in file.read().playoffs.matches] == [4, 1, 1, 1, 5, 2, 6]
    enter(file, "move", game="P1-2v7", on="2027-04-08")
    assert [match.day.day for match in file.read().playoffs.matches[4:]] == [1, 8, 8]
    play(file, first_listed)
    with pytest.raises(BadInput, match="follows a game of round 4, so round '3' is too early"):
        enter(file, "move", game="P2-1v4", round=3)
    with pytest.raises(BadInput, match="Round '1' is over"):
        enter(file, "move", game="P2-2v3", round=1)


def test_a_pause_outlasts_a_restart_and_reaches_a_board_that_missed_it(hall):
    hall.cables[2].plugged = False
    hall.host.set_clocks(False)
    hall.wait(1)
    hall.talk()
    assert not_paused(scoreboards(hall.host)) == ["Board 2 is still playing."]
    hall.wait(10)
    hall.talk()
    assert not_paused(scoreboards(hall.host)) == ["Board 2 is out of reach, so has not heard."]
    hall.cables[2].plugged = True
    hall.talk()
    assert not not_paused(scoreboards(hall.host))
    hall.start_host()
    hall.talk()
    assert hall.host.paused and all(board.held for board in scoreboards(hall.host))
    hall.host.set_clocks(True)
    hall.wait(0.5)
    hall.start_host()
    hall.talk()
    assert not hall.host.paused and not any(board.held for board in scoreboards(hall.host))


def test_the_round_clock_ends_with_its_round(hall):
    hall.host.set_round_clock(RoundClock(600, True))
    for board in hall.boards.values():
        assert hall.host.round_clock
        board.play()
        hall.talk()
    assert hall.host.round == 2 and hall.host.round_clock is hall.boards[1].client.round_clock is None


@pytest.mark.parametrize("replayed", ["not yet", "in part", "whole"])
def test_a_lost_boards_late_final_is_told_of_and_never_beats_its_replay(hall, replayed):
    lost, other = hall.boards[2], hall.boards[1]
    hall.cables[2].plugged = False
    enter(hall.file, "board", board=2)
    if replayed != "not yet":
        other.play()
        hall.talk()
        other.open()
        other.play(3 if replayed == "in part" else 1000)
        hall.talk()
    lost.play()
    hall.cables[2].plugged = True
    hall.talk()
    other.play()
    hall.talk()
    (notice,) = hall.host.notices
    told = {
        "not yet": "It counts",
        "in part": "being played again on board 1",
        "whole": "from board 1, which",
    }
    assert told[replayed] in notice
    assert hall.file.read().scores["2"].ticket in (lost if replayed == "not yet" else other).finals


def test_the_next_season_keeps_its_calendar_unless_told(league_file):
    file = league_file(FOUR, first_day="2027-03-06", rounds_a_day=1)
    play_all(file, first_listed)
    assert "The season of 2028 starts on 2028-03-11." in enter(file, "next-season").told[0]
    assert file.read().regular[-1].day == date(2028, 3, 25)


def test_a_second_season_in_one_year_is_called_after_it_and_carries_all_over(league_file):
    on = {"preset": "baefl", "draft_rounds": 1, "trades": "any-time"}
    file = league_file(FOUR, first_day="2027-01-02", **on)
    for number in (1, 2):
        enter(file, "absence", team="Vikings", excuse="unexcused", round=number)
    assert reports.coaches(file.read(), TODAY)[3]["outlook"] == "suspended next season"
    play_all(file, first_listed)
    enter(file, "trade", team="Bears", gives="2029 round 1", partner="Lions", gets="2028 round 1")
    assert "The season of 2027-2 starts" in enter(file, "next-season", first_day="2027-06-05").told[0]
    league = file.read()
    assert league.season_of("2027").champion == "Bears" and league.season_of("2027-2") is league
    assert conduct.standing(league, "Vikings") == "suspended"
    assert [
        (pick["team"], pick["from"]) for pick in reports.draft_order(league)["picks"] if pick["from"]
    ] == [("Lions", "Bears")]
    play_all(file, first_listed)
    enter(file, "next-season", first_day="2028-01-08")
    assert file.read().title == "2028"


def test_nothing_of_a_closed_season_can_be_reversed(league_file):
    file = league_file(FOUR, penalties="yes")
    for team in FOUR[:2]:
        enter(file, "penalty", team=team)
    penalty = len(file.log()) - 1
    reverse(file)
    play_all(file, first_listed)
    enter(file, "next-season")
    for number in (penalty, penalty + 2):
        with pytest.raises(BadInput, match="closed season"):
            reverse(file, number)
    reverse(file)
    reverse(file, penalty)
    assert not file.read().books.points


def test_every_save_names_what_it_changed(league_file):
    file = league_file(FOUR, advance=2)
    change_set_up(file, advance=4, elimination="double", starts_at="9:30", dues=12.5)
    assert [line.told for line in file.log()[-2:]] == [
        "Teams in the playoffs: from 2 to 4. Elimination: from single to double. "
        "First round starts at: from none to 09:30.",
        "Dues: from 0.00 to 12.50.",
    ]
    for points in (7, 9):
        told = enter(file, "result", game=1, home_score=points, away_score=3).told
    assert told == ["Corrected: from Bears 3, Vikings 7 to Bears 3, Vikings 9."]
