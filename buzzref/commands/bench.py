"""`buzzref bench`: what a frame costs, and whether this machine keeps up with a camera."""

import argparse
import json
import re
from typing import Any

from buzzref import arguments
from buzzref.commands import Subparsers
from common.errors import BadInput


def register(subparsers: Subparsers) -> None:
    about = "measure what a frame costs on this machine"
    parser = subparsers.add_parser("bench", help=about, description=about.capitalize() + ".")
    add = parser.add_argument
    add("--fps", type=arguments.number, default=60.0, help="your camera's frames a second (default: 60)")
    add("--size", type=_size, default=(1920, 1080), metavar="WxH", help="its pixels (default: 1920x1080)")
    add("--json", action="store_true", help="print one JSON value")
    parser.set_defaults(run=run)


def _size(text: str) -> tuple[int, int]:
    if match := re.fullmatch(r"([0-9]{3,4})[xX×]([0-9]{3,4})", text.strip()):
        height, width = sorted(map(int, match.groups()))
        if 960 <= width <= 4096 and 540 <= height <= 3072:
            return width, height
    raise argparse.ArgumentTypeError(
        f"{text!r} is not a size that can be tried. Write it like 1280x720, from 960x540 to 4096x3072"
    )


def run(args: argparse.Namespace) -> None:
    if not 1 <= args.fps <= 1000:
        raise BadInput(f"A camera does not send '{args.fps:g}' frames a second. Give 1 to 1000.")
    from tqdm import tqdm

    from buzzref.bench.results import Effort, measure

    with tqdm(desc="Measuring, for a few minutes", unit=" frames", leave=False, disable=None) as bar:
        results = measure(args.fps, args.size, Effort(), bar.update)
    print(json.dumps(results) if args.json else "\n".join(lines(results)))


def lines(results: dict[str, Any]) -> list[str]:
    def row(name: str, ratios: dict[str, float]) -> str:
        return f"{name:44}{ratios['median']:7.2f}{ratios['p99']:7.2f}"

    phone = results["phone_clip"]
    rows = [
        f"CPU time for a synthetic 1080p frame, in JPEG decodes of {results['jpeg_decode_ms']} ms.",
        f"{'':44} median    p99",
        row(f"Tracking and calling 22, over {results['frames']} frames", results["frame"]),
        *(row(f"  {stage}", ratios) for stage, ratios in results["stages"].items()),
        *(
            row(job.replace("_", " ").capitalize().replace("Opencv", "OpenCV"), ratios)
            for job, ratios in results["beside"].items()
        ),
        *(row(f"{one['figures']} scattered, {one['followed']} followed", one) for one in results["growth"]),
        "",
        f"The second look at a play takes {results['second_look']['median']:.0f} decodes, "
        f"and {results['second_look']['most']:.0f} at most.",
        f"Finding and calling a throw takes {results['throw']['decodes']} decodes.",
        f"A phone's clip of {phone['seconds']:g} s takes {phone['decodes']} decodes"
        + (f", and {phone['peak_mb']} MB." if phone["peak_mb"] else "."),
    ]
    if whole := results["whole_rig"]:
        rows.insert(2, row("The whole rig at 60 a second, window open", whole))
        on_air, between = whole["broadcast"], whole["between_plays"]
        rows.append(
            f"The whole rig takes {whole['mean']:.2f} decodes a frame on average in a play, "
            f"{between['setting_up']:.2f} during a line-up, and {between['at_rest']:.2f} at rest."
        )
        rows.append(
            f"A broadcast to {on_air['viewers']} viewers adds {on_air['live']:.2f} decodes a frame, "
            f"and {on_air['replay']:.2f} during a replay."
        )
        if stop := whole["stop_ms"]:
            rows.append(
                f"From a frame's arrival to the motor's stop: {stop['median']:.0f} ms, "
                f"and {stop['most']:.0f} ms at most."
            )
    if memory := results["memory"]:
        rows.append(
            f"Peak memory of a review: {memory['peak_mb']} MB, and {memory['long_peak_mb']} MB for a clip "
            f"ten times as long. It {'is flat' if memory['flat'] else 'grows'}."
        )
    camera = results["camera"]
    verdict = "keeps up" if camera["keeps_up"] else "does not keep up"
    rows.append(
        f"This machine {verdict} with {camera['width']}x{camera['height']} at {camera['fps']:g} frames "
        f"a second: it manages about {camera['most_fps']}."
    )
    return rows + (["The console will follow fewer frames by itself."] if not camera["keeps_up"] else [])
