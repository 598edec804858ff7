"""Each setting's help text and the values that it may take."""

import difflib
import json
from collections.abc import Mapping
from dataclasses import dataclass
from enum import StrEnum
from functools import cache
from pathlib import Path
from typing import Annotated, Any, Literal, get_args, get_origin, get_type_hints

from common.errors import BadInput
from common.text import MOST_NAME, is_name, quoted, tidy, to_number
from game.rules import Range, Rules


@dataclass(frozen=True, slots=True)
class Setting:
    """One setting, as the house rules screen shows and checks it."""

    key: str
    section: str
    help: str
    kind: type
    choices: tuple[Any, ...] = ()
    between: Range | None = None

    @property
    def takes(self) -> str:
        if self.choices:
            return " or ".join(toml_value(choice) for choice in self.choices)
        if self.between:
            whole = "whole " if self.kind is int else ""
            return f"a {whole}number from {self.between.low:g} to {self.between.high:g}"
        return f"text of 1 to {MOST_NAME} characters"

    def value(self, given: Any) -> Any:
        """The value in the setting's own type, or None. Text will do, as a sheet holds nothing else."""
        text = tidy(str(given))
        if self.choices:
            word = text.lower().replace(" ", "_").replace("-", "_").removesuffix(".0")
            word = {"yes": "true", "on": "true", "no": "false", "off": "false"}.get(word, word)
            return next((choice for choice in self.choices if str(choice).lower() == word), None)
        if self.between is None:
            return text if isinstance(given, str) and is_name(text) else None
        number = float(given) if isinstance(given, float) else to_number(text)
        if number is None or not self.between.low <= number <= self.between.high:
            return None
        return number if self.kind is float else int(number) if number.is_integer() else None


@cache
def settings() -> dict[str, Setting]:
    """In the order of BAEFL's file, whose comments are the help texts."""
    hints = get_type_hints(Rules, include_extras=True)
    found: dict[str, Setting] = {}
    section, comment = "", list[str]()
    for line in Path(__file__).with_name("baefl.toml").read_text("utf-8").splitlines():
        if line.startswith("## "):
            section = line[3:]
        elif line.startswith("# "):
            comment.append(line[2:])
        elif line:
            key = line.partition(" =")[0]
            found[key] = _setting(
                key, section, " ".join(comment) or "What the ruleset is called.", hints[key]
            )
        else:
            comment = []
    return found


def _setting(key: str, section: str, text: str, hint: Any) -> Setting:
    if get_origin(hint) is Annotated:
        kind, between = get_args(hint)
        return Setting(key, section, text, kind, between=between)
    if get_origin(hint) is Literal:
        return Setting(key, section, text, type(get_args(hint)[0]), get_args(hint))
    choices = (True, False) if hint is bool else tuple(hint) if issubclass(hint, StrEnum) else ()
    return Setting(key, section, text, hint, choices)


def checked(given: Mapping[str, Any], source: str) -> dict[str, Any]:
    values = {}
    for key, value in given.items():
        setting = settings().get(key)
        if setting is None:
            nearest = difflib.get_close_matches(key[:60], [*settings(), "inherits"], 1, cutoff=0)[0]
            raise BadInput(
                f"{source}: there is no setting {quoted(key)}. Did you mean '{nearest}'? "
                "'buzzref rules show' lists them all."
            )
        values[key] = setting.value(value)
        if value == "":
            raise BadInput(f"{source}: the value of {key} is missing. Give {setting.takes}.")
        if values[key] is None:
            raise BadInput(f"{source}: {key} must be {setting.takes}, not {quoted(value)}.")
    return values


def consistent(rules: Rules, source: str) -> Rules:
    keys = [f"kickoff_{band}_to" for band in ("out_of_bounds", "end_zone", "five", "ten")]
    rolls = [getattr(rules, key) for key in keys]
    if rolls != sorted(rolls):
        raise BadInput(f"{source}: the kickoff table must rise, but {', '.join(keys)} are {rolls}.")
    if rules.medium_pass_in > rules.long_pass_in:
        raise BadInput(
            f"{source}: a medium pass cannot be longer than a long one, but medium_pass_in is "
            f"{rules.medium_pass_in:g} and long_pass_in is {rules.long_pass_in:g}."
        )
    return rules


def toml_value(value: Any) -> str:
    whole = isinstance(value, float) and value.is_integer()
    return json.dumps(int(value) if whole else value, ensure_ascii=False)
