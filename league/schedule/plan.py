"""The shape of a competition."""

from datetime import date, datetime, time, timedelta
from typing import Annotated, Any, Literal

import msgspec

from game import rulesets
from league.questions import Ask

MOST_BOARDS = 640


class Plan(msgspec.Struct, frozen=True, kw_only=True):
    """The format, the boards and the calendar."""

    format: Annotated[
        Literal["round-robin", "divisions", "pools", "knockout"],
        Ask(
            "Format",
            "round-robin: all play all; divisions: then playoffs for winners and wild cards; "
            "pools: groups, then a bracket; knockout: a bracket only, seeded as the teams are listed",
        ),
    ] = "round-robin"
    boards: Annotated[int, Ask("Boards", "0 for as many as a round needs", 0, MOST_BOARDS)] = 0
    meetings: Annotated[int, Ask("Meetings", "how often each pair of teams plays", 1, 200)] = 1
    advance: Annotated[
        int,
        Ask("Teams in the playoffs", "of the round robin, or of each pool (0 is none, or 2 a pool)", 0, 256),
    ] = 0
    elimination: Annotated[Literal["single", "double"], Ask("Elimination", "out after one loss, or two")] = (
        "single"
    )
    pools: Annotated[int, Ask("Pools", "how many, unless the teams have divisions", 1, 26)] = 2
    division_meetings: Annotated[int, Ask("Extra meetings", "of teams in one division", 0, 200)] = 0
    wild_cards: Annotated[int, Ask("Wild cards", "in each conference", 0, 64)] = 0
    series: Annotated[int, Ask("Games in a series", "playoffs are the best of this many", 1, 9)] = 1
    reseed: Annotated[bool, Ask("Reseed", "match the best record with the worst after each round")] = False
    play_ins: Annotated[bool, Ask("Play-in games", "play off ties for a title or a berth")] = False
    first_day: Annotated[date | None, Ask("First game day", "gives each game a date")] = None
    rounds_a_day: Annotated[int, Ask("Rounds a game day", "0 puts all on one day", 0, 999)] = 0
    days_apart: Annotated[int, Ask("Days between game days", "", 1, 366)] = 7
    starts_at: Annotated[time | None, Ask("First round starts at", "gives each game a time")] = None
    round_minutes: Annotated[int, Ask("Minutes between rounds", "from start to start", 1, 1440)] = 90
    out: tuple[int, ...] = ()
    """The boards that are out of use."""
    rules: dict[str, Any] = {}
    """The ruleset's settings that are not BAEFL's, kept so that its file is never needed again."""

    @property
    def pairing(self) -> tuple[object, ...]:
        """What decides who plays whom before the playoffs."""
        if self.format == "knockout":
            return ()
        return (self.format == "pools" and self.pools, self.meetings, self.division_meetings)

    @property
    def shape(self) -> tuple[object, ...]:
        """What decides the playoffs' matches."""
        bracket = (self.elimination, self.series, self.reseed, self.play_ins)
        return self.format, self.advance, self.wild_cards, *bracket

    def in_use(self, boards: int) -> list[int]:
        return [board for board in range(1, boards + 1) if board not in self.out] or [1]

    def time_of(self, round_number: int) -> time | None:
        """None also for a round that would start after midnight."""
        if self.starts_at is None:
            return None
        earlier = (round_number - 1) % self.rounds_a_day if self.rounds_a_day else round_number - 1
        start = datetime.combine(date.min, self.starts_at) + timedelta(minutes=earlier * self.round_minutes)
        return start.time() if start.date() == date.min else None

    @property
    def rules_name(self) -> str:
        return str(self.rules.get("name", rulesets.load().name))

    def changed_rules(self, old: "Plan") -> list[str]:
        """Another ruleset is named. Within one, each setting that differs is."""
        if self.rules_name != old.rules_name:
            return [f"Rules: from {old.rules_name} to {self.rules_name}."]
        return [
            f"Rule {name}: from {old.rules.get(name, 'the usual')} to {self.rules.get(name, 'the usual')}."
            for name in old.rules | self.rules
            if old.rules.get(name) != self.rules.get(name)
        ]

    def day_of(self, round_number: int) -> date | None:
        if self.first_day is None or not self.rounds_a_day:
            return self.first_day
        days = (round_number - 1) // self.rounds_a_day * self.days_apart
        return self.first_day + timedelta(min(days, (date.max - self.first_day).days - 366))
