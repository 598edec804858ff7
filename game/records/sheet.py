"""Reading a game sheet, and playing it through the rules."""

from pathlib import Path

from common.errors import BadInput
from common.tables import Line, read_table
from common.text import quoted, to_number, to_word
from game import history, rulesets
from game.action import Action, Do
from game.records.game import Game, Setup, checked_name
from game.records.rosters import add_player
from game.records.sheet_cells import has_hours, row_of
from game.row import Illegal
from game.rules import Rules
from game.rulesets.settings import checked
from game.state import new_game
from game.teams import Squad, Team

FORMAT = 1
COLUMNS = (
    *("play", "result", "spot", "roll"),
    *("clock", "across", "carrier", "passer", "tackler", "caught_at", "tags", "value"),
)
HEADINGS = ("format", "ruleset", "rule", "team", "player")
"""Rows that set the game up, and so come before it."""
MOST_ROWS = 20_000


def read_sheet(path: Path, rules: Rules | None = None) -> Game:
    """`rules` holds unless the sheet names its own. With neither, they are BAEFL's."""
    return play_sheet(read_lines(path), rules)


def read_lines(path: Path) -> list[Line]:
    """A workbook's tabs follow one another, as the halves of one game."""
    return read_table(path, COLUMNS[:1], COLUMNS[1:])


def play_sheet(lines: list[Line], rules: Rules | None = None) -> Game:
    if len(lines) > MOST_ROWS:
        raise lines[MOST_ROWS].error(f"a game sheet may have {MOST_ROWS} rows. Keep one game to a sheet.")
    first = next((n for n, line in enumerate(lines) if line.word("play") not in HEADINGS), len(lines))
    setup = _setup(lines[:first], rules or rulesets.load())
    entries = [history.start(new_game(setup.rules, setup.referee))]
    teams, hours = _by_name(setup), has_hours(lines)
    for line in lines[first:]:
        if line.word("play") in HEADINGS:
            raise line.error(
                f"a {quoted(line.text('play'))} row must come before the toss and the first play."
            )
        action = Action(Do.COPY, row_of(line, teams, hours))
        try:
            entries.append(history.act(entries[-1], action, setup.rules, 0.0))
        except Illegal as error:
            raise line.error(error) from None
    return Game(setup, entries)


def _setup(lines: list[Line], rules: Rules) -> Setup:
    names = {team: team.label for team in Team}
    players: dict[Team, dict[str, str]] = {team: {} for team in Team}
    settings: dict[str, object] = {}
    for line in lines:
        kind, said = line.word("play"), line.text("value") or line.text("result")
        if kind == "player":
            add_player(players[_team(line)], line, "carrier", "value")
            continue
        team = _team(line) if kind == "team" else None
        try:
            if team and not line.text("value"):
                raise BadInput("a team's name goes in the column 'value'.")
            if team:
                names[team] = checked_name(line.text("value"), "a team's name")
            elif kind == "rule":
                settings |= checked({line.word("result"): line.text("value")}, "rule")
            elif kind == "ruleset":
                rules = rulesets.load_shipped(said)
            elif not said:
                raise BadInput(f"the format's number is missing. Put {FORMAT} in the column 'value'.")
            elif to_number(said) != FORMAT:
                raise BadInput(
                    f"this Buzzref reads sheets of format {FORMAT}, not {quoted(said)}. Update it."
                )
        except BadInput as error:
            raise line.error(error) from None
    if settings:
        rules = rulesets.with_settings(rules, settings, f"'{lines[-1].source}', line {lines[-1].number}")
    home, away = (Squad(names[team], players[team]) for team in Team)
    return Setup(rules, home, away)


def _by_name(setup: Setup) -> dict[str, Team]:
    """Home and away always mean themselves, and a name that both teams have means neither."""
    named = {to_word(setup.squad(team).name): team for team in Team}
    return (named if len(named) == 2 else {}) | {team.value: team for team in Team}


def _team(line: Line) -> Team:
    if line.word("result") not in list(Team):
        raise line.error(f"the result must be home or away, not {quoted(line.text('result'))}.")
    return Team(line.word("result"))
