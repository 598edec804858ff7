from dataclasses import replace

from controller.calls.play import CallRules
from controller.calls.whistle import Whistle
from tests.controller.calls.acting import fallen
from tests.controller.calls.played import Played, dark, head_on


def test_a_mark_that_sinks_and_returns_keeps_the_time_at_which_it_was_first_sure():
    tackle, whistle = Played(head_on).findings[0].candidates()[0], Whistle()
    for now_s, chance, marks in ((1.05, 0.99, [1.05]), (1.1, 0.9, []), (1.2, 0.99, [1.05])):
        whistle.see([replace(tackle, by_now=chance)], now_s, True, CallRules())
        assert [mark.called_s for mark in whistle.marks] == marks


def test_a_fall_that_only_the_finder_saw_begin_does_not_stop_the_board():
    def falling(flat):
        shaken = replace(dark(300), steady=False, flat=flat)
        return lambda t: [fallen(shaken) if t > 1 else shaken if t > 0.9 else dark(300)]

    assert Played(falling(0.2)).stops and not Played(falling(0.96)).stops
