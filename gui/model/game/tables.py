"""A game's record as plain tables for the screen. Each starts with its header."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

from common.errors import BadInput
from controller.calls.wording import spoken, yards_text
from game.records import stats, store
from game.records.box_score import box_score, player_rows
from game.records.game import Game
from game.situation import Next
from game.teams import Team
from game.words import clock_text, period_name, yard_line

Table = list[tuple[str, ...]]
PLAYS, BOX_SCORE, DRIVES = "Plays", "Box score", "Drives"
TITLES = (PLAYS, BOX_SCORE, *stats.PLAYER, DRIVES)
HAS_A_CLIP = "▶"


def tables(game: Game, clips: Sequence[Path | None]) -> dict[str, Table]:
    """`clips` has one for each row of the play-by-play."""
    box = box_score(game)
    players = {title: _players(game, box, columns) for title, columns in stats.PLAYER.items()}
    return {
        PLAYS: _plays(game, box, clips),
        BOX_SCORE: _totals(game, box),
        **players,
        DRIVES: _drives(game, box),
    }


def _when(game: Game, line: dict[str, Any]) -> str:
    periods, period = game.setup.rules.periods, line["period"]
    name = "OT" if period > periods else f"{'Q' if periods == 4 else 'H'}{period}"
    return name if line["clock"] is None else f"{name} {clock_text(line['clock'])}"


def _plays(game: Game, box: dict[str, Any], clips: Sequence[Path | None]) -> Table:
    table: Table = [("When", "Down", "Play", "Score", "Clip")]
    for play, clip in zip(box["plays"], clips, strict=True):
        score = "{home}–{away}".format(**play["score"]) if play["score"] else ""
        down = (play["down"] or "").partition(" at ")[0]
        table.append((_when(game, play), down, play["text"], score, HAS_A_CLIP if clip else ""))
    return table


def _totals(game: Game, box: dict[str, Any]) -> Table:
    teams = [box["teams"][team] for team in Team]
    table: Table = [
        ("", *(game.setup.names[team] for team in Team)),
        ("Points", *(str(sum(team["points"])) for team in teams)),
    ]
    for period, points in enumerate(zip(*(team["points"] for team in teams), strict=True), 1):
        table.append((period_name(period, game.setup.rules), *map(str, points)))
    if game.setup.plain:
        return table
    if any(team["possession_s"] for team in teams):
        table.append(("Time of possession", *(clock_text(team["possession_s"]) for team in teams)))
    for heading, part, labels in (
        ("Offense", "offense", stats.OFFENSE),
        ("Kicks, returns and penalties", "other", stats.OTHER),
    ):
        table.append((heading,))
        table += [(label, *(yards_text(team[part][key]) for team in teams)) for key, label in labels.items()]
    return table


def _players(game: Game, box: dict[str, Any], columns: dict[str, str]) -> Table:
    table: Table = [("", *columns.values())]
    most = next((key for key in columns if key.endswith("yards")), next(iter(columns)))
    for team in Team:
        table.append((game.setup.squad(team).name,))
        rows = player_rows(box["teams"][team], columns)
        for name, player in sorted(rows, key=lambda row: (not row[1]["number"], -row[1][most])):
            table.append((name, *(yards_text(player[key]) for key in columns)))
    return table


def _drives(game: Game, box: dict[str, Any]) -> Table:
    names = game.setup.names
    table: Table = [("Team", "When", "From", "Plays", "Yards", "Result")]
    for drive in box["drives"]:
        team, result = Team(drive["team"]), spoken(drive["result"]).capitalize()
        start = yard_line(team, drive["start"], names)
        table.append(
            (names[team], _when(game, drive), start, str(drive["plays"]), yards_text(drive["yards"]), result)
        )
    return table


def title(game: Game) -> str:
    setup, now = game.setup, game.state.situation
    stage = "final" if now.next is Next.FINAL else period_name(now.period, setup.rules)
    return f"{setup.home.name} {now.score.home}, {setup.away.name} {now.score.away} ({stage})"


def saved_games(home: Path) -> list[Path]:
    """The latest first, a tournament's included."""
    found = [*home.glob(f"games/*{store.SUFFIX}"), *home.glob(f"league-games/*/*{store.SUFFIX}")]
    return sorted((path for path in found if path.is_file()), key=lambda path: -path.stat().st_mtime)


def listed(path: Path) -> str:
    try:
        game = store.read(path)
    except BadInput:
        return f"{path.stem} (cannot be read)"
    return f"{game.made[0][:10] if game.made else ''}  {title(game)}"
