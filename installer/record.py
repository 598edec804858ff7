"""What was chosen, and what the set-up added. An upgrade keeps the first; an undo removes only the second."""

import json
from dataclasses import asdict, dataclass, field
from pathlib import Path

from installer.pi import Pi, Stopped, read

FORMAT = 1


@dataclass
class InstallRecord:
    """The contents of the set-up's own file."""

    autostart: bool = True
    pwm: bool = False
    packages: list[str] = field(default_factory=list)
    groups: list[str] = field(default_factory=list)
    environments: list[str] = field(default_factory=list)
    """The clones in which it made a .venv."""

    @classmethod
    def load(cls, pi: Pi) -> "InstallRecord":
        path = place(pi)
        if not path.exists():
            return cls()
        try:
            stored = json.loads(read(path))
            if stored["format"] > FORMAT:
                raise Stopped(f"'{path}' is from a newer Buzzref. Upgrade this one with 'git pull'.")
            del stored["format"]
            record = cls(**stored)
            for names in record.packages, record.groups, record.environments:
                if not isinstance(names, list) or not all(isinstance(name, str) for name in names):
                    raise ValueError(names)
        except (ValueError, TypeError, KeyError) as error:
            raise Stopped(
                f"'{path}' is damaged. Delete it and try again. An undo will then leave packages and groups."
            ) from error
        return record

    def save(self, pi: Pi) -> None:
        text = json.dumps({"format": FORMAT, **asdict(self)}, indent=1) + "\n"
        if read(place(pi)) != text:
            pi.write(place(pi), text, "644")


def place(pi: Pi) -> Path:
    """Not in the data folder, whose backup may be restored on another computer."""
    return pi.home / ".local/state/buzzref-set-up.json"
