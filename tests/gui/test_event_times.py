from gui.model.event_times import EventTimes
from gui.model.key_states import KeyStates


class Window:
    def __init__(self):
        self.now_s = 500.0
        self.times = EventTimes(lambda: self.now_s)

    def turn(self, seconds):
        for _ in range(round(seconds * 20)):
            self.now_s += 0.05
            self.times.window_turned()

    def age_s(self, stamp_ms):
        return round(self.now_s - self.times.of_key(stamp_ms), 2)


def test_a_key_that_waited_is_dated_by_one_that_did_not():
    window = Window()
    window.turn(1)
    assert window.age_s(9_000) == 0
    window.turn(3)
    assert window.age_s(10_000) == 2


def test_a_first_key_that_comes_out_of_a_freeze_is_taken_to_be_as_old_as_the_freeze():
    window = Window()
    window.turn(1)
    window.now_s += 2
    assert window.age_s(9_000) >= 2
    window.turn(1)
    assert window.age_s(12_000) == 0


def test_keys_go_on_working_when_the_desktops_clock_starts_again():
    window = Window()
    window.turn(1)
    window.age_s(2**32 - 500)
    window.turn(1)
    assert window.age_s(500) == 0


def test_a_key_that_was_held_before_the_window_had_the_keyboard_is_no_press():
    keys = KeyStates()
    keys.release("]", 5.0)
    assert not keys.press("]", 5.0, flagged=False)
    keys.release("]", 6.0)
    assert keys.press("]", 6.1, flagged=False)
