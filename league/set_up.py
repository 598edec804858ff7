"""Changing a league's teams, format and procedures, from typed values or a preset."""

import tomllib
from collections.abc import Mapping
from datetime import date
from pathlib import Path
from typing import Any

from msgspec.structs import replace

from common.errors import BadInput
from common.text import quoted, to_word
from game import rulesets
from game.rules import Rules
from league.entries.entry import LeagueEntry
from league.entries.scheduling import Schedule
from league.entries.teams import LateTeam, Rename
from league.file import Transaction
from league.league import League
from league.questions import answers, name_key
from league.schedule.clubs import Club
from league.schedule.plan import Plan
from league.season.settings import SeasonSettings
from league.season.turnover import Procedures, year_is_fixed

_PRESETS = Path(__file__).parent / "presets"
NO_PRESET = "none"


def presets() -> dict[str, str]:
    """Each with its opening comment."""
    found = {
        file.stem: file.read_text("utf-8").splitlines()[0][2:] for file in sorted(_PRESETS.glob("*.toml"))
    }
    return found | {NO_PRESET: "No season procedures."}


def _preset(name: str) -> dict[str, Any]:
    if to_word(name) not in presets():
        raise BadInput(f"There is no preset {quoted(name)}. Choose one of {', '.join(presets())}.")
    if to_word(name) == NO_PRESET:
        return {}
    return tomllib.loads((_PRESETS / f"{to_word(name)}.toml").read_text("utf-8"))


def save(
    change: Transaction,
    typed: Mapping[str, str | None],
    today: date,
    clubs: tuple[Club, ...] | None = None,
    rules: Rules | None = None,
) -> None:
    """A name that was typed over is a renaming. Once play has begun, a name that was added is a late team."""
    for old, new in _renamings(list(change.league.clubs), [club.name for club in clubs or ()]):
        change.enter(Rename(day=today, team=old, name=new))
        change.warnings.append(f"{new} is taken to be {old} under a new name, and keeps all that it has.")
    league = change.league
    if clubs and league.under_way and set(league.clubs) < {club.name for club in clubs}:
        for club in (club for club in clubs if club.name not in league.clubs):
            division, conference = club.division, club.conference
            change.enter(
                LateTeam(
                    day=today, name=club.name, division=division, conference=conference, coach=club.coach
                )
            )
        listed = {club.name: club for club in clubs if club.division or club.conference or club.coach}
        clubs = tuple(listed.get(team, club) for team, club in league.clubs.items())
    for entry in changes(league, typed, today, clubs, rules):
        change.enter(entry)


def _renamings(old: list[str], new: list[str]) -> list[tuple[str, str]]:
    """Names that differ only in their capitals and the like, and a few new ones in old ones' places."""
    respelt = {name_key(name): name for name in new}
    found = {name: respelt[name_key(name)] for name in old if name_key(name) in respelt}
    taken = set(found.values())
    places = [(was, now) for was, now in zip(old, new, strict=False) if was not in found and now not in taken]
    if len(places) == len(old) - len(found) and 2 * len(places) <= len(old):
        found |= places
    return [(was, now) for was, now in found.items() if was != now]


def changes(
    league: League,
    typed: Mapping[str, str | None],
    today: date,
    clubs: tuple[Club, ...] | None = None,
    rules: Rules | None = None,
) -> list[LeagueEntry]:
    """The entries that bring a league to what was typed. What was left out stays as it is."""
    plan, settings = league.plan, league.books.settings
    if preset := typed.get("preset"):
        typed = {key: str(value) for key, value in _preset(preset).items()} | {
            k: v for k, v in typed.items() if v
        }
        settings = SeasonSettings(year=settings.year)
    plan, settings = (
        replace(plan, **answers(Plan, typed)),
        replace(settings, **answers(SeasonSettings, typed)),
    )
    if (
        plan.first_day
        and plan.first_day != league.plan.first_day
        and _year_follows(league, settings, typed, plan.first_day)
    ):
        settings = replace(settings, year=plan.first_day.year)
    if rules:
        plan = replace(plan, rules=rulesets.differences(rules))
    before = tuple(league.clubs.values())
    entries: list[LeagueEntry] = []
    if (clubs or before, plan) != (before, league.plan):
        entries.append(Schedule(day=today, clubs=clubs or before, plan=plan))
    if settings != league.books.settings:
        entries.append(Procedures(day=today, settings=settings))
    return entries


def _year_follows(
    league: League, settings: SeasonSettings, typed: Mapping[str, str | None], first_day: date
) -> bool:
    """A season is called after its first game day, unless the host has named its year."""
    if typed.get("year") or league.books.year_was_chosen:
        return False
    is_open = first_day.year >= max(league.earlier_years, default=0)
    return bool(settings.year) and is_open and not year_is_fixed(league)


def understood(league: League) -> list[str]:
    """The teams as they are grouped, for a host to check against the list that he gave."""

    def named(team: str) -> str:
        coach = league.clubs[team].coach
        return f"{team} (coach {coach})" if coach else team

    lines = [
        f"{group or 'Teams'} ({len(teams)}): {', '.join(map(named, teams))}."
        for group, teams in league.groups.items()
    ]
    if len(lines) > 1 and league.plan.format == "round-robin":
        lines.append("All play all. For each group to play by itself, choose the format 'pools'.")
    return lines
