"""Two ways for a test to play: rows of a sheet, and actions at a table whose time it sets."""

from common.tables import parse_table
from game import history
from game.action import Action, Do, Evidence, Seen
from game.engine import snap
from game.offers import offers
from game.records.sheet import COLUMNS, play_sheet
from game.row import PlayType, Row
from game.state import new_game
from scripts.measuring.game.rules import BAEFL

TOUCHBACK = "kickoff,,,80"
"""Away then has the ball on its 20."""
AWAY_SCORES = f"{TOUCHBACK}; run,touchdown; extra_point,good"


def game(rows, rules=BAEFL):
    """Rows are parted by semicolons. A cell such as tags=caught goes to its own column."""
    lines = [",".join(COLUMNS)]
    for row in filter(str.strip, rows.split(";")):
        cells = [cell for cell in row.split(",") if "=" not in cell]
        named = dict(cell.strip().split("=") for cell in row.split(",") if "=" in cell)
        lines.append(",".join(cells + [named.get(column, "") for column in COLUMNS[len(cells) :]]))
    return play_sheet(parse_table("\n".join(lines).encode(), "sheet", COLUMNS[:1], COLUMNS[1:]), rules)


def after(rows, rules=BAEFL):
    return game(rows, rules).state.situation


def ball(now):
    assert now.next == "scrimmage"
    return now.possession, now.ball_on, now.down, now.to_go


def points(now):
    return now.score.home, now.score.away


class Table:
    def __init__(self, rows="", rules=BAEFL, referee=True):
        self.rules, self.now = rules, 0.0
        self.entries = [history.start(new_game(rules, referee))]
        for event in game(rows, rules).events:
            self.do(Do.ENTER, row=event.row)

    @property
    def state(self):
        return self.entries[-1].state

    @property
    def situation(self):
        return self.state.situation

    @property
    def rows(self):
        return [event.row for event in history.standing(self.entries)]

    @property
    def clock(self):
        return self.state.clocks.at(self.now).game.left_s

    @property
    def count(self):
        count = self.state.clocks.at(self.now).count
        return count and (count.name, count.left_s)

    @property
    def ticking(self):
        return self.state.clocks.game.running and not self.state.clocks.held

    @property
    def switch(self):
        return snap.switch_holder(self.state, self.rules)

    @property
    def labels(self):
        return [offer.label for offer in offers(self.state, self.rules, self.now)]

    def act(self, action):
        self.entries.append(history.act(self.entries[-1], action, self.rules, self.now))
        return self

    def do(self, do, **given):
        return self.act(Action(Do(do), **given))

    def press(self, label, **given):
        (offer,) = (offer for offer in offers(self.state, self.rules, self.now) if offer.label == label)
        return self.act(offer.filled(**given))

    def call(self, play, **given):
        return self.do(Do.CALL, play=PlayType(play), **given)

    def enter(self, play, result="", **given):
        return self.do(Do.ENTER, row=Row(PlayType(play), result, **given))

    def see(self, seen, spot=None, certain=True):
        return self.do(Do.PROPOSE, evidence=Evidence(Seen(seen), certain, "A test saw it.", spot))

    def buzz(self, seconds=2.0):
        return self.do(Do.BOARD_ON).wait(seconds).do(Do.BOARD_OFF)

    def wait(self, seconds):
        self.now += seconds
        return self

    def undo(self):
        self.entries.append(history.undo(self.entries[-1], self.entries.__getitem__, self.rules, self.now))
        return self

    def redo(self):
        self.entries.append(history.redo(self.entries[-1], self.entries.__getitem__, self.rules, self.now))
        return self
