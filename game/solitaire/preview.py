"""One play by itself at midfield, to be looked at, with what the formation advice says of it."""

from dataclasses import dataclass, replace

from game.advice.formation import advise
from game.advice.lineup import Ruler
from game.rules import Rules
from game.situation import first_down
from game.solitaire import placing
from game.solitaire.placing import Outline
from game.solitaire.plays import BookPlay
from game.state import new_game
from game.teams import Names, Team
from vision.scene import Scene


@dataclass(frozen=True, slots=True)
class Preview:
    """The offense goes to the right."""

    outlines: list[Outline]
    faults: list[str]


def preview(play: BookPlay, rules: Rules, ruler: Ruler) -> Preview:
    state = new_game(rules)
    state = replace(state, situation=first_down(state.situation, Team.HOME, 50, rules))
    outlines = placing.outlines(play.with_players(rules.players), state.situation, rules, ruler)
    advice = advise(state, rules, Scene(0.0, tuple(outline.pose for outline in outlines)), ruler)
    sides = Names("The offense", "The defense")
    return Preview(outlines, [sides.put_in(one.text) for one in advice if one.team is outlines[0].team])
