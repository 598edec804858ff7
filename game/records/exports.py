"""A game as a file to take away: a sheet, a log, a report or a saved game."""

from dataclasses import asdict
from pathlib import Path

import msgspec

from common.errors import BadInput
from common.files import replacing
from common.tables import table_text
from game import rulesets
from game.engine import timing
from game.records import sheet, store
from game.records.game import Game
from game.records.report import report_text
from game.row import PlayType, Row
from game.teams import Team
from game.words import clock_text


def sheet_text(game: Game) -> str:
    """The rows that stand, which read back to the same situation. A play in progress has no row yet."""
    setup = game.setup
    rows: list[dict[str, object]] = [{"play": "format", "value": sheet.FORMAT}]
    for key, value in rulesets.differences(setup.rules).items():
        rows.append({"play": "rule", "result": key, "value": value})
    for team in Team:
        squad = setup.squad(team)
        rows.append({"play": "team", "result": team, "value": squad.name})
        rows += [
            {"play": "player", "result": team, "carrier": n, "value": v} for n, v in squad.players.items()
        ]
    rows += [_cells(event.row) for event in game.events]
    clock = timing.reading(game.state, setup.rules)
    last = next((event.row for event in reversed(game.events) if event.row.clock is not None), None)
    if clock is not None and last and (last.play, last.result, last.clock) != (PlayType.SET, "clock", clock):
        rows.append(_cells(Row(PlayType.SET, "clock", clock=clock)))
    return table_text([sheet.COLUMNS, *([row.get(column) for column in sheet.COLUMNS] for row in rows)])


def _cells(row: Row) -> dict[str, object]:
    return asdict(row) | {
        "clock": None if row.clock is None else clock_text(row.clock),
        "tags": " ".join(row.tags),
    }


def log_text(game: Game) -> str:
    """Every entry, also those that were undone or overruled."""
    made = game.made or [None] * len(game.entries)
    entries = [
        {"made": when, **msgspec.to_builtins(entry, order="deterministic")}
        for when, entry in zip(made, game.entries, strict=True)
    ]
    log = {"format": store.FORMAT, "id": game.id, "setup": game.setup, "entries": entries}
    return msgspec.json.format(msgspec.json.encode(log), indent=1).decode() + "\n"


def export(game: Game, path: Path) -> None:
    """The file's ending chooses the form."""
    suffix = path.suffix.lower()
    if suffix == store.SUFFIX:
        store.create(path, game.setup, game.entries)
        return
    writers = {".csv": sheet_text, ".json": log_text, ".html": report_text}
    if suffix not in writers:
        raise BadInput(f"Cannot export to '{path}'. End its name in {', '.join(writers)} or {store.SUFFIX}.")
    # Excel reads a CSV file as UTF-8 only if it starts with the byte-order mark.
    data = writers[suffix](game).encode("utf-8-sig" if suffix == ".csv" else "utf-8")
    with replacing(path) as scratch:
        scratch.write_bytes(data)
