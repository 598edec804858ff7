"""Advice on the two formations before the snap. It never blocks one."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from enum import StrEnum

from controller.calls.wording import yards_text
from game.advice.lineup import PlacedFigure, Ruler
from game.from_calls import jersey
from game.row import PlayType
from game.rules import Rules
from game.situation import Next, Situation
from game.state import GameState
from game.teams import Team
from vision.scene import Scene

ON_THE_LINE_YD = 1.5
BY_EYE_YD = 0.5
"""The leeway in rules that coaches judge by eye, in base lengths and not against a line."""
KICK_GAP_YD = 20
SECOND_WAVE_YD = 10
FRONT_LINE_MOST = 5


class FormationFault(StrEnum):
    """The kinds of thing that can be wrong with a formation."""

    COUNT = "count"
    FALLEN = "fallen"
    OFFSIDE = "offside"
    POP_SPACE = "pop_space"
    PASSER_DEPTH = "passer_depth"
    OFFENSIVE_STACKING = "offensive_stacking"
    DEFENSIVE_STACKING = "defensive_stacking"
    STATIONARY = "stationary"
    KICK_LINE = "kick_line"
    MOVES = "moves"


@dataclass(frozen=True, slots=True)
class Advice:
    """One fault, with its team, its words and the figures at fault."""

    fault: FormationFault
    team: Team
    text: str
    players: tuple[int, ...] = ()
    """The figures to point at."""


@dataclass(frozen=True, slots=True)
class TackleBox:
    """The center and the two on each side, who may not catch a pass, and their reach across the field."""

    linemen: frozenset[int]
    low: float
    high: float


def advise(state: GameState, rules: Rules, scene: Scene, ruler: Ruler) -> list[Advice]:
    now = state.situation
    if scene.hands or scene.trouble or state.in_play or now.next is Next.FINAL:
        return []
    figures = _on_the_field(now, scene, ruler)
    play = state.live.play if state.live else None
    if now.next in (Next.KICKOFF, Next.FREE_KICK):
        return list(_kick(now, rules, figures, play is PlayType.ONSIDE))
    if play is PlayType.PUNT:  # It is lined up for its return, which no rule describes.
        return []
    if now.next is Next.TRY and play is None:  # An extra point needs no squads.
        return []
    offense, defense = sides(now, rules, figures)
    # The figures that will replace stationary defenders wait in their end zone, and are not of the eleven.
    deep = sorted((f for f in defense if f.back > max(100, now.ball_on + 5)), key=lambda f: -f.along)
    waiting = deep[: max(0, len(defense) - rules.players)]
    defense = [figure for figure in defense if figure not in waiting]
    us, them, line = now.possession, now.possession.other, now.ball_on
    found = [*_squad(us, offense, rules), *_squad(them, defense, rules)]
    found += _about(FormationFault.OFFSIDE, us, "offside", (f for f in offense if f.front > line + f.doubt))
    found += _about(FormationFault.OFFSIDE, them, "offside", (f for f in defense if f.back < line - f.doubt))
    space = min(line, max((f.front for f in offense), default=line)) + rules.pop_space_yards
    crowding = (f for f in defense if line - f.doubt <= f.back < space - f.doubt)
    found += _about(FormationFault.POP_SPACE, them, "inside the pop space", crowding)
    if len(waiting) > rules.stationary_defenders:
        text = f"{them.label} may have {rules.stationary_defenders} stationary defenders"
        found.append(Advice(FormationFault.STATIONARY, them, text, tuple(f.player for f in waiting)))
    linemen = [figure for figure in offense if figure.front >= line - ON_THE_LINE_YD]
    under_center = False
    if linemen and play not in (PlayType.FIELD_GOAL, PlayType.FAKE_FIELD_GOAL):
        center = _center(now, ruler, linemen)
        tapped = state.live.figure if state.live and play in (PlayType.PASS, PlayType.OPTION) else None
        passer = _passer([figure for figure in offense if figure not in linemen], center, tapped)
        if passer:
            under_center = passer.in_file_with(center) and passer.distance(center) < ruler.base_yd - BY_EYE_YD
            found += _backfield(now, rules, ruler, offense, linemen, center, passer, under_center)
    if not (line >= 95 or now.next is Next.TRY or under_center):
        front = [f for f in defense if f.back <= line + rules.pop_space_yards + ON_THE_LINE_YD]
        stacked = (
            f
            for f in defense
            if any(
                f.in_file_with(g) and -f.doubt <= f.back - g.front < ruler.base_yd - BY_EYE_YD for g in front
            )
        )
        found += _about(FormationFault.DEFENSIVE_STACKING, them, "less than a base behind a lineman", stacked)
    return found


def sides(
    now: Situation, rules: Rules, figures: list[PlacedFigure]
) -> tuple[list[PlacedFigure], list[PlacedFigure]]:
    """Those of the team in possession, then the others. By place on kicks, and where a jersey is unclear."""
    if now.next in (Next.KICKOFF, Next.FREE_KICK):
        ours = [figure for figure in figures if figure.along < now.ball_on + KICK_GAP_YD / 2]
    else:
        worn = jersey(now, now.possession, rules)
        ours = [f for f in figures if (f.jersey is worn if f.jersey else f.along < now.ball_on)]
    return ours, [figure for figure in figures if figure not in ours]


def _about(fault: FormationFault, team: Team, what: str, figures: Iterable[PlacedFigure]) -> list[Advice]:
    players = tuple(figure.player for figure in figures)
    count = "a figure" if len(players) == 1 else f"{len(players)} figures"
    return [Advice(fault, team, f"{team.label} has {count} {what}", players)] if players else []


def _squad(team: Team, figures: list[PlacedFigure], rules: Rules) -> Iterator[Advice]:
    if len(figures) != rules.players:
        yield Advice(
            FormationFault.COUNT, team, f"{team.label} has {len(figures)} on the field, not {rules.players}"
        )
    yield from _about(
        FormationFault.FALLEN, team, "not upright", (figure for figure in figures if not figure.upright)
    )


def quarterback(state: GameState, rules: Rules, scene: Scene, ruler: Ruler) -> int | None:
    """The figure that stands next behind the center, if the offense is lined up with one there."""
    now = state.situation
    offense, _ = sides(now, rules, _on_the_field(now, scene, ruler))
    linemen = [figure for figure in offense if abs(figure.front - now.ball_on) <= ON_THE_LINE_YD]
    if scene.trouble or not linemen:
        return None
    backs = [figure for figure in offense if figure.front < now.ball_on - ON_THE_LINE_YD]
    passer = _passer(backs, _center(now, ruler, linemen), None)
    return passer.player if passer and passer.jersey else None


def tackle_box(state: GameState, rules: Rules, scene: Scene, ruler: Ruler) -> TackleBox | None:
    """At the snap, if the offense is lined up."""
    now = state.situation
    offense, _ = sides(now, rules, _on_the_field(now, scene, ruler))
    linemen = [figure for figure in offense if abs(figure.front - now.ball_on) <= ON_THE_LINE_YD]
    return _box(linemen, _center(now, ruler, linemen)) if len(linemen) >= 5 else None


def _box(linemen: list[PlacedFigure], center: PlacedFigure) -> TackleBox:
    five = sorted(linemen, key=lambda figure: abs(figure.across - center.across))[:5]
    low = min(figure.across - figure.half_across for figure in five)
    high = max(figure.across + figure.half_across for figure in five)
    return TackleBox(frozenset(figure.player for figure in five), low, high)


def _on_the_field(now: Situation, scene: Scene, ruler: Ruler) -> list[PlacedFigure]:
    figures = (ruler.figure(pose, now, now.possession) for pose in scene.poses)
    return [figure for figure in figures if 0 <= figure.across <= ruler.width_yd]


def _center(now: Situation, ruler: Ruler, linemen: list[PlacedFigure]) -> PlacedFigure:
    return min(linemen, key=lambda figure: abs(figure.across - now.across * ruler.width_yd))


def _passer(backs: list[PlacedFigure], center: PlacedFigure, tapped: int | None) -> PlacedFigure | None:
    """The figure that was tapped to pass, or else the nearest one behind the center."""
    behind = [back for back in backs if back.in_file_with(center)]
    named = [back for back in backs if back.player == tapped]
    return max(named or behind, key=lambda back: back.along, default=None)


def _backfield(
    now: Situation,
    rules: Rules,
    ruler: Ruler,
    offense: list[PlacedFigure],
    linemen: list[PlacedFigure],
    center: PlacedFigure,
    passer: PlacedFigure,
    under_center: bool,
) -> Iterator[Advice]:
    team = now.possession
    if now.ball_on - passer.front > rules.passer_set_up_yards + passer.doubt:
        text = f"{team.label}'s quarterback is deeper than {yards_text(rules.passer_set_up_yards)} yards"
        yield Advice(FormationFault.PASSER_DEPTH, team, text, (passer.player,))
    box = _box(linemen, center)
    low, high = box.low, box.high
    # A figure that is wholly outside the tackles is a receiver, and may stand where he likes.
    backs = [
        f
        for f in offense
        if f not in linemen
        and f is not passer
        and low < f.across + f.half_across
        and f.across - f.half_across < high
    ]
    limit, where = (passer.back, "not behind") if under_center else (passer.front, "ahead of")
    faults = {
        f"{where} the quarterback": (f for f in backs if f.front > limit + BY_EYE_YD),
        "less than a base behind the line": (
            f for f in backs if center.back - f.front < ruler.base_yd - BY_EYE_YD
        ),
        "partly outside the tackle box": (
            f for f in backs if min(f.across - low, high - f.across) < f.half_across - BY_EYE_YD
        ),
    }
    for what, figures in faults.items():
        yield from _about(FormationFault.OFFENSIVE_STACKING, team, f"in the backfield {what}", figures)


def _kick(now: Situation, rules: Rules, figures: list[PlacedFigure], onside: bool) -> Iterator[Advice]:
    us, them, line = now.possession, now.possession.other, now.ball_on
    kickers, receivers = sides(now, rules, figures)
    yield from _squad(us, kickers, rules)
    yield from _squad(them, receivers, rules)
    theirs = line + KICK_GAP_YD
    yield from _about(FormationFault.OFFSIDE, us, "offside", (f for f in kickers if f.front > line + f.doubt))
    yield from _about(
        FormationFault.OFFSIDE, them, "offside", (f for f in receivers if f.back < theirs - f.doubt)
    )
    off_the_line = (f for f in kickers if f.front < line - ON_THE_LINE_YD)
    yield from _about(FormationFault.KICK_LINE, us, "off the kicking line", off_the_line)
    front = [f for f in receivers if f.back <= theirs + ON_THE_LINE_YD]
    behind = [f for f in receivers if f not in front]
    if onside:
        yield from _about(FormationFault.KICK_LINE, them, "off the receiving line", behind)
        return
    if len(front) > FRONT_LINE_MOST:
        yield from _about(
            FormationFault.KICK_LINE, them, f"on the front line, where {FRONT_LINE_MOST} may be", front
        )
    close = (f for f in behind if f.back < theirs + SECOND_WAVE_YD - f.doubt)
    yield from _about(
        FormationFault.KICK_LINE, them, f"within {SECOND_WAVE_YD} yards of the front line", close
    )
