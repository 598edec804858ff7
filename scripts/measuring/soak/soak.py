"""A day at the table, from the first toss to the last audit."""

import time
from contextlib import closing

from scripts.measuring.soak.day import Day
from scripts.measuring.soak.faults import FAULTS
from scripts.measuring.soak.referee import Referee
from scripts.measuring.soak.schedule import Schedule
from scripts.measuring.soak.wiring import PATIENCE_S, Stuck, alive, wait_for

# The board, the share of the day by which the sitting ends, and the faults that it is spared.
# The last sitting keeps one console and one loop alive, so that a slow leak has time to show.
SITTINGS = (
    ("gpio", 0.15, {"serial cable unplugged"}),
    ("serial", 0.3, {"guard killed"}),
    ("serial", 1.0, {"guard killed", "console killed", "loop killed", "loop hung"}),
)
_MOST_IDLE_TURNS = 600


def soak(folder, hours, seed, *, every_s=240, faults=tuple(FAULTS), sittings=SITTINGS, **options):
    with closing(Day(folder, seed, **options)) as day:
        day.faults, referee = Schedule(day, every_s), Referee(day)
        day.programs.start_broker()
        day.programs.start_host()
        try:
            for board, share, spared in sittings:
                _connect(day, board)
                day.faults.deal([name for name in faults if name not in spared])
                _play(day, referee, lambda until_s=share * hours * 3600: day.game_s >= until_s)
                day.faults.deal([])
                _play(day, referee, lambda: not day.faults.under_way and not day.motor.on and _well(referee))
            _await_the_host(day)
            _quit(day)
        except Stuck as stuck:
            day.complain("progress", f"{stuck} The screen was: {referee.screen and referee.screen[:5]}")
        day.programs.close()
        day.ledger.audit()
        if (filed := day.programs.host_scores()) != (finals := day.ledger.finals()):
            day.complain("league", f"The screen showed {finals}, and the host has {filed}.")
        day.gauges.judge()
        if count := day.programs.tracebacks():
            day.complain("errors", f"The logs hold {count} tracebacks.")
    return day


def _connect(day, board):
    if day.programs.line and board != day.board:
        _quit(day)
    day.board = board
    if not day.programs.line:
        day.open_console()


def _quit(day):
    day.programs.quit_console()
    wait_for("the rig to end", lambda: not (alive(day.wiring.loop_pid) or alive(day.wiring.guard_pid)))


def _play(day, referee, done):
    """A game that stands still, with every fault mended, has failed to recover."""
    idle, mark = 0, None
    while not done():
        referee.turn()
        day.faults.poll()
        now = (
            [(one.game, one.situation) for one in day.ledger.latest.values()][-1:],
            day.faults.struck.total(),
        )
        idle, mark = idle + (not day.motor.on) if now == mark else 0, now
        if idle > _MOST_IDLE_TURNS:
            day.window("photograph", day.folder / "stuck.png")
            raise Stuck("The game does not go on.")


def _well(referee):
    return referee.screen is not None and "✓ Camera  ✓ Board" in referee.screen.words


def _await_the_host(day):
    deadline_s = time.monotonic() + PATIENCE_S / 4
    while day.programs.host_scores() != day.ledger.finals() and time.monotonic() < deadline_s:
        day.window("refresh")
        time.sleep(0.5)
