"""`buzzref game`: check a game sheet, and get a game's stats and exports."""

import argparse
import json
import sys
from pathlib import Path
from typing import TYPE_CHECKING

from buzzref.arguments import add_force
from buzzref.commands import Subparsers
from buzzref.terminal import say, show
from common.database import is_database
from common.errors import BadInput

if TYPE_CHECKING:
    from game.records.game import Game


def register(subparsers: Subparsers) -> None:
    about = "Check a game sheet, and get a game's stats and exports."
    game = subparsers.add_parser("game", help=about, description=about)
    commands = game.add_subparsers(title="commands", metavar="COMMAND", required=True)
    for name, run, text in (
        ("check", _check, "Play a game sheet through the rules, and say how the game stands."),
        ("stats", _stats, "Print the box score, the drives and the play-by-play."),
        ("export", _export, "Write a game as a sheet, a log, a report or a saved game."),
    ):
        parser = commands.add_parser(name, help=text, description=text)
        parser.add_argument(
            "game", type=Path, metavar="GAME", help="a game sheet (CSV or xlsx) or a .game file"
        )
        parser.add_argument("--rules", metavar="RULESET", help="for a sheet that names none (default: baefl)")
        if name == "export":
            parser.add_argument(
                "--output",
                type=Path,
                required=True,
                metavar="FILE",
                help="by its ending: .csv the sheet, .json the log, .html the report, .game a saved game",
            )
            add_force(parser)
        else:
            parser.add_argument("--json", action="store_true", help="print one JSON value")
        parser.set_defaults(run=run)
    text = "Play a whole game on the simulated rig, and save it with its report."
    parser = commands.add_parser("simulate", help=text, description=text)
    parser.add_argument(
        "--output",
        type=Path,
        required=True,
        metavar="FILE",
        help="a new .game file; the .html goes beside it",
    )
    parser.add_argument("--rules", default="baefl", metavar="RULESET", help="a name or a .toml file")
    parser.add_argument("--seed", type=int, default=0, metavar="S", help="chooses the game (default: 0)")
    parser.set_defaults(run=_simulate)


def _read(args: argparse.Namespace) -> "Game":
    from common.tables import tabs_read
    from game import rulesets
    from game.records import sheet, store

    if not is_database(args.game):
        lines = sheet.read_lines(args.game)
        if len({line.tab for line in lines}) > 1:
            say(*tabs_read(lines))
        return sheet.play_sheet(lines, rulesets.load(args.rules) if args.rules else None)
    if args.rules:
        raise BadInput(f"'{args.game}' keeps the rules that it was played under. Leave out --rules.")
    return store.read(args.game)


def _check(args: argparse.Namespace) -> None:
    from buzzref.commands.game.text import standing
    from game.records.game import summary

    game = _read(args)
    show(json.dumps(summary(game.state)) if args.json else standing(game))


def _stats(args: argparse.Namespace) -> None:
    from buzzref.commands.game.text import box_score_text
    from game.records.box_score import box_score

    game = _read(args)
    show(json.dumps(box_score(game)) if args.json else box_score_text(game))


def _export(args: argparse.Namespace) -> None:
    from common.files import output
    from game.records.exports import export

    game = _read(args)
    if args.output.exists() and args.output.samefile(args.game):
        raise BadInput(f"'{args.output}' is the game itself. Give the export another name.")
    with output(args.output, force=args.force) as scratch:
        export(game, scratch)


def _simulate(args: argparse.Namespace) -> None:
    from buzzref.commands.game.text import standing
    from game import rulesets
    from game.play_by_play import tell
    from game.records import store
    from game.records.exports import export
    from game.records.game import Setup

    rules = rulesets.load(args.rules)
    if args.output.suffix != store.SUFFIX:
        raise BadInput(f"Cannot save a game as '{args.output}'. End its name in {store.SUFFIX}.")
    report = args.output.with_suffix(".html")
    for path in (args.output, report):
        if path.exists():
            raise BadInput(f"'{path}' already exists. Choose another name.")
    if sys.stderr.isatty():
        say("Setting up the simulated rig. A game of full length takes several minutes.")
    from buzzref.simulated.game import SimulatedGame

    simulated = SimulatedGame(args.output, Setup(rules), args.seed)
    with simulated.open_game:
        for event in simulated.play():
            show(tell(event, rules))
    game, tally = store.read(args.output), simulated.table.tally
    export(game, report)
    show(
        f"\n{standing(game)}\nThe camera ended {tally.right} runs rightly and {tally.wrong} wrongly. "
        f"The referee settled {tally.asked} that it asked about, {tally.missed} that it missed and "
        f"{tally.stalled} that stalled.\nThe report is '{report}'."
    )
