"""Advice on pivots and motions once both sides are set, and on pitches and shovel passes."""

import math

from game.advice.formation import Advice, FormationFault, sides
from game.advice.lineup import PlacedFigure, Ruler
from game.rules import Rules
from game.state import GameState
from vision.scene import Scene

PIVOT_DEG = 12
SHOVEL_BASES = 2


def moves(state: GameState, rules: Rules, when_set: Scene, scene: Scene, ruler: Ruler) -> list[Advice]:
    """Compare the figures now with how they stood when both coaches were set."""
    now = state.situation
    if scene.hands or scene.trouble or state.in_play:
        return []
    before, after = (
        sides(now, rules, [ruler.figure(pose, now, now.possession) for pose in each.poses])
        for each in (when_set, scene)
    )
    offense, defense = (_moved(old, new, ruler) for old, new in zip(before, after, strict=True))
    found = []
    for team, made in ((now.possession, offense), (now.possession.other, defense)):
        players = tuple(made)
        if len(made) > rules.moves:
            found.append(
                Advice(
                    FormationFault.MOVES,
                    team,
                    f"{team.label} has made {len(made)} moves of {rules.moves}",
                    players,
                )
            )
        elif made is defense and (len(made) > len(offense) or sum(made.values()) > sum(offense.values())):
            text = f"{team.label} may only match the offense's pivots and motions"
            found.append(Advice(FormationFault.MOVES, team, text, players))
    return found


def _moved(before: list[PlacedFigure], after: list[PlacedFigure], ruler: Ruler) -> dict[int, bool]:
    """Each figure that was moved, and whether by motion. By place: one that is lifted loses its number."""
    made = {}
    for figure in after:
        stood = [
            old
            for old in before
            if math.hypot(old.along - figure.along, old.across - figure.across) < ruler.base_yd / 2
        ]
        if not any(
            abs((old.heading_deg - figure.heading_deg + 180) % 360 - 180) < PIVOT_DEG for old in stood
        ):
            made[figure.player] = not stood
    return made


def exchange(state: GameState, rules: Rules, scene: Scene, ruler: Ruler, to: int, shovel: bool) -> list[str]:
    """Why the ball carrier should not pitch, or shovel, the ball to this figure."""
    live = state.live
    if live is None:
        return []
    figures = {pose.player: ruler.figure(pose, state.situation, live.team) for pose in scene.poses}
    if live.figure not in figures or to not in figures:
        return []
    giver, taker = figures.pop(live.figure), figures.pop(to)
    ahead = taker.along - giver.along
    if shovel:
        faults = {
            "must go forward": ahead <= 0,
            f"reaches {SHOVEL_BASES} base lengths": giver.distance(taker) > SHOVEL_BASES * ruler.base_yd,
            "needs a clear path": any(_between(giver, taker, other) for other in figures.values()),
        }
    else:
        faults = {
            "must not go forward": ahead > ruler.base_yd / 2,
            f"reaches {rules.pitch_yards:g} yards": giver.distance(taker) > rules.pitch_yards,
        }
    return [f"{'A shovel pass' if shovel else 'A pitch'} {rule}" for rule, broken in faults.items() if broken]


def _between(giver: PlacedFigure, taker: PlacedFigure, other: PlacedFigure) -> bool:
    return any(
        abs(giver.along + (taker.along - giver.along) * step / 20 - other.along) < other.half_along
        and abs(giver.across + (taker.across - giver.across) * step / 20 - other.across) < other.half_across
        for step in range(1, 20)
    )
