"""Rosters: a table of jersey numbers and names."""

import difflib
import re
from collections.abc import Callable, Collection
from pathlib import Path

from common.errors import BadInput
from common.tables import Line, read_table, tabs_read
from common.tables.tabs import is_unnamed
from common.text import quoted, to_jersey, to_word
from game.records.game import checked_name

_ALIKE = 0.8
"""The share of letters in common at which a name is taken for a slip."""
_PART_OF_A_TEAM = re.compile(
    r"offen[sc]e|defen[sc]e|special(_teams?)?|kickers|starters|bench|reserves?|(in)?active|roster|players"
)


def read_roster(path: Path, team: str = "", tell: Callable[[str], object] = lambda _: None) -> dict[str, str]:
    """`team` says whose to take from a file that has several. `tell` is given which tabs were read."""
    players: dict[str, str] = {}
    lines = lines_of_team(read_table(path, ("number", "name"), ("team",)), team)
    for line in lines:
        add_player(players, line, "number", "name")
    for sentence in tabs_read(lines):
        tell(sentence)
    return players


def lines_of_team(lines: list[Line], team: str, league: Collection[str] = ()) -> list[Line]:
    """By the column 'team', or else by the tabs' names. `league` is every team that there is, if known."""
    if own := lines_named_for(lines, team, league):
        return own
    named = dict.fromkeys(filter(None, owners_of(lines, league)))
    if len(named) > 1 or any(_called(named, one) for one in league):
        raise BadInput(
            f"'{lines[0].source}' has the players of {quoted(', '.join(named))}, and none of {quoted(team)}. "
            "Call the team as the file does, or name its tab after it."
        )
    return lines


def owners_of(lines: list[Line], league: Collection[str]) -> list[str]:
    """For each line, its team as the file calls it, or nothing."""
    owners, above, last_tab = [], "", ""
    for line in lines:
        # A team's name is often written only beside its first player.
        above = line.text("team") or (above if line.tab == last_tab else "")
        owners.append(above)
        last_tab = line.tab
    tabs = [line.tab for line in lines]
    if league and not any(_called(set(owners), one) for one in league):
        owners = [""] * len(lines)  # The column has the real players' teams.
    parts = {tab for tab in set(tabs) if _is_part(tab)}
    return [owner or ("" if tab in parts else tab) for owner, tab in zip(owners, tabs, strict=True)]


def lines_named_for(lines: list[Line], team: str, league: Collection[str]) -> list[Line]:
    """Only those that the file says are the team's."""
    owners = owners_of(lines, league)
    others = {_key(one) for one in league if one != team}
    named = [name for name in dict.fromkeys(filter(None, owners)) if _key(name) not in others]
    own = _called(named, team)
    for name in named if own and league else ():
        is_alike = difflib.SequenceMatcher(None, _key(name), _key(team)).quick_ratio() >= _ALIKE
        if is_alike and not any(_called([name], one) for one in league) and name not in own:
            raise lines[owners.index(name)].error(
                f"{quoted(name)} is no team here. If it is {quoted(team)}, spell it so."
            )
    return [line for line, owner in zip(lines, owners, strict=True) if owner in own]


def _key(name: str) -> str:
    return to_word(re.sub(r"[.'\u2019]", "", name))


def _is_part(tab: str) -> bool:
    return is_unnamed(tab) or _PART_OF_A_TEAM.fullmatch(to_word(tab)) is not None


def _called(names: Collection[str], team: str) -> set[str]:
    """Those that are the team's name, perhaps with a part of it as in 'Miami defense', or else the one that
    is a longer or shorter form of it."""
    wanted = _key(team)
    words = {name: _key(name) for name in names if name}
    same = {
        name for name, word in words.items() if wanted in (word, _PART_OF_A_TEAM.sub("", word).strip("_"))
    }
    like = {
        name for name, word in words.items() if f"_{word}_" in f"_{wanted}_" or f"_{wanted}_" in f"_{word}_"
    }
    if not wanted:
        return set()
    return same or (like if len(like) == 1 else set())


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
