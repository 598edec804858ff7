"""The boards and the downs on which a playbook is tried."""

from dataclasses import replace

from game.advice.lineup import Ruler
from game.situation import Next
from game.state import new_game
from game.teams import Pair
from gui.model.settings import BASES, FIELDS
from scripts.measuring.game.rules import BAEFL

TUDOR = Ruler(FIELDS["Tudor 620"], BASES["Usual"])
RULERS = [Ruler(field, base) for field in FIELDS.values() for base in BASES.values()]


def down(ball_on=35.0, down=1, to_go=10, score=(0, 0), clock=1200, rules=BAEFL, **situation):
    """Home has the ball, unless `situation` says otherwise."""
    state = new_game(rules)
    known = {"next": Next.SCRIMMAGE, "toss_due": False, "line_to_gain": min(100, ball_on + to_go)}
    now = replace(state.situation, ball_on=ball_on, down=down, score=Pair(*score), **known | situation)
    return replace(state, situation=now, clocks=state.clocks.set_game(clock).run_game(True))
