"""The playbook's plain text, read and written. docs/playing-alone.md describes it."""

import difflib
import re
from dataclasses import dataclass, field, replace
from itertools import combinations
from typing import Any

from common.errors import BadInput
from common.text import is_printable, quoted, tidy, to_number, to_word
from game.solitaire.plays import MOST_FIGURES, BookPlay, PlayKind, Spot, When

FORMAT = 1
MOST_PLAYS = 200
MOST_LETTERS = 40
_FORMATIONS = {"offense": True, "offence": True, "defense": False, "defence": False}
_PLAYS = {"run": PlayKind.RUN, "pass": PlayKind.PASS, "call": PlayKind.DEFENSE}
_SETTINGS = ("format", "built_in_plays", "when", "throw_at")
_TAKES = "on the line, back 2, middle, left 3, right 3, turn left 20, carries, throws, target 1"
_NUMBERED = {
    "back": ("back", 1, 20),
    "left": ("right", -1, 40),
    "right": ("right", 1, 40),
    "turn left": ("turn_deg", -1, 180),
    "turn right": ("turn_deg", 1, 180),
    "target": ("target", 1, MOST_FIGURES),
}
"""Each word that takes a number: what it sets, with which sign, and the greatest number."""
_PLAIN = {"on the line": "back", "middle": "right", "straight": "turn_deg"}
_WORDS = re.compile(f"(?<![a-z])({'|'.join([*_NUMBERED, *_PLAIN, 'carries', 'throws'])})(?![a-z])")


@dataclass(frozen=True, slots=True)
class WrittenPlay:
    """A play, and the lines of the text that would go with it if it were removed."""

    play: BookPlay
    lines: range


@dataclass(frozen=True, slots=True)
class PlaybookText:
    """All that one playbook file says."""

    plays: tuple[WrittenPlay, ...] = ()
    built_in: bool = True
    """Buzzref's own plays are called too."""


class _Mistake(Exception):
    """In the line that is being read, unless it names another."""

    def __init__(self, words: str, line: int | None = None) -> None:
        super().__init__(words)
        self.line = line


@dataclass
class _Block:
    """A formation or a play, as far as it has been read."""

    name: str
    first: int
    last: int
    offense: bool
    spots: dict[str, Spot] = field(default_factory=dict)
    said_at: dict[str, int] = field(default_factory=dict)
    """The line of each figure and setting that this block has given."""
    kind: PlayKind | None = None
    settings: dict[str, Any] = field(default_factory=dict)


def parse(text: str, source: str) -> PlaybookText:
    """Raises `BadInput` for the first mistake, naming `source` and the line."""
    reader, number = _Reader(), 0
    try:
        for number, line in enumerate(text.splitlines(), 1):
            if said := tidy(re.split(r"#(?!\d)", line)[0]):
                reader.read(said, number)
        reader.end_formation()
    except _Mistake as mistake:
        raise BadInput(f"'{source}', line {mistake.line or number}: {mistake}") from None
    return PlaybookText(tuple(reader.plays), reader.built_in)


def written(play: BookPlay) -> str:
    """The play under a formation of its own."""
    lines = [f"{'Offense' if play.offense else 'Defense'}: {play.formation}"]
    lines += [f"  {spot.name}: {_place(spot)}" for spot in play.spots]
    lines.append(f"{play.kind.capitalize() if play.offense else 'Call'}: {play.name}")
    if play.when != frozenset(When):
        lines.append(f"  When: {', '.join(when for when in When if when in play.when)}")
    if play.kind is PlayKind.PASS:
        lines.append(f"  Throw at: {play.throw_yd:g}")
    if play.carrier:
        lines.append(f"  {play.carrier.name}: {'carries' if play.kind is PlayKind.RUN else 'throws'}")
    lines += [f"  {spot.name}: target {spot.target}" for spot in play.targets]
    return "\n".join(lines) + "\n"


def checked_name(text: str, what: str) -> str:
    """A name that reads back from the text as it was written."""
    name = tidy(text)
    if not 0 < len(name) <= MOST_LETTERS or not is_printable(name) or re.search(r"#(?!\d)", name):
        raise BadInput(f"{what} needs a name of 1 to {MOST_LETTERS} letters with no #, not {quoted(text)}.")
    return name


def _place(spot: Spot) -> str:
    def side(amount: float) -> str:
        return f"{'right' if amount > 0 else 'left'} {abs(amount):g}"

    words = [f"back {spot.back:g}" if spot.back else "on the line"]
    words.append(side(spot.right) if spot.right else "middle")
    if spot.turn_deg:
        words.append(f"turn {side(spot.turn_deg)}")
    return ", ".join(words)


class _Reader:
    """Takes the lines in order, and makes a play of each block that ends."""

    def __init__(self) -> None:
        self.plays: list[WrittenPlay] = []
        self.built_in = True
        self._formation: _Block | None = None
        self._play: _Block | None = None
        self._plays_before_formation = 0

    def read(self, line: str, number: int) -> None:
        head, colon, rest = (part.strip() for part in line.partition(":"))
        key = to_word(head)
        if not colon:
            raise _Mistake(
                f"{quoted(line)} has no colon. Write a line like 'Run: Sweep' or 'Halfback: back 2, left 1', "
                "or put # in front of a remark."
            )
        if key == "format":
            _check_format(rest)
        elif key == "built_in_plays":
            self.built_in = _yes(rest)
        elif key in _FORMATIONS:
            self.end_formation()
            self._formation = _Block(_name(rest, "a formation"), number, number, _FORMATIONS[key])
        elif key in _PLAYS:
            self._begin_play(_PLAYS[key], _name(rest, "a play"), number)
        elif block := self._play or self._formation:
            if key in block.said_at:
                raise _Mistake(
                    f"{quoted(head)} is already on line {block.said_at[key]}. Keep one of the two."
                )
            block.said_at[key] = block.last = number
            if key in _SETTINGS:
                self._read_setting(key, head, rest)
            else:
                self._read_figure(block, head, rest)
        else:
            raise _Mistake(
                f"{quoted(head)} comes before any formation. Begin one with 'Offense:' or 'Defense:'."
            )

    def end_formation(self) -> None:
        formation = self._formation
        if formation is None:
            return
        if self._play is None:
            add = "'Run:' or 'Pass:'" if formation.offense else "'Call:'"
            raise _Mistake(
                f"{quoted(formation.name)} has no play. Add {add} after its figures.", formation.first
            )
        self._end_play()
        if len(self.plays) == self._plays_before_formation + 1:  # Its formation would be left with no play.
            only = self.plays[-1]
            self.plays[-1] = replace(only, lines=range(formation.first, only.lines.stop))
        self._formation, self._plays_before_formation = None, len(self.plays)

    def _begin_play(self, kind: PlayKind, name: str, number: int) -> None:
        formation, offense = self._formation, kind is not PlayKind.DEFENSE
        if formation is None or formation.offense != offense:
            needed = "Offense:" if offense else "Defense:"
            raise _Mistake(f"this play needs a formation above it that begins with '{needed}'.")
        if not formation.spots:
            raise _Mistake(f"{quoted(formation.name)} has no figures. List them before its first play.")
        self._end_play()
        if any(same_play(name, offense, other.play) for other in self.plays):
            raise _Mistake(f"there is already a play named {quoted(name)}. Give this one another name.")
        if len(self.plays) >= MOST_PLAYS:
            raise _Mistake(f"a playbook may have {MOST_PLAYS} plays. Remove some.")
        self._play = _Block(name, number, number, offense, dict(formation.spots), kind=kind)

    def _read_setting(self, key: str, head: str, rest: str) -> None:
        play = self._play
        if play is None or (key == "throw_at" and play.kind is not PlayKind.PASS):
            raise _Mistake(f"{quoted(head)} belongs under a {'pass' if key == 'throw_at' else 'play'}.")
        if key == "when":
            play.settings["when"] = frozenset(map(_when, re.split("[,;]", rest.strip(",;. "))))
        else:
            yards = re.sub(r"(?i)\s*(yards?|yds?)\.?$", "", rest)
            play.settings["throw_yd"] = _number(yards, "throw at", 50)

    def _read_figure(self, block: _Block, head: str, rest: str) -> None:
        key = to_word(head)
        if block.kind is not None and key not in block.spots:
            names = [spot.name for spot in block.spots.values()]
            close = difflib.get_close_matches(head, [*names, "When", "Throw at"], 1)
            hint = f"Did you mean '{close[0]}'?" if close else f"It has: {', '.join(names)}."
            raise _Mistake(f"the formation has no figure named {quoted(head)}. {hint}")
        if block.kind is None and len(block.spots) == MOST_FIGURES:
            raise _Mistake(
                f"{quoted(head)} would be figure {MOST_FIGURES + 1} of {quoted(block.name)}. "
                "Remove one, or begin a play with 'Run:', 'Pass:' or 'Call:'."
            )
        spot = block.spots.get(key) or Spot(_name(head, "a figure"))
        block.spots[key] = replace(spot, **_changes(rest, block.kind))

    def _end_play(self) -> None:
        block, formation = self._play, self._formation
        if block is None:
            return
        assert formation and block.kind
        play = BookPlay(block.name, formation.name, block.kind, tuple(block.spots.values()), **block.settings)
        line_of = formation.said_at | block.said_at
        for (key, spot), (other_key, other) in combinations(block.spots.items(), 2):
            line = max(line_of[key], line_of[other_key])
            both = f"{quoted(spot.name)} and {quoted(other.name)}"
            if spot.stands_on(other):
                raise _Mistake(f"{both} stand on the same spot. Move one of them.", line)
            if spot.has_ball and other.has_ball:
                raise _Mistake(f"{both} both have the ball. Keep one.", line)
            if spot.target and spot.target == other.target:
                raise _Mistake(f"{both} are both target {spot.target}. Number them in order.", line)
        if play.offense and play.carrier is None:
            job = "carries" if play.kind is PlayKind.RUN else "throws"
            raise _Mistake(
                f"nobody has the ball in {quoted(play.name)}. Say which figure '{job}'.", block.first
            )
        if play.kind is PlayKind.PASS and not play.targets:
            raise _Mistake(f"{quoted(play.name)} has no receiver. Mark one 'target 1'.", block.first)
        self.plays.append(WrittenPlay(play, range(block.first, block.last + 1)))
        self._play = None


def same_play(name: str, offense: bool, other: BookPlay) -> bool:
    """One side cannot have two plays of one name, whatever their capitals."""
    return (name.casefold(), offense) == (other.name.casefold(), other.offense)


def _changes(text: str, kind: PlayKind | None) -> dict[str, Any]:
    """What the words after a figure's name set in his `Spot`."""
    before, *parts = _WORDS.split(text.casefold())
    if before.strip(",; ") or not parts:
        raise _Mistake(f"{quoted(before.strip(',; '))} does not place a figure. Use: {_TAKES}.")
    changes: dict[str, Any] = {}
    for word, after in zip(parts[::2], parts[1::2], strict=True):
        after = after.rstrip(",;. ").strip()
        value: float
        if word in _NUMBERED:
            sets, sign, most = _NUMBERED[word]
            unit = r"\s*(°|degrees?)$" if sets == "turn_deg" else r"\s*bases?$"
            value = sign * _number(re.sub(unit, "", after), word, most)
        elif after:
            raise _Mistake(f"{quoted(after.lstrip(',; '))} does not place a figure. Use: {_TAKES}.")
        else:
            sets, value = (_PLAIN[word], 0.0) if word in _PLAIN else ("has_ball", True)
        needs = {"carries": PlayKind.RUN, "throws": PlayKind.PASS, "target": PlayKind.PASS}.get(word, kind)
        if needs is not kind:
            raise _Mistake(f"'{word}' belongs under a line that begins with '{str(needs).capitalize()}:'.")
        if sets in changes:
            raise _Mistake(f"'{word}' goes against something else on this line. Keep one of the two.")
        if sets == "target" and (value < 1 or not float(value).is_integer()):
            raise _Mistake(f"targets are numbered 1, 2, 3 and so on, not {quoted(after)}.")
        changes[sets] = int(value) if sets == "target" else value
    if changes.get("has_ball") and "target" in changes:
        raise _Mistake("the passer cannot be his own target. Keep one of the two.")
    return changes


def _number(text: str, word: str, most: float) -> float:
    number = to_number(text)
    if number is None or not 0 <= number <= most:
        found = f", not {quoted(text)}" if text else ""
        raise _Mistake(f"'{word}' needs a number from 0 to {most:g}{found}.")
    return number


def _when(text: str) -> When:
    for when in When:
        if to_word(text) == to_word(when):
            return when
    raise _Mistake(f"{quoted(text.strip())} is not a situation. Use any of: {', '.join(When)}.")


def _name(text: str, what: str) -> str:
    try:
        return checked_name(text, what)
    except BadInput as refusal:
        raise _Mistake(str(refusal)) from None


def _yes(text: str) -> bool:
    if to_word(text) not in ("yes", "no"):
        raise _Mistake(f"'Built-in plays' takes yes or no, not {quoted(text)}.")
    return to_word(text) == "yes"


def _check_format(text: str) -> None:
    number = to_number(text)
    if number is not None and number > FORMAT:
        raise _Mistake(
            f"this Buzzref reads playbooks of format {FORMAT}, not {quoted(text)}. Update Buzzref."
        )
    if number != FORMAT:
        raise _Mistake(f"the format is {FORMAT}, not {quoted(text)}.")
