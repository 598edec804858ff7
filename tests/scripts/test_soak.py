"""The soak itself runs outside CI. These keep it working."""

import pytest

from scripts.measuring.soak.observers import MotorWatch
from scripts.measuring.soak.report import report
from scripts.measuring.soak.soak import soak


def test_a_few_plays_through_a_pulled_cable(tmp_path_factory):
    folder, faults = tmp_path_factory.mktemp("soak"), ["serial cable unplugged"]
    day = soak(folder, 0.13, 0, every_s=200, faults=faults, sittings=[("serial", 1, set())])
    assert not day.complaints
    assert day.motor.runs and day.faults.struck.total() and len(day.ledger.shown) > 5
    assert "No observer complained." in report(day)


@pytest.mark.parametrize(
    ("pin", "complaints"),
    [("011000", []), ("011110", ["still ran"]), ("010100", ["unasked"]), ("000001", ["unasked"])],
)
def test_the_motors_watch_allows_one_prompt_start_a_press_and_a_prompt_stop(pin, complaints):
    heard = []
    watch = MotorWatch(lambda _, words: heard.append(words))
    watch.asked(0.0)
    for step, level in enumerate(pin):
        watch.see(step / 5, level == "1")
        if step == 2:
            watch.must_stop("Esc", step / 5, 0.3)
    assert len(heard) == len(complaints) and all(map(str.__contains__, heard, complaints))
