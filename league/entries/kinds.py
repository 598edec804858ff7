"""Every kind of entry, and making one from what was typed."""

import operator
from collections.abc import Mapping
from datetime import date
from functools import reduce
from typing import Any

import msgspec

from common.errors import BadInput
from league.entries import competition, scheduling, teams
from league.entries.entry import LeagueEntry, Reversal
from league.league import League
from league.questions import answers, questions
from league.season import absences, conduct, draft, hearings, picks, rosters, trades, turnover

TOPICS: dict[str, tuple[type[LeagueEntry], ...]] = {
    "games": (
        *(competition.GameResult, competition.Forfeit, competition.Void, competition.Move),
        *(competition.Withdrawal, competition.TieRuling, competition.Name),
    ),
    "teams": (teams.LateTeam, teams.Rename),
    "boards": (scheduling.BoardInUse,),
    "rosters": (rosters.NewRoster, rosters.Signing, rosters.Release, rosters.WeighIn, rosters.Activation),
    "trades": (trades.Trade, trades.Window),
    "draft": (draft.Selection, draft.Claim, picks.Payment, turnover.Expansion, turnover.NextSeason),
    "coaches": (
        *(conduct.Penalty, conduct.Deadlines, conduct.Deduction, absences.Absence),
        *(conduct.Dues, conduct.NewCoach, conduct.CoachStanding),
    ),
    "hearings": (hearings.Protest, hearings.ProtestVerdict, hearings.Vote, hearings.Approval),
}
TYPED = {kind.kind(): kind for kinds in TOPICS.values() for kind in kinds}
"""Those that people fill in."""
TOPIC_OF = {kind.kind(): topic for topic, kinds in TOPICS.items() for kind in kinds}
_OTHERS = (scheduling.Schedule, competition.Results, turnover.Procedures, Reversal)
DECODER: msgspec.json.Decoder[LeagueEntry] = msgspec.json.Decoder(
    reduce(operator.or_, (*TYPED.values(), *_OTHERS))
)


def is_on(kind: type[LeagueEntry], league: League) -> bool:
    return not kind.needs or league.books.settings.allow(kind.needs)


def typed_entry(
    kind: type[LeagueEntry], typed: Mapping[str, str | None], league: League, today: date
) -> LeagueEntry:
    # An expansion team has picks and a roster before it has games.
    early = kind in (*TOPICS["rosters"], trades.Trade, draft.Selection, teams.Rename)
    values: dict[str, Any] = {"day": today} | answers(
        kind, typed, picks.drafting(league) if early else league.clubs
    )
    if missing := [q.ask.label for q in questions(kind) if q.required and q.name not in values]:
        raise BadInput(f"'{missing[0]}' is empty. Fill it in.")
    if kind is competition.GameResult:
        values["dated"] = bool((typed.get("day") or "").strip())
    return kind(**values)
