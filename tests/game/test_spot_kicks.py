"""Kicks by spot. After `FIRST_DOWN`, away has the ball on its 20."""

import pytest

from common.errors import BadInput
from game.engine import kicking, moves, snap
from game.play_by_play import tell
from game.records.drives import drives
from game.records.stats import team_stats
from game.row import Illegal
from scripts.measuring.game.rules import house
from tests.game.table import TOUCHBACK, Table, after, ball, game, points

SPOT = house(kicks="spot")
FIRST_DOWN = "kickoff,touchback"


@pytest.mark.parametrize(
    ("rows", "expected", "told"),
    [
        ("kickoff,tackle,27", ("away", 27), "Kickoff returned to Away 27"),
        ("kickoff,tackle,27,caught_at=-3", ("away", 27), "Kickoff returned 30 yd to Away 27"),
        ("kickoff,tackle,0", ("away", 20), "Kickoff: touchback"),
        ("kickoff,out_of_bounds,15", ("away", 15), "Kickoff returned to Away 15, out of bounds"),
        ("kickoff,Fair catch,12,carrier=22", ("away", 12), "Kickoff, fair catch by #22 at Away 12"),
        ("kickoff,kicked_out", ("away", 40), "Kickoff: out of bounds"),
        ("kickoff,kicked_out,46", ("away", 46), "Kickoff: out of bounds"),
        ("kickoff,fumble_lost,30", ("home", 70), "Kickoff returned to Away 30, fumble lost"),
        ("punt,tackle,45", ("home", 45), "Punt returned to Home 45"),
        ("punt,tackle,45,caught_at=40", ("home", 45), "Punt of 40 yd, returned 5 yd to Home 45"),
        ("punt,downed,40", ("home", 40), "Punt of 40 yd, downed at Home 40"),
        ("punt,kicked_out,3", ("home", 3), "Punt of 77 yd, out of bounds at Home 3"),
        ("punt,TB", ("home", 20), "Punt of 80 yd: touchback"),
        ("punt,tackle,-2", ("home", 20), "Punt of 80 yd: touchback"),
        ("punt,blocked", ("home", 80), "Punt: blocked"),
        ("punt,fumble_lost,30", ("away", 70), "Punt returned to Home 30, fumble lost"),
    ],
)
def test_each_end_of_a_kick_on_a_sheet(rows, expected, told):
    played = game(f"rule,kicks,value=spot; {FIRST_DOWN if 'punt' in rows else ''}; {rows}")
    assert ball(played.state.situation) == (*expected, 1, 10)
    assert tell(played.events[-1], SPOT) == told


def test_a_punt_can_score_for_either_team_and_ends_the_drive_as_a_punt():
    assert points(after(f"{FIRST_DOWN}; punt,touchdown", SPOT)) == (6, 0)
    muffed = game(f"{FIRST_DOWN}; punt,fumble_lost,-1", SPOT)
    assert points(muffed.state.situation) == (0, 6)
    assert [drive.result for drive in drives(muffed.events)] == ["punt"]


@pytest.mark.parametrize(
    ("rows", "message"),
    [
        ("kickoff,,,40", "takes no roll"),
        ("kickoff", "needs a result"),
        ("kickoff,blocked", "cannot end in 'blocked'"),
        ("kickoff,touchback,20", "in the end zone"),
        (f"{FIRST_DOWN}; punt,fair_catch", "from the receivers' goal line"),
    ],
)
def test_a_row_that_does_not_fit_names_its_rule(rows, message):
    with pytest.raises(BadInput, match=message):
        game(rows, SPOT)


def test_a_sheet_with_dice_says_how_to_kick_without_them():
    with pytest.raises(BadInput, match="rule,kicks,,,spot"):
        game(f"{TOUCHBACK}; punt,fair_catch,40")


def test_a_punt_is_landed_hung_and_returned_at_the_table():
    table = Table(FIRST_DOWN, SPOT).press("Punt")
    assert kicking.landing_due(table.state, SPOT) and table.labels[0] == "Where it came down"
    table.do("land", spot=38, across=0.3).do("carrier", figure=4, carrier="22")
    assert (snap.timed_run(table.state, SPOT), moves.gain_from(table.state, SPOT), table.switch) == (
        2,
        38,
        "away",
    )
    assert "Fair catch" in table.buzz().labels and table.count == ("carriers_adjust", 20)
    assert "Fair catch" not in table.do("board_on").labels
    table.see("tackle", 47.5).do("credit", tackler="55")
    assert ball(table.situation) == ("home", 47.5, 1, 10)
    assert (
        tell(table.state.events[-1], SPOT)
        == "Punt of 42 yd, returned 9½ yd by #22 to Home 47½, tackled by #55"
    )
    home, away = team_stats(list(table.state.events)).values()
    assert (away.other["punt_yards"], home.players["22"]["punt_return_yards"]) == (42, 9.5)
    assert away.players["55"]["tackles"] == 1


def test_only_a_kickoff_may_be_run_out_of_the_end_zone():
    table = Table(rules=SPOT).press("Kickoff").do("land", spot=-4)
    assert "Touchback" in table.labels and "Fair catch" not in table.labels
    assert ball(table.press("Touchback").situation) == ("away", 20, 1, 10) and not table.ticking
    assert ball(table.press("Punt").do("land", spot=-4).situation) == ("home", 20, 1, 10)


def test_a_spot_behind_the_kick_is_refused_and_a_wrong_one_can_be_moved():
    table = Table(FIRST_DOWN, SPOT).press("Punt")
    with pytest.raises(Illegal, match="behind the kick, which was from the Away 20"):
        table.do("land", spot=85)
    table.do("land", spot=30).press("Where it came down", spot=35).press("Downed")
    assert ball(table.situation) == ("home", 35, 1, 10)


def test_a_punt_may_be_named_after_its_rush_and_with_no_hang_time():
    table = Table(FIRST_DOWN, SPOT).buzz().press("Punt").do("land", spot=40).buzz().do("down", spot=44)
    assert (table.rows[-1].caught_at, ball(table.situation)) == (40, ("home", 44, 1, 10))
    rules = house(kicks="spot", spot_hang_s=0)
    table = Table(rules=rules).press("Kickoff").do("land", spot=5).do("board_on")
    assert table.count is None and ball(table.see("tackle", 25).situation) == ("away", 25, 1, 10)
