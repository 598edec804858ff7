"""Rulesets: the TOML files in this folder, and those that leagues write on top of them."""

import difflib
import os
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import asdict
from functools import cache
from pathlib import Path
from typing import Any

from common.errors import BadInput
from common.text import quoted, to_word
from game.rules import Rules
from game.rulesets.settings import checked, consistent
from game.rulesets.typed import read_settings

FORMAT = 1
BASE = "baefl"
MOST_FILES = 20
_FOLDER = Path(__file__).parent


@cache
def shipped() -> dict[str, str]:
    """Each ruleset that comes with Buzzref, with its opening comment."""
    files = sorted(_FOLDER.glob("*.toml"), key=lambda file: (file.stem != BASE, file.stem))
    return {file.stem: file.read_text("utf-8").splitlines()[0].removeprefix("# ") for file in files}


def load(ruleset: str | Path = BASE) -> Rules:
    """A shipped ruleset by its name, or a league's own by its path."""
    where = _find(str(ruleset), Path())
    settings = _layers(where, [])
    settings.setdefault("name", where.stem)
    return with_settings(_base(), settings, f"'{ruleset}'")


def own_files(ruleset: str) -> list[Path]:
    """A league's file and those that it inherits from, as far as they can be read."""
    read: list[Path] = []
    with suppress(BadInput):
        _layers(_find(ruleset, Path()), read)
    return [path for path in filter(os.path.isfile, read) if path.parent != _FOLDER]


def load_shipped(name: str) -> Rules:
    """For a name out of someone else's file, which must not lead to other files."""
    if _slug(name) not in shipped():
        raise _unknown(name, "")
    return _shipped_rules(_slug(name))


def with_settings(rules: Rules, settings: Mapping[str, Any], source: str) -> Rules:
    """Lay house rules over a ruleset. `source` says where they came from, for messages."""
    return consistent(Rules(**{**asdict(rules), **checked(settings, source)}), source)


def differences(rules: Rules) -> dict[str, Any]:
    """The settings that are not BAEFL's."""
    return {key: value for key, value in asdict(rules).items() if value != getattr(_base(), key)}


@cache
def _shipped_rules(name: str) -> Rules:
    return load(name)


@cache
def _base() -> Rules:
    return Rules(**checked(read_settings(_FOLDER / f"{BASE}.toml"), BASE))


def _slug(name: str) -> str:
    return to_word(name).replace("_", "-")


def _find(ruleset: str, beside: Path) -> Path:
    name = _slug(ruleset)
    if name in shipped():
        return _FOLDER / f"{name}.toml"
    if any(mark in name for mark in "./\\"):
        return beside / ruleset
    raise _unknown(ruleset, ", or give a .toml file")


def _unknown(ruleset: str, or_else: str) -> BadInput:
    nearest = difflib.get_close_matches(_slug(ruleset)[:60], shipped(), 1)
    hint = f"Did you mean '{nearest[0]}'? " if nearest else ""
    return BadInput(
        f"There is no ruleset {quoted(ruleset)}. {hint}Choose one of {', '.join(shipped())}{or_else}."
    )


def _layers(path: Path, read: list[Path], heirs: tuple[Path, ...] = ()) -> dict[str, Any]:
    read.append(path)
    own = read_settings(path)
    if path.resolve() in heirs:
        raise BadInput(f"The ruleset '{path}' inherits from itself. Remove one 'inherits' from the circle.")
    if len(read) > MOST_FILES:
        raise BadInput(f"'{read[0]}' inherits from more than {MOST_FILES} files. Merge some of them.")
    if not own:
        raise BadInput(f"'{path}' has no settings in it. 'buzzref rules show' prints some to start from.")
    version, parents = own.pop("format", FORMAT), own.pop("inherits", [])
    if str(version).removesuffix(".0") != str(FORMAT):
        raise BadInput(
            f"'{path}' has format {quoted(version)}, and this Buzzref reads {FORMAT}. Update Buzzref."
        )
    parents = [parents] if isinstance(parents, str) else parents
    if not isinstance(parents, list) or not all(isinstance(parent, str) for parent in parents):
        raise BadInput(
            f"'{path}': inherits must name a ruleset in quotes, or a list of them, not {quoted(parents)}."
        )
    settings: dict[str, Any] = {}
    for parent in parents:
        found = _find(parent, path.parent)
        if not os.path.isfile(found):  # noqa: PTH113  (Path's own test raises on a name that is too long.)
            raise BadInput(
                f"'{path}' inherits from {quoted(parent)}, and there is no such file. Put it beside this one."
            )
        if found != _FOLDER / f"{BASE}.toml":  # It lies under everything, wherever a list names it.
            settings |= _layers(found, read, (*heirs, path.resolve()))
    settings.pop("name", None)
    return settings | checked(own, f"'{path}'")
