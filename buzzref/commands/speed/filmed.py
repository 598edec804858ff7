"""`buzzref speed clip`: the figures in a phone's video, as a table and as JSON."""

from pathlib import Path
from typing import Any

from buzzref.reviewing import progress_bar
from common.errors import BadInput
from controller.board.speed.runs import Runs
from controller.review.clip_review import Unanswerable
from controller.review.heat_review import MaybeSlowed, review_heat
from vision.clip import Clip
from vision.registration.advice import Unmeasurable


def runs_in(path: Path, slowed: float | None) -> Runs:
    with Clip(path) as clip, progress_bar() as progress:
        try:
            return review_heat(clip, slowed, progress)
        except MaybeSlowed as doubt:
            remedy = "Give --slowed with how many times, such as 8, or 1 if the board is that slow."
            raise BadInput(f"Cannot time '{path}'. {doubt} {remedy}") from doubt
        except (Unanswerable, Unmeasurable) as error:
            raise BadInput(f"Cannot time '{path}'. {error}") from error


def table_of(runs: Runs) -> list[str]:
    return [
        f"{number:2}  {run.curve.runner.jersey:5}  {run.curve.words}"
        for number, run in enumerate(runs.figures, 1)
    ]


def facts_of(runs: Runs) -> dict[str, Any]:
    figures = [
        {
            "yd_s": round(run.curve.yd_s, 2),
            "deg_per_10_yd": None if (turn := run.curve.deg_per_10_yd) is None else round(turn, 1),
            "jersey": run.curve.runner.jersey.value,
            "timed_s": round(run.curve.runner.seconds, 2),
            "path_px": run.path_px.round().astype(int).tolist(),
        }
        for run in runs.figures
    ]
    return {"yd_s": round(runs.yd_s, 2), "figures": figures}
