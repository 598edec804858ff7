"""A day's findings, as the manual's tables."""

from scripts.measuring.soak.faults import FAULTS
from scripts.measuring.soak.observers import GROWTH, quarters


def _table(*rows):
    heading, *body = ("| " + " | ".join(map(str, row)) + " |" for row in rows)
    return "\n".join((heading, "|---" * len(rows[0]) + "|", *body))


def _faults(day):
    yield "Fault", "Times", "With the motor on", "Longest run-on, s"
    for name in FAULTS:
        ran_on_s = day.motor.ran_on_s.get(name)
        yield (
            name.capitalize(),
            day.faults.struck[name],
            day.faults.in_a_run[name],
            (f"{max(ran_on_s):.2f}" if ran_on_s else "–"),
        )


def _processes(day):
    yield (
        "Process",
        "Longest life, h",
        *(f"{gauge[0].upper()}{gauge[1:]}: early, late, peak" for gauge in GROWTH),
    )
    for name in ("console", "loop", "guard", "host"):
        if lives := [life for (whose, _), life in day.gauges.lives.items() if whose == name]:
            longest, cells = max(lives, key=len), []
            for gauge in GROWTH:
                peak = max(reading[gauge] for life in lives for reading in life)
                cells.append(", ".join(f"{value:.0f}" for value in (*quarters(longest, gauge), peak)))
            yield name.capitalize(), f"{(longest[-1]['at_s'] - longest[0]['at_s']) / 3600:.1f}", *cells


def report(day):
    counts, gauges, shown = day.counts, day.gauges, day.ledger.shown
    lines = [
        f"{day.game_s / 3600:.1f} h of game time, {day.now_s / 60:.0f} min of it on the rig's clock, in "
        f"{counts['frames']} frames. {len(day.ledger.finals())} games finished; {day.motor.runs} runs of the "
        f"motor, {counts['called']} plays ended by the camera, {counts['challenges']} challenges, "
        f"{counts['throws seen']} of {counts['throws']} throws seen, "
        f"{counts['undos']} undos, {len(shown)} entries shown. The screen warned of "
        f"{counts['warned of a slow disk']} slow disks.",
        _table(*_faults(day)),
        _table(*_processes(day)),
        f"Disk: at most {max(gauges.disk_mb, default=0):.0f} MB of {gauges.most_disk_mb:.0f} allowed, beside "
        f"{gauges.kept_mb:.0f} MB of challenged clips and the last two games', which are kept.",
        "\n".join(f"FAILED {observer}. {words}" for observer, words in day.complaints[:40])
        or "No observer complained.",
    ]
    return "\n\n".join(lines)
