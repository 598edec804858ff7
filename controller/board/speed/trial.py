"""A trial at several levels, and a complaint of low speed (BAEFL section 2)."""

from dataclasses import dataclass
from itertools import groupby

from controller.board.speed.pace import Heat
from vision.scene import Jersey

LEVELS = (0.2, 0.35, 0.5, 0.65, 0.8)


def too_slow_for(team: Heat) -> bool:
    """More than a fifth creep. Every team has a poor base or two that no level helps."""
    return team.creeping * 5 > len(team.speeds)


def team_words(jersey: Jersey, team: Heat) -> str:
    if team.yd_s is None:
        return f"{jersey.title()}: no figure was timed, {team.fell} fell untouched."
    return (
        f"{jersey.title()}: {team.yd_s:.1f} yd/s, {team.creeping} of {len(team.speeds)} creeping, "
        f"{team.fell} fell untouched."
    )


@dataclass(frozen=True, slots=True)
class Step:
    """One level of a trial, and its heat."""

    level: float | None
    """None on a board with a screw."""
    heat: Heat

    @property
    def verdict(self) -> str:
        if self.heat.fell:
            return "too_fast"
        if self.heat.yd_s is None or any(too_slow_for(self.heat.team(jersey)) for jersey in Jersey):
            return "too_slow"
        return "fair"


@dataclass(frozen=True, slots=True)
class Trial:
    """The heats of a trial, and which levels they show to be fair."""

    steps: tuple[Step, ...]

    @property
    def ordered(self) -> list[Step]:
        return sorted(self.steps, key=lambda step: step.level or step.heat.yd_s or 0)

    @property
    def fair(self) -> list[Step]:
        """The longest unbroken range in which neither team suffers; of two, the slower."""
        ranges = [
            list(steps)
            for verdict, steps in groupby(self.ordered, lambda step: step.verdict)
            if verdict == "fair"
        ]
        return max(ranges, key=len, default=[])

    @property
    def words(self) -> str:
        if not (fair := self.fair):
            verdicts = {step.verdict for step in self.steps}
            remedy = (
                "slower" if "too_slow" not in verdicts else "faster" if len(verdicts) == 1 else "in between"
            )
            return f"A team suffers at every speed tried. Try {remedy}."
        ends = [fair[0], fair[-1]][: len(fair)]
        speeds = " to ".join(f"{step.heat.yd_s:.1f}" for step in ends) + " yd/s"
        levels = " to ".join(f"{step.level * 100:g}%" for step in ends if step.level)
        return f"Neither team suffers at {f'level {levels} ({speeds})' if levels else speeds}."


@dataclass(frozen=True, slots=True)
class Complaint:
    """Evidence for the referee, whose ruling it is."""

    heat: Heat

    @property
    def grossly_affected(self) -> list[Jersey]:
        """The rulebook wants clear and overwhelming evidence: here, half of a team creeping."""
        teams = {jersey: self.heat.team(jersey) for jersey in Jersey}
        return [
            jersey for jersey, team in teams.items() if team.speeds and team.creeping * 2 >= len(team.speeds)
        ]

    @property
    def words(self) -> str:
        lines = [team_words(jersey, self.heat.team(jersey)) for jersey in Jersey]
        if affected := self.grossly_affected:
            lines.append(
                f"Half or more of {' and of '.join(affected)} creep. The referee may turn the board up."
            )
        else:
            lines.append("No team that was timed is grossly affected. A change needs both coaches.")
        return "\n".join(lines)
