"""A narrow miss is certain only where the phone could see the gap."""

import numpy as np
import pytest

from controller.review.clip_review import ClipVerdict
from controller.review.hidden_gap import HiddenGaps
from tests.controller.calls.played import Played, dark, white
from vision.lens import Lens
from vision.scene import Scene


@pytest.mark.parametrize(
    ("below_mm", "certain"), [((-100.0, 200.0), False), ((300.0, 600.0), True), ((300.0, 200.0), True)]
)
def test_a_body_that_hides_a_narrow_gap_refers_the_miss(below_mm, certain):
    def figures(t):
        """The defender passes the carrier's front, a millimetre off."""
        return [dark(300), white(323.7, 200 + 50 * (t - 1), heading=85)]

    played, gaps = Played(figures), HiddenGaps(Lens(np.eye(3), (0.0, 0.0), np.eye(3), below_mm, 400.0))
    for time_s in np.arange(100) / 50:
        gaps.see(Scene(time_s, tuple(figures(time_s))), 0)
    verdict = ClipVerdict(played.verdict, tuple(played.findings), (), (), 100, 0.0, 0.0)
    call = verdict.with_risks(*gaps.risks(verdict)).call
    assert (call.kind, call.certain) == ("none", certain)
