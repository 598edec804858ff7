"""Moments that the picture could not settle. They never stop the board; they are asked about afterwards."""

from dataclasses import dataclass, replace

from controller.calls.call import Call, Kind
from controller.calls.confidence import CERTAIN, UNWEIGHED
from vision.sightings import Contact

TOO_CLOSE = "Too close to call: "
SAME_S = 0.15
"""Frames in doubt that are closer together than this are one doubt."""
INSTANT_S = 0.08


def doubted(call: Call, why: str) -> Call:
    if not call.certain:
        return call
    chance = UNWEIGHED if call.confidence is not None and call.confidence >= CERTAIN else call.confidence
    return replace(call, certain=False, reason=f"{call.reason} {TOO_CLOSE}{why}.", confidence=chance)


@dataclass(frozen=True, slots=True)
class Doubt:
    """A run of frames in which one thing may have happened."""

    about: int | str
    """A player, a line, or what was hidden."""
    guess: Call
    """From its knock, or else from the closest of its frames."""
    why: str
    first_s: float
    last_s: float
    gaps: tuple[tuple[float, float], ...]
    """Times and gaps of its first frames."""
    knocked: bool
    """The touch itself is sure, so no closer frame tells it better."""

    def precedes(self, call: Call, time_s: float) -> bool:
        if isinstance(self.about, str):
            # Running beside a line is nothing until he is at his closest to it.
            return (self.guess.time_s or self.first_s if self.gaps else self.first_s) < time_s
        if call.kind is Kind.TACKLE or self.about == call.tackler:
            return self.first_s < time_s - INSTANT_S  # A second defender in the same instant changes nothing.
        return self.first_s < time_s + INSTANT_S * (call.kind is Kind.DOWN)  # It may have been a fumble.


class Doubts:
    """The doubts of one play that nothing has settled yet."""

    def __init__(self) -> None:
        self.all: list[Doubt] = []

    def add(
        self, about: int | str, call: Call, why: str, time_s: float, likely: bool, knocked: bool = False
    ) -> None:
        guess = replace(
            call,
            kind=call.kind if likely else Kind.NONE,
            certain=False,
            reason=f"{TOO_CLOSE}{why}.",
            # What was hidden is most often a tackle.
            doubt_of=Kind.TACKLE if call.kind is Kind.NONE else call.kind,
        )
        gaps = ((time_s, call.gap_mm),) if call.gap_mm is not None else ()
        for k, old in enumerate(self.all):
            if old.about == about and time_s - old.last_s < SAME_S:
                to_beat = False, old.guess.kind is not Kind.NONE, 0.15 - (old.guess.gap_mm or 0)
                if old.knocked or (knocked, likely, -(guess.gap_mm or 0)) <= to_beat:
                    guess, why, knocked = old.guess, old.why, old.knocked
                last_s = max(time_s, old.last_s)
                self.all[k] = Doubt(about, guess, why, old.first_s, last_s, (old.gaps + gaps)[:60], knocked)
                return
        self.all.append(Doubt(about, guess, why, time_s, time_s, gaps, knocked))

    def in_order(self) -> list[Doubt]:
        """The earliest first and, of those that began in the same instant, the likelier."""
        waiting, ordered = sorted(self.all, key=lambda doubt: doubt.first_s), list[Doubt]()
        while waiting:
            instant = [doubt for doubt in waiting if doubt.first_s - waiting[0].first_s < INSTANT_S]
            ordered += sorted(
                instant, key=lambda doubt: (doubt.guess.kind is Kind.NONE, doubt.guess.gap_mm or 0)
            )
            waiting = waiting[len(instant) :]
        return ordered

    def crossed(self, line: str, now_s: float) -> None:
        self.all = [doubt for doubt in self.all if doubt.about != line or now_s - doubt.last_s > SAME_S]

    def knocked(self, contact: Contact) -> None:
        """A knock shows what no gap looks like, and so clears the frames in which the bases closed in."""
        self.all = [
            doubt
            for doubt in self.all
            if doubt.about != contact.player
            or doubt.last_s < contact.time_s - SAME_S
            or any(time_s < contact.time_s - 0.1 and mm < contact.gap.mm + 0.15 for time_s, mm in doubt.gaps)
        ]
