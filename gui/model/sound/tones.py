"""A whistle, a horn and a chime, made from sine waves."""

from functools import cache

import numpy as np

from gui.model.game.live_game import Sound
from gui.model.sound.voice import RATE, Samples

_LENGTHS_S = {Sound.WHISTLE: 0.55, Sound.HORN: 0.9, Sound.CHIME: 0.9}


@cache
def samples(sound: Sound) -> Samples:
    t = np.arange(round(_LENGTHS_S[sound] * RATE)) / RATE
    turn = 2 * np.pi * t
    if sound is Sound.WHISTLE:  # The pea goes round 38 times a second.
        tone = np.sin(2850 * turn + 2.5 * np.sin(38 * turn)) * (0.75 + 0.25 * np.sin(38 * turn))
    elif sound is Sound.HORN:
        tone = np.sum([np.sin(hz * n * turn) / n for hz in (233, 294) for n in range(1, 9)], axis=0)
    else:
        strikes = ((1047, 0.0), (1568, 0.16))
        tone = np.sum(
            [np.sin(hz * turn) * np.exp(-6 * abs(t - at)) * (t >= at) for hz, at in strikes], axis=0
        )
    tone = tone * np.clip(np.minimum(t / 0.01, (t[-1] - t) / 0.06), 0, 1)
    return np.asarray(tone / np.abs(tone).max() * 26_000, np.int16)
