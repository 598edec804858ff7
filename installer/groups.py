"""The groups that open the Arduino, the pins, the cameras and the speaker to the user."""

from collections.abc import Iterator
from functools import partial

from installer.change import SystemChange
from installer.pi import Pi, ask
from installer.record import InstallRecord

GROUPS = ("dialout", "gpio", "video", "audio")


def add(pi: Pi, record: InstallRecord, user: str) -> Iterator[SystemChange]:
    def join(group: str) -> None:
        record.groups = sorted({*record.groups, group})
        record.save(pi)
        ask("sudo", "groupadd", "--force", "--system", group)
        ask("sudo", "gpasswd", "--add", user, group)

    joined = _joined(user)
    for group in GROUPS:
        if group not in joined:
            yield SystemChange(f"Add {user} to the group {group}", partial(join, group))


def take_back(record: InstallRecord, user: str) -> Iterator[SystemChange]:
    for group in sorted(_joined(user).intersection(record.groups)):
        leave = partial(ask, "sudo", "gpasswd", "--delete", user, group)
        yield SystemChange(f"Take {user} out of the group {group}", leave)


def _joined(user: str) -> set[str]:
    """Asked by name, it tells what the next login will have."""
    return set(ask("id", "-Gn", user).split())
