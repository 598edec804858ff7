"""One run of the board as the live pass kept it, and what the detector finds in that."""

import math
from dataclasses import dataclass, replace

from controller.calls.candidates import Findings
from controller.calls.play import CallRules, Play
from vision.field import Field
from vision.hindsight.recording import Recording
from vision.hindsight.second_look import SecondLook
from vision.spotting.detector import Watch, detect
from vision.targets import Target


def watch_of(play: Play, rules: CallRules, field: Field, target: Target | None, since_s: float) -> Watch:
    watch = Watch(play.carrier, play.toward.sign, rules.front_wrap_mm, since_s)
    if play.stick_mm is None:
        return watch
    if target is None:
        return replace(watch, since_s=math.inf)  # Nothing can be called until the target is known.
    return replace(watch, target=target, missed_mm=rules.missed_target_yd * field.size.yard_mm)


@dataclass(frozen=True)
class KeptRun:
    """It shares nothing with the live pass, so any thread may work on it."""

    recording: Recording
    plays: tuple[tuple[float, Play], ...]
    """Who carried, and from when."""
    target: Target | None
    rules: CallRules
    field: Field
    second_look: SecondLook

    def findings(self, measured_again: bool = True) -> list[Findings]:
        """For each carrier in turn."""
        recording, found = self.recording, []
        window = self.second_look.measure_again(recording) if measured_again else recording.poses.window()
        ends_s = [since_s for since_s, _ in self.plays[1:]]
        for (since_s, play), until_s in zip(self.plays, [*ends_s, math.inf], strict=True):
            watch = replace(watch_of(play, self.rules, self.field, self.target, since_s), until_s=until_s)
            found.append(Findings(play, detect(window, self.field, watch), self.rules, self.field.size))
        return found
