"""Asking the computer's administrator to let Mosquitto read a host's files.

Ubuntu's AppArmor profile lets it read settings only under /etc/mosquitto. The profile takes further rules
from a file of the same name in `local/`. One rule there is enough, and the profile stays in force.
"""

import re
import subprocess
from pathlib import Path

from common.errors import BadInput
from common.text import printable

PROFILES = Path("/etc/apparmor.d")
_ADD_AND_RELOAD = '{ grep -qxF "$1" "$2" || printf "\\n%s\\n" "$1" >> "$2"; } && apparmor_parser -r "$3"'


def profile() -> Path | None:
    named = (PROFILES / name for name in ("mosquitto", "usr.sbin.mosquitto"))
    return next((path for path in named if path.exists()), None)


def rule(hosting: Path) -> str:
    """Lets it read its three files of each league in the folder `hosting`, and nothing else."""
    folder = re.sub(r'([\\"*?\[\]{}^,@])', r"\\\1", printable(str(hosting.resolve())))
    return f'owner "{folder}/*/{{mosquitto.conf,passwords,access}}" r,'


def allow(hosting: Path) -> None:
    """The desktop asks for the administrator's password, and this waits for the answer."""
    found = profile()
    if found is None:
        raise BadInput("AppArmor has no profile for Mosquitto here, so there is nothing to allow.")
    local = PROFILES / "local" / found.name
    command = ["pkexec", "sh", "-c", _ADD_AND_RELOAD, "sh", rule(hosting), str(local), str(found)]
    try:
        done = subprocess.run(command, capture_output=True, text=True, errors="replace")
        cause = done.stderr.strip()[-200:] or "it was cancelled" if done.returncode else ""
    except OSError as error:
        cause = f"pkexec: {error.strerror}"
    if cause:
        raise BadInput(
            f"Mosquitto was not allowed ({printable(cause)}). Try again, or ask the computer's administrator "
            f"to add this line to '{local}' and restart: {rule(hosting)}"
        )
