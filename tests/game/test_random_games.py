"""Seeded games. RANDOM_GAMES=20 plays twenty times as many."""

import os
import random
from dataclasses import replace

import msgspec
import pytest

from common.tables import parse_table
from game import engine, history
from game.engine import timing
from game.history import EntryKind, GameEntry
from game.offers import offers
from game.offers.offer import Group
from game.play_by_play import tell
from game.records import exports, sheet, stats
from game.records.drives import drives, points_by_period
from game.records.game import Game, Setup
from game.records.report import report_text
from game.state import new_game
from game.teams import Team
from scripts.measuring.game.random_games import MIXTURES, RULESETS, mixed_rules, random_action, random_sheet
from scripts.measuring.game.rules import BAEFL
from tests.game.table import Table

TIMES = int(os.environ.get("RANDOM_GAMES", "1"))


def assert_possible(now, rules):
    assert 0 < now.ball_on < 100
    assert 1 <= now.down <= 4 and now.period >= 1
    assert rules.hash_marks - 1e-9 <= now.across <= 1 - rules.hash_marks + 1e-9
    assert all(
        pair[team] >= 0 for pair in (now.score, now.timeouts, now.scrambles, now.trick_plays) for team in Team
    )
    assert now.ball_on < now.line_to_gain <= 100
    assert now.period <= rules.periods or now.next in ("scrimmage", "try", "final")


def assert_balanced(events, final):
    counted = stats.team_stats(events)
    for team in Team:
        offense, other, players = counted[team].offense, counted[team].other, counted[team].players.values()
        assert all(offense[key] == counted[team.other].defense[key] for key in stats.OFFENSE)
        parts = offense["rush_yards"] + offense["pass_yards"] - offense["sack_yards"]
        assert offense["total_yards"] == pytest.approx(parts, abs=1e-6)
        assert offense["plays"] == offense["rushes"] + offense["passes"] + offense["sacks"]
        for mine, ours in (("rush_yards",) * 2, ("catch_yards", "pass_yards"), ("catches", "completions")):
            assert sum(player[mine] for player in players) == pytest.approx(offense[ours], abs=1e-6)
        sacks = sum(player["sacks"] for player in players)
        assert sacks == counted[team].defense["sacks"]
        touchdowns = offense["rush_touchdowns"] + offense["pass_touchdowns"] + other["other_touchdowns"]
        kicked = 3 * other["field_goals_made"] + other["extra_points_made"]
        assert final.score[team] == 6 * touchdowns + kicked + 2 * (
            other["two_points_made"] + other["safeties"]
        )
        assert sum(points_by_period(events, 2)[team]) == final.score[team]
    for drive in drives(events):
        assert drive.yards == pytest.approx(drive.end - drive.start, abs=1e-6)
        assert drive.result != "in_progress"


@pytest.mark.parametrize("batch", range(4 * TIMES))
def test_500_random_sheets_end_in_possible_states_with_stats_that_balance(batch):
    for seed in range(batch * 500, batch * 500 + 500):
        rules = [BAEFL, *RULESETS][seed % 4] if seed % 3 else mixed_rules(seed // 3)
        events = random_sheet(random.Random(seed), rules)
        for event in events:
            assert_possible(event.after, rules)
            gained = sorted(event.after.score[team] - event.before.score[team] for team in Team)
            assert gained[0] == 0 and gained[1] in (0, 1, 2, 3, 6)
        final = events[-1].after
        assert not rules.overtime or final.score.home != final.score.away
        assert_balanced(events, final)


def play_at_the_table(seed, rules=None):
    dice = random.Random(seed)
    table = Table(rules=rules or RULESETS[seed % 3], referee=seed % 2 == 0)
    while table.situation.next != "final":
        assert len(table.entries) < 5000, "The game does not end."
        table.wait(dice.choice([0, 0.5, 2, 6, 25]))
        last = table.entries[-1]
        if last.undoes and dice.random() < 0.04:
            assert not table.undo().state.board_on
        elif last.redoes and dice.random() < 0.4:
            assert not table.redo().state.board_on
        else:
            table.act(random_action(dice, table.state, table.rules, table.now))
        state = table.state
        assert_possible(state.situation, table.rules)
        assert state.in_play == (state.before_snap is not None)
        assert state.in_play or not (state.board_on or state.proposals)
        assert not state.clocks.game.running or timing.timed(state.situation, table.rules)
        if state.situation.next != "final" and dice.random() < 0.03:
            ways_on = offers(state, table.rules, table.now)
            assert all(offer.id for offer in ways_on)
            assert any(offer.group is Group.PLAY for offer in ways_on), state
    return table


@pytest.mark.parametrize("batch", range(2 * TIMES))
def test_random_games_in_every_mixture_of_ways_agree_with_replay_undo_and_their_sheets(batch):
    for seed in range(batch * len(MIXTURES) // 2, (batch + 1) * len(MIXTURES) // 2):
        table = play_at_the_table(seed, mixed_rules(seed))
        rules, final = table.rules, table.situation
        game = Game(Setup(rules), list(table.entries))

        stored = msgspec.json.decode(msgspec.json.encode(game.entries), type=list[GameEntry])
        assert stored[0].state == new_game(rules, seed % 2 == 0)
        for entry in stored[1:]:
            if entry.kind is EntryKind.ACTION:
                replayed = engine.apply(
                    stored[entry.follows].state, entry.action, rules, entry.state.clocks.at_s
                )
                assert replayed == entry.state

        events = game.events
        assert [event.before for event in events[1:]] == [event.after for event in events[:-1]]
        lines = parse_table(exports.sheet_text(game).encode(), "export", sheet.COLUMNS)
        again = sheet.play_sheet(lines)
        assert (again.state.situation, again.setup.rules) == (final, rules)
        assert [replace(e, row=None) for e in again.events] == [replace(e, row=None) for e in events]
        assert [tell(event, rules) for event in again.events] == [tell(event, rules) for event in events]
        if seed % 20 == 0:
            assert "Play by play" in report_text(game)

        depth = 0
        while table.entries[-1].undoes is not None:
            depth += 1
            table.undo()
        assert (table.situation, table.rows) == (stored[0].state.situation, [])
        for _ in range(depth):
            table.redo()
        assert (table.situation, history.standing(table.entries)) == (final, events)
