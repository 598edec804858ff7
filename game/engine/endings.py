"""The ends of a play, each of which becomes a row of the game sheet."""

from dataclasses import replace

from game.action import Action, Do, Seen
from game.engine import entering, snap
from game.row import KICKED, Illegal, PlayResult, PlayType, Row, Tag, not_this
from game.rules import Rules
from game.scoring import kicks
from game.situation import Next, yards
from game.state import Fumble, GameState, LivePlay, Stage

_CARRYING = (Stage.RUNNING, Stage.PASSING, Stage.HANGING, Stage.RUSH)
THROWING = (Stage.PASSING, Stage.RUSH, Stage.STICK)
_RESULTS = {Do.OUT_OF_BOUNDS: PlayResult.OUT_OF_BOUNDS, Do.TOUCHDOWN: PlayResult.TOUCHDOWN}


def in_stage(state: GameState, rules: Rules, what: str, *stages: Stage) -> tuple[GameState, LivePlay]:
    live = state.live
    if live is None or live.play is None:
        raise Illegal(f"{what} needs a play. Say first which kind of play it is.")
    if live.fumble:
        raise Illegal("The ball is loose. Settle the fumble first.")
    if live.stage not in stages:
        raise Illegal(f"{what} is not possible at this point of the play.")
    return snap.under_way(state, rules)


def down(state: GameState, action: Action, rules: Rules) -> GameState:
    """A tackle, a fall, a line or the goal. It also overrules a fumble that has not been settled."""
    if state.live and state.live.fumble:
        state = replace(state, live=replace(state.live, fumble=None))
    if action.play and state.live and state.live.play is None:  # One tap names the play and ends it.
        state = snap.call(state, Action(Do.CALL, play=action.play), rules)
    state, live = in_stage(state, rules, "Ending a run", *_CARRYING)
    if Tag.CAUGHT in action.tags and live.stage is Stage.PASSING:
        live = replace(live.tagged(Tag.CAUGHT), stage=Stage.RUNNING, passer=live.carrier, carrier="")
    if action.evidence and action.evidence.seen is Seen.DOWN:
        live = live.tagged(Tag.FELL)
    spot = 100.0 if action.do is Do.TOUCHDOWN else _spot(action)
    return _run_ends(
        state, live, _RESULTS.get(action.do, PlayResult.TACKLE), replace(action, spot=spot), rules
    )


def incomplete(state: GameState, action: Action, rules: Rules) -> GameState:
    state, live = in_stage(state, rules, "An incomplete pass", *THROWING)
    live = replace(live, passer=live.carrier, carrier=action.carrier)
    return _end(state, live, PlayResult.INCOMPLETE, replace(action, spot=None, across=None), rules)


def sack(state: GameState, action: Action, rules: Rules) -> GameState:
    state, live = in_stage(state, rules, "A sack", *THROWING)
    live = replace(live, tags=tuple(tag for tag in live.tags if tag is not Tag.STICK))
    line = state.situation.ball_on
    deepest = yards(line - rules.sack_yards)
    spot = deepest if Tag.TOO_DEEP in action.tags else max(deepest, min(_spot(action), line))
    live = replace(live.tagged(*action.tags), passer=live.carrier, carrier="")
    return _end(state, live, PlayResult.SACK, replace(action, spot=spot), rules)


def fumble(state: GameState, action: Action, rules: Rules) -> GameState:
    state, live = in_stage(state, rules, "A fumble", *_CARRYING)
    spot = _spot(action)
    if spot >= 100:  # He had scored before he fell.
        return down(state, replace(action, do=Do.DOWN), rules)
    live = replace(live, fumble=Fumble(spot, action.across, action.tackler))
    return replace(state, live=live, clocks=state.clocks.counting(), proposals=(), board_on=False)


def recover(state: GameState, action: Action, rules: Rules) -> GameState:
    """Heads or an even die keeps the ball."""
    live = state.live
    if live is None or live.fumble is None:
        raise Illegal("There is no fumble to settle.")
    if action.roll is not None and not 1 <= action.roll <= 6:
        raise Illegal(f"A die shows 1 to 6, not '{action.roll}'.")
    kept = heads(action) if action.roll is None else action.roll % 2 == 0
    where = replace(action, spot=live.fumble.spot, across=live.fumble.across, tackler=live.fumble.tackler)
    return _run_ends(state, live, PlayResult.FUMBLE_KEPT if kept else PlayResult.FUMBLE_LOST, where, rules)


def untouched(state: GameState, action: Action, rules: Rules) -> GameState:
    state, live = in_stage(state, rules, "An untouched kick", Stage.ONSIDE)
    lies = replace(action, spot=yards(100 - kicks.onside_spot(state.situation)))
    return _end(state, live.tagged(Tag.UNTOUCHED), PlayResult.TACKLE, lies, rules)


def heads(action: Action) -> bool:
    if action.value not in ("heads", "tails"):
        raise Illegal(f"A coin shows heads or tails{not_this(action.value)}.")
    return action.value == "heads"


def _spot(action: Action) -> float:
    if action.spot is None:
        raise Illegal("Say where the ball carrier was.")
    return action.spot


def _run_ends(
    state: GameState, live: LivePlay, result: PlayResult, action: Action, rules: Rules
) -> GameState:
    line, spot = state.situation.ball_on, _spot(action)
    if live.stage in (Stage.PASSING, Stage.RUSH):
        # The offense still held the switch, so he was a passer, and gains little or nothing.
        limit = line if live.play is PlayType.PASS else yards(line + rules.late_hand_over_yards)
        if min(spot, limit) <= line:
            if result not in (PlayResult.FUMBLE_KEPT, PlayResult.FUMBLE_LOST):
                tags = (Tag.OUT_OF_BOUNDS,) if result is PlayResult.OUT_OF_BOUNDS else ()
                return sack(state, replace(action, tags=tags), rules)
            live = replace(live.tagged(Tag.SACKED), passer=live.carrier)
        elif spot > limit and limit < 100:
            live, result = live.tagged(Tag.LATE_HAND_OVER), PlayResult.TACKLE
        action = replace(action, spot=min(spot, limit))
    return _end(state, live, result, action, rules)


def _end(state: GameState, live: LivePlay, result: PlayResult, action: Action, rules: Rules) -> GameState:
    now, play = state.situation, live.play
    assert play is not None
    said: str = result
    intercepted = play not in KICKED and live.team is not now.possession
    if intercepted or play is PlayType.ONSIDE:
        said = PlayResult.INTERCEPTION if intercepted else live.team
        if result not in (PlayResult.TACKLE, PlayResult.TOUCHDOWN):
            live = live.tagged(Tag(result))
    if now.next is Next.TRY:
        if play in (PlayType.SCRAMBLE, PlayType.TRICK):
            live = live.tagged(Tag(play))
        scored = not intercepted and action.spot is not None and action.spot >= 100
        play, said = PlayType.TWO_POINT, PlayResult.GOOD if scored else PlayResult.NO_GOOD
        action, live = replace(action, spot=None, across=None), replace(live, caught_at=None)
    row = Row(
        play,
        str(said),
        action.spot,
        live.roll,
        live.clock,
        action.across,
        live.carrier,
        live.passer,
        action.tackler,
        live.caught_at,
        live.tags,
    )
    return entering.record(state, row, rules, action.evidence)
