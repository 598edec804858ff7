"""Tapping the board for a close tackle: short pulses, with the measured gap after each. Pure."""

from dataclasses import dataclass, replace

from vision.sightings import Gap

PULSE_S = 0.08
"""At a usual 60 mm/s a figure moves at most 5 mm, and less from a standstill."""
SETTLE_S = 0.25
"""After a pulse, until the board has stopped ringing and the picture is sharp."""


@dataclass(frozen=True, slots=True)
class Tapping:
    """The gaps measured so far, and when the next is due."""

    gaps: tuple[Gap, ...] = ()
    """One for each pulse so far."""
    measure_at_s: float | None = None

    @property
    def ready(self) -> bool:
        """A second pulse waits for the first one's gap, so a double press is harmless."""
        return self.measure_at_s is None

    def pulsed(self, now_s: float) -> "Tapping":
        """Call after `board.start(level, PULSE_S)`."""
        return replace(self, measure_at_s=now_s + PULSE_S + SETTLE_S)

    def due(self, now_s: float) -> bool:
        return self.measure_at_s is not None and now_s >= self.measure_at_s

    def measured(self, gap: Gap | None) -> "Tapping":
        """Give None where the camera could not measure."""
        return Tapping(self.gaps if gap is None else (*self.gaps, gap))

    @property
    def words(self) -> str:
        if not self.gaps:
            return "No gap has been measured yet."
        last = self.gaps[-1]
        reading = f"Gap {max(last.mm, 0):.1f} ± {last.sigma_mm:.1f} mm"
        if last.mm <= 2 * last.sigma_mm:  # A camera can prove daylight, but not the lack of it.
            return f"{reading}: no daylight between the bases."
        if len(self.gaps) == 1:
            return f"{reading}."
        before = self.gaps[-2]
        change = last.mm - before.mm
        if abs(change) <= last.sigma_mm + before.sigma_mm:
            return f"{reading}: no change."
        return f"{reading}: {'opening' if change > 0 else 'closing'}."
