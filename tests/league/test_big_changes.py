"""A change that replaces or discards records picks the right ones, and says what it does."""

from contextlib import closing

import pytest

from common.errors import BadInput
from league.played.hand_in import hand_in_game
from scripts.measuring.league.hall import SAMPLES, Hall
from scripts.measuring.league.leagues import (
    EIGHT,
    TODAY,
    change_set_up,
    enter,
    first_listed,
    import_text,
    play,
    play_all,
    waiting,
)

FOUR = EIGHT[:4]


def rows(scores):
    return "\n".join(f"{s.home},{s.away},{s.home_score},{s.away_score}" for s in scores)


@pytest.fixture
def playoffs(league_file):
    file = league_file(FOUR, meetings=2, advance=4)
    play(file, first_listed)
    return file


@pytest.mark.parametrize("day", ["", ",2027-06-05"])
def test_a_sheet_of_playoff_scores_fills_the_games_that_wait(playoffs, day):
    season = playoffs.read().regular
    sheet = f"Bears,Vikings,14,7{day}\nLions,Packers,3,0{day}"  # The first is also their regular score.
    import_text(playoffs, sheet)
    assert "Nothing has changed" in import_text(playoffs, sheet).told[0]
    assert "makes Lions the champion" in import_text(playoffs, f"Bears,Lions,0,3{day}").warnings[0]
    import_text(playoffs, f"Bears,Lions,3,0{day}")
    assert (playoffs.read().champion, playoffs.read().regular) == ("Bears", season)


def test_the_seasons_own_file_still_corrects_the_season(playoffs):
    scores = [game.score for game in playoffs.read().regular]
    assert "Nothing has changed" in import_text(playoffs, rows(scores)).told[0]
    assert "Nothing has changed" in import_text(playoffs, "Bears,Vikings,14,7").told[0]
    for some in (scores, [score for score in scores if score.home == "Bears"]):
        change = import_text(
            playoffs, rows(some).replace("Bears,Vikings,14", f"Bears,Vikings,{20 + len(some)}")
        )
        assert len(change.warnings) == 1 and len(waiting(playoffs.read())) == 2


def test_an_afternoons_sheet_has_the_last_regular_games_and_the_final(league_file):
    file = league_file(FOUR, meetings=2, advance=2)
    last = next(game for game in file.read().regular if (game.home, game.away) == ("Packers", "Vikings"))
    play(file, first_listed, [game for game in file.read().regular if game != last])
    for _ in range(2):
        import_text(file, "Packers,Vikings,3,0\nBears,Lions,0,3")
        assert file.read().champion == "Lions" and file.read().table.records["Bears"].losses == 0


def hand_in(file, game=None):
    with file.changing() as change:
        hand_in_game(change, SAMPLES / "bears-lions.csv", "sheet.csv", TODAY, game)
    return change


def test_a_round_robin_sheet_that_comes_late_is_not_the_final(league_file):
    file = league_file(FOUR, advance=2)
    play(file, first_listed)
    with pytest.raises(BadInput, match=r"could be Round .* or Final"):
        hand_in(file)
    game = next(game for game in file.read().regular if game.teams == {"Bears", "Lions"})
    points = {"Bears": 7, "Lions": 0}
    enter(file, "result", game=game.id, home_score=points[game.home], away_score=points[game.away])
    assert f"added to game {game.id}" in hand_in(file).told[0]
    assert file.read().champion is None


def test_a_sheet_is_taken_only_for_its_own_teams_game(league_file):
    file = league_file(FOUR)
    for game in file.read().regular:
        if game.teams != {"Bears", "Lions"}:
            with pytest.raises(BadInput, match="'Lions' and 'Bears', and so is not"):
                hand_in(file, game.id)
    assert "'Lions' is no team of this league" in hand_in(league_file(["A", "B"]), "1").warnings[0]


def test_the_next_season_says_what_it_leaves_undone(league_file):
    file = league_file(EIGHT[:2], dues=100, draft_rounds=2)
    enter(file, "dues", team="Bears")
    play_all(file, first_listed)
    said = " ".join(enter(file, "next-season").account)
    assert "4 picks will never be made" in said and "written off: Lions 100.00." in said


@pytest.mark.parametrize("shape", ["round-robin", "knockout"])
@pytest.mark.parametrize("lost", [1, 3])
def test_losing_a_board_leaves_the_others_games_where_they_are(league_file, tmp_path, shape, lost):
    file = league_file(format=shape, boards=3)
    with closing(Hall(file, tmp_path)) as hall:
        for board in hall.boards.values():
            board.open()
            board.play(2)
        hall.talk()
        before = dict(hall.host.dealt)
        change = change_set_up(file, boards=2) if lost == 3 else enter(file, "board", board=1)
        assert [line for line in change.warnings if "being played" in line] == [
            f"{before[lost][0]} is being played on board {lost}. It starts again on board "
            f"{file.read().fixtures[before[lost][0].id].board}, unless you hand it in."
        ]
        hall.talk()
        assert hall.host.dealt == {board: dealt for board, dealt in before.items() if board != lost}
    play_all(file, first_listed)
    assert lost not in {game.board for game in file.read().fixtures.values()}


def test_a_board_that_comes_back_shortens_the_day(league_file):
    file = league_file(boards=4)
    play(file, first_listed, waiting(file.read())[:2])
    enter(file, "board", board=2)
    longer = max(game.round for game in file.read().regular)
    with pytest.raises(BadInput, match="'2' is out of use"):
        enter(file, "move", game=28, round=30, board=2)
    enter(file, "board", board=2, in_use="yes")
    assert max(game.round for game in file.read().regular) < longer
