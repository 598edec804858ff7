"""The one account of a play, which the game, the replay and `review` all read."""

from dataclasses import dataclass

from controller.calls.call import Call, Notice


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
    verdict: Call | None = None
    """The likeliest first event, or where the carrier rests. It is certain only if a game would take it with
    no question."""

    def since(self, told: "Account") -> PlayNews:
        before = {call.key: call for call in told.calls}
        keys = {call.key for call in self.calls}
        return PlayNews(
            calls=tuple(call for call in self.calls if call.key not in before),
            revised=tuple(call for call in self.calls if before.get(call.key, call) != call),
            withdrawn=tuple(key for key in before if key not in keys),
        )
