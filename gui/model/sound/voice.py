"""Words into sound, offline: eSpeak NG on Linux, and the system's own voice on macOS and Windows."""

import os
import re
import shutil
import subprocess
import sys
import tempfile
import wave
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from common.errors import BadInput

RATE = 22_050
Samples = NDArray[np.int16]
_PATIENCE_S = 10
_WINDOWS_SCRIPT = (
    "Add-Type -AssemblyName System.Speech; [Console]::InputEncoding = [Text.Encoding]::UTF8; "
    "$voice = New-Object System.Speech.Synthesis.SpeechSynthesizer; "
    f"$format = [System.Speech.AudioFormat.SpeechAudioFormatInfo]::new({RATE}, 'Sixteen', 'Mono'); "
    "$voice.SetOutputToWaveFile($env:BUZZREF_SPEECH, $format); "
    "$voice.Speak([Console]::In.ReadToEnd()); $voice.Dispose()"
)


def command(output: Path, platform: str = sys.platform) -> list[str]:
    """Each reads the words from standard input, so that a team's name is never taken for an option."""
    if platform == "win32":
        return ["powershell", "-NoProfile", "-NonInteractive", "-Command", _WINDOWS_SCRIPT]
    if platform == "darwin":
        return ["say", "-f", "-", "--file-format=WAVE", f"--data-format=LEI16@{RATE}", "-o", str(output)]
    return ["espeak-ng", "--stdin", "-b", "1", "-v", "en-us", "-s", "190", "-w", str(output)]


def synthesize(words: str) -> Samples:
    with tempfile.TemporaryDirectory(prefix="buzzref-") as folder:
        output = Path(folder, "speech.wav")
        program = command(output)
        if shutil.which(program[0]) is None:
            raise BadInput(f"There is no voice, because '{program[0]}' is not installed.")
        try:
            subprocess.run(
                program,
                input=re.sub(r"[\[\]]", " ", words).encode(),  # The engines take [[this]] for a command.
                env=os.environ | {"BUZZREF_SPEECH": str(output)},
                capture_output=True,
                check=True,
                timeout=_PATIENCE_S,
                creationflags=getattr(subprocess, "CREATE_NO_WINDOW", 0),
            )
            with wave.open(str(output)) as file:
                return np.frombuffer(file.readframes(file.getnframes()), np.int16)
        except (subprocess.SubprocessError, wave.Error, EOFError, OSError) as error:
            raise BadInput(f"There is no voice, because '{program[0]}' failed.") from error
