"""`buzzref clip`: how a video reads, and where things are in its first frame."""

import argparse
import json
from pathlib import Path

from buzzref import arguments
from buzzref.commands import Subparsers

_MOST_CHECKED_PX = 900 * 1920 * 1080
"""Up to half a minute of 1080p is decoded, which finds any damage. That would be a long wait for more."""


def register(subparsers: Subparsers) -> None:
    parser = subparsers.add_parser("clip", help="look at a video file")
    actions = parser.add_subparsers(title="commands", metavar="COMMAND", required=True)
    about = "show a video's upright size and the time of its frames"
    info = actions.add_parser("info", help=about, description=about.capitalize() + ".")
    info.add_argument("clip", type=Path, metavar="CLIP", help="a video from a phone or a camera")
    info.add_argument("--json", action="store_true", help="print one JSON value")
    info.set_defaults(run=_info)
    about = "write a video's first frame under a numbered grid, to read the carrier's pixel from"
    frame = actions.add_parser("frame", help=about, description=about.capitalize() + ".")
    frame.add_argument("clip", type=Path, metavar="CLIP", help="a video from a phone or a camera")
    frame.add_argument("--output", type=Path, required=True, metavar="OUT.png", help="the picture to write")
    arguments.add_force(frame)
    frame.set_defaults(run=_frame)


def _frame(args: argparse.Namespace) -> None:
    from common.files import check_output, keep_apart, output
    from vision.clip import Clip
    from vision.pictures import SUFFIXES, write_picture
    from vision.pixel_grid import with_grid

    keep_apart([args.clip], [args.output])
    check_output(args.output, *SUFFIXES)
    with Clip(args.clip) as clip, output(args.output, force=args.force) as scratch:
        write_picture(scratch, with_grid(next(clip.frames()).image))
    print(f"Saved {args.output}. For --carrier X,Y read his X along the top, and his Y down the side.")


def _info(args: argparse.Namespace) -> None:
    from tqdm import tqdm

    from vision.clip import Clip

    with Clip(args.clip) as clip:
        total = clip.estimated_frames or None
        is_large = clip.estimated_frames * clip.width * clip.height > _MOST_CHECKED_PX
        times_s = (is_large and clip.stamped_times_s()) or clip.times_s()
        with tqdm(times_s, total=total, unit=" frames", delay=1, leave=False, disable=None) as bar:
            times = [round(time_s, 6) for time_s in bar]
    if args.json:
        print(
            json.dumps({"width": clip.width, "height": clip.height, "frames": len(times), "times_s": times})
        )
    elif times[-1]:
        rate = (len(times) - 1) / times[-1]
        print(f"{clip.width}x{clip.height}, {len(times)} frames in {times[-1]:.2f} s, {rate:.1f} a second")
    else:
        print(f"{clip.width}x{clip.height}, 1 frame")
