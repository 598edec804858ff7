"""The leagues on this computer, and making a new one."""

from contextlib import suppress
from datetime import date
from pathlib import Path

from common.backup import leagues
from common.errors import BadInput
from common.file_names import unused
from game.records.game import checked_name
from league import set_up
from league.entries.competition import Name
from league.file import LeagueFile
from league.league import League
from league.schedule.team_lists import typed_clubs

SUFFIX = ".league"


def known_leagues(home: Path) -> list[Path]:
    """The newest first."""
    with suppress(BadInput):
        return [path for path in leagues.known(home)[::-1] if path.exists()]
    return []


def new_league(home: Path, name: str, teams: str, boards: str, meetings: str) -> Path:
    """`teams` has commas between the names, and may be empty."""
    today, name = date.today(), checked_name(name, "A league's name")
    clubs = typed_clubs(teams.replace(",", "\n")).clubs if teams.strip() else None
    entries = set_up.changes(League(""), {"boards": boards, "meetings": meetings}, today, clubs)
    folder = home / "leagues"
    with suppress(OSError):  # Making the file names the cause.
        folder.mkdir(exist_ok=True)
    path = unused(folder, name, SUFFIX)
    LeagueFile.create(path, [Name(day=today, name=name), *entries]).close()
    leagues.note(home, path)
    return path


def checked_league(path: Path) -> Path:
    """Refuses a file that is not a league."""
    with LeagueFile(path) as file:
        file.read()
    return path
