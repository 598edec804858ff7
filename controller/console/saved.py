"""What the console has saved, for commands that only look and so set no damaged file aside."""

from pathlib import Path

import msgspec

from controller.console.settings import FORMAT, Settings, file_name
from controller.console.workshop import Parts
from controller.text import read_text
from vision.errors import BadInput


class _Versioned(msgspec.Struct):
    format: int


def saved_settings(home: Path) -> Settings:
    path = home / "console.json"
    if not path.exists():
        return Settings()
    text = read_text(path, 1_000_000)
    try:
        if (version := msgspec.json.decode(text, type=_Versioned).format) > FORMAT:
            raise BadInput(f"'{path}' has format {version}. Update Buzzref to use its settings.")
        return msgspec.json.decode(text, type=Settings)
    except (msgspec.MsgspecError, RecursionError) as error:
        raise BadInput(
            f"The settings in '{path}' cannot be read ({error}). Restore a backup, or set up the rig again."
        ) from error


def field_path(home: Path, board: str) -> Path:
    return home / "boards" / f"{file_name(board)}.field"


def saved_parts(home: Path, settings: Settings) -> Parts | None:
    """Of the board that was last set up or played on."""
    if (profile := settings.boards.get(settings.board)) is None:
        return None
    field = field_path(home, settings.board)
    return Parts(field if profile.camera and field.exists() else None, profile.camera, profile.driver)
