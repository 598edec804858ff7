"""What the game hears when a second look is slow, disagrees or fails. Only its findings are stood in for."""

from concurrent.futures import Future
from dataclasses import replace

import pytest

from controller.calls.account import Account
from controller.calls.call import Kind
from controller.loop.messages import Request
from controller.loop.second_looks import PATIENCE_S
from tests.controller.loop.fakes import BROKEN, DOUBT, TACKLE, Table


class Worker:
    def __init__(self):
        self.answer = Future()

    def submit(self, job):
        return self.answer


@pytest.fixture
def table():
    table = Table()
    table.worker = table.loop.follower.second_looks.worker = Worker()
    looks = [True]
    table.pipeline.second_look = lambda: (Account, table.now_s) if looks and looks.pop() else None
    table.brief(carrier=1)
    table.do(Request.SNAP)
    table.wait(0.6)
    return table


def answer(table, **changes):
    live = table.pipeline.account.calls or table.loop.follower.account.calls
    table.worker.answer.set_result(Account((replace(live[0], key="new", doubt_of=None, **changes),)))


def test_the_game_waits_for_the_second_look_and_hears_only_its_ruling(table):
    table.show(TACKLE)
    assert not table.board.running
    assert table.told() == []
    answer(table, kind=Kind.FUMBLE)
    assert table.told() == [(Kind.FUMBLE, True)]


def test_a_doubt_that_it_settles_is_never_asked(table):
    table.show(DOUBT)
    table.do(Request.STOP)
    assert table.told() == []
    table.worker.answer.set_result(Account())
    assert table.told() == []
    assert table.loop.follower.account.calls == ()


def test_a_whistle_that_it_does_not_bear_out_goes_to_the_referee(table):
    table.show(TACKLE)
    table.wait(0.5)
    table.worker.answer.set_result(Account())
    assert table.told() == [(Kind.NONE, False)]
    assert "does not bear it out" in table.loop.follower.account.verdict.reason


@pytest.mark.parametrize("hangs", [False, True])
def test_if_it_fails_the_live_call_is_a_question(table, hangs):
    table.show(TACKLE)
    table.wait(0.5)
    if hangs:
        table.wait(PATIENCE_S)
    else:
        table.worker.answer.set_exception(ValueError())
    assert table.told() == [(Kind.TACKLE, False)]


def test_a_restart_does_not_wait_for_it(table):
    table.show(BROKEN)
    table.do(Request.STOP)
    table.wait(1.0)
    table.do(Request.SNAP)
    assert table.board.running
    assert table.told() == [(Kind.BROKEN_TACKLE, True)]


def test_after_a_whistle_nothing_snaps_until_the_ruling_has_come(table):
    table.show(TACKLE)
    table.wait(2.0)
    table.do(Request.SNAP)
    assert table.loop.state().looking_again and not table.board.running
    answer(table)
    assert table.told() == [(Kind.TACKLE, True)] and not table.loop.state().looking_again
