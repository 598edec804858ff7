"""Values that several commands take."""

import argparse
import math
import re
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING

from common.errors import BadInput
from controller.calls.play import Tackling, Toward
from vision.scene import Jersey

if TYPE_CHECKING:
    from gui.model.factories import Parts


def number(text: str) -> float:
    try:
        if math.isfinite(value := float(text)):
            return value
    except ValueError:
        pass
    raise argparse.ArgumentTypeError(f"{text!r} is not a number. Write it like 762 or 25.5")


def point(text: str) -> tuple[float, float]:
    try:
        x, y = map(number, text.split(","))
    except (ValueError, argparse.ArgumentTypeError):
        raise argparse.ArgumentTypeError(
            f"{text!r} is not a point. Write it as X,Y in pixels, like 801,525"
        ) from None
    return x, y


def base_mm(text: str) -> tuple[float, float, float]:
    try:
        length, width, height = map(number, re.split("[xX×]", text))
    except (ValueError, argparse.ArgumentTypeError):
        raise argparse.ArgumentTypeError(
            f"{text!r} is not a base's size. Write length x width x height in millimetres, like 27x16x5"
        ) from None
    return length, width, height


def seconds(text: str) -> float:
    return _within(text, 0, 4 * 3600, "a time in seconds")


def _slowed(text: str) -> float:
    return _within(text.lower().removesuffix("x"), 1, 32, "how many times a video is slowed")


def _within(text: str, least: float, most: float, what: str) -> float:
    with suppress(ValueError):
        if least <= float(text) <= most:
            return float(text)
    raise argparse.ArgumentTypeError(f"{text!r} is not {what}. Give a number from {least} to {most}")


def add_slowed(parser: argparse.ArgumentParser) -> None:
    about = "the video plays N times slower than life (default: find out)"
    parser.add_argument("--slowed", type=_slowed, metavar="N", help=about)


def add_force(parser: argparse.ArgumentParser) -> None:
    """For every command that writes a file, which passes it on to `common.files.output`."""
    about = "replace a file that is there, unless it is a game, a league or a backup"
    parser.add_argument("--force", action="store_true", help=about)


def add_rig(parser: argparse.ArgumentParser) -> None:
    """A rig's parts, in place of the rig that was set up in the console."""
    add = parser.add_argument
    add("--field", type=Path, metavar="FIELD", help="a file from 'buzzref calibrate'")
    add("--camera", metavar="CAMERA", help="usb, usb:NAME, usb:N or pi")
    add("--board", metavar="BOARD", help="serial, serial:PORT, gpio, gpio-pwm or hand (default: hand)")
    add("--fps", type=_fps, metavar="N", help="the most frames a second to ask of the camera (default: 60)")


def _fps(text: str) -> int:
    if not (15 <= (fps := number(text)) <= 60):
        raise argparse.ArgumentTypeError(f"{text!r} is not a frame rate that can be used. Give 15 to 60")
    return round(fps)


def named_rig(args: argparse.Namespace) -> "Parts | None":
    if args.fps and args.camera is None:
        raise BadInput(f"'--fps {args.fps}' needs a camera. Add --camera usb or --camera pi.")
    if args.field is None and args.camera is None and args.board is None:
        return None
    if args.field and args.camera is None:
        raise BadInput(f"The field '{args.field}' needs a camera. Add --camera usb or --camera pi.")
    from gui.model.factories import Parts

    return Parts(args.field, args.camera, "hand" if args.board is None else args.board, args.fps)


def add_play(parser: argparse.ArgumentParser, required: bool) -> None:
    """What a referee says of a clip."""
    add = parser.add_argument
    add("--field", type=Path, required=required, help="from `buzzref calibrate`")
    add("--carrier", type=point, required=required, metavar="X,Y", help="his place in the first frame")
    add("--offense", choices=[one.value for one in Jersey], required=required, help="his team's jersey")
    add("--toward", choices=[one.value for one in Toward], required=required, help="the goal he attacks")
    add(
        "--tackling",
        choices=[style.value for style in Tackling],
        help="which part of a defender's base tackles (default: baefl)",
    )


def port(text: str) -> int:
    if not (text.isascii() and text.isdigit() and len(text) <= 5 and 0 < int(text) < 65536):
        raise argparse.ArgumentTypeError(f"{text!r} is not a port. Choose a number from 1024 to 65535")
    return int(text)
