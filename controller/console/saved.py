"""The rig that the console's settings name."""

from pathlib import Path

from controller.console.settings import Settings
from controller.console.workshop import Parts
from controller.file_names import file_name


def field_path(home: Path, board: str) -> Path:
    return home / "boards" / f"{file_name(board)}.field"


def saved_parts(home: Path, settings: Settings) -> Parts | None:
    """Of the board that was last set up or played on."""
    if (profile := settings.boards.get(settings.board)) is None:
        return None
    field = field_path(home, settings.board)
    return Parts(field if profile.camera and field.exists() else None, profile.camera, profile.driver)
