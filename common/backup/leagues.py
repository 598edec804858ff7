"""League files live wherever their hosts like, so the data folder keeps a list of them for backups."""

import json
import logging
from pathlib import Path

from msgspec import Struct

from common.backup.manifest import LEAGUES
from common.errors import BadInput
from common.files import replacing
from common.versioned import JsonFormat

FORMAT = 1
_MOST = 200


class _Listed(Struct):
    leagues: list[str]


def known(home: Path) -> list[Path]:
    path = home / LEAGUES
    if not path.exists():
        return []
    return [Path(league) for league in JsonFormat(FORMAT, "Delete it.").read(path, _Listed).leagues]


def note(home: Path, league: Path) -> None:
    """Never raises: the league itself is in good order."""
    try:
        home.mkdir(parents=True, exist_ok=True)
        leagues, league = known(home), league.resolve()
        if league not in leagues:
            stored = {"format": FORMAT, "leagues": [str(one) for one in [*leagues, league][-_MOST:]]}
            with replacing(home / LEAGUES) as scratch:
                scratch.write_text(json.dumps(stored, indent=1) + "\n")
    except (BadInput, OSError) as error:
        logging.getLogger(__name__).warning("Backups will not know of '%s': %s", league, error)
