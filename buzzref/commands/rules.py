"""`buzzref rules`: list the rulesets, and show one with its help."""

import argparse
import json
import textwrap
from dataclasses import asdict

from buzzref.commands import Subparsers


def register(subparsers: Subparsers) -> None:
    about = "List the rulesets, or check and show one."
    rules = subparsers.add_parser("rules", help=about, description=about)
    commands = rules.add_subparsers(title="commands", metavar="COMMAND", required=True)
    commands.add_parser("list", help="List the rulesets that come with Buzzref.").set_defaults(run=_list)
    text = "Print every setting of a ruleset with its help, as a file that you can save and change."
    show = commands.add_parser("show", help=text, description=text)
    show.add_argument("ruleset", nargs="?", default="baefl", metavar="RULESET", help="a name or a .toml file")
    show.add_argument("--json", action="store_true", help="print the settings as one JSON object")
    show.set_defaults(run=_show)


def _list(args: argparse.Namespace) -> None:
    from game import rulesets

    for name, about in rulesets.shipped().items():
        print(f"{name:15}{about}")


def _show(args: argparse.Namespace) -> None:
    from buzzref.terminal import show
    from game import rulesets
    from game.rulesets.settings import settings, toml_value

    values = asdict(rulesets.load(args.ruleset))
    if args.json:
        print(json.dumps(values))
        return
    print(f"format = {rulesets.FORMAT}")
    section = ""
    for key, setting in settings().items():
        if setting.section != section:
            section = setting.section
            print(f"\n## {section}")
        print(f"\n{textwrap.fill(setting.help, 100, initial_indent='# ', subsequent_indent='# ')}")
        show(f"{key} = {toml_value(values[key])}")
