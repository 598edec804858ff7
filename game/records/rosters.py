"""Rosters: a table of jersey numbers and names."""

from pathlib import Path

from common.errors import BadInput
from common.tables import Line, read_table
from common.text import quoted, to_jersey
from game.records.game import checked_name


def read_roster(path: Path) -> dict[str, str]:
    players: dict[str, str] = {}
    for line in read_table(path, ("number", "name")):
        add_player(players, line, "number", "name")
    return players


def add_player(players: dict[str, str], line: Line, number_column: str, name_column: str) -> None:
    number = jersey(line, number_column)
    if not number:
        raise line.error(f"a player needs his jersey number in the column '{number_column}'.")
    try:
        name = checked_name(line.text(name_column), "a player's name")
    except BadInput as error:
        raise line.error(error) from None
    # A team may field one man twice, on a running and on a stationary base.
    if players.setdefault(number, name) != name:
        raise line.error(f"number '{number}' is already {quoted(players[number])}. Give each player his own.")


def jersey(line: Line, column: str) -> str:
    text = line.text(column)
    number = to_jersey(text)
    if text and number is None:
        raise line.error(f"{column} must be a jersey number, not {quoted(text)}.")
    return number or ""
