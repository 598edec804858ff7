"""A game's record as plain tables for the screen. Each starts with its header."""

from pathlib import Path

from common.errors import BadInput
from controller.calls.wording import spoken
from game.records import stats, store
from game.records.box_score import box_score
from game.records.game import Game
from game.records.report import amount
from game.situation import Next
from game.teams import Team
from game.words import clock_text, period_name, yard_line

Table = list[tuple[str, ...]]


def tables(game: Game) -> dict[str, Table]:
    box = box_score(game)
    teams = [box["teams"][team] for team in Team]

    def when(line: dict[str, int]) -> str:
        return f"P{line['period']} " + ("" if line["clock"] is None else clock_text(line["clock"]))

    plays: Table = [("When", "Down", "Play", "Score")]
    for play in reversed(box["plays"]):
        score = "{home}–{away}".format(**play["score"]) if play["score"] else ""
        plays.append((when(play), play["down"] or "", play["text"], score))
    totals: Table = [
        ("", *(team["name"] for team in teams)),
        ("Points", *(str(sum(team["points"])) for team in teams)),
    ]
    for period, points in enumerate(zip(*(team["points"] for team in teams), strict=True), 1):
        totals.append((period_name(period, game.setup.rules), *map(str, points)))
    for part, labels in (("offense", stats.OFFENSE), ("other", stats.OTHER)):
        totals += [(label, *(amount(team[part][key]) for team in teams)) for key, label in labels.items()]
    players: Table = [("Team", "Player", "What he did")]
    for team in teams:
        for player in team["players"]:
            deeds = [
                f"{title}: "
                + ", ".join(f"{label} {amount(player[key])}" for key, label in columns.items() if player[key])
                for title, columns in stats.PLAYER.items()
                if any(player[key] for key in columns)
            ]
            name = f"#{player['number']} {player['name'] or ''}" if player["number"] else "No number"
            players += [(team["name"], name, ". ".join(deeds))] if deeds else []
    drives: Table = [("When", "Team", "Drive", "Result")]
    for drive in box["drives"]:
        team = Team(drive["team"])
        count = f"{drive['plays']} play" + ("s" if drive["plays"] != 1 else "")
        how = f"From {yard_line(team, drive['start'])}: {count}, {amount(drive['yards'])} yards"
        drives.append((when(drive), team.label, how, spoken(drive["result"]).capitalize()))
    return {"Play-by-play": plays, "Box score": totals, "Players": players, "Drives": drives}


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
