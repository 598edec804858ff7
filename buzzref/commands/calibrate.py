"""`buzzref calibrate`: fit the camera to a field, and rate the set-up."""

import argparse
import json
from pathlib import Path
from typing import TYPE_CHECKING

from buzzref import arguments
from buzzref.commands import Subparsers
from common.errors import BadInput
from vision.sizes import USUAL_BASE, BaseSize, FieldSize, check_camera_height

if TYPE_CHECKING:
    from vision.calibration.from_clip import Filmed
    from vision.calibration.rating import Rating
    from vision.field import Field


def register(subparsers: Subparsers) -> None:
    about = "fit the camera to a field's painted lines"
    parser = subparsers.add_parser("calibrate", help=about, description=about.capitalize() + ".")
    add = parser.add_argument
    add("picture", type=Path, metavar="EMPTY", help="a picture of the empty field, or a video of a play")
    add(
        "--corners",
        type=arguments.point,
        nargs=4,
        metavar="X,Y",
        help="where goal lines meet sidelines: top left, top right, bottom right, bottom left "
        "(default: found in the picture)",
    )
    for flag, about in (
        ("--length-mm", "between the goal lines' inner edges"),
        ("--width-mm", "between the sidelines' inner edges"),
        ("--end-zone-mm", "from goal line to end line"),
    ):
        add(flag, type=arguments.number, required=True, metavar="MM", help=about)
    add(
        "--base-mm",
        type=arguments.base_mm,
        metavar="LxWxH",
        help="a first guess at a base (default: 27x16x5)",
    )
    add(
        "--camera-height-mm",
        type=arguments.number,
        metavar="MM",
        help="from the field straight up to the lens (default: estimated, which makes line calls less sure)",
    )
    add("--output", type=Path, required=True, metavar="FIELD", help="the file to write")
    arguments.add_force(parser)
    add("--json", action="store_true", help="print one JSON value")
    parser.set_defaults(run=run)


def run(args: argparse.Namespace) -> None:
    from common.files import check_output, keep_apart, output
    from vision.calibration.rating import rate
    from vision.lens import transform

    size = FieldSize(args.length_mm, args.width_mm, args.end_zone_mm)
    base = BaseSize(*args.base_mm) if args.base_mm else USUAL_BASE
    check_camera_height(args.camera_height_mm)
    keep_apart([args.picture], [args.output])
    check_output(args.output)
    try:
        filmed = _fitted(args, size, base)
    except BadInput as error:
        if f"'{args.picture}'" in str(error):
            raise
        raise BadInput(f"Cannot calibrate from '{args.picture}'. {error}") from error
    field = filmed.field
    ratings = rate(field, filmed.fps)
    with output(args.output, force=args.force) as scratch:
        field.save(scratch)
    corners = transform(filmed.to_frame, field.corners_px()).round(1).tolist()
    (_print_json if args.json else _print_words)(args, field, corners, ratings)


def _fitted(args: argparse.Namespace, size: FieldSize, base: BaseSize) -> "Filmed":
    import numpy as np
    from tqdm import tqdm

    from buzzref.reviewing import with_progress
    from vision.calibration import calibrate
    from vision.calibration.from_clip import STEPS, Filmed, calibrate_from_clip
    from vision.clip import Clip
    from vision.pictures import NotAPicture, read_picture

    given = (args.corners, size, base, args.camera_height_mm)
    try:
        return Filmed(calibrate(read_picture(args.picture), *given), None, np.eye(3))
    except NotAPicture as no_picture:
        try:
            clip = Clip(args.picture)
        except BadInput as no_video:
            if "not a video" not in str(no_video):
                raise
            raise BadInput(f"{no_picture} An MP4 or MOV video of a play will do too.") from no_video
    with clip, tqdm(desc="Calibrating", total=STEPS, unit=" steps", leave=False, disable=None) as bar:
        return calibrate_from_clip(with_progress(clip, "Reading"), *given, bar.update)


def _print_json(
    args: argparse.Namespace, field: "Field", corners: list[list[float]], ratings: list["Rating"]
) -> None:
    answer = {
        "error_mm": round(field.error_mm, 3),
        "corners_px": corners,
        "camera_height_mm": round(field.lens.height_mm, 1),
        "guessed": field.guessed,
        "ratings": {
            one.key: {"value": round(one.value, 2), "grade": one.grade, "advice": one.advice}
            for one in ratings
        },
    }
    print(json.dumps(answer))


def _print_words(
    args: argparse.Namespace, field: "Field", corners: list[list[float]], ratings: list["Rating"]
) -> None:
    from vision.calibration.rating import fit_in_words

    print(f"Saved {args.output}. {fit_in_words(field)}")
    print(f"{'Corners':12}" + " ".join(f"{x:.0f},{y:.0f}" for x, y in corners))
    if args.camera_height_mm is None:
        print(f"{'Height':12}About {field.lens.height_mm:.0f} mm. Measure it for surer calls at the lines.")
    for one in ratings:
        print(f"{one.name:12}{one.grade.capitalize()}: {one.words}. {one.advice}".rstrip())
    if all(one.key != "fps" for one in ratings):
        print(f"{'Frame rate':12}Not known from one picture. Film at 30 frames a second or more.")
        if max(field.empty.shape) < 1.5 * min(field.empty.shape[:2]):
            print("A phone films a narrower view than this. If a clip is refused, calibrate from the clip.")
    if field.guessed:
        print("The figures were painted out. A picture of the empty field gives surer calls.")
