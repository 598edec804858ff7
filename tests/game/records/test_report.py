"""The play-by-play, the box score and the report tell one story."""

import random
import re

from game.play_by_play import is_from_scrimmage, tell
from game.records.report import report_text
from game.records.stats import team_stats
from game.teams import Team
from scripts.measuring.game.random_games import mixed_rules, random_sheet
from tests.game.table import TOUCHBACK, Table, game


def test_the_yards_that_are_told_add_up_to_the_box_score():
    for seed in range(100):
        rules = mixed_rules(seed)
        events = random_sheet(random.Random(seed), rules)
        told = dict.fromkeys(Team, 0)
        for event in events:
            if is_from_scrimmage(event.row) and (
                found := re.search(r"for (-?)(\d*)(½?) yd", tell(event, rules))
            ):
                gain = int(found[2] or 0) + bool(found[3]) / 2
                told[event.before.possession] += -gain if found[1] else gain
        assert told == {team: counted.offense["total_yards"] for team, counted in team_stats(events).items()}


def test_every_tackle_counts_for_the_defense_and_a_fall_does_not():
    table = Table(TOUCHBACK)
    events = []
    for seen, spot in (("tackle", 23), ("down", 25), ("out_of_bounds", 31), ("tackle", 33)):
        table.call("run").do("board_on").see(seen, spot)
        events += table.do("credit", tackler="55").state.events if spot == 33 else table.state.events
    players = team_stats(events)[Team.HOME].players
    assert {number: counts["tackles"] for number, counts in players.items()} == {"": 1, "55": 1}


def test_the_report_names_teams_players_and_rules_in_words():
    rows = "team,home,value=Moose; team,away,value=Owls; rule,pass_s,value=0"
    page = report_text(game(f"{rows}; {TOUCHBACK}; run,tackle,32.2,carrier=7; run,tackle,35"))
    body = page.partition("<body>")[2]
    assert not re.search(r"Home|Away|No number|pass_s|12\.2", body)
    assert all(words in body for words in ("Rest of the team", "Whole team", "Time to pass: no limit"))
