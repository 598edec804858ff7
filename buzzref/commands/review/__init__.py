"""`buzzref review`: call a play from a video or a report."""

import argparse
import json
from contextlib import ExitStack
from dataclasses import replace
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import TYPE_CHECKING

from buzzref import arguments
from buzzref.commands import Subparsers
from buzzref.terminal import show
from common.errors import BadInput
from common.file_kinds import FileKind
from common.files import check_output, check_replacement, keep_apart, output
from common.text import printable
from controller.calls.play import CallRules, Tackling, Toward
from vision.scene import Jersey

if TYPE_CHECKING:
    from controller.review.case import Case
    from controller.review.clip_review import ClipQuestion
    from controller.review.clip_ruling import ClipRuling
    from controller.review.play_report import PlayReport
    from vision.clip import Clip


def register(subparsers: Subparsers) -> None:
    parser = subparsers.add_parser(
        "review",
        help="call a play from a video",
        description="Call a play from a video. A video needs --carrier and --toward. With no --field, it "
        "need show only part of the field. A file from `buzzref report` brings its own.",
    )
    add = parser.add_argument
    add("clip", type=Path, metavar="CLIP", help="a video of one play, or a report")
    arguments.add_play(parser, required=False)
    add("--receiver", type=arguments.point, metavar="X,Y", help="for a throw, in place of --carrier")
    add("--target", type=arguments.point, metavar="X,Y", help="with --receiver, for a pass by stick")
    add("--at", type=arguments.seconds, metavar="SECONDS", help="the time of the frame that was tapped")
    arguments.add_slowed(parser)
    add("--picture", type=Path, metavar="OUT.png", help="write the deciding frame, zoomed")
    add("--plot", type=Path, metavar="OUT.png", help="write a plot of the gap over time")
    add("--slow-motion", type=Path, metavar="OUT.mp4", help="write the moment in slow motion")
    add("--poses", type=Path, metavar="OUT.csv", help="write every base's place in every frame")
    arguments.add_force(parser)
    add("--json", action="store_true", help="print one JSON value")
    parser.set_defaults(run=run)


def run(args: argparse.Namespace) -> None:
    from buzzref.reviewing import review_clip, with_progress
    from controller.review import play_report
    from controller.review.case import case_for
    from vision.clip import Clip
    from vision.field import Field
    from vision.pose_sheet import every_pose, write_pose_sheet

    _check_outputs(args)
    if args.target and not (args.receiver and args.field and args.toward and not args.carrier):
        raise BadInput(
            "--target is for a pass by stick. It needs --receiver, --field and --toward, and no --carrier."
        )
    if args.receiver and not args.target:
        from buzzref.commands.review import throw

        throw.run(args)
        return
    with ExitStack() as stack:
        report, video = None, args.clip
        if play_report.is_archive(args.clip):
            report, video = stack.enter_context(play_report.opened(args.clip))
        clip = stack.enter_context(Clip(video))
        question, rules = _question(args, report), report.rules if report else CallRules()
        rules = replace(rules, tackling=Tackling(args.tackling or rules.tackling))
        field = (report.field, args.clip) if report else None
        if args.field:
            field = Field.load(args.field), args.field
        if args.poses and (field is None or args.at is not None):
            raise BadInput("--poses is for a whole clip of a known field. Add --field, and leave out --at.")
        scratch = Path(stack.enter_context(TemporaryDirectory(ignore_cleanup_errors=True)))
        ruling = review_clip(clip, scratch, field, question, rules, args.at, args.slowed)
        # All before any is written, so that a refusal leaves every file as it was.
        check_replacement(args.picture, FileKind.PICTURE, args.force)
        check_replacement(args.plot, FileKind.PICTURE, args.force)
        check_replacement(args.poses, FileKind.POSES, args.force)
        if args.picture or args.plot or args.slow_motion:
            case = case_for(ruling.record, ruling.verdict.call, question.toward)
            _write_evidence(args, case, clip)
        if args.poses:
            with output(args.poses, force=args.force) as sheet:
                frames = with_progress(clip, "Measuring every figure")
                write_pose_sheet(sheet, every_pose(ruling.record.field, frames, ruling.timing.true_s))
    _tell(args, ruling, question.toward, report)


def _check_outputs(args: argparse.Namespace) -> None:
    from vision.pictures import SUFFIXES

    keep_apart([args.clip, args.field], [args.picture, args.plot, args.slow_motion, args.poses])
    check_output(args.picture, *SUFFIXES)
    check_output(args.plot, *SUFFIXES)
    check_output(args.slow_motion, ".mp4")
    check_output(args.poses)


def _question(args: argparse.Namespace, report: "PlayReport | None") -> "ClipQuestion":
    from controller.review.clip_review import ClipQuestion

    if args.target:
        offense = Jersey(args.offense) if args.offense else None
        return ClipQuestion(args.receiver, offense, Toward(args.toward), args.target)
    if report:
        asked = report.question
        return ClipQuestion(
            args.carrier or asked.carrier_px,
            Jersey(args.offense) if args.offense else asked.offense,
            Toward(args.toward or asked.toward),
        )
    if missing := [f"--{name}" for name in ("carrier", "toward") if not vars(args)[name]]:
        hint = " `buzzref clip frame` shows the carrier's pixel." if not args.carrier else ""
        raise BadInput(
            f"To review '{args.clip}', add {', '.join(missing)}. See `buzzref review --help`.{hint}"
        )
    return ClipQuestion(args.carrier, Jersey(args.offense) if args.offense else None, Toward(args.toward))


def _write_evidence(args: argparse.Namespace, case: "Case", clip: "Clip") -> None:
    from buzzref.reviewing import with_progress
    from controller.review.picture import zoomed
    from controller.review.plot import plot_gap
    from controller.review.slow_motion import frames_shown, write_slow_motion
    from vision.pictures import write_picture

    since_s = case.record.times_s[0]
    if args.slow_motion:  # First: only once it is written can it be compared with the old one.
        frames = with_progress(clip, "Slow motion", frames_shown(case).stop, since_s)
        with output(args.slow_motion, force=args.force) as video:
            write_slow_motion(case, frames, video)
    if args.picture:
        frame = next(clip.frames(case.record.times_s[case.index]))
        with output(args.picture, force=args.force) as picture:
            write_picture(picture, zoomed(case, case.index, frame.image))
    if args.plot:
        with output(args.plot, force=args.force) as plot:
            write_picture(plot, plot_gap(case))


def _tell(
    args: argparse.Namespace, ruling: "ClipRuling", toward: Toward, report: "PlayReport | None"
) -> None:
    from buzzref.reviewing import call_json, call_lines

    finding, slowed = ruling.verdict, max(ruling.timing.slowed)
    if args.json:
        answer = call_json(finding.call)
        answer["frame_ms"] = {"median": round(finding.median_ms, 2), "p99": round(finding.p99_ms, 2)}
        answer["slowed"] = slowed
        if report:
            then = {"made_by": report.made_by, "ruling": report.ruling.value, "note": report.note}
            answer["report"] = {"rig": call_json(report.call), **then}
        print(json.dumps(answer))
        return
    lines = call_lines(finding.call, toward, ruling.record.field.measured)
    if slowed > 1:
        lines.append(f"Pace    Taken as slowed {slowed:g} times. If that is wrong, give --slowed.")
    if report:
        called = report.call.kind + ("" if report.call.certain else ", not certain")
        lines += [f"Then    Buzzref {report.made_by} called: {called}. The referee ruled: {report.ruling}."]
        lines += [f"Note    {report.note}"] if report.note else []
    lines += [f"Saved   {path}" for path in (args.picture, args.plot, args.slow_motion, args.poses) if path]
    # A report comes from a stranger, whose text must not steer the terminal.
    show("\n".join(map(printable, lines)))
