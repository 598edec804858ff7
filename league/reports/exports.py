"""Schedules and standings as files to take away."""

from datetime import UTC, date, datetime, time, timedelta

import icalendar

from common.errors import BadInput
from common.tables import table_text
from league.league import League
from league.reports import Row, cell
from league.reports.calendar import start_of


def csv_bytes(rows: list[Row]) -> bytes:
    cells = [
        [cell(value) if isinstance(value, bool | list) else value for value in row.values()] for row in rows
    ]
    return table_text([list(rows[0]), *cells] if rows else []).encode("utf-8-sig")


def calendar_bytes(league: League) -> bytes:
    """Each dated game, at its local time or else all day. Its id stays the same when it moves."""
    calendar = icalendar.Calendar()
    for key, value in (
        ("prodid", "-//Buzzref//League//EN"),
        ("version", "2.0"),
        ("x-wr-calname", league.name),
    ):
        calendar.add(key, icalendar.vText(value))
    now = datetime.combine(date.today(), time(), UTC)  # By the day, so that one schedule gives one file.
    for game in league.fixtures.values():
        day, at = start_of(league, game)
        if day:
            start = day if at is None else datetime.combine(day, at)
            lasts = timedelta(1) if at is None else timedelta(minutes=league.plan.round_minutes)
            event = icalendar.Event()
            event.add("uid", f"{league.id}-{league.season}-{game.id}@buzzref")
            event.add("dtstamp", now)
            event.add("dtstart", start)
            event.add("dtend", start + lasts)
            event.add("summary", f"{game.away} at {game.home}")
            event.add("location", f"Board {game.board}")
            event.add("description", f"{game.title}. {game.score or ''}".strip())
            calendar.add_component(event)
    if not calendar.subcomponents:
        raise BadInput(
            f"No game of '{league.name}' has a date for a calendar. Give the first game day on the host's "
            "Set-up page, or with 'buzzref league set --first-day'."
        )
    return bytes(calendar.to_ical())
