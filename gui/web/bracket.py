"""Where each match and each line of a bracket is drawn."""

from collections import defaultdict
from dataclasses import dataclass, field
from itertools import count

from league.league import League
from league.playoffs.draw import Match, Slot
from league.reports import cell
from league.reports.calendar import start_of

WIDTH, HEIGHT = 270, 64
"""Of a match's box."""
_ACROSS, _DOWN, _TITLE, _HEADING = 298, 69, 28, 24
_FITS_A_SCREEN = 1300
_SMALLEST_TYPE, _MOST_LETTERS = 13, 48


@dataclass
class Side:
    """One line of a match's box."""

    slot: Slot
    score: str
    won: bool

    @property
    def name(self) -> str:
        name = str(self.slot)
        return name if len(name) <= _MOST_LETTERS else name[: _MOST_LETTERS - 1] + "…"

    @property
    def room(self) -> int:
        return WIDTH - (52 if self.score else 16)

    @property
    def type_size(self) -> float:
        """Smaller for a long name, which is then shown whole."""
        usual = 19 if self.slot.team else 14
        return round(max(_SMALLEST_TYPE, min(usual, self.room / self._ems)), 1)

    @property
    def is_squeezed(self) -> bool:
        """It is too long even in the smallest type, and is drawn narrower."""
        return _SMALLEST_TYPE * self._ems > self.room

    @property
    def _ems(self) -> float:
        """Its width in the widest typefaces that browsers use."""
        width = sum(_letter_ems(letter) for letter in self.name)
        return max(1, width * (1.15 if self.won else 1))


def _letter_ems(letter: str) -> float:
    if letter in " .,'ijlIft":
        return 0.36
    if letter in "mwMW" or ord(letter) > 0x2000:
        return 1
    return 0.78 if letter.isupper() else 0.63


@dataclass
class Box:
    """A match in its place."""

    match: Match
    x: int
    y: int
    sides: list[Side]

    @property
    def label(self) -> str:
        number = self.match.title.rpartition(" ")[2] if self.match.title != self.match.stage else ""
        return f"{self.match.conference or ('Match' if number else '')} {number}".strip()

    def place(self, league: League) -> str:
        """Of the game that is next, or else of the last. Its start says more than its round's number."""
        where = self.match.games[-1] if self.match.games else self.match
        day, at = (None, None) if self.match.winner else start_of(league, where)
        is_one_day = not league.plan.rounds_a_day and day == league.plan.first_day
        start = " ".join(filter(None, ("" if is_one_day or not day else f"{day:%b} {day.day}", cell(at))))
        return f"{start or f'Round {where.round}'} · Board {where.board}"


@dataclass
class BracketDrawing:
    """All of the playoffs, with each half or stage below the one before."""

    boxes: list[Box] = field(default_factory=list)
    lines: list[str] = field(default_factory=list)
    """As SVG paths."""
    titles: list[tuple[int, str]] = field(default_factory=list)
    headings: list[tuple[int, int, str]] = field(default_factory=list)
    width: int = 0
    height: int = 0

    @property
    def fits_a_screen(self) -> bool:
        return self.height <= _FITS_A_SCREEN


def draw_bracket(matches: list[Match]) -> BracketDrawing:
    parts = defaultdict(list)
    for match in matches:
        parts[_part(match)].append(match)
    drawing = BracketDrawing()
    for title, own in parts.items():
        if len(parts) > 1:
            drawing.height += _TITLE
            drawing.titles.append((drawing.height - 6, title))
        _draw_part(drawing, own)
    return drawing


def _part(match: Match) -> str:
    halves = {"W": "winners’ half", "F": "winners’ half", "L": "losers’ half", "T": "play-ins"}
    half = halves.get(match.code[0], "playoffs")
    return f"{match.conference} {half}" if match.conference and half != "playoffs" else half.capitalize()


def _draw_part(drawing: BracketDrawing, matches: list[Match]) -> None:
    winners = {f"Winner of {match.title}": match for match in matches}
    order = {match.title: place for place, match in enumerate(matches)}
    feeders = {
        match.title: sorted(
            (winners[slot.source] for slot in (match.home, match.away) if slot.source in winners),
            key=lambda feeder: order[feeder.title],
        )
        for match in matches
    }
    columns = _columns(matches, feeders)
    rows, top = _rows(matches, feeders, columns), drawing.height + _HEADING
    boxes, headed = dict[str, Box](), set[int]()
    for match in matches:
        x, y = columns[match.title] * _ACROSS, top + round(rows[match.title] * _DOWN)
        fed = [boxes[feeder.title] for feeder in feeders[match.title]]
        boxes[match.title] = Box(match, x, y, _sides(match))
        for box in fed:
            drawing.lines.append(f"M{box.x + WIDTH} {box.y + HEIGHT // 2}H{x - 14}V{y + HEIGHT // 2}H{x}")
        if x not in headed:
            headed.add(x)
            stage = match.stage.removeprefix(match.conference).strip().capitalize()
            drawing.headings.append(
                (x, top - 7, f"{stage}, best of {match.best_of}" if match.best_of > 1 else stage)
            )
    drawing.boxes += boxes.values()
    drawing.width = max(drawing.width, max(headed) + WIDTH)
    drawing.height = max(box.y for box in boxes.values()) + _DOWN


def _columns(matches: list[Match], feeders: dict[str, list[Match]]) -> dict[str, int]:
    """A column for each stage. Play-ins have no stages, and follow the games that feed them."""
    codes = sorted({match.code for match in matches}, key=lambda code: (code[0] in "FC", int(code[1:] or 0)))
    columns: dict[str, int] = {}
    for match in matches:
        after = (columns[feeder.title] + 1 for feeder in feeders[match.title])
        columns[match.title] = max([codes.index(match.code), *after])
    return columns


def _rows(matches: list[Match], feeders: dict[str, list[Match]], columns: dict[str, int]) -> dict[str, float]:
    """Each match lies midway between those that feed it. Until reseeding says which, all are spread out."""
    feeding = {feeder.title for fed in feeders.values() for feeder in fed}
    last = [match for match in matches if match.title not in feeding]
    rows: dict[str, float] = {}
    if len(last) > 1:
        by_column = defaultdict(list)
        for match in matches:
            by_column[columns[match.title]].append(match)
        most = max(map(len, by_column.values()))
        for column in by_column.values():
            rows |= {match.title: (n + 0.5) * most / len(column) - 0.5 for n, match in enumerate(column)}
        return rows
    free = count()

    def place(match: Match) -> float:
        fed = [place(feeder) for feeder in feeders[match.title]]
        rows[match.title] = sum(fed) / len(fed) if fed else next(free)
        return rows[match.title]

    place(last[0])
    return rows


def _sides(match: Match) -> list[Side]:
    """The visitors first, as on every page."""
    slots = [match.away, match.home]
    return [Side(slot, _score(match, slot), bool(slot.team) and slot.team == match.winner) for slot in slots]


def _score(match: Match, slot: Slot) -> str:
    score = match.games[0].score if match.games else None
    if score is None:
        return ""
    if match.best_of > 1:
        return str(match.wins(slot))
    if score.forfeit:
        return "W" if slot.team == score.winner else "F"
    return str(score.home_score if slot.team == score.home else score.away_score)
