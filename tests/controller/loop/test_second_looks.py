"""What the game hears when a second look is slow or fails."""

from concurrent.futures import Future

import pytest

from controller.calls.call import Kind
from controller.loop.messages import Request
from controller.loop.play_phase import PATIENCE_S
from tests.controller.loop.fakes import BROKEN, TACKLE, Table


class Worker:
    """It does its job when the test says so."""

    def submit(self, job):
        self.job, self.answer = job, Future()
        return self.answer

    def finish(self):
        self.answer.set_result(self.job())


@pytest.fixture
def table():
    table = Table()
    table.worker = table.loop.follower.second_looks.worker = Worker()
    table.brief(carrier=1)
    table.do(Request.SNAP)
    table.wait(0.6)
    return table


@pytest.mark.parametrize("hangs", [False, True])
def test_if_it_fails_the_play_is_ruled_on_from_the_live_poses(table, hangs):
    table.show(TACKLE)
    assert table.told() == []
    if hangs:
        table.wait(PATIENCE_S)
    else:
        table.worker.answer.set_exception(ValueError())
    assert table.told() == [(Kind.TACKLE, True)]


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
    assert table.loop.state().looking_again and not table.board.running and table.told() == []
    table.worker.finish()
    assert table.told() == [(Kind.TACKLE, True)] and not table.loop.state().looking_again
