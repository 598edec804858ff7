"""Teams and games stay who they are through renamings, late teams, reversals and new seasons."""

import os
import shutil
from collections import Counter
from contextlib import closing
from pathlib import Path

import pytest

from common.errors import BadInput
from league import reports
from league.file import LeagueFile
from league.played import tickets
from league.played.hand_in import hand_in_game
from league.reports.leaders import season_stats
from league.schedule.clubs import Club
from league.season import conduct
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
    records,
    reverse,
    waiting,
    write_table,
)

FOUR = EIGHT[:4]


def score(file, game, home=7, away=3):
    enter(file, "result", game=game, home_score=home, away_score=away)
    return len(file.log())


def hand_in(file, game=None):
    with file.changing() as change:
        hand_in_game(change, SAMPLES / "bears-lions.csv", "sheet.csv", TODAY, game)
    return change


def test_results_cannot_come_back_under_a_new_schedule(league_file):
    file = league_file(FOUR)
    for entry in (score(file, 1), score(file, 2)):
        reverse(file, entry)
    change_set_up(file, teams=EIGHT[:5])
    with pytest.raises(BadInput, match=r"Entry 7 \(Scheduled 5 teams"):
        reverse(file, 5)


def test_a_new_season_is_not_reversed_under_its_scores_nor_a_closed_one_changed(league_file):
    file = league_file(EIGHT[:2])
    last_year = score(file, 1)
    enter(file, "next-season")
    this_year = score(file, 1, 0, 9)
    with pytest.raises(BadInput, match=f"Entry {this_year} "):
        reverse(file, last_year + 1)
    with pytest.raises(BadInput, match=f"Entry {last_year + 1} "):
        reverse(file, last_year)
    reverse(file, this_year)
    reverse(file, last_year + 1)
    assert file.read().scores["1"].home_score == 7
    with pytest.raises(BadInput, match=f"Entry {this_year} .* would come back"):
        reverse(file, this_year + 1)


@pytest.mark.parametrize("by_list", [False, True])
def test_a_renamed_team_keeps_everything_and_its_old_name_is_left_nowhere(league_file, by_list):
    on = {"preset": "baefl", "trades": "any-time", "draft_rounds": 6, "penalties": "yes", "protests": "yes"}
    file = league_file(FOUR, first_day=TODAY, advance=2, **on)
    enter(file, "signing", team="Bears", number=7, name="Ann")
    enter(file, "dues", team="Bears", amount=60)
    enter(file, "trade", team="Bears", gives="round 1", partner="Lions", gets="round 2")
    enter(file, "penalty", team="Bears", points=5)
    enter(file, "payment", team="Bears", picks="round 3, round 6")
    enter(file, "deduction", team="Bears", wins=1)
    enter(file, "ruling", order="Bears, Lions")
    for number in (1, 2):
        enter(file, "absence", team="Bears", excuse="unexcused", round=number)
    play_all(file, first_listed)

    def shown():
        league = file.read()
        books = reports.coaches(league, TODAY), reports.players(league, TODAY), reports.draft_order(league)
        return repr((reports.schedule(league), reports.standings(league), reports.bracket(league), books))

    before = shown()
    if by_list:
        change_set_up(file, teams=("Bruins", *FOUR[1:]))
    else:
        enter(file, "rename", team="Bears", name="Bruins")
    assert shown() == before.replace("Bears", "Bruins")
    assert repr(file.read()).count("Bears") == 1 and "Bears" in file.read().former
    enter(file, "next-season")
    assert conduct.standing(file.read(), "Bruins") == "suspended"


def test_entries_follow_their_team_when_a_renaming_is_reversed(league_file):
    file = league_file(FOUR, dues=100)
    enter(file, "rename", team="Bears", name="Bruins")
    renaming = len(file.log())
    enter(file, "dues", team="Bruins")
    play(file, lambda game: "Bruins" if "Bruins" in game.teams else None)
    change_set_up(file, boards=1)
    reverse(file, renaming)
    assert records(file.read())[0] == ("Bears", 3, 0, 0) and file.read().books.paid == {"Bears": 100}
    enter(file, "late-team", name="Bruins")
    with pytest.raises(BadInput, match=f"Entry {len(file.log())} "):
        reverse(file, len(file.log()) - 1)


def test_files_and_boards_that_have_the_old_name_still_count(league_file, tmp_path):
    file = league_file(EIGHT[:2], meetings=3)
    with closing(Hall(file, tmp_path)) as hall:
        board = hall.boards[1]
        board.open()
        board.play(5)
        hall.talk()
        enter(file, "rename", team="Bears", name="Bruins")
        enter(file, "rename", team="Lions", name="Cubs")
        board.play()
        hall.talk()
    assert file.read().scores["1"].ticket
    hand_in(file, "2")
    home, away = (
        {"Bruins": "Bears", "Cubs": "Lions"}[getattr(file.read().regular[1], side)]
        for side in ("home", "away")
    )
    import_text(file, f"{home},{away},5,4")
    assert file.read().scores["2"].home_score == 5
    assert [team["games"] for team in season_stats(file, file.read())["teams"]] == [2, 2]


def test_a_team_with_entries_is_not_dropped_from_the_list(league_file):
    file = league_file(FOUR, dues=100)
    enter(file, "dues", team="Bears")
    with pytest.raises(BadInput, match="entry 4 is about it"):
        change_set_up(file, teams=FOUR[1:])
    assert change_set_up(file, teams=FOUR[:3]).warnings == ["Vikings leaves the league."]


def test_the_playoffs_do_not_change_shape_under_their_results(league_file):
    file = league_file(FOUR, advance=2)
    play_all(file, first_listed)
    for change in (lambda: change_set_up(file, advance=4), lambda: enter(file, "late-team", name="Owls")):
        with pytest.raises(BadInput, match=f"ntry {len(file.log())} is the result of Final"):
            change()


def test_a_reversed_hand_in_shows_no_plays_and_no_leaders(league_file):
    file = league_file(EIGHT[:2])

    def is_public():
        league = file.read()
        found = tickets.log_of(file, league, league.regular[0])
        assert bool(found) == bool(season_stats(file, league)["players"])
        return bool(found)

    hand_in(file)
    corrected = score(file, 1)
    assert is_public()
    reverse(file, corrected - 1)
    assert not is_public()
    reverse(file)
    assert is_public()
    enter(file, "void", game=1)
    score(file, 1)
    assert not is_public()


def test_last_seasons_sheet_leaves_last_season_be(league_file):
    file = league_file(EIGHT[:2])
    hand_in(file)
    stats = season_stats(file, file.read())
    enter(file, "next-season")
    with pytest.raises(BadInput, match="season that is closed"):
        hand_in(file)
    hand_in(file, "1")
    enter(file, "rename", team="Bears", name="Bruins")
    assert season_stats(file, file.read().past[0]) == stats


@pytest.mark.parametrize("put_back", [shutil.copyfile, os.replace])
def test_an_older_copy_may_be_put_over_a_league_that_is_open(league_file, tmp_path, put_back):
    file, copy = league_file(FOUR), tmp_path / "copy"
    shutil.copy(file.path, copy)
    score(file, 1)
    with LeagueFile(copy) as other:  # As long, and yet another.
        score(other, 2)
    put_back(copy, file.path)
    score(file, 3)
    with LeagueFile(file.path) as again:
        assert list(again.read().scores) == list(file.read().scores) == ["2", "3"]
    shutil.copyfile(league_file(FOUR).path, file.path)
    with pytest.raises(BadInput, match="now another league"):
        score(file, 4)


def test_boards_send_their_games_again_to_a_file_that_went_back(league_file, tmp_path):
    file = league_file(FOUR)
    with closing(Hall(file, tmp_path)) as hall:
        shutil.copy(file.path, tmp_path / "copy")
        hall.boards[1].open()
        hall.boards[1].play()
        hall.talk()
        score(file, 2)
        shutil.copyfile(tmp_path / "copy", file.path)
        hall.talk()
        assert list(file.read().scores) == ["1"] and "earlier copy" in hall.host.notices[0]


@pytest.mark.parametrize(
    ("count", "meetings", "boards"), [(4, 2, 0), (5, 1, 0), (8, 1, 0), (7, 1, 2), (3, 3, 1)]
)
def test_a_late_teams_games_are_fitted_in(league_file, count, meetings, boards):
    file = league_file(EIGHT[:count], meetings=meetings, boards=boards)
    play(file, first_listed, [game for game in waiting(file.read()) if game.round == 1])
    before = file.read()
    enter(file, "late-team", name="Owls")
    after = file.read()
    assert all(after.fixtures[game.id] == game for game in before.regular if game.round <= 2)
    assert set(Counter(game.teams for game in after.regular).values()) == {meetings}
    assert len(after.regular) == meetings * count * (count + 1) // 2
    assert set(Counter((game.round, game.board) for game in after.regular).values()) == {1}
    for team in after.clubs:
        assert abs(sum((game.home == team) - (game.away == team) for game in after.regular)) <= 1
    least = max(2 + meetings * count, -(-len(after.regular) // after.boards))
    assert max(game.round for game in after.regular) <= least + 2


def test_a_late_team_goes_to_the_smallest_division(league_file):
    file = league_file([Club(name, "AB"[n % 2]) for n, name in enumerate(EIGHT[:5])], format="pools")
    score(file, 1)
    enter(file, "late-team", name="Owls")
    assert {team for game in file.read().regular if "Owls" in game.teams for team in game.teams} == {
        "Owls",
        "Lions",
        "Vikings",
    }


def test_the_fixed_commands_for_late_teams_names_and_seasons(league):
    league(
        "new",
        "cup",
        "--teams",
        write_table(Path("t.csv"), ["team"], *zip(EIGHT[:2])),
        "--first-day",
        "2031-05-01",
    )
    league("enter", "cup", "result", "--game", 1, "--home-score", 7, "--away-score", 3)
    assert "no longer the champion" in league("enter", "cup", "late-team", "--name", "Owls")
    league("enter", "cup", "rename", "--team", "owls", "--name", "Hawks")
    for game in (2, 3):
        league("enter", "cup", "result", "--game", game, "--home-score", 7, "--away-score", 3)
    names = ("standings", "schedule", "bracket", "stats")
    first = [league(name, "cup", "--json") for name in names]
    league("enter", "cup", "next-season")
    league("enter", "cup", "rename", "--team", "Hawks", "--name", "Doves")
    assert [league(name, "cup", "--season", 2031, "--json") for name in names] == first
    assert {row["wins"] for row in league("standings", "cup", "--season", 2032, "--json")} == {0}
    assert "'1999'. This league has 2031, 2032" in league("standings", "cup", "--season", 1999, status=2)
