"""What the commands that work on a clip share: progress, the review itself, and its call in words."""

from collections.abc import Callable, Iterator
from pathlib import Path

from tqdm import tqdm

from controller.calls.call import Call
from controller.calls.play import Toward
from controller.calls.wording import reason_words, spot_words
from controller.pipeline import Pipeline
from controller.review.case import headline
from controller.review.clip_review import ClipQuestion, ClipVerdict, Unanswerable, review
from vision.clip import Clip
from vision.frames import Frame
from vision.scene import Scene
from vision.sightings import Gap


def with_progress(clip: Clip, doing: str, frames: int | None = None) -> Iterator[Frame]:
    total = frames or clip.estimated_frames or None
    with tqdm(clip.frames(), doing, total, leave=False, unit=" frames", delay=1, disable=None) as bar:
        yield from bar


def review_clip(
    pipeline: Pipeline,
    clip: Clip,
    field: Path,
    question: ClipQuestion,
    on_frame: Callable[[Frame, Scene], None] = lambda frame, scene: None,
) -> ClipVerdict:
    with tqdm(
        bar_format="Getting ready. The first run after an installation takes a minute or more.",
        leave=False,
        disable=None,
    ):
        pipeline.warm_up()
    try:
        return review(pipeline, with_progress(clip, "Reviewing"), question, on_frame)
    except Unanswerable as error:
        raise Unanswerable(f"Cannot review '{clip.path}' with the field '{field}'. {error}") from error


def call_lines(call: Call, toward: Toward) -> list[str]:
    rows = {"Call": headline(call)}
    if call.spot_yd is not None:
        said = spot_words(call, toward)
        measured = f"{call.spot_yd:.1f} yards from the left goal line"
        rows["Spot"] = f"{said} ({measured})" if said else measured
    if call.time_s is not None:
        rows["Time"] = f"{call.time_s:.2f} s into the clip"
    if call.gap_mm is not None:
        over = call.tackler is None and call.time_s is not None and call.gap_mm < 0
        gap = Gap(-call.gap_mm if over else call.gap_mm, call.gap_sigma_mm or 0)
        rows["Gap"] = f"{gap} over the line" if over else str(gap)
    rows["Reason"] = reason_words(call)
    return [f"{name:8}{words}" for name, words in rows.items()]


def call_json(call: Call) -> dict[str, object]:
    places = {"time_s": 4, "called_s": 6, "spot_yd": 2, "gap_mm": 2, "gap_sigma_mm": 2, "confidence": 4}
    measures = {key: getattr(call, key) for key in places}
    return {
        "call": call.kind.value,
        "certain": call.certain,
        "reason": call.reason,
        **{key: None if value is None else round(value, places[key]) for key, value in measures.items()},
    }
