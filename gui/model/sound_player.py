"""The system's own program for playing a sound."""

import shutil

_PLAYERS = ("paplay", "pw-play", "aplay", "afplay")


def find_player() -> str | None:
    return next(filter(None, map(shutil.which, _PLAYERS)), None)
