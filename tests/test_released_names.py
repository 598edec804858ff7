"""Names that are stored or sent, which a renaming of classes or modules must leave alone."""

import importlib.util

from controller.board.drivers.guard_link import guard_command
from league.entries import kinds
from league.network.messages import Orders, Report, topic

KINDS = """
absence activation approval claim coach deadlines deduction dues expansion forfeit move name next-season
payment penalty procedures protest release result results reversal roster ruling schedule selection signing
standing trade verdict void vote weigh-in window withdrawal
"""


def test_the_topics():
    assert (topic("b", Report), topic("b", Orders)) == ("buzzref/1/b/report", "buzzref/1/b/orders")


def test_each_kind_of_league_entry():
    stored = {kind.__struct_config__.tag for kind in kinds.DECODER.type.__args__}
    assert stored >= set(KINDS.split())


def test_the_guard_is_started_by_a_module_that_exists():
    assert guard_command(pwm=False)[1:] == ["-m", "controller.board.drivers.guard", "relay"]
    assert importlib.util.find_spec("controller.board.drivers.guard")
