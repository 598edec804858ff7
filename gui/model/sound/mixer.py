"""What the speaker plays next."""

import threading
from collections import deque

import numpy as np

from gui.model.sound.voice import RATE, Samples

STALE_S = 8.0
"""A sentence that has waited this long for its turn is no longer news."""
_HISS = 4
"""Too faint to hear. A television mutes its input on perfect silence, and wakes slowly."""
_SILENCE = np.zeros(0, np.int16)


class Mixer:
    """Owns the sounds that are due. A tone starts at once, over any speech; sentences take turns."""

    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._tones: list[Samples] = []
        self._sentence = _SILENCE
        self._waiting: deque[tuple[Samples, int]] = deque()
        self._played = 0
        self._noise = np.random.default_rng(0)

    @property
    def has_speech(self) -> bool:
        with self._lock:
            return bool(len(self._sentence) or self._waiting)

    def add_tone(self, tone: Samples) -> None:
        with self._lock:
            self._tones.append(tone)

    def add_sentence(self, sentence: Samples) -> None:
        with self._lock:
            self._waiting.append((sentence, self._played))

    def hush(self) -> None:
        with self._lock:
            self._sentence = _SILENCE
            self._waiting.clear()

    def block(self, count: int) -> Samples:
        mixed = self._noise.integers(-_HISS, _HISS + 1, count)
        with self._lock:
            while self._waiting and not len(self._sentence) and not self._tones:
                sentence, since = self._waiting.popleft()
                if self._played - since < STALE_S * RATE:
                    self._sentence = sentence
            for sound in (*self._tones, self._sentence):
                mixed[: len(sound)] += sound[:count]
            self._tones = [tone[count:] for tone in self._tones if len(tone) > count]
            self._sentence = self._sentence[count:]
            self._played += count
        return np.clip(mixed, -32_768, 32_767).astype(np.int16)
