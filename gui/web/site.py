"""What every page draws on."""

import secrets
import threading
from dataclasses import dataclass, field
from typing import Any, cast

from flask import current_app

from common.tables import MOST_BYTES
from gui.web.held import Answer, Held, SentForm, Upload
from gui.web.throttle import Throttle
from league.file import LeagueFile
from league.league import League
from league.network.host import Host
from league.network.server import HostServer
from league.played import videos
from league.reports.leaders import season_stats


@dataclass
class Site:
    """Owns the host's server, and what the pages keep between requests."""

    host_server: HostServer
    url: str
    """Where spectators go."""
    key: str = field(default_factory=lambda: secrets.token_urlsafe(12))
    """Shown only on the host's computer. It lets the first password be chosen."""
    logins: Throttle = field(default_factory=Throttle)
    one_form_at_a_time: threading.Lock = field(default_factory=threading.Lock)
    answered: Held[Answer] = field(default_factory=lambda: Held(1000))
    messages: Held[list[str]] = field(default_factory=lambda: Held(MOST_BYTES))
    """For the page that follows a form."""
    uploads: Held[Upload] = field(default_factory=lambda: Held(videos.MOST_BYTES + 3 * MOST_BYTES))
    """Of the forms that were refused, or that wait for a yes."""
    unsent: Held[SentForm] = field(default_factory=lambda: Held(3 * MOST_BYTES))
    """The forms that wait for a login."""
    _stats: dict[int, tuple[League, dict[str, Any]]] = field(default_factory=dict)

    def stats(self, season: League) -> dict[str, Any]:
        """Kept until the next entry, since adding them up reads every log."""
        kept = self._stats.get(season.season)
        if kept is None or kept[0] is not season:
            kept = self._stats[season.season] = (season, season_stats(self.file, season, 5))
        return kept[1]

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
