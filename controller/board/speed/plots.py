"""Pictures of a trial, a field map and the paths of bases. No meaning is carried by colour alone."""

import warnings
from pathlib import Path

import numpy as np
from matplotlib.axes import Axes
from matplotlib.colors import LogNorm
from matplotlib.figure import Figure
from matplotlib.patheffects import withStroke
from matplotlib.ticker import MaxNLocator

from common.files import replacing
from controller.board.speed.curve import Curve
from controller.board.speed.field_map import COLUMNS, ROWS, FieldMap
from controller.board.speed.pace import CREEP_YD_S
from controller.board.speed.runs import Runs
from controller.board.speed.trial import Trial
from vision.scene import Jersey
from vision.sizes import FieldSize

_INK = "#1b2a4a"
_MARKS = {Jersey.DARK: ("o", _INK, -1), Jersey.WHITE: ("s", "white", 1)}


def plot_trial(trial: Trial, board: str) -> Figure:
    figure = _figure(board, trial.words, height=6)
    speeds, counts = figure.subplots(2, sharex=True, height_ratios=[3, 1.2])
    steps = trial.ordered
    places = np.array([step.level * 100 if step.level else n + 1 for n, step in enumerate(steps)])
    nudge = (np.diff(places).min() if len(places) > 1 else 1) / 8
    for jersey, (marker, fill, side) in _MARKS.items():
        teams = [step.heat.team(jersey) for step in steps]
        at = places + side * nudge
        for place, team in zip(at, teams, strict=True):
            speeds.plot([place] * len(team.speeds), team.speeds, marker, ms=4, mfc=fill, mec=_INK, alpha=0.5)
        middles = [np.nan if team.yd_s is None else team.yd_s for team in teams]
        line = "-" if jersey is Jersey.DARK else "--"
        speeds.plot(at, middles, line + marker, color=_INK, ms=9, mfc=fill, label=jersey.title())
        creeping, fell = [team.creeping for team in teams], [team.fell for team in teams]
        counts.bar(at, creeping, 1.8 * nudge, color=fill, edgecolor=_INK)
        counts.bar(at, np.negative(fell), 1.8 * nudge, color=fill, edgecolor="#d9480f", hatch="////")
    if fair := trial.fair:
        low, high = places[steps.index(fair[0])] - 3 * nudge, places[steps.index(fair[-1])] + 3 * nudge
        speeds.axvspan(low, high, color="#2f9e44", alpha=0.15, label="Neither team suffers")
    speeds.axhline(CREEP_YD_S, color="grey", linestyle=":", label="Creeping below this")
    speeds.set(ylabel="Yards a second", ylim=(0, None))
    speeds.legend(loc="upper left")
    reach = max(
        3,
        *(
            max(step.heat.team(jersey).creeping, step.heat.team(jersey).fell)
            for step in steps
            for jersey in Jersey
        ),
    )
    counts.axhline(0, color="grey", linewidth=0.8)
    counts.yaxis.set_major_locator(MaxNLocator(4, integer=True, symmetric=True))
    counts.yaxis.set_major_formatter(lambda count, _: f"{abs(count):g}")
    counts.set(ylim=(-2 * reach, 2 * reach), ylabel="Figures", xticks=places)
    counts.set_xlabel("Level (%)" if steps[0].level else "Settings of the screw, slowest first")
    # Each beside its own bars: figures creep at the slow end, and fall at the fast one.
    counts.text(0.01, 0.97, "creeping", transform=counts.transAxes, va="top")
    counts.text(0.99, 0.03, "fell untouched", transform=counts.transAxes, ha="right", va="bottom")
    return figure


def plot_map(field_map: FieldMap, field: FieldSize, board: str) -> Figure:
    figure = _figure(board, "Speed in each patch, as a share of the field's usual", height=5.4)
    axes, width = _field(figure, field)
    shares = np.array(field_map.shares, float)
    axes.imshow(shares, cmap="coolwarm", norm=LogNorm(0.5, 2), extent=(0, 100, width, 0), alpha=0.75)
    for (row, column), share in np.ndenumerate(shares):
        kind = (
            "\nDEAD"
            if (row, column) in field_map.dead
            else "\nFAST"
            if (row, column) in field_map.fast
            else ""
        )
        words = "not\nrun" if np.isnan(share) else f"{share:.0%}{kind}"
        x, y = (column + 0.5) * 100 / COLUMNS, (row + 0.5) * width / ROWS
        axes.text(x, y, words, ha="center", va="center", weight="bold" if kind else "normal")
    return figure


def plot_curve(curve: Curve, field: FieldSize, board: str) -> Figure:
    figure = _figure(board, curve.words, height=5.4)
    axes, width = _field(figure, field)
    x, y = np.array([(stride.x_mm, stride.y_mm) for stride in curve.runner.strides]).T / field.yard_mm
    axes.plot(x, y, "o-", color=_INK, ms=4, label="Its path, about four dots a second")
    axes.annotate("start", (x[0], y[0]), (0, 10), textcoords="offset points", ha="center")
    end_zone = field.end_zone_mm / field.yard_mm
    axes.set(xlim=(-end_zone, 100 + end_zone), ylim=(width, 0), aspect="equal", facecolor="#e6f4e6")
    axes.grid(axis="x")
    axes.legend()
    return figure


def plot_runs(runs: Runs, board: str) -> Figure:
    figure = _figure(board, runs.words, height=6)
    axes = figure.subplots()
    axes.imshow(runs.picture[..., ::-1])
    axes.set_axis_off()
    for number, run in enumerate(runs.figures, 1):
        axes.plot(*run.path_px.T, color="white", path_effects=[withStroke(linewidth=3.5, foreground=_INK)])
        axes.annotate(
            f"{number}: {run.curve.yd_s:.1f}",
            tuple(run.path_px[0]),
            (0, -11),
            textcoords="offset points",
            ha="center",
            size=7,
            bbox={"boxstyle": "round", "facecolor": "white", "alpha": 0.85},
        )
    return figure


def save(figure: Figure, path: Path) -> None:
    with replacing(path) as scratch, warnings.catch_warnings():
        warnings.filterwarnings("ignore", "Glyph .* missing")  # A name in a script that the font lacks.
        figure.savefig(scratch, format=path.suffix[1:].lower())


def _figure(board: str, words: str, height: float) -> Figure:
    figure = Figure((9, height), dpi=110, layout="constrained")
    printable = "".join(letter if letter.isprintable() else "?" for letter in board)
    figure.suptitle(f"{printable}\n{words}", parse_math=False)
    return figure


def _field(figure: Figure, field: FieldSize) -> tuple[Axes, float]:
    axes = figure.subplots()
    axes.set(
        xlabel="Yards from the left goal line, as the camera sees it", xticks=range(0, 101, 10), yticks=[]
    )
    return axes, field.width_mm / field.yard_mm
