import random
from collections import Counter
from dataclasses import replace

import pytest

from game import engine
from game.advice.lineup import PlacedFigure
from game.records.game import Setup
from game.situation import Next
from game.solitaire import calling, choosing, decisions, passer
from game.solitaire.playbook import Playbook
from game.solitaire.plays import PlayKind, Spot
from game.teams import Pair, Team
from scripts.measuring.game.rules import BAEFL, house
from tests.game.solitaire.boards import TUDOR, down
from tests.game.table import TOUCHBACK, Table

BOOK = Playbook()


def chart(state, offense=True):
    return [choosing.pick(BOOK.side(offense), state, BAEFL, TUDOR, roll) for roll in range(1, 101)]


def passes(state):
    return Counter(play.kind for play in chart(state))[PlayKind.PASS]


def test_the_chart_follows_down_distance_field_score_and_time():
    assert passes(down()) == 45
    assert passes(down(down=3, to_go=9)) == 85
    assert passes(down(down=3, to_go=1)) == 25
    assert passes(down(period=4, clock=200, score=(0, 7))) == 90
    assert passes(down(period=4, clock=200, score=(7, 0))) == 10
    assert {play.formation for play in chart(down(98))} == {"Double wing"}
    assert {play.formation for play in chart(down(98), offense=False)} == {"Goal line"}
    late = down(period=4, clock=200, score=(0, 7))
    assert "Prevent" in {play.name for play in chart(late, False)} - {p.name for p in chart(down(), False)}
    assert len(set(chart(down()))) >= 8 and len(set(chart(down(), offense=False))) >= 6


@pytest.mark.parametrize(
    ("state", "decision"),
    [
        (down(30, 4, 5), "punt"),
        (down(30, 4, 1), "punt"),
        (down(52, 4, 1), "play"),
        (down(62, 4, 3), "play"),
        (down(62, 4, 9), "punt"),
        (down(75, 4, 6), "field_goal"),
        (down(30, 4, 12, (0, 7), 150, period=4), "play"),
        (down(80, 4, 6, (0, 7), 150, period=4), "play"),
        (down(58, 4, 6, (0, 3), 150, period=4), "field_goal"),
        (down(52, 4, 1, (7, 0), 150, period=4), "punt"),
        (down(60, 1, 10, (0, 0), 20, period=2), "field_goal"),
        (down(60, 1, 10, (0, 0), 20, period=1), "play"),
        (down(60, 1, 10, (0, 7), 20, period=4), "play"),
        (down(40, 1, 10, (7, 0), 50, period=4), "kneel"),
        (down(1, 1, 10, (1, 0), 50, period=4), "play"),
        (down(40, 4, 10, (7, 0), 50, period=4), "punt"),
        (down(40, 4, 30, period=5), "play"),
        (down(98, score=(6, 0), next=Next.TRY), "extra_point"),
        (down(98, score=(12, 14), next=Next.TRY, period=4), "play"),
        (down(98, score=(13, 14), next=Next.TRY, period=4), "extra_point"),
        (down(30, score=(7, 14), clock=200, next=Next.KICKOFF, period=4), "onside"),
        (down(30, score=(7, 14), clock=200, next=Next.KICKOFF, period=2), "kick_off"),
        (down(20, score=(7, 14), clock=200, next=Next.FREE_KICK, period=4), "kick_off"),
    ],
)
def test_decisions(state, decision):
    assert decisions.decide(state, BAEFL) == decision


def test_time_is_counted_in_plays_at_the_coachs_own_pace():
    assert decisions.plays_left(down(clock=600, period=4, plays=4), BAEFL) == 4
    assert decisions.plays_left(down(clock=600, period=4, plays=20), BAEFL) == 20
    assert decisions.plays_left(down(period=3, plays=5), house(period_plays=15)) == 25


def test_timeouts_go_to_the_team_that_needs_the_clock():
    def wanting(state):
        return [team for team in Team if decisions.wants_timeout(state, BAEFL, team)]

    late = down(score=(7, 3), clock=100, period=4)
    assert wanting(late) == [Team.AWAY]
    assert wanting(replace(late, clocks=late.clocks.run_game(False))) == []
    assert wanting(down(score=(7, 3), clock=100, period=4, timeouts=Pair(3, 0))) == []
    assert wanting(down(score=(7, 3), clock=900, period=4)) == []
    assert wanting(down(55, clock=100, period=2)) == [Team.HOME]
    assert wanting(down(55, clock=100, period=1)) == []


def test_a_call_is_logged_with_its_roll_and_holds_for_its_down_alone():
    table, setup = Table(TOUCHBACK), Setup(BAEFL)
    reveal = calling.reveal([Team.AWAY, Team.HOME], table.state, setup, BOOK, TUDOR, random.Random(3))
    state = engine.apply(table.state, reveal, BAEFL, 0)
    plays, note = calling.in_force(state, setup, BOOK), state.events[0].row.value
    assert state.live.play == plays[Team.AWAY].kind and plays[Team.HOME].kind is PlayKind.DEFENSE
    for call in state.book_calls:
        assert f"{plays[call.team].name} (roll {call.roll})" in note
        assert (
            choosing.pick(BOOK.side(call.team is Team.AWAY), state, BAEFL, TUDOR, call.roll).name == call.name
        )
    for rows, holds in (
        ("timeout,home", True),
        ("penalty,home,tags=offside", False),
        ("pass,incomplete", False),
    ):
        later = replace(state, situation=Table(f"{TOUCHBACK}; {rows}").situation)
        assert bool(calling.in_force(later, setup, BOOK)) == holds


def figure(along, across):
    return PlacedFigure(0, None, True, along, across, 0, 1.75, 1, 0.1)


def test_the_passer_takes_his_first_open_target():
    first, second, third = (Spot(f"Target {n}", target=n) for n in (1, 2, 3))
    stand = {third: figure(48, 40), second: figure(38, 25), first: figure(45, 10)}

    def choice(covering, state=None):
        defenders = [figure(stand[spot].along + 3.5 + gap, stand[spot].across) for spot, gap in covering]
        return passer.receiver(stand, defenders, (state or down()).situation, TUDOR)

    assert choice([]) == first
    assert choice([(first, 1)]) == second
    assert choice([(first, 1)], down(down=3)) == third  # The second is short of the line to gain.
    assert choice([(first, 1), (second, 2), (third, 0)]) == second
    blocker, covering = Spot("Fullback"), [figure(49, 10)]
    assert (
        passer.receiver({blocker: figure(30, 25), first: stand[first]}, covering, down().situation, TUDOR)
        == first
    )
    assert passer.receiver({blocker: figure(30, 25)}, covering, down().situation, TUDOR) == blocker
    assert passer.receiver({}, [], down().situation, TUDOR) is None


def test_the_passer_throws_when_the_route_is_run_or_the_rush_comes():
    play = replace(BOOK.side(True)[2], throw_yd=10)

    def throws(running_s, receiver_yd, rusher_yd, covered=False):
        receivers = [figure(receiver_yd, 10)]
        rush = [figure(rusher_yd, 25), *[figure(receiver_yd, 12.5)] * covered]
        return passer.must_throw(play, running_s, figure(28, 25), receivers, rush, down().situation, TUDOR)

    assert not throws(2, 40, 36) and not throws(0.1, 44, 36)
    assert throws(2, 44, 36) and throws(2, 40, 32.5) and throws(5, 40, 36)
    assert not throws(2, 44, 36, covered=True) and throws(2, 52, 36, covered=True)
