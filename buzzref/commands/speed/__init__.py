"""`buzzref speed`: measure, agree and match the board speed."""

import argparse
import math
from pathlib import Path

from buzzref.arguments import add_force, add_slowed
from buzzref.commands import Subparsers

_MOST_LEVELS = 12
_WITH_NO_RIG = ("clip", "show")
_RIG = " With no --field, --camera or --board, it uses the rig that was set up in the console."
_JOBS = {
    "clip": "time the figures in a phone's video, with no rig",
    "trial": "run both teams at several levels, and recommend a range",
    "agree": "measure a level that both coaches agree, and store it",
    "match": "find a stored speed again, on another day or another board",
    "complaint": "answer a complaint of low speed with both teams' figures",
    "map": "map the field's dead and fast spots",
    "curve": "time one base and see how it curves",
    "show": "list each board's stored speed and its changes",
}


def register(subparsers: Subparsers) -> None:
    parser = subparsers.add_parser(
        "speed",
        help="measure, agree and match the board speed",
        description="Measure, agree and match the board speed. With no rig, film a heat and use: clip",
    )
    parser.set_defaults(run=run)
    chooser = parser.add_subparsers(dest="job", metavar="JOB", required=True)
    jobs = {
        name: chooser.add_parser(
            name, help=words, description=f"{words.capitalize()}.{_RIG * (name not in _WITH_NO_RIG)}"
        )
        for name, words in _JOBS.items()
    }
    jobs["clip"].add_argument("clip", type=Path, metavar="CLIP", help="a video of figures running")
    jobs["clip"].add_argument(
        "--agree", nargs=2, metavar="NAME", dest="coaches", help="store it as the speed that these two agree"
    )
    jobs["clip"].add_argument("--name", help="the board's name (default: the one in the console)")
    add_slowed(jobs["clip"])
    jobs["trial"].add_argument(
        "--levels", type=_percents, metavar="N,N", help="in percent (default: 20,35,50,65,80)"
    )
    jobs["agree"].add_argument("--coaches", nargs=2, metavar="NAME", required=True, help="the two who agree")
    target = jobs["match"].add_mutually_exclusive_group()
    target.add_argument("--like", metavar="NAME", help="the board whose speed to match (default: this one)")
    target.add_argument("--yd-s", type=_yards_a_second, metavar="N", help="a speed in yards a second")
    for name, job in jobs.items():
        if name in ("agree", "complaint", "map", "curve"):
            default = "" if name == "agree" else " (default: the agreed one)"
            job.add_argument("--level", type=_level, metavar="N", help=f"1 to 100 percent, or knob{default}")
        if name in ("clip", "trial", "map", "curve"):
            job.add_argument(
                "--plot", type=_picture, metavar="FILE", help="save a picture: .png, .svg or .pdf"
            )
            add_force(job)
        if name not in _WITH_NO_RIG:
            job.add_argument("--field", type=Path, help="a file from 'buzzref calibrate'")
            job.add_argument("--camera", help="usb, usb:N or pi")
            job.add_argument(
                "--board",
                type=lambda spec: "simulated" if spec.strip().lower() == "simulated" else spec,
                help="serial, serial:PORT, gpio, gpio-pwm, hand (the default) or simulated",
            )
            job.add_argument(
                "--name", help="the board's name (default: the field file's, without its ending)"
            )
        job.add_argument("--json", action="store_true", help="print one JSON value")


def run(args: argparse.Namespace) -> None:
    from buzzref.commands.speed import command

    jobs = {"clip": command.clip, "show": command.show, "agree": command.agree, "match": command.match}
    jobs.get(args.job, command.measure)(args)


def _number(text: str) -> float:
    try:
        return float(text.replace(",", "."))
    except ValueError:
        return math.nan


def _percent(text: str) -> float:
    if not 1 <= (percent := _number(text.strip().removesuffix("%"))) <= 100:
        raise argparse.ArgumentTypeError(
            f"'{text}' is not a level. Give a percentage from 1 to 100, such as 50."
        )
    return round(percent / 100, 3)


def _percents(text: str) -> list[float]:
    words = text.replace(",", " ").replace(";", " ").split()
    if not 0 < len(words) <= _MOST_LEVELS:
        raise argparse.ArgumentTypeError(f"'{text[:60]}' has {len(words)} levels. Give 1 to {_MOST_LEVELS}.")
    return [_percent(word) for word in words]


def _level(text: str) -> float | str:
    return "knob" if text.strip().lower() == "knob" else _percent(text)


def _yards_a_second(text: str) -> float:
    if not 0.5 <= (yd_s := _number(text.lower().strip().removesuffix("yd/s"))) <= 100:
        raise argparse.ArgumentTypeError(
            f"'{text}' is not a speed. Give 0.5 to 100 yards a second, such as 9."
        )
    return yd_s


def _picture(text: str) -> Path:
    if Path(text).suffix.lower() not in (".png", ".svg", ".pdf"):
        raise argparse.ArgumentTypeError(f"'{text}' is not a picture's name. End it with .png, .svg or .pdf.")
    return Path(text)
