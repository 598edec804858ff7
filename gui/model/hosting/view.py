"""What the console shows of the league that it hosts."""

from dataclasses import dataclass

from gui.web.site import Site
from league import reports
from league.league import League
from league.network.broker import Confined
from league.reports.leaders import LEADERS

Table = list[list[str]]
"""A header, then lines. A line of one cell is a heading."""


@dataclass(frozen=True)
class HostView:
    """The hosted league as it stands."""

    league: str
    name: str
    headline: str
    url: str
    """Where spectators go."""
    host_url: str
    """The host's own pages or, while he has no password, the link by which he chooses one."""
    has_password: bool
    has_teams: bool
    keeps_rosters: bool
    boards: int
    own_code: str
    trouble: str
    is_confined: bool
    """The trouble is that AppArmor will not let Mosquitto read its settings."""
    table: Table
    leaders: Table


def view_of(site: Site) -> HostView:
    league, server = site.league, site.host_server
    has_password = bool(site.host.host_secrets.kept.password_hash)
    return HostView(
        league=league.id,
        name=league.name,
        headline=_headline(league, site.host.round),
        url=site.url,
        host_url=site.url + ("host" if has_password else f"host/welcome?key={site.key}"),
        has_password=has_password,
        has_teams=bool(league.clubs),
        keeps_rosters=bool(league.books.settings.roster_limit),
        boards=league.boards,
        own_code=str(server.own_code),
        trouble=server.trouble,
        is_confined=isinstance(server.broker_trouble, Confined),
        table=_table(league),
        leaders=_leaders(site, league),
    )


def _headline(league: League, now: int | None) -> str:
    if not league.clubs:
        return "No teams yet"
    return f"Champion: {league.champion}" if league.champion else f"Round {now}" if now else ""


def _table(league: League) -> Table:
    if not league.pairings:  # A knockout has only its games.
        games = league.fixtures.values()
        return [["Game", ""], *([str(g.score or f"{g.away} at {g.home}"), g.title] for g in games)]
    table = [["Team", "W", "L", "T", "Pct"]]
    for group, teams in league.groups.items():
        table += [[group]] if group else []
        for row in reports.standings(league, teams):
            record = (str(row[key]) for key in ("wins", "losses", "ties"))
            table.append([row["team"], *record, f"{row['percentage']:.3f}"])
    return table


def _leaders(site: Site, league: League) -> Table:
    table = [["Leaders", ""]]
    for key, rows in site.stats(league)["leaders"].items():
        table += [[LEADERS[key]]] if rows else []
        for row in rows[:3]:
            player = f"#{row['number']} {row['name'] or ''}".strip()
            table.append([f"{player}, {row['team']}", str(round(row["value"]))])
    return table
