"""The rig that the console's settings name."""

from pathlib import Path

from common.errors import BadInput
from common.file_names import file_name
from game import rulesets
from gui.model.factories import Parts
from gui.model.settings import ConsoleSettings, saved_settings


def field_path(home: Path, board: str) -> Path:
    return home / "boards" / f"{file_name(board)}.field"


def saved_parts(home: Path, settings: ConsoleSettings) -> Parts | None:
    """Of the board that was last set up or played on."""
    if (profile := settings.boards.get(settings.board)) is None:
        return None
    field = field_path(home, settings.board)
    calibrated = profile.camera and field.exists()
    return Parts(field if calibrated else None, profile.camera, profile.driver, settings.most_fps)


def own_rulesets(home: Path) -> list[Path]:
    """The files of the chosen ruleset, which a backup needs wherever they are kept."""
    try:
        return [path for path in rulesets.own_files(saved_settings(home).ruleset) if path.is_file()]
    except BadInput:
        return []
