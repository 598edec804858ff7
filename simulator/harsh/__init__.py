"""A harsher family of rigs, and short close plays on them, for fitting and testing the calls.

    rig = HarshRig(harsh_design(seed))
    situation, play = nth_close_play(rig.design, number)  # or stage_close(design, situation, seed)
    for frame in simulator.footage.film(rig, play): ...

Its falls need MuJoCo, so nothing that the product runs imports this package.
"""

from simulator.harsh.camera import HarshRig
from simulator.harsh.design import HarshDesign
from simulator.harsh.playbook import nth_close_play, stage_close
from simulator.harsh.scenarios import CloseScenario
from simulator.harsh.variety import harsh_design

__all__ = ["CloseScenario", "HarshDesign", "HarshRig", "harsh_design", "nth_close_play", "stage_close"]
