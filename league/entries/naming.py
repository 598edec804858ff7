"""An entry is stored with the ids of the teams that it names, and so follows them through any renaming."""

from common.errors import BadInput
from league.entries.entry import LeagueEntry
from league.league import League
from league.schedule.team_names import renamed, teams_in


def teams_of(entry: LeagueEntry) -> list[str]:
    return list(dict.fromkeys(teams_in(entry)))


def team_ids(entry: LeagueEntry, league: League) -> dict[str, str]:
    """A team that the entry itself brings in has none yet."""
    return {team: league.ids[team] for team in teams_of(entry) if team in league.ids}


def as_called_now(entry: LeagueEntry, league: League) -> LeagueEntry:
    names = {}
    for name, team_id in entry.team_ids.items():
        if league.ids.get(name) != team_id:
            if team_id not in league.names:
                raise BadInput(f"it is about '{name}'. Reverse that one first.")
            names[name] = league.names[team_id]
    return renamed(entry, names) if names else entry
