"""The one account of a play, which the whistle, the game, the replay and `review` all read."""

from dataclasses import dataclass, replace

from controller.calls.call import Call, Kind, Notice
from controller.calls.doubts import TOO_CLOSE, doubted


@dataclass(frozen=True, slots=True)
class PlayNews:
    """What the game has not yet heard of a play."""

    calls: tuple[Call, ...] = ()
    revised: tuple[Call, ...] = ()
    """Each takes the place of the call with its key, if that still waits for an answer."""
    withdrawn: tuple[str, ...] = ()
    """By their keys."""
    notices: tuple[Notice, ...] = ()


@dataclass(frozen=True, slots=True)
class Account:
    """A play's present calls and open doubts, in the order in which the referee takes them."""

    calls: tuple[Call, ...] = ()
    """Broken tackles and doubts, and last whatever ended the play, if anything has."""
    at_rest: Call | None = None
    """Where the carrier is, once the play is no longer watched."""

    @property
    def verdict(self) -> Call | None:
        """The first call that is more likely than not; failing that a doubt, or where the carrier rests.

        It is certain only if a game would take it with no question.
        """
        if not self.calls:
            return self.at_rest
        first = self.calls[0]
        weighed = first.confidence is not None
        events = [
            call for call in self.calls if call.doubt_of is None or (weighed and call.kind is not Kind.NONE)
        ]
        if not events:
            return min(self.calls, key=lambda guess: guess.kind is Kind.NONE)
        if events[0] is first:
            return first
        # The first doubt was weighed against everything that could change the call.
        call = replace(events[0], confidence=first.confidence, signs=first.signs)
        return doubted(call, f"before that, {first.reason.removeprefix(TOO_CLOSE).rstrip('.')}")

    def since(self, told: "Account") -> PlayNews:
        before = {call.key: call for call in told.calls}
        keys = {call.key for call in self.calls}
        return PlayNews(
            calls=tuple(call for call in self.calls if call.key not in before),
            revised=tuple(call for call in self.calls if before.get(call.key, call) != call),
            withdrawn=tuple(key for key in before if key not in keys),
        )
