"""A Raspberry Pi camera through rpicam-vid."""

import shutil
import subprocess
from contextlib import closing
from dataclasses import replace
from pathlib import Path
from tempfile import TemporaryDirectory

from vision.cameras.locked import FLICKER_MS, MAINS_HZ, CameraSettings, LockedCamera
from vision.cameras.raw import Raw
from vision.cameras.rpicam import ADVICE, Rpicam
from vision.cameras.rpicam_output import Metadata, Mode, best_mode
from vision.cameras.tuning import steady_tuning
from vision.frames import CameraLost

_START_S = 15.0
_METER_S = 2.5  # Long enough for a sweep of the lens.
_SETTLE_FRAMES = 10
_QUIET_GAIN = 8.0
_MODULE_3_LEAST_GAIN = 1.12


class PiCamera(LockedCamera):
    """Owns the rpicam-vid that is running, and the settings locked in it."""

    def __init__(
        self, settings: CameraSettings | None = None, patience_s: float = 2.0, mains_hz: int = MAINS_HZ
    ) -> None:
        super().__init__(settings, mains_hz)
        self._patience_s = patience_s
        self._run: Rpicam | None = None
        self._picture_px = 0, 0
        self._scratch: TemporaryDirectory[str] | None = None

    def _connect(self) -> None:
        program = shutil.which("rpicam-vid")
        if program is None:
            raise CameraLost("'rpicam-vid' is not installed. On a Pi, run: sudo apt install rpicam-apps")
        mode = _mode(program)
        self.name, self.promised_fps = mode.sensor, min(int(mode.fps), self.most_fps)
        self._picture_px = mode.picture
        # Left to choose, it would crop the sensor to reach the rate, and void the calibration.
        picture = [
            "--mode",
            f"{mode.width}:{mode.height}:{mode.bits}:P",
            "--framerate",
            str(self.promised_fps),
        ]
        picture += self._steady_processing(mode)
        self.settings = self.settings or _meter(
            program, picture, mode.unpadded, self.promised_fps, FLICKER_MS[self.mains_hz]
        )
        self._run = Rpicam(program, [*picture, *_locks(self.settings)], mode.unpadded)
        for _ in range(_SETTLE_FRAMES):
            _, metadata = self._run.next(_START_S)
        self.found = _read_back(metadata)
        asked = self.settings
        if asked.gain and mode.sensor.startswith("imx708"):  # Older settings may hold a gain of 1.
            asked = replace(asked, gain=max(asked.gain, _MODULE_3_LEAST_GAIN))
        self._warn_unlocked(asked.differences(self.found))

    def _steady_processing(self, mode: Mode) -> list[str]:
        """Temporal denoise smears a moving base, and adaptive contrast changes the turf under a hand."""
        try:
            self._scratch = TemporaryDirectory(prefix="buzzref-", ignore_cleanup_errors=True)
            tuning = Path(self._scratch.name, "tuning.json")
            tuning.write_text(steady_tuning(mode))
        except (OSError, ValueError, LookupError, TypeError):
            self.warnings.append(
                "The camera's tuning file could not be used, so its adaptive contrast stays on. "
                "Keep the light steady, and update rpicam-apps."
            )
            return ["--denoise", "off"]
        return ["--denoise", "cdn_off", "--tuning-file", str(tuning)]

    def _next(self) -> Raw:
        assert self._run
        planes, metadata = self._run.next(self._patience_s)
        if "SensorTimestamp" not in metadata:
            raise CameraLost("The Pi camera gives no frame times. Update rpicam-apps.")
        return Raw(metadata["SensorTimestamp"][0] / 1e9, planes, self._picture_px)

    def _disconnect(self) -> None:
        run, self._run = self._run, None
        if run:
            run.close()
        if self._scratch:
            self._scratch.cleanup()


def _mode(program: str) -> Mode:
    try:
        listing = subprocess.run(
            [program, "--list-cameras"], capture_output=True, text=True, errors="replace", timeout=_START_S
        )
    except (OSError, subprocess.TimeoutExpired) as error:
        raise CameraLost(f"'{program}' did not list the cameras. {ADVICE}") from error
    if mode := best_mode(listing.stdout):
        return mode
    raise CameraLost(f"No Pi camera was found. {ADVICE}")


def _meter(
    program: str, picture: list[str], size_px: tuple[int, int], fps: float, flicker_ms: float
) -> CameraSettings:
    """Let the automatics settle in a run of their own, as rpicam-vid cannot change settings while it runs."""
    # Held to indoor light, white balance cannot be pulled far by the green.
    with closing(Rpicam(program, [*picture, "--awb", "indoor", "--autofocus-mode", "auto"], size_px)) as run:
        for _ in range(round(_METER_S * fps)):
            _, metadata = run.next(_START_S)
    chosen = _read_back(metadata)
    if not (chosen.exposure_ms and chosen.gain):
        raise CameraLost("The Pi camera does not report its exposure. Update rpicam-apps.")
    light = chosen.exposure_ms * chosen.gain
    exposure_ms = min(chosen.exposure_ms, flicker_ms)  # Any longer could ask for less gain than there is.
    if light / exposure_ms > _QUIET_GAIN and 1000 / fps >= 2 * flicker_ms:
        exposure_ms *= 2
    return replace(chosen, exposure_ms=round(exposure_ms, 3), gain=round(light / exposure_ms, 3))


def _locks(settings: CameraSettings) -> list[str]:
    options = []
    if settings.exposure_ms:
        options += ["--shutter", str(round(settings.exposure_ms * 1000))]
    if settings.gain:
        options += ["--gain", f"{settings.gain:f}"]
    if settings.white_balance:
        options += ["--awbgains", ",".join(f"{gain:f}" for gain in settings.white_balance)]
    if settings.focus is not None:
        options += ["--autofocus-mode", "manual", "--lens-position", f"{settings.focus:f}"]
    return options


def _read_back(metadata: Metadata) -> CameraSettings:
    first = {name: values[0] for name, values in metadata.items()}
    return CameraSettings(
        exposure_ms=first["ExposureTime"] / 1000 if "ExposureTime" in first else None,
        gain=first["AnalogueGain"] * first.get("DigitalGain", 1) if "AnalogueGain" in first else None,
        focus=first.get("LensPosition"),
        white_balance=metadata.get("ColourGains"),
    )
