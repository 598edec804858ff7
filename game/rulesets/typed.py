"""A ruleset's file as people type it: TOML, or near enough that its meaning is plain."""

import json
import re
import tomllib
from pathlib import Path
from typing import Any

from common.errors import BadInput
from common.text import quoted, read_text, to_word

MOST_BYTES = 100_000
MOST_LINE = 2_000
"""tomllib's cost grows with the square of a key's length."""
_STRAIGHT = str.maketrans("“”„‘’", '"""\'\'')  # noqa: RUF001
_SETTING = re.compile(r"\s*(?P<key>[A-Za-z][\w -]*)[=:](?P<value>.*)")
_HOW = 'Write one setting a line, as in period_minutes = 12.5 or tackling = "front_only".'


def read_settings(path: Path) -> dict[str, Any]:
    """Each is a plain value or a list of them, and is still to be checked."""
    lines = re.split(r"\r\n?|\n", read_text(path, MOST_BYTES).replace("\xa0", " "))
    for number, line in enumerate(lines, 1):
        if len(line) > MOST_LINE and not line.lstrip().startswith("#"):
            raise BadInput(f"'{path}', line {number}: it has over {MOST_LINE:,} characters. {_HOW}")
    parsed = _toml("\n".join(lines))
    if isinstance(parsed, Exception):
        parsed = _toml("\n".join(map(_mended, lines)))
    if isinstance(parsed, Exception):
        raise _refusal(path, parsed, lines)
    settings: dict[str, Any] = {}
    for key, value in parsed.items():
        if isinstance(value, dict):
            raise BadInput(f"'{path}': a ruleset has no sections. Remove the line {quoted(f'[{key}]')}.")
        if not all(map(_is_plain, value if isinstance(value, list) else [value])):
            raise BadInput(f"'{path}': the value of {quoted(key)} is not one that a setting can have. {_HOW}")
        if to_word(key) in settings:
            raise BadInput(f"'{path}' sets {quoted(key)} twice. Keep one of the lines.")
        settings[to_word(key)] = value
    return settings


def _toml(text: str) -> dict[str, Any] | Exception:
    try:
        return tomllib.loads(text)
    except (ValueError, RecursionError) as error:
        return error


def _mended(line: str) -> str:
    """Word processors curl the quotes, and people leave them out or write 'Period minutes: 12,5'."""
    if not isinstance(_toml(line), Exception):
        return line
    if line.startswith("```"):  # Copied from the manual or a chat.
        return ""
    line = line.translate(_STRAIGHT)
    if not (found := _SETTING.fullmatch(line)):
        return line
    key, value = to_word(found["key"]), found["value"].strip()
    if value[:1] not in "\"'[{" and isinstance(_toml(f"key = {value}"), Exception):
        bare = value.partition(" #")[0].strip()
        value = json.dumps(re.split(", *", bare) if key == "inherits" else bare, ensure_ascii=False)
    return f"{json.dumps(key, ensure_ascii=False)} = {value}"


def _is_plain(value: object) -> bool:
    return not isinstance(value, list | dict) and not (isinstance(value, int) and abs(value) > 1e18)


def _refusal(path: Path, error: Exception, lines: list[str]) -> BadInput:
    found = re.search(r"at line (\d+)", str(error))
    number = int(found[1]) if found else len(lines)
    if not found and "end of document" not in str(error):
        return BadInput(f"'{path}' is not a ruleset. {_HOW}")
    while number > 1 and not lines[number - 1].strip():
        number -= 1
    problem = "sets something twice. Keep one of the lines." if "overwrite" in str(error) else None
    said = problem or f"is not a setting. {_HOW} Start any other line with #."
    return BadInput(f"'{path}', line {number}: {quoted(lines[number - 1].strip())} {said}")
