"""Debian's packages."""

import re
import subprocess
from collections.abc import Iterator
from pathlib import Path

from installer.change import SystemChange
from installer.pi import Pi, ask, run
from installer.record import InstallRecord

LISTS = (Path(__file__).parents[1] / "scripts/packages/console.txt", Path(__file__).parent / "packages.txt")
_APT = ("sudo", "env", "DEBIAN_FRONTEND=noninteractive", "apt-get", "-qq", "-y", "-oDPkg::Lock::Timeout=300")


def wanted() -> list[list[str]]:
    """For each package, its name and then any others that do as well."""
    lines = (line.partition("#")[0] for path in LISTS for line in path.read_text().splitlines())
    return [line.replace("|", " ").split() for line in lines if line.strip()]


def installed() -> set[str]:
    listing = ask("dpkg-query", "--show", "--showformat", r"${db:Status-Status} ${Package}\n")
    return set(re.findall(r"^installed (\S+)", listing, re.MULTILINE))


def add(pi: Pi, record: InstallRecord) -> Iterator[SystemChange]:
    before = installed()
    # Trixie renamed some libraries, as libglib2.0-0 to libglib2.0-0t64. apt finds them by either name.
    known = before | {name.removesuffix("t64") for name in before}
    missing = [names[0] for names in wanted() if known.isdisjoint(names)]

    def install() -> None:
        # One unreachable source fails the update, though the others may hold all that is wanted.
        subprocess.run([*_APT, "update"])
        try:
            run(*_APT, "install", "--no-install-recommends", "--no-remove", *missing)
        finally:
            record.packages = sorted({*record.packages, *(installed() - before)})
            record.save(pi)

    if missing:
        yield SystemChange(f"Install the packages {' '.join(missing)}", install)


def take_back(record: InstallRecord) -> Iterator[SystemChange]:
    ours = sorted(installed().intersection(record.packages))

    def remove() -> None:
        # A plain removal would take whatever has come to depend on them; autoremove, others' orphans too.
        ask("sudo", "apt-mark", "auto", *ours)
        unneeded = re.findall(r"^Remv ([^\s:]+)", ask("apt-get", "--simulate", "autoremove"), re.MULTILINE)
        if going := [name for name in ours if name in unneeded]:
            run(*_APT, "remove", *going)

    if ours:
        yield SystemChange(
            f"Remove these packages, unless other software now uses them: {' '.join(ours)}", remove
        )
