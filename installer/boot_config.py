"""Buzzref's own lines in the Pi's config.txt."""

import re
from collections.abc import Iterator, Sequence
from functools import partial

from installer.change import SystemChange
from installer.pi import BOOT_CONFIG, Pi, Stopped, read

STRICT = "dtparam=strict_gpiod"
"""Without it, a pin keeps its level when its program dies."""
PWM = "dtoverlay=pwm-2chan,pin=12,func=4,pin2=13,func2=4"
_BEGIN, _END = "# Buzzref's lines begin. scripts/set-up-pi --undo removes them.", "# Buzzref's lines end."
_BLOCK = re.compile(rf"^{re.escape(_BEGIN)}\r?\n(.*?)^{re.escape(_END)}\r?\n?", re.MULTILINE | re.DOTALL)


def changes(pi: Pi, settings: Sequence[str]) -> Iterator[SystemChange]:
    path = pi.root / BOOT_CONFIG
    old = read(path)
    if (new := edited(old, settings)) != old:
        before, after = _for_all(old), _for_all(new)
        words = [f"add {line}" for line in after if line not in before]
        words += [f"remove {line}" for line in before if line not in after]
        yield SystemChange(
            f"Edit {path}: {'; '.join(words) or 'tidy its lines'}", partial(pi.write, path, new, None)
        )


def edited(text: str, settings: Sequence[str]) -> str:
    """With `settings` in force on every model. Lines that the user wrote are never changed."""
    block = _BLOCK.search(text)
    head, tail = (text[: block.start()], text[block.end() :]) if block else (text, "")
    inside = _lines(block[1]) if block else []
    newline = "\r\n" if "\r\n" in text else "\n"
    # raspi-config and people both add lines wherever they like.
    tail = "".join(line + newline for line in inside if line not in ("[all]", STRICT, PWM)) + tail
    filters = [line for line in _lines(head) if line.startswith("[")]
    reopening = f"[all]{newline}" if tail.strip() and filters[-1:] not in ([], ["[all]"]) else ""
    without = head + reopening + tail
    theirs = _for_all(without)
    rivals = [line for line in theirs if re.match(r"dtoverlay=pwm(-2chan)?(,|$)", line) and line != PWM]
    if PWM in settings and rivals:
        raise Stopped(f"config.txt already has '{rivals[0]}'. Remove that line, or give --no-pwm.")
    if not (ours := [line for line in settings if line not in theirs]):
        return without
    ending = newline if head and not head.endswith("\n") else ""
    return head + ending + "".join(line + newline for line in (_BEGIN, "[all]", *ours, _END)) + tail


def _lines(text: str) -> list[str]:
    return [line.strip() for line in text.splitlines() if line.strip()]


def _for_all(text: str) -> list[str]:
    """The settings that stand under no filter such as [pi4]."""
    settings, filtered = [], False
    for line in _lines(text):
        if line.startswith("["):
            filtered = line != "[all]"
        elif not filtered and not line.startswith("#"):
            settings.append(line)
    return settings
