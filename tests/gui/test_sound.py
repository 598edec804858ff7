import os
import subprocess
import sys
import threading
import time
from contextlib import closing

import numpy as np
import pytest

from common.errors import BadInput
from gui.model.game.live_game import Sound
from gui.model.sound import speaker, tones
from gui.model.sound.mixer import STALE_S, Mixer
from gui.model.sound.voice import RATE, synthesize
from tests.gui.sound_card import SoundCard


def pitch(samples):
    return np.abs(np.fft.rfft(samples)).argmax() * RATE / len(samples)


def level(value, seconds):
    return np.full(round(seconds * RATE), value, np.int16)


def until(happened):
    for _ in range(6000):
        if happened():
            return
        time.sleep(0.01)
    raise AssertionError("It never happened.")


@pytest.mark.parametrize(
    ("sound", "low", "high"), [(Sound.WHISTLE, 2700, 3000), (Sound.HORN, 200, 320), (Sound.CHIME, 1000, 1600)]
)
def test_each_tone_has_its_pitch(sound, low, high):
    assert low < pitch(tones.samples(sound)) < high


def test_a_tone_sounds_over_speech_and_sentences_take_turns():
    mixer = Mixer()
    mixer.add_sentence(level(1000, 2))
    mixer.add_sentence(level(2000, STALE_S))
    mixer.add_sentence(level(3000, 1))
    first = mixer.block(RATE)
    mixer.add_tone(level(10_000, 1))
    heard = [round(block.mean(), -2) for block in (first, *(mixer.block(RATE) for _ in range(10)))]
    assert heard == [1000, 11_000, *[2000] * 8, 0]  # The third has waited too long.
    assert 0 < np.abs(mixer.block(RATE)).max() < 10


def test_the_voice_speaks_and_takes_a_name_for_no_option():
    assert 2 < len(synthesize("Tackle. Raiders 34, left hash. Second and 6.")) / RATE < 6
    assert np.abs(synthesize("--help [[Zoë")).max() > 3000


def test_with_no_engine_it_says_which(monkeypatch):
    monkeypatch.setenv("PATH", os.devnull)
    with pytest.raises(BadInput, match="is not installed"):
        synthesize("Tackle.")


def test_one_stream_plays_it_all_and_the_whistle_waits_for_no_voice(monkeypatch):
    card, thought = SoundCard(monkeypatch), threading.Event()
    monkeypatch.setattr(speaker, "synthesize", lambda _: thought.wait(60) and level(1000, 1))
    with closing(speaker.Speaker()) as playing:
        card.play()
        assert not playing.speaking
        playing.say("Tackle.")
        assert playing.speaking
        assert playing.play(tones.samples(Sound.WHISTLE))
        assert 2700 < pitch(np.concatenate(card.play(4))) < 3000
        thought.set()
        until(lambda: round(card.play()[-1].mean(), -2) == 1000)
        assert playing.speaking
        playing.hush()
        assert not playing.speaking
        assert np.abs(card.play(2)[-1]).max() < 10 and card.opened == 1


def test_a_speaker_that_is_plugged_in_again_is_found(monkeypatch):
    card = SoundCard(monkeypatch)
    monkeypatch.setattr(speaker, "_RETRY_S", 0.01)
    with closing(speaker.Speaker()) as playing:
        card.play()
        card.plugged_in = False
        until(lambda: playing.stream_trouble)
        assert not playing.play(tones.samples(Sound.HORN))
        card.plugged_in = True
        until(lambda: playing.play(tones.samples(Sound.HORN)))


LATE_SPEAKER = """
import os, pathlib
from common.errors import BadInput
from gui.model.sound.speaker import audio_stream

def answers():
    try:
        with audio_stream():
            return True
    except BadInput:
        return False

print(answers())
settings = pathlib.Path(os.environ["ALSA_CONFIG_PATH"])
settings.write_text("pcm.default { type null }")
os.utime(settings, (1, 1))  # ALSA reads it again once its time has changed.
print(answers())
"""


@pytest.mark.skipif(sys.platform != "linux", reason="needs ALSA")
def test_the_real_portaudio_finds_a_speaker_that_appears_after_start_up(tmp_path, monkeypatch):
    (tmp_path / "alsa.conf").write_text("pcm.unplugged { type hw card 31 }")
    monkeypatch.setenv("ALSA_CONFIG_PATH", str(tmp_path / "alsa.conf"))
    done = subprocess.run([sys.executable, "-c", LATE_SPEAKER], capture_output=True, text=True)
    assert done.stdout.split() == ["False", "True"], done.stderr
