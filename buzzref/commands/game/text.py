"""A game as plain text for the terminal."""

from collections.abc import Sequence

from common.text import printable
from controller.calls.wording import spoken, yards_text
from game import words
from game.records import stats
from game.records.box_score import box_score, player_rows
from game.records.game import Game
from game.situation import Next
from game.teams import Team


def standing(game: Game) -> str:
    setup, now = game.setup, game.state.situation
    score = ", ".join(f"{printable(setup.squad(team).name)} {now.score[team]}" for team in Team)
    if now.next is Next.FINAL:
        return f"{score}\nFinal"
    left = "; ".join(
        f"{label} {pair.home} and {pair.away}"
        for label, pair in (
            ("timeouts", now.timeouts),
            ("scrambles", now.scrambles),
            ("trick plays", now.trick_plays),
        )
    )
    names = setup.names
    due = f"{words.period_name(now.period, setup.rules)}: {words.whats_next(now, setup.rules, names)}"
    return "\n".join((score, printable(due), printable(f"Left to {names.home} and {names.away}: {left}")))


def box_score_text(game: Game) -> str:
    box, names = box_score(game), game.setup.names
    home, away = teams = box["teams"]["home"], box["teams"]["away"]
    periods = ["Period", *range(1, len(home["points"]) + 1), "Total"]
    parts = [
        standing(game),
        _table([periods, *([team["name"], *team["points"], sum(team["points"])] for team in teams)]),
        _table(
            [["", names.home, names.away]]
            + [
                [label, home[part][key], away[part][key]]
                for part, labels in (("offense", stats.OFFENSE), ("other", stats.OTHER))
                for key, label in labels.items()
            ]
        ),
    ]
    for side, team in zip(Team, teams, strict=True):
        for title, columns in stats.PLAYER.items():
            players = player_rows(team, columns)
            rows = [[name, *(player[key] for key in columns)] for name, player in players]
            if any(player["number"] for _, player in players):
                parts.append(_table([[f"{names[side]} {title.lower()}", *columns.values()], *rows]))
    drives = [
        [
            names[d["team"]],
            words.yard_line(d["team"], d["start"], names),
            spoken(d["result"]),
            d["plays"],
            d["yards"],
        ]
        for d in box["drives"]
    ]
    plays = [
        [
            f"{play['period']} {'' if play['clock'] is None else words.clock_text(play['clock'])}",
            names[Team(play["team"])] if play["team"] else "",
            play["down"] or "",
            play["text"],
        ]
        for play in box["plays"]
    ]
    parts.append(_table([["Drive", "From", "Result", "Plays", "Yards"], *drives], words_in=3))
    parts.append(_table([["Period", "Team", "Down", "Play"], *plays], words_in=4))
    return "\n\n".join(parts)


def _table(rows: Sequence[Sequence[object]], words_in: int = 1) -> str:
    """The first `words_in` columns are set to the left, and the numbers after them to the right."""
    cells = [[_shown(cell) for cell in row] for row in rows]
    widths = [min(100, max(map(len, column))) for column in zip(*cells, strict=True)]
    return "\n".join(
        "  ".join(
            cell.ljust(width) if index < words_in else cell.rjust(width)
            for index, (cell, width) in enumerate(zip(row, widths, strict=True))
        ).rstrip()
        for row in cells
    )


def _shown(cell: object) -> str:
    return yards_text(cell) if isinstance(cell, float) else printable(str(cell))
