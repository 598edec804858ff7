"""The rig's calls, which the ruleset accepts, asks about or ignores."""

from dataclasses import replace

from game.action import PASS_CALLS, Action, Do, Evidence, Seen
from game.clocks import Clock, ClockName
from game.engine import endings, moves
from game.row import Illegal, PlayType, Tag
from game.rules import Policy, Rules
from game.state import GameState, Stage

MOST_WAITING = 12
"""A carrier who is jostled for a long time must not bury the referee in questions."""
_SACKS = {
    Seen.PASSER_TOO_DEEP: Tag.TOO_DEEP,
    Seen.PASS_CLOCK: Tag.PASS_CLOCK,
    Seen.COVERAGE_SACK: Tag.COVERAGE,
}


def propose(state: GameState, action: Action, rules: Rules) -> GameState:
    evidence, live = action.evidence, state.live
    if evidence is None or live is None or live.play is None or not live.snapped or live.fumble:
        return state
    if not _fits(evidence, state, rules) or rules.policy(evidence.seen) is Policy.IGNORE:
        return state
    if evidence.seen is Seen.BROKEN_TACKLE and _stands(evidence, rules) and not state.proposals:
        return moves.broken_tackle(state, action, rules)
    if len(state.proposals) >= MOST_WAITING and not evidence.certain:
        return state
    return settle(replace(state, proposals=(*state.proposals, evidence)), rules)


def revise(state: GameState, action: Action, rules: Rules) -> GameState:
    """Later frames have told a waiting call better, or have taken it back."""
    if not action.value or state.review:
        return state
    revised = (action.evidence if waiting.key == action.value else waiting for waiting in state.proposals)
    return settle(replace(state, proposals=tuple(filter(None, revised))), rules)


def release(state: GameState, action: Action, rules: Rules) -> GameState:
    """A ball that left in time stops the pass clock, and takes back the question of the horn."""
    count, left_s = state.clocks.count, float(action.value)
    if not (count and count.name is ClockName.PASS) or state.review or left_s <= 0:
        return state
    waiting = tuple(one for one in state.proposals if one.seen is not Seen.PASS_CLOCK)
    clocks = state.clocks.counting(Clock(ClockName.PASS, min(left_s, rules.pass_s), running=False))
    return replace(state, clocks=clocks, proposals=waiting)


def accept(state: GameState, action: Action, rules: Rules) -> GameState:
    """The earliest waiting call stands, at another spot if the action gives one."""
    evidence = _first(state)
    state = replace(state, proposals=state.proposals[1:])
    spot = evidence.spot if action.spot is None else action.spot
    across = evidence.across if action.across is None else action.across
    ruled = Action(Do.DOWN, spot=spot, across=across, tackler=action.tackler, evidence=evidence)
    match evidence.seen:
        case Seen.BROKEN_TACKLE:
            return settle(moves.broken_tackle(state, ruled, rules), rules)
        case Seen.FUMBLE:
            return endings.fumble(state, ruled, rules)
        case Seen.PASSER_TOO_DEEP | Seen.PASS_CLOCK | Seen.COVERAGE_SACK:
            return endings.sack(state, replace(ruled, tags=(_SACKS[evidence.seen],)), rules)
        case Seen.INCOMPLETE:
            return endings.incomplete(state, Action(Do.INCOMPLETE, evidence=evidence), rules)
        case Seen.COMPLETE:
            return moves.catch(state, replace(ruled, do=Do.CATCH, figure=evidence.carrier), rules)
        case Seen.INTERCEPTION:
            return moves.intercept(state, replace(ruled, do=Do.INTERCEPT, figure=evidence.carrier), rules)
        case Seen.SAFETY:
            ruled = replace(ruled, spot=min(spot or 0.0, 0.0))
        case Seen.TOUCHDOWN | Seen.OUT_OF_BOUNDS:
            ruled = replace(ruled, do=Do(evidence.seen))
    return endings.down(state, ruled, rules)


def reject(state: GameState, action: Action, rules: Rules) -> GameState:
    _first(state)
    return settle(replace(state, proposals=state.proposals[1:]), rules)


def otherwise(evidence: Evidence) -> Action:
    """What follows if the coin goes against a call. A pass that has been thrown must end somehow."""
    if evidence.seen is Seen.INCOMPLETE:
        return Action(Do.CATCH)
    return Action(Do.INCOMPLETE if evidence.seen in PASS_CALLS else Do.REJECT)


def overturn(state: GameState, rules: Rules) -> GameState:
    action = otherwise(_first(state))
    step = {Do.CATCH: moves.catch, Do.INCOMPLETE: endings.incomplete, Do.REJECT: reject}[action.do]
    return step(state, action, rules)


def settle(state: GameState, rules: Rules) -> GameState:
    """A sure call takes effect once no earlier doubt is left before it."""
    if state.proposals and not state.review and _stands(state.proposals[0], rules):
        return accept(state, Action(Do.ACCEPT), rules)
    return state


def still_possible(state: GameState, rules: Rules) -> GameState:
    """Calls about a passer lapse when he becomes a runner."""
    if not state.proposals:
        return state
    return replace(state, proposals=tuple(one for one in state.proposals if _fits(one, state, rules)))


def needs_spot(evidence: Evidence) -> bool:
    spotless = (Seen.TOUCHDOWN, Seen.SAFETY, Seen.BROKEN_TACKLE, Seen.PASSER_TOO_DEEP, *PASS_CALLS)
    return evidence.spot is None and evidence.seen not in spotless


def _fits(evidence: Evidence, state: GameState, rules: Rules) -> bool:
    """Whether the play is at a stage where this can happen."""
    if state.live is None:
        return False
    stage, passing = state.live.stage, state.live.stage is Stage.PASSING
    if evidence.seen in PASS_CALLS:
        return stage is Stage.STICK or (passing and rules.passing != "sticks")
    if evidence.seen is Seen.COVERAGE_SACK:
        return passing and rules.covered_receivers and state.live.play is PlayType.PASS and not state.board_on
    return passing or (stage is Stage.RUNNING and evidence.seen not in _SACKS)


def _stands(evidence: Evidence, rules: Rules) -> bool:
    return evidence.certain and rules.policy(evidence.seen) is Policy.ACCEPT and not needs_spot(evidence)


def _first(state: GameState) -> Evidence:
    if not state.proposals:
        raise Illegal("No call is waiting for an answer.")
    return state.proposals[0]
