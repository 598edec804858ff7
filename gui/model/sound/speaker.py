"""One audio stream that stays open, because an HDMI speaker can swallow the first seconds of a new one."""

import logging
import threading
from collections.abc import Callable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import contextmanager

from common.errors import BadInput
from gui.model.sound.mixer import Mixer
from gui.model.sound.voice import RATE, Samples, synthesize

BLOCK = 512
_LATENCY_S = 0.1
_RETRY_S = 5.0
_log = logging.getLogger(__name__)


@contextmanager
def audio_stream() -> Iterator[Callable[[Samples], object]]:
    """Gives a function that plays a block, and waits while the device has enough."""
    try:
        import sounddevice
    except OSError as error:
        raise BadInput("There is no sound, because 'libportaudio2' is not installed.") from error
    try:
        # PortAudio lists the devices only as it starts, and sounddevice has no public way to restart it.
        if sounddevice._initialized:
            sounddevice._terminate()
        sounddevice._initialize()
        with sounddevice.OutputStream(RATE, channels=1, dtype="int16", latency=_LATENCY_S) as stream:
            yield stream.write
    except sounddevice.PortAudioError as error:
        raise BadInput("There is no sound, because no speaker answers.") from error


class Speaker:
    """Owns the stream and the voice, each on a thread of its own. No call waits for either."""

    def __init__(self) -> None:
        self.stream_trouble = self.voice_trouble = ""
        self._mixer: Mixer | None = None
        self._hushes = 0
        self._closed = threading.Event()
        self._voice = ThreadPoolExecutor(1, "voice")
        self._last_asked: Future[None] | None = None
        self._player = threading.Thread(target=self._keep_playing, name="speaker", daemon=True)
        self._player.start()

    @property
    def speaking(self) -> bool:
        """From `say` until the sentence has been played or dropped."""
        mixer, asked = self._mixer, self._last_asked
        return mixer is not None and ((asked is not None and not asked.done()) or mixer.has_speech)

    def play(self, tone: Samples) -> bool:
        """False where there is no stream to play it."""
        if mixer := self._mixer:
            mixer.add_tone(tone)
        return mixer is not None

    def say(self, words: str) -> None:
        if self._mixer:
            self._last_asked = self._voice.submit(self._speak, words, self._hushes)

    def hush(self) -> None:
        """Drops whatever is being said, or is still to be."""
        self._hushes += 1
        self._last_asked = None
        if mixer := self._mixer:
            mixer.hush()

    def close(self) -> None:
        self._closed.set()
        self._voice.shutdown(wait=False, cancel_futures=True)
        self._player.join(1)

    def _speak(self, words: str, hushes: int) -> None:
        try:
            sentence = synthesize(words)
        except BadInput as refusal:
            self.voice_trouble = str(refusal)
            return
        self.voice_trouble = ""
        if (mixer := self._mixer) and hushes == self._hushes:
            mixer.add_sentence(sentence)

    def _keep_playing(self) -> None:
        while not self._closed.is_set():
            try:
                with audio_stream() as write:
                    mixer = self._mixer = Mixer()
                    self.stream_trouble = ""
                    while not self._closed.is_set():
                        write(mixer.block(BLOCK))
            except BadInput as refusal:
                if str(refusal) != self.stream_trouble:
                    _log.info("%s (%s)", refusal, refusal.__cause__)
                self._mixer, self.stream_trouble = None, str(refusal)
                self._closed.wait(_RETRY_S)
