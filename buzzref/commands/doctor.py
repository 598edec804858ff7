"""`buzzref doctor`: check the rig and the computer, and say how to put them right."""

import argparse
import json
import shutil
import sys
import textwrap
from contextlib import suppress
from dataclasses import asdict
from typing import TYPE_CHECKING

from buzzref import arguments
from buzzref.commands import Subparsers
from buzzref.home import home, home_path
from buzzref.terminal import say
from buzzref.version import __version__
from common.errors import BadInput

if TYPE_CHECKING:
    from gui.model.set_up.checkup import Finding


def register(subparsers: Subparsers) -> None:
    parser = subparsers.add_parser(
        "doctor",
        help="check the rig and this computer",
        description="Check the rig and this computer, and say how to put them right. The motor stays off. "
        "The options name a rig in place of the one set up in the console.",
    )
    arguments.add_rig(parser)
    parser.add_argument("--json", action="store_true", help="print one JSON value")
    parser.set_defaults(run=run)


def run(args: argparse.Namespace) -> int:
    from buzzref.doctor.examination import examine
    from buzzref.rigs import check_names
    from common import locks
    from gui.model.set_up.checkup import Severity, summary

    if parts := arguments.named_rig(args):
        check_names(parts)
    with suppress(BadInput):  # It is one of the findings.
        home()
    if sys.stderr.isatty():
        say("Checking, with the motor off.")
    findings = []
    for finding in examine(parts, locks.console_is_open(home_path())):
        findings.append(finding)
        if not args.json:
            print(_lines(finding), flush=True)
    ready = all(finding.verdict is not Severity.PROBLEM for finding in findings)
    facts = {"version": __version__, "ready": ready, "findings": [asdict(finding) for finding in findings]}
    print(json.dumps(facts) if args.json else f"\n{summary(findings)}")
    return 0 if ready else 1


def _lines(finding: "Finding") -> str:
    verdict = finding.verdict.upper() if finding.verdict in ("problem", "warning") else finding.verdict
    start = f"{verdict:8} {finding.check.capitalize():12} "
    width = max(shutil.get_terminal_size((110, 24)).columns - len(start) - 1, 30)
    lines = [
        line
        for words in (finding.words, finding.remedy and f"To do: {finding.remedy}")
        for line in textwrap.wrap(words, width, break_long_words=False, break_on_hyphens=False)
    ]
    return start + f"\n{' ' * len(start)}".join(lines)
