"""What each `buzzref league` command does."""

import argparse
import json
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from datetime import date
from pathlib import Path
from typing import Any

from buzzref.commands.league import text
from buzzref.home import note_league
from buzzref.terminal import show
from common.errors import BadInput
from common.files import keep_apart, output
from common.tables import MOST_BYTES, read_table
from common.text import MOST_NAME, printable, read_bytes
from game import rulesets
from league import reports, set_up
from league.entries import kinds
from league.entries.competition import Name
from league.entries.entry import LeagueEntry
from league.file import LeagueFile, Transaction
from league.league import League
from league.played import results, videos
from league.played.hand_in import hand_in_game
from league.reports import exports, leaders
from league.schedule.team_lists import TeamList, read_clubs
from league.season import roster_files
from league.season.rosters import NewRoster

_NO_CHANGE = "Nothing has changed."


def create_league(path: Path, entries: Iterable[LeagueEntry] = ()) -> LeagueFile:
    """A league is called after its file until it is given a name."""
    name = printable(path.stem)[:MOST_NAME].strip() or "League"
    file = LeagueFile.create(path, [Name(day=date.today(), name=name), *entries])
    note_league(path)
    return file


def open_league(path: Path) -> LeagueFile:
    file = LeagueFile(path)
    note_league(path)
    return file


def _team_list(path: Path, league: League) -> TeamList:
    return read_clubs(read_bytes(path, MOST_BYTES), str(path), league.clubs)


def new(args: argparse.Namespace) -> None:
    empty, rules = League(""), rulesets.load(args.rules) if args.rules else None
    teams, notes = _team_list(args.teams, empty)
    with create_league(args.league, set_up.changes(empty, vars(args), date.today(), teams, rules)) as file:
        show("\n".join([*notes, *set_up.understood(file.read()), *(line.told for line in file.log()[1:])]))


@contextmanager
def _changing(path: Path) -> Iterator[Transaction]:
    with open_league(path) as file, file.changing() as change:
        yield change
    show("\n".join(change.account) or _NO_CHANGE)


def change_set_up(args: argparse.Namespace) -> None:
    rules = rulesets.load(args.rules) if args.rules else None
    with _changing(args.league) as change:
        teams, notes = _team_list(args.teams, change.league) if args.teams else (None, [])
        set_up.save(change, vars(args), date.today(), teams, rules)
        if teams:
            change.told = [*notes, *set_up.understood(change.league), *(change.told or [_NO_CHANGE])]


def import_results(args: argparse.Namespace) -> None:
    lines = read_table(args.results, results.COLUMNS, results.OPTIONAL)
    with _changing(args.league) as change:
        results.import_results(change, lines, printable(args.results.name), date.today(), args.day_first)


def hand_in(args: argparse.Namespace) -> None:
    with _changing(args.league) as change:
        hand_in_game(change, args.file, printable(args.file.name), date.today(), args.game)


def enter(args: argparse.Namespace) -> None:
    with _changing(args.league) as change:
        entry = kinds.typed_entry(kinds.TYPED[args.kind], vars(args), change.league, date.today())
        if isinstance(entry, NewRoster):
            lines = read_table(args.file, *roster_files.COLUMNS)
            roster_files.take_rosters(change, lines, entry.team, entry.day)
            return
        number = change.enter(entry)
        if video := getattr(args, "video", None):
            videos.attach(change, number, read_bytes(video, videos.MOST_BYTES), str(video))
        change.told[0] = f"Entry {number}: {change.told[0]}"


def reverse(args: argparse.Namespace) -> None:
    with _changing(args.league) as change:
        change.reverse(args.entry, date.today())


def _report(name: str, file: LeagueFile, league: League) -> Any:
    match name:
        case "schedule":
            return reports.schedule(league)
        case "standings":
            return reports.standings(league)
        case "bracket":
            return reports.bracket(league)
        case "stats":
            return leaders.season_stats(file, league)
        case "draft":
            return reports.draft_order(league)
        case "coaches":
            return reports.coaches(league, date.today())
        case "rosters":
            return reports.players(league, date.today())
    return reports.log(file)


def report(args: argparse.Namespace) -> None:
    with open_league(args.league) as file:
        league = file.read()
        if (year := getattr(args, "season", None)) is not None:
            league = league.season_of(year)
        found = _report(args.report, file, league)
    if path := getattr(args, "output", None):
        _export(league, found, args, path)
    if args.json:
        show(json.dumps(found))
    elif not path:
        texts: dict[str, Callable[[Any], str]] = {
            "bracket": text.bracket_text,
            "draft": text.draft_text,
            "stats": text.stats_text,
            "schedule": text.schedule_text,
            "coaches": text.coaches_text,
        }
        if args.report == "standings" and len(league.groups) > 1:
            tables = (reports.standings(league, teams) for teams in league.groups.values())
            show("\n\n".join(text.rows_text(rows, "") for rows in tables))
        else:
            show(texts[args.report](found) if args.report in texts else text.rows_text(found, "None yet."))


def _export(league: League, rows: list[reports.Row], args: argparse.Namespace, path: Path) -> None:
    keep_apart([args.league], [path])
    endings = (".csv", ".ics") if args.report == "schedule" else (".csv",)
    if path.suffix.lower() not in endings:
        raise BadInput(f"Cannot export to '{path}'. Give a new name that ends in {' or '.join(endings)}.")
    data = exports.calendar_bytes(league) if path.suffix.lower() == ".ics" else exports.csv_bytes(rows)
    with output(path, force=args.force) as scratch:
        scratch.write_bytes(data)
