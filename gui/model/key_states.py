"""Which keys are really held, whatever the desktop's key repeat makes of them. No Qt."""

from collections.abc import Hashable

REPEAT_S = 0.02
"""X11 repeats a key as a release and a press with one timestamp, and under load Qt fails to flag them.
No finger lets go and presses again as quickly."""


class KeyStates:
    """Tells a new press from a repeat. Times are the events' own."""

    def __init__(self) -> None:
        self._down: set[Hashable] = set()
        self._released_s: dict[Hashable, float] = {}

    def is_down(self, key: Hashable) -> bool:
        return key in self._down

    def press(self, key: Hashable, at_s: float, flagged: bool) -> bool:
        """True for a new press. A repeat may be `flagged` as one, or not."""
        released_s = self._released_s.pop(key, None)
        just_released = released_s is not None and abs(at_s - released_s) <= REPEAT_S
        held = flagged or just_released or key in self._down
        self._down.add(key)
        return not held

    def release(self, key: Hashable, at_s: float) -> None:
        self._down.discard(key)
        self._released_s[key] = at_s

    def forget(self) -> None:
        """For when the releases will go unheard."""
        self._down.clear()
