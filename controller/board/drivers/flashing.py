"""Building the firmware and putting it on an Arduino."""

import shutil
import subprocess
from importlib.resources import files
from pathlib import Path

from common.errors import BadInput

_FLAGS = [
    *("-mmcu=atmega328p", "-DF_CPU=16000000UL", "-std=gnu11", "-Os"),
    *("-Wall", "-Wextra", "-Wshadow", "-Werror"),
]
_BOOTLOADER_BAUDS = (115_200, 57_600)  # An Uno or a new Nano; then an old Nano and many clones.
_UPLOAD_S = 40


def need(*tools: str) -> None:
    if missing := [f"'{tool}'" for tool in tools if not shutil.which(tool)]:
        raise BadInput(
            f"Cannot find {' or '.join(missing)}. Run 'sudo apt install gcc-avr avr-libc avrdude' first."
        )


def build(folder: Path) -> Path:
    """Compile into `folder`. Returns the Intel HEX file, which has its ELF file beside it."""
    need("avr-gcc", "avr-objcopy")
    sources = sorted(Path(str(files("firmware"))).glob("*.c"))
    elf, image = folder / "buzzref.elf", folder / "buzzref.hex"
    for command in (
        ["avr-gcc", *_FLAGS, *map(str, sources), "-o", str(elf)],
        ["avr-objcopy", "-O", "ihex", "-j", ".text", "-j", ".data", str(elf), str(image)],
    ):
        done = subprocess.run(command, capture_output=True, text=True, errors="replace")
        if done.returncode:
            raise BadInput(f"The firmware did not build. Is 'avr-libc' installed?\n{done.stderr.strip()}")
    return image


def upload(image: Path, port: str) -> None:
    """Write and verify, trying each bootloader's speed."""
    need("avrdude")
    complaint = "no answer"
    for baud in _BOOTLOADER_BAUDS:
        command = ["avrdude", "-q", "-p", "atmega328p", "-c", "arduino", "-P", port, "-b", str(baud), "-D"]
        try:
            # In the image's folder, because a colon in a path would split the -U option.
            done = subprocess.run(
                [*command, "-U", f"flash:w:{image.name}:i"],
                cwd=image.parent,
                stdin=subprocess.DEVNULL,
                capture_output=True,
                text=True,
                errors="replace",
                timeout=_UPLOAD_S,
            )
        except subprocess.TimeoutExpired:
            continue
        if done.returncode == 0:
            return
        errors = [line for line in done.stderr.splitlines() if "error" in line or "signature" in line]
        complaint = errors[-1].strip() if errors else complaint
    raise BadInput(
        f"Could not flash the Arduino on '{port}' ({complaint}). "
        "Check that it is a Nano or an Uno R3 with an ATmega328P, and that nothing is wired to D0 or D1."
    )
