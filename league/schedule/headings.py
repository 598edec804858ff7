"""Rows in a list of teams that are headings, such as 'North Division' or 'Waiting list', and not teams."""

import re
from collections.abc import Collection
from itertools import pairwise

from common.tables import Line
from league.questions import name_key

_KIND = r"(?:division|conference|pool|group)"
_REGION = r"(?:(?:north|south|east|west){1,2}(?:ern)?|central|atlantic|pacific|american|national|[an]fc)"
_SURE = re.compile(rf"{_KIND} (?:[a-z]|\d+|[ivx]+)|(?:{_REGION} )+{_KIND}|{_KIND}:? {_REGION}", re.I)
_LIKELY = re.compile(rf".+ {_KIND}|{_KIND}:? .+|{_REGION}(?: {_REGION})?|.+:", re.I)
_OUTSIDERS = re.compile(
    r"(?:wait(?:ing)?[ -]?list(?:ed)?|waiting|stand-?by|reserves?|alternates?|substitutes?"
    r"|withdrawn|withdrawals|dropped(?: out)?|drop-?outs|cancell?ed|inactive|not playing"
    r"|maybe|interested|unconfirmed|last (?:year|season)(?:'s)?|old|archive)(?: teams| list)?",
    re.I,
)


def _bare(text: str) -> str:
    return text[:100].strip(" :*#=-_")


def is_of_outsiders(title: str) -> bool:
    """Whether a tab or a heading lists teams that are not playing."""
    return _OUTSIDERS.fullmatch(_bare(title)) is not None


def may_be_one(text: str) -> bool:
    return bool(_LIKELY.fullmatch(text[:100]) or _LIKELY.fullmatch(_bare(text))) or is_of_outsiders(text)


def _is_sure(text: str) -> bool:
    """Some could be a team's name too, as 'Joy Division' and 'The Reserves' could. These could not."""
    is_waiting = is_of_outsiders(text) and ("wait" in text.lower() or text.endswith(":"))
    return is_waiting or _SURE.fullmatch(_bare(text)) is not None


def read_headings(lines: list[Line], known: Collection[str]) -> tuple[list[Line], dict[str, list[Line]]]:
    """The teams, with the divisions and conferences that their headings give, and by heading those that are
    not playing. `known` has the keys of names that are teams for certain."""
    rows: list[str | Line] = []
    for line in lines:
        rows += [line.above] if may_be_one(line.above) else []
        rows.append(line)
    candidates = {at: text for at, row in enumerate(rows) if (text := _candidate(row, known))}
    if not _divide_the_list(candidates, len(rows)):
        candidates = {at: text for at, text in candidates.items() if _is_sure(text)}
    teams, outsiders = list[Line](), dict[str, list[Line]]()
    under, given = teams, dict[str, str]()
    for at, row in enumerate(rows):
        if (heading := candidates.get(at)) and is_of_outsiders(heading):
            under = outsiders.setdefault(_bare(heading), [])
        elif heading:
            column, name = _meaning(heading, is_above_another=at + 1 in candidates)
            under, given = teams, ({} if column == "conference" else given) | {column: name}
        elif isinstance(row, Line):
            row.cells.update({column: name for column, name in given.items() if not row.text(column)})
            under.append(row)
    return teams, {heading: own for heading, own in outsiders.items() if own}


def _candidate(row: str | Line, known: Collection[str]) -> str:
    if isinstance(row, str):
        return row
    filled = [text for text in row.cells.values() if text]
    return (
        filled[0] if len(filled) == 1 and may_be_one(filled[0]) and name_key(filled[0]) not in known else ""
    )


def _divide_the_list(candidates: dict[int, str], rows: int) -> bool:
    """Whether there are several, from the top, and each has two teams or another heading under it."""
    ends = list(pairwise([*candidates, rows]))
    sizes = [end - at - 1 for at, end in ends if not is_of_outsiders(candidates[at])]
    return 0 in candidates and sum(size > 1 for size in sizes) > 1 and 1 not in sizes


def _meaning(heading: str, is_above_another: bool) -> tuple[str, str]:
    """Its column, and the name for it."""
    name = _bare(heading)
    is_conference = is_above_another or re.search(r"\bconference\b", name, re.I)
    short = re.sub(r"(?<=\w\w) (?:division|conference)$|^(?:division|conference): ", "", name, flags=re.I)
    return "conference" if is_conference else "division", short
