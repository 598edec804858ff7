"""`buzzref report`: pack a play that the rig got wrong, to send to Buzzref's makers."""

import argparse
from pathlib import Path
from tempfile import TemporaryDirectory

from buzzref import arguments
from buzzref.commands import Subparsers
from buzzref.version import __version__
from controller.calls.call import STICK_KINDS, Call, Kind
from controller.calls.play import CallRules, Tackling, Toward
from vision.scene import Jersey


def register(subparsers: Subparsers) -> None:
    about = "pack a clip, its field, the rig's call and your ruling into one file"
    parser = subparsers.add_parser("report", help=about, description=about.capitalize() + ".")
    add = parser.add_argument
    add("clip", type=Path, metavar="CLIP", help="a video of one play")
    arguments.add_play(parser, required=True)
    add(
        "--ruling",
        choices=[kind.value for kind in Kind if kind not in STICK_KINDS],
        required=True,
        help="what the referee ruled",
    )
    add("--note", default="", metavar="TEXT", help="anything else worth knowing")
    add("--output", type=Path, required=True, metavar="REPORT", help="the file to write")
    arguments.add_force(parser)
    parser.set_defaults(run=run)


def run(args: argparse.Namespace) -> None:
    from buzzref.reviewing import call_lines, review_clip
    from common.files import check_output, keep_apart, output
    from controller.review.clip_review import ClipQuestion, Unanswerable
    from controller.review.play_report import PlayReport, check_note
    from vision.clip import Clip
    from vision.field import Field

    check_note(args.note)
    keep_apart([args.clip, args.field], [args.output])
    check_output(args.output)
    question = ClipQuestion(args.carrier, Jersey(args.offense), Toward(args.toward))
    rules = CallRules(Tackling(args.tackling or Tackling.BAEFL))
    with Clip(args.clip) as clip, TemporaryDirectory(ignore_cleanup_errors=True) as folder:
        field = Field.load(args.field)
        try:
            call = review_clip(clip, Path(folder), (field, args.field), question, rules).verdict.call
        except Unanswerable as error:  # A play that the rig cannot even follow is the one most worth sending.
            call = Call(Kind.NONE, False, str(error.__cause__))
    report = PlayReport(field, question, rules, call, Kind(args.ruling), args.note, __version__)
    with output(args.output, force=args.force) as scratch:
        report.save(args.clip, scratch)
    print(*call_lines(call, question.toward), f"Ruling  {args.ruling}", sep="\n")
    print(f"Saved   {args.output}. It holds the clip's pictures, without sound or location.")
