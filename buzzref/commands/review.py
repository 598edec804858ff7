"""`buzzref review`: call a play from a video or a report."""

import argparse
import json
from contextlib import ExitStack, closing
from dataclasses import replace
from itertools import islice
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import TYPE_CHECKING

from buzzref import arguments
from buzzref.commands import Subparsers
from buzzref.terminal import show
from common.errors import BadInput
from common.text import printable
from controller.calls.play import CallRules, Tackling, Toward
from vision.scene import Jersey

if TYPE_CHECKING:
    from controller.review.case import Case
    from controller.review.clip_review import ClipQuestion, ClipVerdict
    from controller.review.play_report import PlayReport
    from vision.clip import Clip


def register(subparsers: Subparsers) -> None:
    parser = subparsers.add_parser(
        "review",
        help="call a play from a video",
        description="Call a play from a video. A video needs --field, --carrier, --offense and --toward; "
        "a file from `buzzref report` brings its own.",
    )
    add = parser.add_argument
    add("clip", type=Path, metavar="CLIP", help="a video of one play, or a report")
    arguments.add_play(parser, required=False)
    add("--picture", type=Path, metavar="OUT.png", help="write the deciding frame, zoomed")
    add("--plot", type=Path, metavar="OUT.png", help="write a plot of the gap over time")
    add("--slow-motion", type=Path, metavar="OUT.mp4", help="write the moment in slow motion")
    add("--poses", type=Path, metavar="OUT.csv", help="write every base's place in every frame")
    add("--json", action="store_true", help="print one JSON value")
    parser.set_defaults(run=run)


def run(args: argparse.Namespace) -> None:
    from buzzref.reviewing import review_clip
    from controller.pipeline import Pipeline
    from controller.review import play_report
    from controller.review.case import case_for
    from controller.review.record import ClipReel
    from vision.clip import Clip
    from vision.field import Field
    from vision.pose_sheet import pose_sheet

    _check_outputs(args)
    with ExitStack() as stack:
        report, video = None, args.clip
        if play_report.is_archive(args.clip):
            report, video = stack.enter_context(play_report.opened(args.clip))
        clip = stack.enter_context(Clip(video))
        question, rules = _question(args, report), report.rules if report else CallRules()
        field = report.field if report and not args.field else Field.load(args.field)
        pipeline = Pipeline(field, replace(rules, tackling=Tackling(args.tackling or rules.tackling)))
        write_poses = stack.enter_context(pose_sheet(args.poses)) if args.poses else None
        scratch = stack.enter_context(TemporaryDirectory(ignore_cleanup_errors=True))
        reel = stack.enter_context(closing(ClipReel(Path(scratch))))
        wants_evidence = args.picture or args.plot or args.slow_motion

        def keep(*_: object) -> None:
            if write_poses:
                write_poses(pipeline.scene)
            if wants_evidence:
                reel.keep(pipeline)

        finding = review_clip(pipeline, clip, args.field or args.clip, question, keep)
        if wants_evidence:
            _write_evidence(args, case_for(reel.record(field), finding.call, question.toward), clip)
    _tell(args, finding, question.toward, report)


def _check_outputs(args: argparse.Namespace) -> None:
    from common.files import check_output, keep_apart
    from vision.pictures import SUFFIXES

    check_output(args.picture, *SUFFIXES)
    check_output(args.plot, *SUFFIXES)
    check_output(args.slow_motion, ".mp4")
    check_output(args.poses)
    keep_apart([args.clip, args.field], [args.picture, args.plot, args.slow_motion, args.poses])


def _question(args: argparse.Namespace, report: "PlayReport | None") -> "ClipQuestion":
    from controller.review.clip_review import ClipQuestion

    if report:
        asked = report.question
        return ClipQuestion(
            args.carrier or asked.carrier_px,
            Jersey(args.offense or asked.offense),
            Toward(args.toward or asked.toward),
        )
    if missing := [f"--{name}" for name in ("field", "carrier", "offense", "toward") if not vars(args)[name]]:
        hint = " `buzzref clip frame` shows the carrier's pixel." if not args.carrier else ""
        raise BadInput(
            f"To review '{args.clip}', add {', '.join(missing)}. See `buzzref review --help`.{hint}"
        )
    return ClipQuestion(args.carrier, Jersey(args.offense), Toward(args.toward))


def _write_evidence(args: argparse.Namespace, case: "Case", clip: "Clip") -> None:
    from buzzref.reviewing import with_progress
    from controller.review.picture import zoomed
    from controller.review.plot import plot_gap
    from controller.review.slow_motion import frames_shown, write_slow_motion
    from vision.pictures import write_picture

    if args.picture:
        frame = next(islice(with_progress(clip, "Finding the frame", case.index + 1), case.index, None))
        write_picture(args.picture, zoomed(case, case.index, frame.image))
    if args.plot:
        write_picture(args.plot, plot_gap(case))
    if args.slow_motion:
        write_slow_motion(case, with_progress(clip, "Slow motion", frames_shown(case).stop), args.slow_motion)


def _tell(
    args: argparse.Namespace, finding: "ClipVerdict", toward: Toward, report: "PlayReport | None"
) -> None:
    from buzzref.reviewing import call_json, call_lines

    if args.json:
        answer = call_json(finding.call)
        answer["frame_ms"] = {"median": round(finding.median_ms, 2), "p99": round(finding.p99_ms, 2)}
        if report:
            then = {"made_by": report.made_by, "ruling": report.ruling.value, "note": report.note}
            answer["report"] = {"rig": call_json(report.call), **then}
        print(json.dumps(answer))
        return
    lines = call_lines(finding.call, toward)
    if report:
        called = report.call.kind + ("" if report.call.certain else ", not certain")
        lines += [f"Then    Buzzref {report.made_by} called: {called}. The referee ruled: {report.ruling}."]
        lines += [f"Note    {report.note}"] if report.note else []
    lines += [f"Saved   {path}" for path in (args.picture, args.plot, args.slow_motion, args.poses) if path]
    # A report comes from a stranger, whose text must not steer the terminal.
    show("\n".join(map(printable, lines)))
