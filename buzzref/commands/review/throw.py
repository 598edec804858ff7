"""`buzzref review --receiver`: what a thrown ball touched first."""

import argparse
import json

from buzzref.reviewing import progress_bar
from buzzref.terminal import show
from common.errors import BadInput
from common.files import output
from controller.calls.passes import PassCall
from controller.review import flight_picture
from controller.review.clip_review import Unanswerable
from controller.review.throw_ruling import ThrowReferee, ThrowRuling
from vision.clip import Clip
from vision.field import Field
from vision.pictures import write_picture
from vision.registration.advice import Unmeasurable
from vision.scene import Jersey

_NOT_FOR_A_THROW = ("carrier", "tackling", "plot", "slow_motion", "poses")


def run(args: argparse.Namespace) -> None:
    if given := [f"--{name.replace('_', '-')}" for name in _NOT_FOR_A_THROW if vars(args)[name]]:
        raise BadInput(f"--receiver is for a throw, and {given[0]} is for a run. Leave one of them out.")
    field = Field.load(args.field) if args.field else None
    offense = Jersey(args.offense) if args.offense else None
    with Clip(args.clip) as clip, progress_bar() as progress:
        try:
            ruling = ThrowReferee(clip, args.slowed, progress).rule(
                field, args.receiver, args.at or 0.0, offense
            )
        except (Unanswerable, Unmeasurable) as error:
            with_field = f" with the field '{args.field}'" if field else ""
            raise BadInput(f"Cannot review '{clip.path}'{with_field}. {error}") from error
        if args.picture and (throw := ruling.throw):
            picture = flight_picture.from_a_clip(clip, throw)
            with output(args.picture, force=args.force) as scratch:
                write_picture(scratch, flight_picture.as_evidence(throw.flight, picture, ruling.call))
    if args.json:
        print(json.dumps(_facts(ruling)))
    else:
        show(
            "\n".join(_lines(ruling) + ([f"Saved   {args.picture}"] if args.picture and ruling.throw else []))
        )


def _times_s(call: PassCall) -> dict[str, float | None]:
    return {
        "time_s": round(call.touch.time_s, 4) if call.touch else None,
        "release_s": round(call.flight.release_s, 4) if call.flight else None,
    }


def _facts(ruling: ThrowRuling) -> dict[str, object]:
    call = ruling.call
    return {
        "call": call.end.value,
        "certain": call.certain,
        "confidence": round(call.confidence, 4),
        "reason": call.reason,
        **_times_s(call),
        "called_s": None,
        "spot_yd": None,
        "slowed": ruling.throw.slowed if ruling.throw else None,
        "frame_ms": {"median": round(ruling.median_ms, 2), "p99": round(ruling.p99_ms, 2)},
    }


def _lines(ruling: ThrowRuling) -> list[str]:
    call, times_s = ruling.call, _times_s(ruling.call)
    rows = {"Call": flight_picture.pass_headline(call)}
    for name, key in (("Thrown", "release_s"), ("Touch", "time_s")):
        rows |= {} if times_s[key] is None else {name: f"{times_s[key]:.2f} s into the clip"}
    rows["Reason"] = call.reason
    if ruling.throw and ruling.throw.slowed > 1:
        rows["Pace"] = f"Taken as slowed {ruling.throw.slowed:g} times. If that is wrong, give --slowed."
    return [f"{name:8}{words}" for name, words in rows.items()]
