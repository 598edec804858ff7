"""Which saved clip belongs to each of a game's rows."""

from pathlib import Path

from game.records.game import Game
from game.records.told_rows import told_rows
from game.row import PLAYS
from gui.model.replay.clips import CHALLENGED


def row_clips(game: Game, folder: Path) -> list[Path | None]:
    """One for each row of the game's `told_rows`. `folder` holds that game's clips."""
    found: list[Path | None] = []
    for row in told_rows(game):
        paths = (folder / f"play {row.snap:04}{mark}.mov" for mark in (CHALLENGED, ""))
        found.append(next(filter(Path.is_file, paths), None) if row.event.row.play in PLAYS else None)
    return found
