from dataclasses import replace

import pytest

from game.action import Action, Do, Evidence, Seen
from game.records.game import Game, Setup
from game.records.tally import tally
from game.row import PlayType, Row
from game.rules import Policy
from tests.game.table import BAEFL, TOUCHBACK, Table


def snapped(table=None):
    return (table or Table(TOUCHBACK)).call("run").do(Do.BOARD_ON).wait(1)


def tackled(table=None):
    return snapped(table).see("tackle", 25)


def overrule(table, result, spot, play="run"):
    return table.do(Do.OVERRULE, row=Row(PlayType(play), result, spot))


def fates(table):
    return [(play.fate, play.ruling) for play in tally(Game(Setup(table.rules), table.entries))]


def doubted():
    return snapped().see("tackle", 25, certain=False).do(Do.BOARD_OFF)


STOOD, REFERRED = [("stood", "none")], [("referred", "none")]
STORIES = {
    "a call stands": (tackled, STOOD),
    "it survives a challenge": (lambda: tackled().do(Do.CHALLENGE).do(Do.CONFIRM), STOOD),
    "it is undone and redone": (lambda: tackled().undo().redo(), STOOD),
    "its spot is moved by a hair": (lambda: overrule(tackled(), "tackle", 25.3), STOOD),
    "its overruling is undone": (lambda: overrule(tackled(), "touchdown", 100).undo(), STOOD),
    "a fumble stands": (lambda: snapped().see("fumble", 25).do(Do.RECOVER, value="heads"), STOOD),
    "a broken tackle stands": (lambda: snapped().see("broken_tackle").do(Do.DOWN, spot=40), STOOD),
    "a later punt is overruled": (
        lambda: tackled().enter("punt", roll=33).do(Do.REPLAY_DOWN),
        STOOD,
    ),
    "its spot is moved": (lambda: overrule(tackled(), "tackle", 29), [("overruled", "tackle")]),
    "its result is changed": (lambda: overrule(tackled(), "touchdown", 100), [("overruled", "touchdown")]),
    "the play goes on": (lambda: tackled().do(Do.PLAY_ON).see("tackle", 40), [("overruled", "none")]),
    "the down is replayed": (lambda: tackled(tackled().do(Do.REPLAY_DOWN)), [("overruled", "none"), *STOOD]),
    "it is undone": (
        lambda: tackled().undo().do(Do.OUT_OF_BOUNDS, spot=28),
        [("overruled", "out_of_bounds")],
    ),
    "a fumble was none": (
        lambda: snapped().see("fumble", 25).do(Do.DOWN, spot=25),
        [("overruled", "tackle")],
    ),
    "a doubt is accepted": (lambda: doubted().do(Do.ACCEPT), REFERRED),
    "a doubt is turned down": (lambda: doubted().do(Do.REJECT).see("tackle", 30), REFERRED),
    "an answer is overruled": (lambda: overrule(doubted().do(Do.ACCEPT), "tackle", 40), REFERRED),
    "the camera says nothing": (lambda: snapped().do(Do.DOWN, spot=30), [("uncalled", "none")]),
    "the snap is undone too": (lambda: tackled().undo().undo(), []),
    "a play is told afterwards": (lambda: Table(f"{TOUCHBACK}; run,tackle,30"), []),
}


@pytest.mark.parametrize("story", STORIES)
def test_each_play_has_one_fate(story):
    play, expected = STORIES[story]
    assert fates(play()) == expected


def test_a_doubt_that_the_camera_takes_back_was_never_referred():
    doubt = Evidence(Seen.TACKLE, False, "Too close.", 22, key="7")
    table = snapped().act(Action(Do.PROPOSE, evidence=doubt)).act(Action(Do.REVISE, value="7"))
    assert fates(table.see("tackle", 30)) == STOOD


@pytest.mark.parametrize(("answer", "fate"), [(Do.ACCEPT, "stood"), (Do.REJECT, "overruled")])
def test_a_ruleset_may_ask_about_a_certain_call(answer, fate):
    table = tackled(Table(TOUCHBACK, replace(BAEFL, on_tackle=Policy.ASK))).do(Do.BOARD_OFF)
    assert fates(table.do(answer)) == [(fate, "none")]
