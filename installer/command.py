"""scripts/set-up-pi: find what differs from a finished set-up, then show it or change it."""

import argparse
import re
import sys
import textwrap
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path

from installer import boot_config, environment, groups, packages, placing
from installer.change import SystemChange
from installer.pi import Pi, Stopped, ask, read
from installer.record import InstallRecord, place

_LOGIN = "etc/lightdm/lightdm.conf"


def main(argv: Sequence[str] | None = None, pi: Pi | None = None) -> int:
    args = _parser().parse_args(argv)
    pi = pi or Pi(Path("/"), Path.home(), Path(__file__).resolve().parents[1])
    try:
        if args.undo:
            _undo(pi, args.dry_run)
        else:
            _set_up(pi, args)
    except Stopped as error:
        print(f"set-up-pi: {error}", file=sys.stderr)
        return 2
    except OSError as error:
        print(f"set-up-pi: Cannot use '{error.filename}': {error.strerror}.", file=sys.stderr)
        return 2
    except KeyboardInterrupt:
        print("\nStopped. Run the same command again to go on.", file=sys.stderr)
        return 130
    return 0


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="scripts/set-up-pi",
        description="Set up 64-bit Raspberry Pi OS for Buzzref. Run it again after an upgrade.",
        epilog="Choices are remembered. Games and settings are never touched.",
        allow_abbrev=False,
    )
    choice = argparse.BooleanOptionalAction
    parser.add_argument("--dry-run", action="store_true", help="show what would change; change nothing")
    parser.add_argument("--undo", action="store_true", help="remove what the set-up added")
    parser.add_argument("--autostart", action=choice, help="open the console at boot (at first: yes)")
    parser.add_argument("--pwm", action=choice, help="silent PWM, for the board gpio-pwm (at first: no)")
    return parser


def _set_up(pi: Pi, args: argparse.Namespace) -> None:
    pi.check()
    user, stored = _user(), InstallRecord.load(pi)
    chosen = {name: value for name in ("autostart", "pwm") if (value := getattr(args, name)) is not None}
    record = replace(stored, **chosen)
    if record.autostart and not (pi.root / _LOGIN).exists():
        raise Stopped(
            "This Pi has no desktop, and the console needs one. Use Raspberry Pi OS with a desktop, "
            "not Lite. For the other commands alone, add --no-autostart."
        )
    # The console starts at boot only once all that it needs is there.
    changes = [
        *packages.add(pi, record),
        *environment.add(pi, record),
        *groups.add(pi, record, user),
        *boot_config.changes(pi, [boot_config.STRICT, *([boot_config.PWM] if record.pwm else [])]),
        *placing.add(pi, record.autostart),
    ]
    if not args.dry_run:
        record.save(pi)
    _carry_out(changes, args.dry_run, "Done. Restart the Pi, then check it with 'buzzref doctor'.")
    for note in _notes(pi, record, user):
        print(note)


def _undo(pi: Pi, dry_run: bool) -> None:
    """On any system, since the Pi may have been upgraded to one that the set-up does not know."""
    user, record = _user(), InstallRecord.load(pi)
    changes = [*placing.take_back(pi), *boot_config.changes(pi, [])]
    if place(pi).exists():
        changes += [
            *groups.take_back(record, user),
            *environment.take_back(record),
            *packages.take_back(record),
            SystemChange(f"Remove {place(pi)}", partial(pi.remove, place(pi))),
        ]
    _carry_out(changes, dry_run, "Undone. Your games and settings are still there. Restart the Pi.")


def _user() -> str:
    if (user := ask("id", "-un").strip()) == "root":
        raise Stopped("Run this without sudo, as the user who will referee. It calls sudo where it must.")
    return user


def _carry_out(changes: Sequence[SystemChange], dry_run: bool, last_words: str) -> None:
    if not changes:
        print("There is nothing to change.")
        return
    for number, change in enumerate(changes, 1):
        print(f"{number}/{len(changes)} {change.words}", flush=True)
        if not dry_run:
            change.make()
        elif change.detail:
            print(textwrap.indent(change.detail, "      "))
    print("This was a dry run: nothing was changed." if dry_run else last_words)


def _notes(pi: Pi, record: InstallRecord, user: str) -> Iterator[str]:
    """What someone chose on purpose, and so is told but not changed."""
    logs_in = re.search(rf"^autologin-user *= *{re.escape(user)}\s*$", read(pi.root / _LOGIN), re.MULTILINE)
    if record.autostart and not (logs_in and ask("systemctl", "get-default").strip() == "graphical.target"):
        yield (
            f"The console will open only once {user} has logged in to the desktop. To have it at boot, run "
            "'sudo raspi-config', and under System Options choose the desktop and automatic login."
        )
    if "brltty" in packages.installed():
        yield (
            "The package brltty can take an Arduino clone for a braille display. "
            "If nobody here reads braille, run 'sudo apt remove brltty'."
        )
