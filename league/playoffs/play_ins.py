"""Who wins the divisions and the wild cards, and the play-in games of TBL's section 6.4."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace

from league.playoffs.brackets import seeding
from league.playoffs.draw import Draw, Slot, ordered
from league.schedule.standings import StandingsTable

Seeds = list[Slot]
Berths = tuple[Seeds, Seeds]
"""The division winners, and the wild cards in their order."""


@dataclass
class Race:
    """The race in one conference. With no divisions, every berth is a wild card."""

    draw: Draw
    table: StandingsTable
    name: str = ""
    _played: int = 0
    _travelled: dict[str | None, bool] = field(default_factory=dict)

    def berths(self, teams: Sequence[str], divisions: Sequence[Sequence[str]], wild_cards: int) -> Berths:
        if not self.draw.plan.play_ins:
            best = [self.table.rank(division)[0] for division in divisions]
            rest = self.table.rank(team for team in teams if team not in best)
            return _slots(best), _slots(rest[:wild_cards])
        leaders = [self.table.levels(division)[0] for division in divisions]
        winners, wild = Seeds(), Seeds()
        for level in self.table.levels(teams):
            at_top = [tied for tied in leaders if tied[0] in level]
            winners += _slots([tied[0] for tied in at_top if len(tied) == 1])
            ties = sorted((self._seeded(tied) for tied in at_top if len(tied) > 1), key=len, reverse=True)
            outside = self._seeded([team for team in level if not any(team in tied for tied in at_top)])
            won, cards = self._level(ties, outside, wild_cards - len(wild))
            winners += won
            wild += cards
        return winners, wild

    def _level(self, ties: list[Seeds], outside: Seeds, spots: int) -> Berths:
        """Teams with one record: those tied for each title, and those who can only be wild cards."""
        sizes = tuple(map(len, ties))
        if spots == 0:
            return [self._one_of(tied)[0] for tied in ties], []
        if (sizes, len(outside)) == ((3,), 0) and spots >= 2:
            return self._title_and_two_cards(*ties[0])
        if sum(sizes) - len(ties) + len(outside) <= spots:
            titles = [self._one_of(tied) for tied in ties]
            return [won for won, _ in titles], self._by_record(
                [s for _, lost in titles for s in lost] + outside
            )
        found = self._example(ties, outside, spots)
        return self._by_ruling(ties, outside, spots) if found is None else found

    def _example(self, ties: list[Seeds], outside: Seeds, spots: int) -> Berths | None:
        match ties, outside, spots:
            case [], _, _:
                cards = self._cards(outside, spots)
                return None if cards is None else ([], cards)
            case ([[one, two]], [_] | [_, _] | [_, _, _], 1) | ([[one, two]], [_, _] | [_, _, _], 2):
                return [self._game(one, two)[0]], self._cards(outside, spots) or []
            case ([[one, two, three]], [], 1) | ([[one, two, three]], [_], 2):
                return [self._game(one, three)[0]], self._by_record([two, *outside])
            case [[one, two, three]], [_, _], 2:
                first, beaten = self._game(*outside)
                challenger, out = self._game(two, three)
                second, _ = self._game(*self._by_record([beaten, out]))
                return [self._game(challenger, one)[0]], [first, second]
            case [[one, two, three], other], [], 1:
                return [self._game(one, three)[0], self._game(*other)[0]], [two]
            case [[one, two, three], other], [], 2:
                return self._titles_then_losers([[one, two], other], [three], 1)
            case ([[_, _], [_, _]], [], 1) | ([[_, _], [_, _]], [_], 2):
                return self._titles_then_losers(ties, outside, 1)
            case [[_, _], [_, _], [_, _]], [], 2:
                return self._titles_then_losers(ties, [], 2)
        return None

    def _cards(self, seeds: Seeds, spots: int) -> Seeds | None:
        match seeds, spots:
            case _ if len(seeds) == spots:
                return seeds
            case _, 1:
                return [self._one_of(seeds)[0]]
            case [one, two, three], 2:
                first, beaten = self._game(one, two)
                second, _ = self._game(three, beaten)
                return _either(second, three, [second, first], [first, second])
            case [one, two, three, four], 2:
                return self._by_record([self._game(one, four)[0], self._game(two, three)[0]])
        return None

    def _title_and_two_cards(self, one: Slot, two: Slot, three: Slot) -> Berths:
        challenger, out = self._game(two, three)
        winner, beaten = self._game(challenger, one)
        return [winner], _either(winner, one, [beaten, out], [out, beaten])

    def _titles_then_losers(self, ties: list[Seeds], safe: Seeds, spots: int) -> Berths:
        games = [self._game(*tied) for tied in ties]
        losers = self._by_record([lost for _, lost in games])
        self._travelled.clear()  # These are seeded afresh, wherever they have just played.
        return [won for won, _ in games], safe + (self._cards(losers, spots) or [])

    def _one_of(self, seeds: Seeds) -> tuple[Slot, Seeds]:
        """The winner and the losers. A team with a bye travels next, and one that travelled is at home."""
        places = [seeds[seed] if seed < len(seeds) else None for seed in seeding(len(seeds))]
        seed_of, losers = {slot.team: seed for seed, slot in enumerate(seeds)}, Seeds()

        def claim(slot: Slot) -> tuple[int, int]:
            return {True: 0, False: 1, None: 2}[self._travelled.get(slot.team)], seed_of.get(slot.team, 0)

        while len(places) > 1:
            pairs, places = zip(places[::2], places[1::2], strict=True), []
            for one, other in pairs:
                if one and other:
                    known = one.team and other.team
                    sides = sorted((one, other), key=claim if known else lambda slot: (-slot.ready, 0))
                    one, lost = self._game(*sides)
                    losers.append(lost)
                places.append(one or other)
        return next(place for place in places if place), losers

    def _by_ruling(self, ties: list[Seeds], outside: Seeds, spots: int) -> Berths:
        """No example covers this tie."""
        teams = [str(slot) for tied in (*ties, outside) for slot in tied]
        order = self.table.ruling(teams)
        if order is None:
            self.draw.undecided.append(teams)
            waiting = Slot(None, "The commissioner's ruling")
            return [waiting] * len(ties), [waiting] * spots
        winners = [min(map(str, tied), key=order.index) for tied in ties]
        return _slots(winners), _slots([team for team in order if team not in winners][:spots])

    def _game(self, home: Slot, away: Slot) -> tuple[Slot, Slot]:
        self._played += 1
        self._travelled |= {home.team: False, away.team: True}
        title = f"{self.name} play-in {self._played}" if self.name else f"Play-in {self._played}"
        return self.draw.play("T", "Play-in", title, home, away)

    def _seeded(self, teams: Sequence[str]) -> Seeds:
        return _slots(self.table.rank(teams))

    def _by_record(self, slots: Seeds) -> Seeds:
        return ordered(slots, self.table.rank, "Tied team")


def _slots(teams: Sequence[str]) -> Seeds:
    return [Slot(team, "The standings") for team in teams]


def _either(winner: Slot, favourite: Slot, if_so: Seeds, if_not: Seeds) -> Seeds:
    """Two wild cards, whose order hangs on a game."""
    if winner.team is None:
        return [replace(winner, source="The play-ins")] * 2
    return if_so if winner.team == favourite.team else if_not
