"""A whistle, a horn and a chime, made from sine waves and played by the system's own player."""

import subprocess
import sys
import wave
from contextlib import suppress
from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from PySide6.QtWidgets import QApplication

from gui.model.game.live_game import Sound
from gui.model.sound_player import find_player

RATE = 22_050
_LENGTHS_S = {Sound.WHISTLE: 0.55, Sound.HORN: 0.9, Sound.CHIME: 0.9}


def samples(sound: Sound) -> NDArray[np.int16]:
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


class Speaker:
    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._written: set[Sound] = set()
        self._playing: list[subprocess.Popen[bytes]] = []

    def play(self, sound: Sound) -> None:
        """Never waits. With no player, the desktop's bell rings."""
        self._playing = [player for player in self._playing if player.poll() is None]
        with suppress(OSError, RuntimeError):
            if sys.platform == "win32":
                import winsound

                return winsound.PlaySound(str(self._file(sound)), winsound.SND_FILENAME | winsound.SND_ASYNC)
            if program := find_player():
                quiet = subprocess.DEVNULL
                words = [program, str(self._file(sound).resolve())]
                return self._playing.append(subprocess.Popen(words, stdin=quiet, stdout=quiet, stderr=quiet))
        return QApplication.beep()

    def _file(self, sound: Sound) -> Path:
        path = self._folder / f"{sound}.wav"
        if sound not in self._written:
            with path.open("wb") as file, wave.open(file, "wb") as writer:
                writer.setparams((1, 2, RATE, 0, "NONE", ""))
                writer.writeframes(samples(sound).tobytes())
            self._written.add(sound)
        return path
