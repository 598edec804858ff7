import json
import zipfile
from pathlib import Path

from common.backup import manifest
from scripts.measuring.limits.case import Case, buzzref, saved


def back_up(files):
    Path("home/games").mkdir(parents=True)
    for number in range(files):
        saved(f"home/games/{number}.csv", "play\n")
    return buzzref("backup", "all.zip")


def restore(sizes, contents):
    items = [{"name": name, "size": size, "modified_s": 0} for name, size in sizes.items()]
    facts = {"format": manifest.FORMAT, "version": 1, "made": "", "home": "", "files": items}
    with zipfile.ZipFile("all.zip", "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        archive.writestr(manifest.MANIFEST, json.dumps(facts))
        for name, megabytes in contents.items():
            with archive.open(manifest.DATA + name, "w") as member:
                for _ in range(megabytes):
                    member.write(bytes(10**6))
    return buzzref("restore", "all.zip")


def empty(files):
    return dict.fromkeys((f"games/{number}.csv" for number in range(files)), 0)


CASES = {
    "Backup of 50,000 files": Case(lambda: back_up(50_000)),
    "Backup of 50,001": Case(lambda: back_up(50_001), "at most 50,000"),
    "Backup of 50,000 files, restored": Case(lambda: restore(empty(50_000), empty(50_000))),
    "Backup that lists 50,001": Case(lambda: restore(empty(50_001), {}), "at most 50,000"),
    "Backup with 400,000 members": Case(lambda: restore({}, empty(400_000)), "at most 50,000"),
    "Backup with a clip of 1 GB, restored": Case(lambda: restore({"a.mov": 10**9}, {"a.mov": 1000})),
    "Backup that hides 1 GB in a small file": Case(lambda: restore({"a": 1}, {"a": 1000}), "damaged"),
    "Backup that lists over 200 GB": Case(lambda: restore({"a": 200 * 10**9 + 1}, {}), "200 GB"),
}
