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
from league.league import League
from league.questions import answers
from league.schedule.clubs import Club
from league.schedule.plan import Plan
from league.season.settings import SeasonSettings
from league.season.turnover import Procedures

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
    if rules:
        plan = replace(plan, rules=rulesets.differences(rules))
    before = tuple(league.clubs.values())
    entries: list[LeagueEntry] = []
    if (clubs or before, plan) != (before, league.plan):
        entries.append(Schedule(day=today, clubs=clubs or before, plan=plan))
    if settings != league.books.settings:
        entries.append(Procedures(day=today, settings=settings))
    return entries
