"""Round robins, and fitting their games on the boards."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from itertools import zip_longest
from string import ascii_uppercase

from common.errors import BadInput
from league.schedule.clubs import Club
from league.schedule.fixtures import Pairing
from league.schedule.plan import Plan

MOST_GAMES = 70_000
Meeting = tuple[str, str]
Round = list[Meeting]


def groups(clubs: Sequence[Club], plan: Plan) -> dict[str, list[str]]:
    """The divisions or pools by name. A league with neither is one group, whose name is empty."""
    found = defaultdict(list)
    divided = any(club.division or club.conference for club in clubs)
    for index, club in enumerate(clubs):
        name = f"{club.conference} {club.division}".strip()
        if plan.format == "pools" and not divided:
            lap, place = divmod(index, plan.pools)  # There and back, since the list may be best first.
            name = f"Pool {ascii_uppercase[plan.pools - 1 - place if lap % 2 else place]}"
        found[name].append(club.name)
    return dict(found)


def round_robin(teams: Sequence[str], meetings: int) -> list[Round]:
    """The circle method. With an odd number of teams, whoever would meet the hub has a bye."""
    spokes = len(teams) - 1 + len(teams) % 2
    rounds = []
    for turn in range(spokes):
        games = [(teams[turn], teams[-1], turn)] if spokes < len(teams) else []
        games += [
            (teams[(turn + k) % spokes], teams[turn - k + spokes * (turn < k)], k)
            for k in range(1, spokes // 2 + 1)
        ]
        rounds.append([(one, other) if side % 2 else (other, one) for one, other, side in games])
    flipped = [[(away, home) for home, away in games] for games in rounds]
    return [games for meeting in range(meetings) for games in (flipped if meeting % 2 else rounds) if games]


def draw_up(clubs: Sequence[Club], plan: Plan) -> tuple[Pairing, ...]:
    if plan.format == "knockout":
        return ()
    divisions = list(groups(clubs, plan).values())
    fields = divisions if plan.format == "pools" else [[club.name for club in clubs]]
    parts = ((fields, plan.meetings), (divisions, plan.division_meetings))
    count = sum(len(teams) * (len(teams) - 1) // 2 * times for part, times in parts for teams in part)
    if count > MOST_GAMES:
        raise BadInput(
            f"'{plan.meetings}' meetings make {count} games, and the limit is {MOST_GAMES}. Meet less often."
        )
    rounds = [
        [game for games in together for game in games or ()]
        for part, times in parts
        for together in zip_longest(*(round_robin(teams, times) for teams in part))
    ]
    if plan.division_meetings % 2:
        rounds = _balanced(rounds)
    if plan.boards:
        return tuple(fit((game for games in rounds for game in games), plan.boards))
    return tuple(
        Pairing(number, board, *game)
        for number, games in enumerate(rounds, 1)
        for board, game in enumerate(games, 1)
    )


def fit(games: Iterable[Meeting], boards: int, after: int = 0) -> list[Pairing]:
    """Each game goes in the first round that has a free board and follows both teams' last games."""
    last: dict[str, int] = {}
    used, fitted, full = Counter[int](), [], after
    for home, away in games:
        number = max(last.get(home, 0), last.get(away, 0), full) + 1
        while used[number] >= boards:
            number += 1
        used[number] += 1
        while used[full + 1] >= boards:
            full += 1
        last[home] = last[away] = number
        fitted.append(Pairing(number, used[number], home, away))
    return fitted


def _balanced(rounds: list[Round]) -> list[Round]:
    """Each pair alternates. Its odd game goes by a walk that leaves a team as often as it arrives."""
    meetings = Counter(tuple(sorted(game)) for games in rounds for game in games)
    odd: defaultdict[str, dict[str, None]] = defaultdict(dict)
    for (one, other), count in meetings.items():
        if count % 2:
            odd[one][other] = odd[other][one] = None
    hosts = {}
    while left := [team for team in odd if odd[team]]:
        team = max(left, key=lambda team: len(odd[team]) % 2)
        while odd[team]:
            visitor, _ = odd[team].popitem()
            del odd[visitor][team]
            hosts[frozenset((team, visitor))], team = team, visitor
    balanced: list[Round] = []
    for games in rounds:
        balanced.append([])
        for home, away in games:
            pair = frozenset((home, away))
            game = (home, away) if hosts.get(pair, home) == home else (away, home)
            hosts[pair] = game[1]
            balanced[-1].append(game)
    return balanced
