"""One `buzzref speed` command: which board it is about, its stored speed, and its table."""

import argparse
import json
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Any

from buzzref.boards import speed_store
from buzzref.home import home
from buzzref.terminal import attended, say
from common.errors import BadInput
from common.file_kinds import FileKind
from common.files import check_output, check_replacement, output
from controller.board.agreement import Cause, Speed
from controller.board.interface import Board
from controller.board.speed.match import which_way
from controller.board.speed.store import MATCH, SIMULATED, UNNAMED, SpeedEntry, board_name
from controller.board.speed.trial import LEVELS

if TYPE_CHECKING:  # `speed show` should not wait for the tracker to load.
    from buzzref.commands.speed.speed_rig import SpeedRig

_LONGEST_NAME = 80


def show(args: argparse.Namespace) -> None:
    pages = speed_store().pages()
    lines = []
    for name, page in pages.items():
        lines.append(f"{name}: {page.speed}")
        for entry in page.entries:
            by = (
                f"agreed by {' and '.join(entry.coaches)}" if entry.coaches else entry.cause.replace("_", " ")
            )
            lines.append(f"  {entry.at[:16].replace('T', ' ')}  {entry.speed} ({by})")
    words = "\n".join(lines) or "No speed has been agreed yet. Start with 'buzzref speed trial' or 'clip'."
    _tell(args, words, {name: page.facts() for name, page in pages.items()})


def clip(args: argparse.Namespace) -> None:
    from buzzref.commands.speed.filmed import facts_of, runs_in, table_of

    name = _console_board() if args.name is None else _name(args)
    coaches, page, plot = args.coaches and _coaches(args), speed_store().page(name), _checked_plot(args)
    runs = runs_in(args.clip, args.slowed)
    agreed_yd_s, advice = page.speed.yd_s if page.speed else None, ""
    if coaches:
        speed = Speed(page.speed.level if page.speed else None, max(round(runs.yd_s, 2), 0.01))
        speed_store().add(name, SpeedEntry.now(speed, Cause.BOTH_COACHES, coaches))
        agreed_yd_s, advice = speed.yd_s, f"{' and '.join(coaches)} agreed {speed} on {name}."
    elif agreed_yd_s:
        advice = which_way(runs.yd_s, agreed_yd_s, page.clockwise_faster)
    words = "\n".join([*table_of(runs), f"{runs.words} {advice}".strip()])
    _tell(args, words, facts_of(runs) | {"agreed_yd_s": agreed_yd_s, "advice": advice})
    if plot:
        from controller.board.speed import plots

        with output(plot, force=args.force) as scratch:
            plots.save(plots.plot_runs(runs, name), scratch)


def measure(args: argparse.Namespace) -> None:
    """The jobs that store nothing: trial, complaint, map and curve."""
    name = _name(args := _with_saved_rig(args))
    agreed = speed_store().page(name).speed
    plot = _checked_plot(args)
    with _table(args) as table:
        from buzzref.commands.speed.running import run
        from controller.board.speed import jobs, plots

        if args.job == "trial":
            _no_level_for_a_screw(args.levels, table.board)
            job = jobs.trial(table.has_levels, sorted(set(args.levels or LEVELS)))
        elif args.job == "complaint":
            job = jobs.complaint(_level(args, table.board, agreed), agreed)
        else:
            over_the_field = jobs.field_map if args.job == "map" else jobs.curve
            job = over_the_field(_level(args, table.board, agreed), table.field.size)
        result = run(job, table)
    _tell(args, result.words, result.facts)
    if plot and result.plot:
        with output(plot, force=args.force) as scratch:
            plots.save(result.plot(name), scratch)


def agree(args: argparse.Namespace) -> None:
    # A script that gives only a level has nobody to line figures up.
    if attended() or not isinstance(args.level, float):
        args = _with_saved_rig(args)
    name, coaches = _name(args), _coaches(args)
    speed_store().pages()  # A damaged store is refused before the heat, not after it.
    if args.field is None and args.board != SIMULATED and args.camera is None:
        if not isinstance(args.level, float):
            raise BadInput(
                "With no camera and no --field, only a level can be stored. Add --level, such as --level 50."
            )
        speed = Speed(args.level)
        say("No camera timed it, so 'buzzref speed match' cannot find this speed again.")
    else:
        with _table(args) as table:
            from buzzref.commands.speed.running import run
            from controller.board.speed import jobs

            timed = run(jobs.time_it(_level(args, table.board, None)), table).speed
            assert timed
            speed = timed
    entry = SpeedEntry.now(speed, Cause.BOTH_COACHES, coaches)
    speed_store().add(name, entry)
    _tell(args, f"{' and '.join(coaches)} agreed {speed} on {name}.", entry.facts())


def match(args: argparse.Namespace) -> None:
    name, store = _name(args := _with_saved_rig(args)), speed_store()
    page, source = store.page(name), name if args.like is None else args.like
    stored = store.page(source).speed
    target = args.yd_s or (stored.yd_s if stored else None)
    if target is None:
        known = ", ".join(
            f"'{other}'" for other, page in store.pages().items() if page.speed and page.speed.yd_s
        )
        remedy = f"Give --like with one of {known}, or --yd-s." if known else "Agree one, or give --yd-s."
        raise BadInput(f"No measured speed is stored for the board '{source}'. {remedy}")
    with _table(args) as table:
        from buzzref.commands.speed.running import run
        from controller.board.speed import jobs

        if table.has_levels:
            found = run(jobs.match_level(target, (page.speed.level if page.speed else None) or 0.4), table)
        else:
            found = run(jobs.match_screw(target, page.clockwise_faster), table)
    assert found.speed
    store.add(name, SpeedEntry.now(found.speed, MATCH), found.clockwise_faster)
    _tell(args, f"{found.words} It is stored for {name}.", found.facts)


def _coaches(args: argparse.Namespace) -> tuple[str, ...]:
    coaches = tuple(_checked("coach", coach.rstrip(",")) for coach in args.coaches)
    if coaches[0].casefold() == coaches[1].casefold():
        raise BadInput(f"'{coaches[0]}' is named twice. A speed needs both coaches: give two names.")
    return coaches


def _checked_plot(args: argparse.Namespace) -> Path | None:
    """Before the heats, which would have to be run again."""
    plot: Path | None = getattr(args, "plot", None)
    check_output(plot)
    if plot:
        check_replacement(plot, None if plot.suffix.lower() == ".pdf" else FileKind.PICTURE, args.force)
    return plot


def _console_board() -> str:
    from gui.model.settings import saved_settings

    return saved_settings(home()).board or UNNAMED


def _with_saved_rig(args: argparse.Namespace) -> argparse.Namespace:
    """Where no part is named: the rig that was set up in the console, under its name there."""
    if args.field or args.camera is not None or args.board is not None:
        return args
    from gui.model.saved import saved_parts
    from gui.model.settings import saved_settings

    settings = saved_settings(home())
    named = (board for board in settings.boards if board.casefold() == (args.name or "").casefold())
    settings.board = next(named, settings.board)
    if (parts := saved_parts(home(), settings)) is None:
        return args
    rig = parts._asdict() if parts.field else {}
    return argparse.Namespace(
        **vars(args) | rig | {"name": settings.board if args.name is None else args.name}
    )


@contextmanager
def _table(args: argparse.Namespace) -> Iterator["SpeedRig"]:
    if args.board == SIMULATED:
        if args.field or args.camera:
            raise BadInput(f"The board '{SIMULATED}' has its own camera. Leave out --field and --camera.")
        from buzzref.commands.speed.simulated import simulated_table
        from simulator.rig import SimulatedRig

        yield simulated_table(SimulatedRig())
    elif args.field is None or args.camera is None:
        raise BadInput(
            "Measuring needs --field and --camera, such as '--field home.field --camera usb', or a rig "
            "that was set up in the console with its corners tapped. "
            f"To try it with no rig, give '--board {SIMULATED}'."
        )
    else:
        from buzzref.commands.speed.speed_rig import real_table

        with real_table(args.field, args.camera, "hand" if args.board is None else args.board) as table:
            yield table


def _level(args: argparse.Namespace, board: Board, agreed: Speed | None) -> float | None:
    _no_level_for_a_screw(args.level, board)
    status = board.status()
    if not status.has_levels:
        return None
    stored = agreed.level if agreed else None
    level: float | None = status.knob if args.level == "knob" else args.level or stored
    if not level and args.level == "knob":
        raise BadInput("The level 'knob' needs a speed knob that is fitted and turned up. Or give a number.")
    if not level:
        raise BadInput("This board needs a level. Add --level, such as --level 50.")
    return level


def _no_level_for_a_screw(given: object, board: Board) -> None:
    if given and not board.status().has_levels:
        raise BadInput(
            "Buzzref cannot set this board's level: you set its speed by hand. Leave the level out."
        )


def _name(args: argparse.Namespace) -> str:
    if args.name is not None:
        return _checked("board", args.name)
    return SIMULATED if args.board == SIMULATED else board_name(args.field)


def _checked(kind: str, name: str) -> str:
    name = " ".join(name.split())
    if not 0 < len(name) <= _LONGEST_NAME or any(
        letter < " " or "\ud800" <= letter <= "\udfff" for letter in name
    ):
        raise BadInput(
            f"{name[:100]!r} cannot name a {kind}. Give 1 to {_LONGEST_NAME} characters of plain text."
        )
    return name


def _tell(args: argparse.Namespace, words: str, facts: dict[str, Any]) -> None:
    print(json.dumps(facts) if args.json else words, flush=True)
