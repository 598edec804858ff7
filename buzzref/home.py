"""Where settings and data live."""

import os
from pathlib import Path

import platformdirs

from common.errors import BadInput


def home_path() -> Path:
    """The folder for all settings and data, which may not exist. `BUZZREF_HOME` moves it."""
    named = os.environ.get("BUZZREF_HOME") or platformdirs.user_data_dir("buzzref", False)
    return Path(os.path.expanduser(named))  # noqa: PTH111  (pathlib's raises for an unknown user)


def log_folder() -> Path:
    return home_path() / "logs"


def home() -> Path:
    """That folder, made if it is missing."""
    folder = home_path()
    try:
        folder.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise BadInput(
            f"Cannot use '{folder}' for Buzzref's data: {error.strerror}. "
            "Set BUZZREF_HOME to a folder that you can write to."
        ) from error
    return folder


def note_league(path: Path) -> None:
    """So that backups include it. Never raises."""
    from common.backup import leagues

    leagues.note(home_path(), path)
