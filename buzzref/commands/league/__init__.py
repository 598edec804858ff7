"""`buzzref league`: schedules, results, standings and a season's procedures."""

import argparse
from pathlib import Path
from typing import Any

from buzzref.arguments import add_force
from buzzref.commands import Subparsers

_REPORTS = {
    "schedule": "List the games, with their rounds and boards.",
    "standings": "List the teams best first, and how each tie was broken.",
    "bracket": "List the play-ins and the playoffs, and name the champion.",
    "stats": "Add up the season's stats and leaders from the games' logs.",
    "draft": "List the order of the next draft and of waivers.",
    "coaches": "List each coach's standing, penalty points, absences and dues.",
    "rosters": "List the players, and why any may not play.",
    "log": "List every entry, with the number that reverses it.",
}


def register(subparsers: Subparsers) -> None:
    about = "Schedule a tournament or a season, and keep its results."
    league = subparsers.add_parser("league", help=about, description=about)
    commands = league.add_subparsers(title="commands", metavar="COMMAND", required=True)

    def command(name: str, job: str, text: str) -> argparse.ArgumentParser:
        parser: argparse.ArgumentParser = commands.add_parser(name, help=text, description=text)
        parser.add_argument("league", type=Path, metavar="LEAGUE", help="the league's file")
        parser.set_defaults(run=_run, job=job)
        return parser

    _set_up(command("new", "new", "Make a league and its schedule from a list of teams."), new=True)
    _set_up(
        command("set", "change_set_up", "Change the teams, the format or the season's procedures."), new=False
    )
    results = command("import", "import_results", "Take in a table of results, all or nothing.")
    results.add_argument(
        "results", type=Path, metavar="RESULTS", help="home,away,home_score,away_score[,date]"
    )
    order = results.add_mutually_exclusive_group()
    order.add_argument("--day-first", action="store_const", const=True, help="3/4/2027 is in April")
    order.add_argument(
        "--month-first", action="store_const", const=False, dest="day_first", help="3/4/2027 is in March"
    )
    hand_in = command("hand-in", "hand_in", "Take in a game from a board that is off the network.")
    hand_in.add_argument("file", type=Path, metavar="FILE", help="a .game file or a game sheet")
    hand_in.add_argument("--game", help="its number on the schedule, if the teams' names do not tell")
    for name, text in _REPORTS.items():
        report = command(name, "report", text)
        report.add_argument("--json", action="store_true", help="print one JSON value")
        if name in ("schedule", "standings", "bracket", "stats"):
            report.add_argument("--season", metavar="YEAR", help="a past season (default: the present one)")
        if name in ("schedule", "standings"):
            endings = ".csv, or .ics for a calendar" if name == "schedule" else ".csv"
            report.add_argument("--output", type=Path, metavar="FILE", help=f"write it as {endings}")
            add_force(report)
        report.set_defaults(report=name)
    _entries(
        command("enter", "enter", "Enter a score, a withdrawal, a trade or another of a league's events.")
    )
    reverse = command("reverse", "reverse", "Take back an entry of the log.")
    reverse.add_argument("entry", type=int, metavar="ENTRY", help="its number in 'buzzref league log'")


def _set_up(parser: argparse.ArgumentParser, new: bool) -> None:
    from league.schedule.plan import Plan
    from league.season.settings import SeasonSettings

    parser.add_argument(
        "--teams",
        type=Path,
        required=new,
        metavar="TEAMS",
        help="a table: team[,division,conference,pool,coach]",
    )
    parser.add_argument("--rules", metavar="RULESET", help="what the boards play by (default: baefl)")
    _flags(parser.add_argument_group("format"), Plan)
    season = parser.add_argument_group("season", "All are off until a preset or a flag turns them on.")
    season.add_argument(
        "--preset", metavar="{baefl,tbl,none}", help="a league's procedures; flags overrule it"
    )
    _flags(season, SeasonSettings)


def _entries(parser: argparse.ArgumentParser) -> None:
    from league.entries import kinds

    choices = parser.add_subparsers(title="kinds", metavar="KIND", dest="kind", required=True)
    for name, kind in kinds.TYPED.items():
        entry = choices.add_parser(name, help=kind.__doc__, description=kind.__doc__)
        _flags(entry, kind)
        if name == "roster":
            entry.add_argument("--file", type=Path, required=True, help="a table: number,name[,grams]")
        elif name == "protest":
            entry.add_argument("--video", type=Path, help="a clip of the play")


def _flags(parser: Any, kind: Any) -> None:
    from league.questions import questions
    from league.reports import cell

    for question in questions(kind):
        ask, default = question.ask, question.default
        text = f"{ask.label}: {ask.help}" if ask.help else ask.label
        parser.add_argument(
            f"--{question.name.replace('_', '-')}",
            required=question.required and question.name != "day",
            metavar=f"{{{','.join(question.choices)}}}" if question.choices else None,
            help=text + (f" (default: {cell(default)})" if default else ""),
        )


def _run(args: argparse.Namespace) -> None:
    from buzzref.commands.league import jobs

    getattr(jobs, args.job)(args)
