"""What every page draws on."""

import secrets
from dataclasses import dataclass, field
from typing import Any, cast

from flask import current_app

from gui.web.throttle import Throttle
from league.file import LeagueFile
from league.league import League
from league.network.host import Host
from league.network.server import HostServer
from league.reports.leaders import season_stats


@dataclass
class Site:
    host_server: HostServer
    url: str
    """Where spectators go."""
    key: str = field(default_factory=lambda: secrets.token_urlsafe(12))
    """Shown only in the host's terminal. It lets the first password be chosen."""
    logins: Throttle = field(default_factory=Throttle)
    _stats: tuple[League, dict[str, Any]] | None = None

    @property
    def stats(self) -> dict[str, Any]:
        """Kept until the next result, since adding them up reads every log."""
        league = self.league
        if self._stats is None or self._stats[0] is not league:
            self._stats = (league, season_stats(self.file, 5))
        return self._stats[1]

    @property
    def host(self) -> Host:
        return self.host_server.host

    @property
    def file(self) -> LeagueFile:
        return self.host.file

    @property
    def league(self) -> League:
        return self.file.read()


def site() -> Site:
    return cast(Site, current_app.extensions["buzzref"])
