"""What coaches ask of a board. Each job yields the heats that it wants, and is sent what they measured.

So a command and the console's screen can both run them.
"""

from collections.abc import Callable, Generator, Sequence
from dataclasses import dataclass, field, replace
from functools import partial
from typing import TYPE_CHECKING, Any

from common.errors import BadInput
from controller.board.agreement import Speed
from controller.board.speed import plots
from controller.board.speed.curve import Curve
from controller.board.speed.field_map import map_field
from controller.board.speed.lineups import LONG_HEAT_S, Lineup
from controller.board.speed.match import NEAR, LevelMatch, ScrewMatch
from controller.board.speed.pace import HEAT_S, Heat
from controller.board.speed.trial import LEVELS, Complaint, Step, Trial, team_words
from vision.scene import Jersey
from vision.sizes import FieldSize

if TYPE_CHECKING:
    from matplotlib.figure import Figure

_MOST_TURNS = 12


@dataclass(frozen=True)
class JobResult:
    """What a job has found: in words, as JSON and as a plot."""

    words: str = ""
    facts: dict[str, Any] = field(default_factory=dict)
    """What `--json` prints."""
    plot: "Callable[[str], Figure] | None" = None
    """Takes the board's name."""
    speed: Speed | None = None
    """To put to the coaches."""
    matched: bool = False
    clockwise_faster: bool | None = None
    last_heat: str = ""
    bases: Heat | None = None
    """To show figure by figure."""


@dataclass(frozen=True)
class Wanted:
    """The heat that a job asks for next."""

    level: float | None
    """With none, the board runs as its screw is set."""
    so_far: JobResult = field(default_factory=JobResult)
    lineup: Lineup = Lineup.RIGHT
    seconds: float = HEAT_S
    optional: bool = False
    """The coaches may be content with the result so far."""


Job = Generator[Wanted, Heat, JobResult]


def trial(has_levels: bool, levels: Sequence[float] = LEVELS) -> Job:
    """With a screw it goes on for as long as the coaches try other settings."""
    steps: list[Step] = []
    found = JobResult()
    while not has_levels or len(steps) < len(levels):
        level = levels[len(steps)] if has_levels else None
        try:
            steps.append(Step(level, (yield Wanted(level, found, optional=bool(steps) and not has_levels))))
        except BadInput as error:
            if not steps:
                raise
            cut = f"The trial was cut short. {error}"  # The heats so far took work to line up: keep them.
            return replace(
                found, words=f"{cut}\n{found.words}", facts=found.facts | {"cut_short": cut}, last_heat=""
            )
        found = _tried(Trial(tuple(steps)))
    return found


def _tried(done: Trial) -> JobResult:
    last = done.steps[-1]
    best = (done.fair[len(done.fair) // 2] if done.fair else None) if last.level else last
    facts = {
        "heats": [
            {"level": one.level, "verdict": one.verdict, **_heat_facts(one.heat)} for one in done.steps
        ],
        "recommended": [{"level": one.level, "yd_s": _rounded(one.heat.yd_s)} for one in done.fair],
        "cut_short": None,
    }
    name = f"Level {last.level * 100:g}%" if last.level else f"Run {len(done.steps)}"
    teams = " ".join(team_words(jersey, last.heat.team(jersey)) for jersey in Jersey)
    speed = _speed(best.level, best.heat.yd_s) if best else None
    return JobResult(done.words, facts, partial(plots.plot_trial, done), speed, last_heat=f"{name}. {teams}")


def time_it(level: float | None) -> Job:
    speed = _speed(level, _timed((yield Wanted(level))))
    return JobResult(f"Measured: {speed}.", speed=speed)


def match_level(target_yd_s: float, first_level: float) -> Job:
    search, found = LevelMatch(target_yd_s, first_level), JobResult()
    while (level := search.next_level) is not None:
        search = search.tried(level, yd_s := _timed((yield Wanted(level, found))))
        gave = f"Level {level * 100:g}% gives {yd_s:.1f} yd/s."
        found = JobResult(gave, last_heat=gave)
    level, yd_s = search.best
    if abs(search.error) > NEAR:
        raise BadInput(
            f"No level gave {target_yd_s:.1f} yd/s: the nearest was {yd_s:.1f}, at {level * 100:g}%. "
            "Use the same figures as before, check the board's power, or agree a new speed."
        )
    words = f"Matched {target_yd_s:.1f} yd/s: {Speed(level, yd_s)}."
    return _matched(replace(found, words=words), level, yd_s, target_yd_s)


def match_screw(target_yd_s: float, clockwise_faster: bool | None) -> Job:
    search, found = ScrewMatch(target_yd_s, clockwise_faster), JobResult()
    for _ in range(_MOST_TURNS):
        search = search.tried(yd_s := _timed((yield Wanted(None, found))))
        found = JobResult(search.words, clockwise_faster=search.clockwise_faster)
        if search.matched:
            return _matched(found, None, yd_s, target_yd_s)
        found = replace(found, last_heat=search.words)
    raise BadInput(
        f"{_MOST_TURNS} turns of the screw did not give {target_yd_s:.1f} yd/s. Agree a new speed."
    )


def _matched(found: JobResult, level: float | None, yd_s: float, target_yd_s: float) -> JobResult:
    # The target is kept, not the measurement, so that small misses do not add up over a season.
    facts = {"level": level, "yd_s": _rounded(yd_s), "target_yd_s": target_yd_s}
    return replace(found, facts=facts, speed=Speed(level, target_yd_s), matched=True)


def complaint(level: float | None, agreed: Speed | None) -> Job:
    heard = Complaint((yield Wanted(level)))
    yd_s, agreed_yd_s = heard.heat.yd_s, agreed.yd_s if agreed else None
    compared = (
        f"The board runs at {yd_s:.1f} yd/s; {agreed_yd_s:.1f} was agreed.\n" if yd_s and agreed_yd_s else ""
    )
    facts = {"level": level, "agreed_yd_s": agreed_yd_s, "grossly_affected": heard.grossly_affected}
    return JobResult(compared + heard.words, facts | _heat_facts(heard.heat))


def field_map(level: float | None, size: FieldSize) -> Job:
    heats: list[Heat] = []
    for lineup in (Lineup.RIGHT, Lineup.LEFT, Lineup.DOWN, Lineup.UP):
        heats.append((yield Wanted(level, JobResult(f"Heat {len(heats) + 1} of 4."), lineup, LONG_HEAT_S)))
    mapped = map_field(heats, size)
    shares = [[_rounded(share) for share in row] for row in mapped.shares]
    facts = {"level": level, "shares": shares, "dead": mapped.dead, "fast": mapped.fast}
    return JobResult(mapped.words, facts, partial(plots.plot_map, mapped, size))


def curve(level: float | None, size: FieldSize) -> Job:
    timed = Curve.of((yield Wanted(level, lineup=Lineup.ALONE, seconds=LONG_HEAT_S)))
    facts = {"level": level, "yd_s": _rounded(timed.yd_s), "deg_per_10_yd": _rounded(timed.deg_per_10_yd)}
    return JobResult(timed.words, facts, partial(plots.plot_curve, timed, size))


def bases(level: float | None) -> Job:
    heat = yield Wanted(level, lineup=Lineup.APART, seconds=LONG_HEAT_S)
    _timed(heat)
    return JobResult(bases=heat)


def _timed(heat: Heat) -> float:
    if heat.yd_s is None:
        raise BadInput("No figure ran clear for long enough to be timed. Spread them out, and start again.")
    return heat.yd_s


def _speed(level: float | None, yd_s: float | None) -> Speed:
    return Speed(level, None if yd_s is None else max(round(yd_s, 2), 0.01))


def _heat_facts(heat: Heat) -> dict[str, Any]:
    teams = {
        jersey.value: {
            "yd_s": _rounded((team := heat.team(jersey)).yd_s),
            "figures_yd_s": [_rounded(yd_s) for yd_s in team.speeds],
            "creeping": team.creeping,
            "fell": team.fell,
        }
        for jersey in Jersey
    }
    return {"yd_s": _rounded(heat.yd_s), **teams}


def _rounded(value: float | None) -> float | None:
    return None if value is None else round(value, 2)
