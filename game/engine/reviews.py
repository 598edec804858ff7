"""Challenges and overruled plays. A referee's word is final; with none, it is video and then the coin."""

from contextlib import suppress
from dataclasses import replace

from controller.calls.wording import spoken, yards_text
from game.action import Action, Do, Seen
from game.engine import entering, moves, proposals, snap
from game.engine.endings import heads
from game.play_by_play import told_yards
from game.row import PLAYS, Illegal, PlayResult, PlayType, Row, Tag
from game.rules import Rules
from game.situation import Event
from game.state import GameState, Review, ReviewStage, Ruling, Stage

OVERTURNED = "The call is overturned"
_NOT_CAUGHT = (PlayResult.INCOMPLETE, PlayResult.INTERCEPTION, PlayResult.SACK)


def challenge(state: GameState, action: Action, rules: Rules) -> GameState:
    if state.board_on:
        raise Illegal("Stop the board before a review.")
    state = _catch_in_question(state)
    if not state.proposals and _ruling(state).reviewed:
        raise Illegal("This play has been reviewed, and that ruling is final.")
    review = Review(ReviewStage.VIDEO, state.clocks.held)
    state = replace(state, review=review, clocks=replace(state.clocks, held=True))
    return entering.note(state, f"{action.team.label} challenges" if action.team else "Review", rules)


def confirm(state: GameState, action: Action, rules: Rules) -> GameState:
    _reviewing(state, ReviewStage.VIDEO)
    return _stands(state, action, "The call stands", rules)


def unclear(state: GameState, action: Action, rules: Rules) -> GameState:
    """The video does not settle it."""
    review = _reviewing(state, ReviewStage.VIDEO)
    if not state.referee:
        return replace(state, review=replace(review, stage=ReviewStage.COIN))
    if state.proposals:
        return entering.note(_closed(state), "The video is unclear: the referee decides", rules)
    return _stands(state, action, "No clear evidence: the call stands", rules)


def coin(state: GameState, action: Action, rules: Rules) -> GameState:
    """After an unclear video or, as a referee may choose, for a call that waits."""
    if state.review or not (state.referee and state.clocks.waiting):
        _reviewing(state, ReviewStage.COIN)
    if heads(action):
        return _stands(state, action, "Heads: the call stands", rules)
    state = entering.note(state, "Tails: the call falls", rules)
    if state.proposals:
        return proposals.overturn(_closed(state), rules)
    return replace(state, review=replace(_reviewing(state, ReviewStage.COIN), stage=ReviewStage.OVERTURNED))


def close_against_the_call(state: GameState, rules: Rules) -> GameState:
    """The video of a waiting call shows something else, which is about to be ruled."""
    _reviewing(state, ReviewStage.VIDEO)
    seen = state.proposals[0].seen
    wrong = f"not {seen}" if seen in (Seen.COMPLETE, Seen.INCOMPLETE, Seen.DOWN) else f"no {spoken(seen)}"
    return entering.note(_closed(state), f"{OVERTURNED}: {wrong}", rules)


def overrule(state: GameState, action: Action, rules: Rules) -> GameState:
    """Put another result in the last play's place. What was entered since is kept where it still fits."""
    row, ruling = entering.row_of(action), _ruling(state)
    if row.play not in PLAYS:
        raise Illegal(f"A play can be replaced only by a play, not by '{row.play}'.")
    final = ruling.reviewed or state.review is not None
    changed = entering.record(_before(state, ruling), replace(row, clock=ruling.row.clock), rules)
    assert changed.ruling is not None
    kept = replace(changed.ruling, evidence=action.evidence or ruling.evidence, reviewed=final)
    old = next(map(_ending, entering.ruled_events(ruling, rules)), spoken(ruling.row.result))
    change = f"from {old} to {_ending(changed.events[-1])}"
    return _again(state, replace(changed, ruling=kept), ruling.later, change, rules)


def play_on(state: GameState, action: Action, rules: Rules) -> GameState:
    """The play was stopped wrongly, and goes on from where the figures stand."""
    ruling = _ruling(state)
    if ruling.live is None or not ruling.live.snapped or ruling.live.play is None:
        raise Illegal("That play was entered whole, so it cannot go on. Replay the down instead.")
    changed = _again(
        state, replace(_before(state, ruling), live=None), _asides(ruling), "the play goes on", rules
    )
    clocks = replace(ruling.clocks, at_s=changed.clocks.at_s, held=changed.clocks.held)
    live = replace(ruling.live, fumble=None)
    changed = replace(changed, live=live, clocks=clocks, before_snap=ruling.before_snap, board_on=True)
    return snap.board_off(changed, action, rules)


def change_to_complete(state: GameState, action: Action, rules: Rules) -> GameState:
    """A pass that was ruled otherwise was caught, so the receiver is turned and runs on."""
    ruling = _ruling(state)
    if ruling.live is None or ruling.row.result not in _NOT_CAUGHT:
        raise Illegal(
            "Only a pass that was ruled incomplete, intercepted or a sack can be changed to complete."
        )
    changed = _again(
        state, replace(_before(state, ruling), live=None), _asides(ruling), "the pass is complete", rules
    )
    passer = ruling.live.passer or ruling.live.carrier
    live = replace(
        ruling.live, stage=Stage.PASSING, team=ruling.situation.possession, carrier=passer, fumble=None
    )
    clocks = replace(ruling.clocks, at_s=changed.clocks.at_s, held=changed.clocks.held)
    changed = replace(changed, live=live, clocks=clocks, before_snap=ruling.before_snap)
    return moves.catch(changed, replace(action, do=Do.CATCH), rules)


def replay_down(state: GameState, action: Action, rules: Rules) -> GameState:
    ruling = _ruling(state)
    changed = snap.without_time(_before(state, ruling))
    changed = entering.note(changed, "The down is replayed", rules)
    return _again(state, changed, _asides(ruling), "no play", rules)


def rest(state: GameState, action: Action, rules: Rules) -> GameState:
    """Keep where the carrier came to rest, beside the spot of the contact."""
    if state.ruling is None or state.in_play:
        return state
    return replace(state, ruling=replace(state.ruling, rest_spot=action.spot))


def _catch_in_question(state: GameState) -> GameState:
    """A catch that the camera has just called becomes a waiting call again, to be settled like one."""
    live = state.live
    if live is None or live.catch is None or live.fumble or state.proposals:
        return state
    before = replace(
        live,
        stage=Stage.STICK if live.stick else Stage.PASSING,
        team=state.situation.possession,
        figure=live.stick.receiver if live.stick else None,
        carrier=live.passer,
        passer="",
        caught_at=None,
        tags=tuple(tag for tag in live.tags if tag is not Tag.CAUGHT),
        turning=False,
        catch=None,
    )
    return replace(state, live=before, proposals=(live.catch,), clocks=state.clocks.counting())


def _ruling(state: GameState) -> Ruling:
    if state.ruling is None or state.in_play:
        raise Illegal("Only the last play can be challenged or overruled, and only before the next snap.")
    return state.ruling


def _reviewing(state: GameState, stage: ReviewStage) -> Review:
    if state.review is None or state.review.stage is not stage:
        raise Illegal(
            "The coin decides only with no referee, after the video has failed to."
            if stage is ReviewStage.COIN
            else "No video review is open."
        )
    return state.review


def _closed(state: GameState) -> GameState:
    held = state.review.was_held if state.review else state.clocks.held
    return replace(state, review=None, clocks=replace(state.clocks, held=held))


def _stands(state: GameState, action: Action, why: str, rules: Rules) -> GameState:
    reviewed = state.review is not None
    state = entering.note(_closed(state), why, rules)
    if state.proposals:
        state = proposals.accept(state, replace(action, do=Do.ACCEPT), rules)
    if reviewed and state.live and state.live.catch:
        return replace(state, live=replace(state.live, catch=None))
    if state.ruling is None or state.in_play or not reviewed:
        return state
    return replace(state, ruling=replace(state.ruling, reviewed=True))


def _before(state: GameState, ruling: Ruling) -> GameState:
    """The game as it was when the last play ended, before it was ruled."""
    if state.review and state.review.stage is ReviewStage.COIN:
        raise Illegal("The video was unclear, so the coin decides.")
    held = _closed(state).clocks.held
    return replace(
        state,
        situation=ruling.situation,
        clocks=replace(ruling.clocks, at_s=state.clocks.at_s, held=held),
        live=ruling.live,
        before_snap=ruling.before_snap,
        ruling=None,
        review=None,
        knee_s=None,
        retracted=1 + len(ruling.later),
    )


def _ending(event: Event) -> str:
    row = event.row
    gain = f" for {yards_text(told_yards(event))} yd" if row.spot is not None else ""
    return spoken(row.result or row.play) + gain


def _asides(ruling: Ruling) -> tuple[Row, ...]:
    return tuple(row for row in ruling.later if row.play in (PlayType.NOTE, PlayType.TIMEOUT))


def _again(old: GameState, state: GameState, rows: tuple[Row, ...], change: str, rules: Rules) -> GameState:
    for row in rows:
        with suppress(Illegal):
            state = entering.record(state, row, rules)
    if old.review and old.review.stage is ReviewStage.VIDEO:
        state = entering.note(state, f"{OVERTURNED}: {change}", rules)
    return replace(state, speed=old.speed)
