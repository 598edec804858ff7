"""Single and double elimination. A missing slot is a bye."""

from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace

from league.playoffs.draw import Draw, Slot, ordered

Place = Slot | None
_STAGES = {2: "Final", 4: "Semi-final", 8: "Quarter-final"}


def seeding(size: int) -> list[int]:
    """Seeds from 0, down the page, such that the best two can meet only in the final."""
    order = [0]
    while len(order) < size:
        order = [seed for better in order for seed in (better, 2 * len(order) - 1 - better)]
    return order


@dataclass
class Bracket:
    """Adds the matches of one bracket to a draw."""

    draw: Draw
    name: str = ""
    """A conference's, to go before each stage."""
    by_record: Callable[[list[str]], list[str]] | None = None
    """Where records and not seeds decide the reseeding and the home team."""
    code: str = "P"
    _counts: Counter[str] = field(default_factory=Counter)

    def single(self, seeds: Sequence[Slot]) -> Slot:
        places, depth = _entered(seeds), 0
        while len(places) > 1:
            depth += 1
            stage = _STAGES.get(len(places), f"Round of {len(places)}")
            if self.by_record and depth == 1 and len(places) > max(4, len(seeds)) and seeds[-1].wild:
                stage = "Wild card"
            places = [won for won, _ in self._round(f"{self.code}{depth}", stage, _pairs(places))]
            if self.draw.plan.reseed and len(places) > 2:
                left = self._reseeded([place for place in places if place])
                places = [left[seed] for seed in seeding(len(left))]
        return next(place for place in places if place)

    def double(self, seeds: Sequence[Slot]) -> Slot:
        upper, lower, depth, lower_depth = _entered(seeds), list[Place](), 0, 0

        def lower_round(pairs: list[tuple[Place, Place]]) -> list[Place]:
            nonlocal lower_depth
            lower_depth += any(one and other for one, other in pairs)
            return [won for won, _ in self._round(f"L{lower_depth}", f"Losers' round {lower_depth}", pairs)]

        while len(upper) > 1:
            depth += 1
            results = self._round(f"W{depth}", f"Winners' round {depth}", _pairs(upper))
            upper, dropped = [won for won, _ in results], [lost for _, lost in results]
            # Losers drop in from alternate ends, which puts off rematches.
            arriving = dropped[:: 1 if depth % 2 else -1]
            lower = lower_round(list(zip(lower, arriving, strict=True))) if lower else dropped
            if len(lower) > 1:
                lower = lower_round(_pairs(lower))
        unbeaten, *challenger = [place for place in upper + lower if place]
        if not challenger:
            return unbeaten
        series, final, again = self.draw.plan.series, self._named("Final"), self._named("Second final")
        won, lost = self.draw.play("F1", final, final, unbeaten, challenger[0], series, conference=self.name)
        held = won.team is not None and won.team == unbeaten.team
        decided, _ = self.draw.play(
            "F2", again, again, lost, won, series, bool(won.team) and not held, self.name
        )
        return replace(won, ready=decided.ready) if held else decided

    def _round(self, code: str, stage: str, pairs: list[tuple[Place, Place]]) -> list[tuple[Place, Place]]:
        stage, results = self._named(stage), list[tuple[Place, Place]]()
        several = sum(1 for one, other in pairs if one and other) > 1
        for one, other in pairs:
            if one is None or other is None:
                results.append((one or other, None))
                continue
            self._counts[stage] += 1
            title = (
                f"{stage}{', match' if stage[-1].isdigit() else ''} {self._counts[stage]}"
                if several
                else stage
            )
            home, away = self._advantage(one, other)
            results.append(
                self.draw.play(code, stage, title, home, away, self.draw.plan.series, conference=self.name)
            )
        return results

    def _named(self, stage: str) -> str:
        return f"{self.name} {stage.lower()}" if self.name else stage

    def _advantage(self, one: Slot, other: Slot) -> list[Slot]:
        if not (one.team and other.team):
            return [one, other]
        if one.wild != other.wild:
            return sorted((one, other), key=lambda slot: slot.wild)
        # Two wild cards of one conference were put in order when they won their berths.
        if self.by_record and not (one.wild and self.code == "P"):
            return ordered((one, other), self.by_record, "")
        return sorted((one, other), key=lambda slot: slot.seed)

    def _reseeded(self, slots: list[Slot]) -> list[Slot]:
        seeds = {slot.team: slot.seed for slot in slots}
        rank = self.by_record or (lambda teams: sorted(teams, key=seeds.__getitem__))
        return ordered(slots, rank, f"Reseeded {self.name}".strip())


def _entered(seeds: Sequence[Slot]) -> list[Place]:
    return [
        replace(seeds[seed], seed=seed + 1) if seed < len(seeds) else None for seed in seeding(len(seeds))
    ]


def _pairs(places: list[Place]) -> list[tuple[Place, Place]]:
    return list(zip(places[::2], places[1::2], strict=True))
