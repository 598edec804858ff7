"""A league's reports for the terminal."""

from league.questions import money
from league.reports import Row, cell
from league.reports.leaders import LEADERS


def rows_text(rows: list[Row], nothing: str) -> str:
    """Columns that are empty in every row are left out."""
    if not rows:
        return nothing
    columns = []
    for key in rows[0]:
        cells = [cell(row[key]) for row in rows]
        if any(cells):
            cells.insert(0, key.replace("_", " ").capitalize())
            width, numbers = max(map(len, cells)), any(type(row[key]) in (int, float) for row in rows)
            columns.append([text.rjust(width) if numbers else text.ljust(width) for text in cells])
    return "\n".join("  ".join(line).rstrip() for line in zip(*columns, strict=True))


def schedule_text(games: list[Row]) -> str:
    visitors_first = dict.fromkeys(("round", "away", "home", "away_score", "home_score"))
    return rows_text([visitors_first | game for game in games], "None yet.")


def coaches_text(coaches: list[Row]) -> str:
    rows = [
        row | {"standing": row["outlook"], "outlook": None, "dues_owed": money(row["dues_owed"])}
        for row in coaches
    ]
    return rows_text(rows, "None yet.")


def bracket_text(bracket: Row) -> str:
    rows = [
        {
            "round": match["round"],
            "match": match["title"],
            "away": match["away"] or f"({match['away_from']})",
            "home": match["home"] or f"({match['home_from']})",
            "games": f"{match['away_wins']}-{match['home_wins']}" if match["best_of"] > 1 else None,
            "winner": match["winner"],
        }
        for match in bracket["matches"]
    ]
    lines = [rows_text(rows, "This league has no playoffs.")]
    lines += [f"The commissioner must enter a ruling on: {cell(teams)}." for teams in bracket["undecided"]]
    return "\n".join(lines + ([f"Champion: {bracket['champion']}"] if bracket["champion"] else []))


def draft_text(draft: Row) -> str:
    if not draft["picks"]:
        return "This league has no draft. 'buzzref league set --draft-rounds N' turns it on."
    clock = f". On the clock: {draft['on_the_clock']}" if draft["on_the_clock"] else ""
    table = rows_text(draft["picks"], "")
    return f"The draft of {draft['year']}{clock}\n{table}\n\nWaivers: {cell(draft['waivers'])}"


def stats_text(stats: Row) -> str:
    teams = [
        {"team": team["team"], "games": team["games"]}
        | {key: round(team["offense"][key]) for key in ("total_yards", "rush_yards", "pass_yards")}
        | {"yards_allowed": round(team["defense"]["total_yards"])}
        for team in stats["teams"]
        if team["games"]
    ]
    leaders = (
        f"{LEADERS[key]}\n{rows_text([row | {'value': round(row['value'], 1)} for row in rows], '')}"
        for key, rows in stats["leaders"].items()
        if rows
    )
    return "\n\n".join((rows_text(teams, "No game has a log yet. Typed scores have no stats."), *leaders))
