"""What the commands that work on a clip share: progress, the review itself, and its call in words."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from tqdm import tqdm

from controller.calls.call import Call
from controller.calls.play import CallRules, Toward
from controller.calls.wording import reason_words, spot_words
from controller.review.case import headline
from controller.review.clip_review import ClipQuestion, Unanswerable
from controller.review.clip_ruling import ClipReferee, ClipRuling, Progress, about
from vision.clip import Clip
from vision.field import Field
from vision.frames import Frame
from vision.registration.advice import Unmeasurable
from vision.sightings import Gap
from vision.warming import warm_up


def with_progress(clip: Clip, doing: str, frames: int | None = None, since_s: float = 0.0) -> Iterator[Frame]:
    total = frames or clip.estimated_frames or None
    with tqdm(clip.frames(since_s), doing, total, leave=False, unit=" frames", delay=1, disable=None) as bar:
        yield from bar


@contextmanager
def progress_bar() -> Iterator[Progress]:
    with tqdm(desc="Getting ready", total=1, bar_format="{l_bar}{bar}|", leave=False, disable=None) as bar:

        def progress(doing: str, done: float) -> None:
            bar.set_description_str(f"{doing}: ", refresh=False)
            bar.update(done - bar.n)

        yield progress


def review_clip(
    clip: Clip,
    scratch: Path,
    field: tuple[Field, Path] | None,
    question: ClipQuestion,
    rules: CallRules,
    at_s: float | None = None,
    slowed: float | None = None,
) -> ClipRuling:
    """`field` comes with the file that it is from."""
    with progress_bar() as progress:
        if field:
            warm_up(field[0])
        referee = ClipReferee(clip, scratch, rules, progress)
        try:
            referee.find_play(field and field[0], question.carrier_px, at_s)
            return referee.rule(question, slowed)
        except (Unanswerable, Unmeasurable) as error:
            with_field = f" with the field '{field[1]}'" if field else ""
            raise Unanswerable(f"Cannot review '{clip.path}'{with_field}. {error}") from error


def call_lines(call: Call, toward: Toward, measured_field: bool = True) -> list[str]:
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
        words = f"{gap} over the line" if over else str(gap)
        rows["Gap"] = words if measured_field else about(words)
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
