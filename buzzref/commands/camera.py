"""`buzzref camera`: lock the camera's settings and photograph the empty field."""

import argparse
import json
import sys
from contextlib import closing
from dataclasses import asdict
from pathlib import Path

from buzzref import arguments
from buzzref.commands import Subparsers
from buzzref.terminal import say
from common.errors import BadInput


def register(subparsers: Subparsers) -> None:
    parser = subparsers.add_parser(
        "camera",
        help="photograph the empty field with a live camera",
        description="Lock focus, exposure and white balance, and save a picture of the empty field "
        "for 'buzzref calibrate'. The console uses the same settings afterwards.",
    )
    parser.add_argument("camera", metavar="CAMERA", help="usb, usb:NAME, usb:N or pi")
    parser.add_argument("--output", type=Path, required=True, metavar="EMPTY.png", help="a PNG or JPEG file")
    parser.add_argument(
        "--mains-hz",
        type=int,
        choices=(50, 60),
        help="of your lamps; it is remembered (at first: by the time zone)",
    )
    arguments.add_force(parser)
    parser.add_argument("--json", action="store_true", help="print one JSON value")
    parser.set_defaults(run=run)


def run(args: argparse.Namespace) -> None:
    from buzzref.cameras import open_camera, remember
    from common.files import check_output, output
    from vision.cameras.still import take_still
    from vision.frames import CameraLost
    from vision.pictures import SUFFIXES, write_picture

    check_output(args.output, *SUFFIXES)
    with closing(open_camera(args.camera, meter_again=True)) as camera:
        camera.mains_hz = args.mains_hz or camera.mains_hz
        if sys.stderr.isatty():
            say("Setting focus and exposure. Keep the field clear for 15 seconds.")
        try:
            still = take_still(camera)
        except CameraLost as lost:
            raise BadInput(f"Cannot use the camera '{args.camera}'. {lost}") from lost
    with output(args.output, force=args.force) as scratch:
        write_picture(scratch, still.image)
    if camera.settings:
        remember(args.camera, camera.settings, camera.mains_hz)
    height, width = still.image.shape[:2]
    found = camera.found
    if args.json:
        picture = {"name": camera.name, "width": width, "height": height, "fps": round(still.fps, 2)}
        print(json.dumps({**picture, **asdict(found), "warnings": still.warnings}))
        return
    print(f"{camera.name}: {width}x{height} at {still.fps:.1f} frames a second")
    for label, values in (
        ("Exposure, ms", [found.exposure_ms]),
        ("Gain", [found.gain]),
        ("Focus", [found.focus]),
        ("White balance", found.white_balance or [None]),
    ):
        print(
            f"  {label:<15}"
            + ", ".join("no control" if value is None else f"{value:.4g}" for value in values)
        )
    print(*still.warnings, f"Saved '{args.output}'. Next, give it to 'buzzref calibrate'.", sep="\n")
