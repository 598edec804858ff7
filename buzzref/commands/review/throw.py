"""`buzzref review --receiver`: what a thrown ball touched first."""

import argparse
import json
from dataclasses import replace

from buzzref.reviewing import with_progress
from buzzref.terminal import show
from common.errors import BadInput
from common.files import output
from controller.calls.passes import PassCall
from controller.pipeline import Pipeline
from controller.review import flight_picture
from controller.review.clip_review import Unanswerable
from controller.review.throw_review import review_throw
from vision.clip import Clip
from vision.field import Field
from vision.frames import Frame
from vision.pictures import write_picture
from vision.scene import Jersey

_NOT_FOR_A_THROW = ("carrier", "tackling", "plot", "slow_motion", "poses")


def run(args: argparse.Namespace) -> None:
    if given := [f"--{name.replace('_', '-')}" for name in _NOT_FOR_A_THROW if vars(args)[name]]:
        raise BadInput(f"--receiver is for a throw, and {given[0]} is for a run. Leave one of them out.")
    if args.field is None:
        raise BadInput("A throw is called only on a calibrated field. Add --field, from `buzzref calibrate`.")
    with Clip(args.clip) as clip:
        (x, y), since_s, slowed = args.receiver, args.at or 0.0, args.slowed or clip.slowed or 1.0
        if not (0 <= x < clip.width and 0 <= y < clip.height):
            raise BadInput(
                f"The tap '{x:g},{y:g}' is outside the picture, which is {clip.width}x{clip.height}."
            )

        def in_true_time(frame: Frame) -> Frame:
            return replace(frame, time_s=(frame.time_s - since_s) / slowed)

        pipeline, offense = Pipeline(Field.load(args.field)), Jersey(args.offense) if args.offense else None
        pipeline.warm_up()
        try:
            frames = map(in_true_time, with_progress(clip, "Reviewing", since_s=since_s))
            verdict = review_throw(pipeline, frames, args.receiver, offense)
        except Unanswerable as error:
            raise BadInput(f"Cannot review '{clip.path}' with the field '{args.field}'. {error}") from error
        call, flight = verdict.call, verdict.call.flight
        if args.picture and flight:
            first_s, last_s = (since_s + slowed * time_s for time_s in flight_picture.span_s(flight))
            picture = flight_picture.laid_over(flight, map(in_true_time, clip.frames(first_s, last_s)))
            with output(args.picture, force=args.force) as scratch:
                write_picture(scratch, flight_picture.as_evidence(flight, picture, call))
    times = {
        "time_s": call.touch.time_s if call.touch else None,
        "release_s": flight.release_s if flight else None,
    }
    in_file = {
        key: None if time_s is None else round(since_s + slowed * time_s, 4) for key, time_s in times.items()
    }
    if args.json:
        costs = {"median": round(verdict.median_ms, 2), "p99": round(verdict.p99_ms, 2)}
        said = {"call": call.end.value, "certain": call.certain, "confidence": round(call.confidence, 4)}
        print(
            json.dumps(
                {
                    **said,
                    "reason": call.reason,
                    **in_file,
                    "called_s": None,
                    "spot_yd": None,
                    "frame_ms": costs,
                }
            )
        )
    else:
        show(
            "\n".join(
                _lines(call, in_file) + ([f"Saved   {args.picture}"] if args.picture and flight else [])
            )
        )


def _lines(call: PassCall, times: dict[str, float | None]) -> list[str]:
    rows = {"Call": call.end.capitalize() if call.certain else "Too close to call"}
    for name, key in (("Thrown", "release_s"), ("Touch", "time_s")):
        rows |= {} if times[key] is None else {name: f"{times[key]:.2f} s into the clip"}
    return [f"{name:8}{words}" for name, words in (rows | {"Reason": call.reason}).items()]
