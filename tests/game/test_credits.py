"""Naming players and teams, and what is counted for them."""

import pytest

from game.action import Do
from game.history import standing
from game.records.drives import possession_s
from game.row import Illegal
from game.teams import Names, short_names
from tests.game.table import TOUCHBACK, Table, game


def test_a_credit_changes_only_the_player():
    table = Table(TOUCHBACK).call("run").buzz().do(Do.DOWN, spot=26).enter("timeout", "home").wait(5)
    before = table.situation, table.clock, table.count
    table.do(Do.CREDIT, carrier="32")
    assert (table.situation, table.clock, table.count) == before
    assert [(row.play, row.carrier) for row in table.rows[1:]] == [("run", "32"), ("timeout", "")]
    assert [event.row.carrier for event in standing(table.undo().entries)] == ["", "", ""]
    with pytest.raises(Illegal, match="last run, pass or return"):
        table.enter("punt", roll=53).do(Do.CREDIT, carrier="4")


def test_time_of_possession():
    rows = (
        f"{TOUCHBACK},20:00; run,tackle,24,,20:00; punt,,,31,18:30; run,tackle,50,,18:00; end_period,,,,0:00"
    )
    assert possession_s(game(rows).events) == {"away": 90, "home": 1110}


@pytest.mark.parametrize(
    ("teams", "short"),
    [
        (("Oakland Raiders", "Blue Jays"), ("Raiders", "Blue Jays")),
        (("Boston College", "Vassar College"), ("Boston", "Vassar")),
        (("Owls", "owls"), ("Home", "Away")),
    ],
)
def test_short_names_still_tell_the_teams_apart(teams, short):
    assert short_names(*teams) == Names(*short)
