"""Coaches who do legal things at random."""

import random
from itertools import product

from controller.board.agreement import Speed
from game import engine, scoring
from game.action import Action, Do, Evidence, Seen
from game.offers import candidates
from game.offers.offer import Group, Need
from game.open_game import throw
from game.row import KICK_ENDS, PASS_ENDS, PLAYS, RETURNABLE, RUN_ENDS, UNRETURNED, Illegal, PlayType, Row
from game.rulesets import with_settings
from game.situation import opening
from game.state import Stage
from game.teams import Team
from scripts.measuring.game.rules import house

RULESETS = [
    house(period_minutes=1.5),
    house(period_minutes=2, periods=2, overtime=True, on_tackle="ask", on_broken_tackle="ask"),
    house(period_plays=3, overtime=True, jerseys="unit", on_safety="ignore", onside_only_trailing=False),
]
_WAYS = {
    "passing": ("thrown", "sticks", "either"),
    "kicks": ("dice", "spot"),
    "covered_receivers": (False, True),
    "set_up_s": (35, 0),
    "pass_s": (20, 0),
    "adjustment_s": (20, 0),
}
MIXTURES = [dict(zip(_WAYS, values, strict=True)) for values in product(*_WAYS.values())]
"""Every mixture of the ways to play."""
_RARELY = 0.2
_WEIGHTS = {Group.PLAY: 30, Group.BOARD: 60, Group.REVIEW: 2, Group.STOPPAGE: 1, Group.CLOCK: 2}
_DUE = {
    "kickoff": ["kickoff"] * 4 + ["onside"],
    "free_kick": ["free_kick"],
    "try": ["extra_point", "two_point"],
    "scrimmage": sorted(PLAYS - {"kickoff", "onside", "free_kick", "extra_point", "two_point"}) + ["run"] * 3,
}


def mixed_rules(seed):
    """Each mixture in turn, over one of `RULESETS` and with lesser settings by chance."""
    dice = random.Random(seed)
    lesser = {
        "spot_hang_s": dice.choice([2, 0]),
        "defense_set_up_s": dice.choice([0, 10]),
        "extra_point_s": dice.choice([20, 0]),
        "onside_aim_s": dice.choice([5, 0]),
        "late_pass": dice.choice(["sack", "incomplete"]),
        "turn_receiver": dice.random() < 0.5,
    }
    return with_settings(dice.choice(RULESETS), MIXTURES[seed % len(MIXTURES)] | lesser, "a random game")


def a_spot(dice, near):
    return dice.choice([round(near + dice.gauss(4, 9), 2)] * 6 + [dice.uniform(-12, 112), 0.0, 100.0])


def random_sheet(dice, rules):
    """The events of a whole game of rows."""
    now, events = opening(rules), []
    while now.next != "final":
        play = dice.choice(_DUE[now.next] * 3 + ["timeout", "penalty", "end_period", "end_period"])
        row = Row(PlayType(play))
        if play in ("timeout", "penalty"):
            row = Row(row.play, dice.choice(list(Team)))
        elif play in ("extra_point", "two_point", "field_goal"):
            row = Row(row.play, dice.choice(KICK_ENDS))
        elif play in RETURNABLE and rules.kicks == "spot":
            result = dice.choice([*RUN_ENDS, *UNRETURNED, *["tackle"] * 5])
            spot = None if result in ("touchdown", "touchback") else a_spot(dice, 20)
            row = Row(row.play, result, spot, caught_at=dice.choice([None, a_spot(dice, 10)]))
        elif play == "punt" or (play == "kickoff" and dice.random() < 0.4):
            row = Row(row.play, roll=dice.randint(1, 100))
        elif play not in ("kneel", "end_period"):
            result = dice.choice(list(Team) if play == "onside" else [*PASS_ENDS, *["tackle"] * 8])
            spot = None if result in ("touchdown", "incomplete") else a_spot(dice, now.ball_on)
            roll = dice.randint(6, 59) if play == "kickoff" else None
            row = Row(row.play, result, spot, roll, carrier=dice.choice(["", "7", "22"]), passer="12")
        try:
            events.append(scoring.enter(now, row, rules))
        except Illegal:
            continue
        now = events[-1].after
    return events


def random_action(dice, state, rules, now_s):
    """Something legal. Raises `AssertionError` at a dead end."""
    if state.in_play and dice.random() < 0.25:
        spot = a_spot(dice, state.situation.ball_on) if dice.random() < 0.9 else None
        evidence = Evidence(dice.choice(list(Seen)), dice.random() < 0.7, "Chance.", spot, dice.random())
        return Action(Do.PROPOSE, evidence=evidence)
    if state.live and state.live.stage is Stage.STICK and dice.random() < 0.4:
        target = Action(Do.TARGET, target_mm=(dice.uniform(0, 760), dice.uniform(0, 400)))
        receiver = Action(Do.STICK_PASS, figure=dice.randrange(22), value="3")
        if _is_legal(action := dice.choice([target, receiver]), state, rules, now_s):
            return action
    if state.ruling and dice.random() < 0.05:
        action = dice.choice([Action(Do.CREDIT, carrier="7"), Action(Do.CREDIT, tackler="55")])
        if _is_legal(action, state, rules, now_s):
            return action
    if dice.random() < 0.03:
        return Action(dice.choice([Do.BOARD_ON, Do.BOARD_OFF, Do.TICK, Do.REOPEN, Do.TEN_YARDS, Do.FELL]))
    offers = list(candidates(engine.at(state, rules, now_s), rules))
    offers.sort(key=lambda offer: dice.expovariate(_weight(offer)))
    for offer in offers:
        given = {}
        for need in offer.needs:
            given |= (
                throw(need, dice)
                or {
                    Need.SPOT: {"spot": a_spot(dice, state.situation.ball_on), "across": dice.random()},
                    Need.CARRIER: {
                        "figure": dice.randrange(22),
                        "carrier": dice.choice(["", "00", "7", "88"]),
                    },
                    Need.VALUE: {"value": dice.choice(["0", "1", "2", "3", "35"])},
                    Need.CLOCK: {"clock": dice.randrange(90)},
                    Need.SPEED: {"speed": Speed(dice.uniform(0.1, 1))},
                }[need]
            )
        if _is_legal(action := offer.filled(**given), state, rules, now_s):
            return action
    raise AssertionError(f"A dead end: {state}")


def _is_legal(action, state, rules, now_s):
    try:
        engine.apply(state, action, rules, now_s)
    except Illegal:
        return False
    return True


def _weight(offer):
    return _RARELY if offer.id == "end_the_game" else _WEIGHTS.get(offer.group, _RARELY)
