"""Naming files after users' words."""

import re
from collections.abc import Callable
from pathlib import Path


def file_name(text: str) -> str:
    """Users' words as one name that any system takes."""
    return re.sub(r"[^\w ()+-]", "_", text).encode()[:120].decode(errors="ignore").strip() or "_"


def unused(folder: Path, name: str, suffix: str, taken: Callable[[Path], bool] = Path.exists) -> Path:
    path, number = folder / f"{file_name(name)}{suffix}", 1
    while taken(path):
        number += 1
        path = folder / f"{file_name(name)} ({number}){suffix}"
    return path
