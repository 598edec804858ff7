"""Every kind of entry, and making one from what was typed."""

import operator
from collections.abc import Mapping
from datetime import date
from functools import reduce

import msgspec

from controller.league.entries import competition, scheduling
from controller.league.entries.entry import Entry, Reversal
from controller.league.league import League
from controller.league.questions import answers, questions
from controller.league.season import absences, conduct, draft, hearings, picks, rosters, trades, turnover
from vision.errors import BadInput

TOPICS: dict[str, tuple[type[Entry], ...]] = {
    "games": (
        *(competition.Result, competition.Forfeit, competition.Void, competition.Move),
        *(competition.Withdrawal, competition.Ruling, competition.Name),
    ),
    "rosters": (rosters.Roster, rosters.Signing, rosters.Release, rosters.WeighIn, rosters.Activation),
    "trades": (trades.Trade, trades.Window),
    "draft": (draft.Selection, draft.Claim, picks.Payment, turnover.Expansion, turnover.NextSeason),
    "coaches": (
        *(conduct.Penalty, conduct.Deadlines, conduct.Deduction, absences.Absence),
        *(conduct.Dues, conduct.Coach, conduct.Standing),
    ),
    "hearings": (hearings.Protest, hearings.Verdict, hearings.Vote, hearings.Approval),
}
TYPED = {kind.kind(): kind for kinds in TOPICS.values() for kind in kinds}
"""Those that people fill in."""
_OTHERS = (scheduling.Schedule, competition.Results, turnover.Procedures, Reversal)
DECODER: msgspec.json.Decoder[Entry] = msgspec.json.Decoder(reduce(operator.or_, (*TYPED.values(), *_OTHERS)))


def is_on(kind: type[Entry], league: League) -> bool:
    return not kind.needs or league.books.settings.allow(kind.needs)


def typed_entry(kind: type[Entry], typed: Mapping[str, str | None], league: League, today: date) -> Entry:
    # An expansion team has picks and a roster before it has games.
    early = kind in (*TOPICS["rosters"], trades.Trade, draft.Selection)
    values = {"day": today} | answers(kind, typed, picks.drafting(league) if early else league.clubs)
    if missing := [q.ask.label for q in questions(kind) if q.required and q.name not in values]:
        raise BadInput(f"'{missing[0]}' is empty. Fill it in.")
    return kind(**values)
