"""The gap over time, with its uncertainty."""

import numpy as np
from matplotlib.axes import Axes
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.figure import Figure

from controller.review.case import Case, headline
from vision.frames import Image

_INK, _MARK = "#1b2a4a", "#d9480f"
_WIDE_S, _CLOSE_S = 3.0, 0.3


def plot_gap(case: Case) -> Image:
    """The approach, and beside it the moment itself: no one scale shows both centimetres and tenths."""
    figure = Figure((12.8, 5.6), dpi=100, layout="constrained")
    figure.suptitle(headline(case.call), size=20, weight="bold")
    wide, close = figure.subplots(1, 2)
    _draw(wide, case, _WIDE_S, "-")
    _draw(close, case, _CLOSE_S, "o-")
    wide.set(title="The approach", ylabel=f"{case.measured} (mm)")
    wide.legend()
    gap = case.gap(case.record[case.index])
    close.set_title(f"The deciding frame: {gap or 'not measured'}")
    if gap:
        reach = max(3.0, 5 * gap.sigma_mm)
        close.set_ylim(min(gap.mm, 0) - (reach if isinstance(case.other, str) else reach / 2), gap.mm + reach)
    canvas = FigureCanvasAgg(figure)
    canvas.draw()  # type: ignore[no-untyped-call]
    return np.ascontiguousarray(np.asarray(canvas.buffer_rgba())[..., 2::-1])  # type: ignore[no-untyped-call]


def _draw(axes: Axes, case: Case, reach_s: float, style: str) -> None:
    gaps = case.gaps(case.record.around(case.index, reach_s, reach_s))
    rows = [(time_s, gap.mm, gap.sigma_mm) if gap else (time_s, np.nan, np.nan) for time_s, gap in gaps]
    times, mm, sigma = np.array(rows).T
    axes.plot(times, mm, style, color=_INK, ms=4, label="Measured")
    axes.fill_between(times, mm - 2 * sigma, mm + 2 * sigma, color=_INK, alpha=0.2, lw=0, label="Twice the ±")
    axes.axhline(0, color="black", lw=1, ls=":", label="Touching")
    axes.axvline(case.record.times_s[case.index], color=_MARK, ls="--", label="The deciding frame")
    axes.set_xlabel("Seconds from the first frame")
    axes.grid(alpha=0.25)
