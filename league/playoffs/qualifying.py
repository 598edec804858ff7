"""Who qualifies in each format, with what seed, and the brackets that they enter."""

from collections.abc import Sequence
from dataclasses import replace

from league.playoffs.brackets import Bracket, seeding
from league.playoffs.draw import Draw, Slot, ordered
from league.playoffs.play_ins import Race
from league.schedule.clubs import Club
from league.schedule.pairings import groups
from league.schedule.standings import StandingsTable


def work_out(draw: Draw, clubs: Sequence[Club], table: StandingsTable, out: set[str], finished: bool) -> None:
    """`out` withdrew too early to qualify. Until the standings are `finished`, no seed is known."""
    plan = draw.plan
    divisions = {name: [t for t in teams if t not in out] for name, teams in groups(clubs, plan).items()}
    divisions = {name: teams for name, teams in divisions.items() if teams}
    teams = [club.name for club in clubs if club.name not in out]
    if not teams:
        return
    if plan.format == "divisions":
        fields = _conferences(draw, [c for c in clubs if c.name not in out], divisions, table, finished)
    elif plan.format == "knockout":
        fields = {"": [Slot(team, f"Seed {seed}") for seed, team in enumerate(teams, 1)]}
    elif plan.format == "pools":
        fields = {"": _pools(draw, divisions, table, finished)}
    else:
        fields = {"": _labelled(_best(draw, table, "", teams, plan.advance or 1, finished), "Seed")}
    draw.after = max(draw.after, *(match.round for match in draw.matches), 0)
    by_record = table.rank if plan.format == "divisions" else None
    winners = []
    for name, seeds in fields.items():
        bracket = Bracket(draw, name, by_record)
        winners.append(bracket.double(seeds) if plan.elimination == "double" else bracket.single(seeds))
    if len(winners) > 2:
        winners = ordered(winners, table.rank, "Conference champion")
    draw.champion = Bracket(draw, "", by_record, "C").single(winners).team


def _best(
    draw: Draw, table: StandingsTable, name: str, teams: list[str], count: int, finished: bool
) -> list[Slot]:
    if not finished:
        return [Slot(None, "")] * min(count, len(teams))
    return Race(draw, table, name).berths(teams, [], count)[1]


def _conferences(
    draw: Draw, clubs: Sequence[Club], divisions: dict[str, list[str]], table: StandingsTable, finished: bool
) -> dict[str, list[Slot]]:
    fields = {}
    conferences = dict.fromkeys(club.conference for club in clubs)
    for conference in conferences:
        teams = [club.name for club in clubs if club.conference == conference]
        own = [division for division in divisions.values() if division[0] in teams]
        cards, name = min(draw.plan.wild_cards, len(teams) - len(own)), conference * (len(conferences) > 1)
        winners, wild = [Slot(None, "")] * len(own), [Slot(None, "")] * cards
        if finished:
            winners, wild = Race(draw, table, name).berths(teams, own, cards)
        winners = _labelled(ordered(winners, table.rank, ""), f"{name} division winner")
        fields[name] = winners + [replace(slot, wild=True) for slot in _labelled(wild, f"{name} wild card")]
    return fields


def _pools(draw: Draw, pools: dict[str, list[str]], table: StandingsTable, finished: bool) -> list[Slot]:
    """All the winners, then all the runners-up. Pool-mates are kept apart in the first round."""
    through = {
        name: _best(draw, table, name, teams, draw.plan.advance or 2, finished)
        for name, teams in pools.items()
    }
    slots = [
        replace(slot, source=f"{name}, place {place}", seed=place)
        for name, best in through.items()
        for place, slot in enumerate(best, 1)
    ]
    places = {slot.team: slot.seed for slot in slots}
    seeds = ordered(slots, lambda teams: sorted(table.rank(teams), key=places.__getitem__), "Seed")
    pool_of = {team: name for name, teams in pools.items() for team in teams}
    last = len(seeding(len(seeds))) - 1

    def clash(seed: int) -> bool:
        return bool(seeds[seed].team) and pool_of[str(seeds[seed])] == pool_of[str(seeds[last - seed])]

    visitors = range(last // 2 + 1, len(seeds))
    for seed in visitors:
        for other in sorted(visitors, key=lambda other: abs(other - seed)):
            if clash(seed):
                seeds[seed], seeds[other] = seeds[other], seeds[seed]
                if clash(seed) or clash(other):
                    seeds[seed], seeds[other] = seeds[other], seeds[seed]
    return seeds


def _labelled(slots: list[Slot], what: str) -> list[Slot]:
    what = what.strip()
    return [replace(slot, source=f"{what[0].upper()}{what[1:]} {n}") for n, slot in enumerate(slots, 1)]
