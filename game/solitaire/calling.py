"""Buzzref's calls on their way into the game's log, and back out of it."""

import random
from collections.abc import Sequence

from game.action import Action, Do
from game.advice.lineup import Ruler
from game.records.game import Setup
from game.row import CARRIES, PlayType
from game.situation import Next
from game.solitaire import choosing
from game.solitaire.book_call import BookCall, down_of
from game.solitaire.playbook import Playbook
from game.solitaire.plays import BookPlay, PlayKind
from game.state import GameState
from game.teams import Team

_PLAY_TYPES = {PlayKind.RUN: PlayType.RUN, PlayKind.PASS: PlayType.PASS}


def reveal(
    teams: Sequence[Team], state: GameState, setup: Setup, book: Playbook, ruler: Ruler, dice: random.Random
) -> Action:
    """Roll for each team's play. Nothing is picked before this, so there is nothing to give away."""
    now, rules = state.situation, setup.rules
    calls = [call for call in state.book_calls if call.down == down_of(now) and call.team not in teams]
    notes, play_type = [], None
    for team in teams:
        roll, mirrored = dice.randint(1, 100), dice.random() < 0.5
        picked = choosing.pick(book.side(team is now.possession), state, rules, ruler, roll)
        calls.append(BookCall(down_of(now), team, picked.name, roll, mirrored))
        notes.append(f"{setup.names[team]}: {title(picked.mirrored() if mirrored else picked)} (roll {roll})")
        play_type = play_type or _PLAY_TYPES.get(picked.kind)
    return Action(Do.REVEAL, play=play_type, value=". ".join(notes), book_calls=tuple(calls))


def in_force(state: GameState, setup: Setup, book: Playbook) -> dict[Team, BookPlay]:
    """The plays that Buzzref has shown for this down, unless another kind of play was chosen since."""
    now, called = state.situation, state.live.play if state.live else None
    if now.next not in (Next.SCRIMMAGE, Next.TRY) or called not in (None, *CARRIES):
        return {}
    plays = {}
    for call in state.book_calls:
        play = book.called(call, call.team is now.possession) if call.down == down_of(now) else None
        if play and (not play.offense or called is _PLAY_TYPES[play.kind]):
            plays[call.team] = play.with_players(setup.rules.players)
    return plays


def title(play: BookPlay) -> str:
    """'Shotgun, Four verticals'."""
    return play.name if play.name == play.formation else f"{play.formation}, {play.name}"
