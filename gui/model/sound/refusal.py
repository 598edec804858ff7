"""The sound of a press that started nothing: two short low notes, unlike any call's."""

from functools import cache

import numpy as np

from gui.model.sound.voice import RATE, Samples

_NOTES_HZ, _NOTE_S = (440, 330), 0.09


@cache
def samples() -> Samples:
    t = np.arange(round(_NOTE_S * RATE)) / RATE
    swell = np.sin(np.pi * t / _NOTE_S)
    tone = np.concatenate([np.sin(2 * np.pi * hz * t) * swell for hz in _NOTES_HZ])
    return np.asarray(tone * 20_000, np.int16)
