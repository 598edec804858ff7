"""A Mosquitto of the host's own, in which each board can reach only its own two topics."""

import os
import re
import shutil
import socket
import subprocess
import sys
import time
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

from common.errors import BadInput
from common.files import replacing
from common.text import printable
from league.network import apparmor
from league.network.codes import BoardKeys
from league.network.messages import MOST_BYTES, Orders, Report, topic

START_S = 20.0
_ALSO_IN = ("/usr/sbin", "/usr/local/sbin", "/opt/homebrew/sbin", r"C:\Program Files\mosquitto")


class Confined(BadInput):
    """AppArmor keeps Mosquitto from reading the host's files."""


def find_program(name: str = "mosquitto") -> str | None:
    return shutil.which(name, path=os.pathsep.join((os.environ.get("PATH", ""), *_ALSO_IN)))


def _program(name: str) -> str:
    if found := find_program(name):
        return found
    raise BadInput(
        f"Boards talk through Mosquitto, and '{name}' is not installed. Install it (on Debian or a Pi: "
        "sudo apt install mosquitto), or type the scores and hand the games in as files."
    )


def _write(path: Path, lines: Sequence[str], hashed: bool = False) -> None:
    with replacing(path) as scratch:
        scratch.chmod(0o600)
        scratch.write_text("".join(f"{line}\n" for line in lines), "utf-8")
        if hashed:
            done = subprocess.run(
                [_program("mosquitto_passwd"), "-U", scratch], capture_output=True, text=True
            )
            if done.returncode:
                raise BadInput(f"Mosquitto could not make '{path}': {done.stderr.strip()} Install it again.")


def write_accounts(folder: Path, host: BoardKeys, boards: Sequence[BoardKeys], hashed: bool = True) -> None:
    """The files `passwords` and `access`, which a broker that someone else runs can take in too."""
    _write(folder / "passwords", [f"{keys.name}:{keys.password}" for keys in (host, *boards)], hashed)
    access = [f"pattern write {topic('%u', Report)}", f"pattern read {topic('%u', Orders)}"]
    access += [f"user {host.name}", f"topic read {topic('+', Report)}", f"topic write {topic('+', Orders)}"]
    _write(folder / "access", access)


def check_free(address: str, port: int, remedy: str) -> None:
    try:
        socket.create_server((address, port)).close()
    except OSError as error:
        cause = os.strerror(error.errno) if error.errno else error
        raise BadInput(f"Cannot listen on '{address}:{port}': {cause}. {remedy}") from None


class Broker:
    """Owns one Mosquitto process and its files."""

    def __init__(self, folder: Path, address: str, port: int) -> None:
        self._folder, self._place = folder.resolve(), (address, port)
        self._supervisor: subprocess.Popen[bytes] | None = None

    @property
    def running(self) -> bool:
        return self._supervisor is not None and self._supervisor.poll() is None

    def start(self, host: BoardKeys, boards: Sequence[BoardKeys]) -> None:
        program, folder = _program("mosquitto"), self._folder
        self.stop()
        check_free(*self._place, "Stop the other host, or choose another port with --broker-port.")
        write_accounts(folder, host, boards)
        settings = [
            f"listener {self._place[1]} {self._place[0]}",
            "allow_anonymous false",
            f"password_file {folder / 'passwords'}",
            f"acl_file {folder / 'access'}",
            f"max_packet_size {MOST_BYTES + 1000}",
            "max_queued_messages 10000",
            "set_tcp_nodelay true",
            "retain_available false",
            "connection_messages false",
        ]
        if sys.platform != "win32" and os.geteuid() == 0:  # As another user it could not read these files.
            settings.append("user root")
        _write(folder / "mosquitto.conf", settings)
        with (folder / "mosquitto.log").open("wb") as log:
            supervisor = Path(__file__).with_name("broker_supervisor.py")
            command = [
                sys.executable,
                "-I",
                "-S",
                str(supervisor),
                program,
                "-c",
                str(folder / "mosquitto.conf"),
            ]
            self._supervisor = subprocess.Popen(command, stdin=subprocess.PIPE, stdout=log, stderr=log)
        deadline = time.monotonic() + START_S
        while self.running and time.monotonic() < deadline:
            with suppress(OSError), socket.create_connection(self._place, timeout=1):
                return
            time.sleep(0.03)
        self.stop()
        raise self._failure()

    def _failure(self) -> BadInput:
        log = self._folder / "mosquitto.log"
        errors = re.findall(r"Error:? (.*)", log.read_text("utf-8", "replace"))
        if not any(error.startswith("Unable to open") for error in errors):
            cause = f" ({printable(errors[0][:200])})" if errors else ""
            return BadInput(f"Mosquitto did not start{cause}, so no other board can join. See '{log}'.")
        refused = f"Mosquitto was refused its settings in '{self._folder}', so no other board can join."
        if apparmor.profile():
            return Confined(
                f"{refused} AppArmor does that. In the console, press Allow Mosquitto under Host a league."
            )
        return BadInput(f"{refused} If it came as a snap or a Flatpak, install the system's own package.")

    def stop(self) -> None:
        if self._supervisor:
            self._supervisor.communicate()
        self._supervisor = None
