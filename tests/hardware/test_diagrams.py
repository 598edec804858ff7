"""The committed diagrams agree with their source, the firmware and the driver."""

import re
from pathlib import Path
from xml.etree import ElementTree

import pytest
from gpiozero.pins.mock import MockFactory

from controller.board.drivers.pi_pins import GPIO
from hardware.builds import BUILDS
from hardware.schematic import schematic
from hardware.shapes import as_svg
from hardware.wiring import wiring
from scripts.measuring.board.chip import PINS

HARDWARE = Path(__file__).parents[2] / "hardware"
every_build = pytest.mark.parametrize("build", BUILDS, ids=lambda build: build.name)
every_drawing = pytest.mark.parametrize("draw", [schematic, wiring])


def words(svg):
    texts = ElementTree.fromstring(svg).iter("{http://www.w3.org/2000/svg}text")
    return ["".join(text.itertext()) for text in texts]


def committed(build, draw):
    return words((HARDWARE / "diagrams" / f"{build.name}-{draw.__name__}.svg").read_bytes())


@every_build
@every_drawing
def test_the_committed_picture_says_what_its_source_says(build, draw):
    assert committed(build, draw) == words(as_svg(draw(build))), "Run python -m hardware"


@every_build
@every_drawing
def test_its_pins_are_the_firmwares_or_the_drivers(build, draw):
    drawn = {
        found[2]: found[1]
        for text in committed(build, draw)
        if (found := re.fullmatch(r"(.+) \((\w+)\)", text))
    }
    jobs = ["STOP", "HOME", "AWAY", "RELAY" if build.mains else "PWM"]
    if build.arduino:
        jobs.append("ON_OFF" if build.mains else "KNOB")
        assert drawn == {job: f"{'A' if job == 'KNOB' else 'D'}{PINS[job]}" for job in jobs}
    else:
        header = {pin.name: pin.number for pin in MockFactory().board_info.headers["J8"].pins.values()}
        assert build.supply == f"3.3V, pin {header['3V3']}"
        assert drawn == {job: f"GPIO{GPIO[job]}, pin {header[f'GPIO{GPIO[job]}']}" for job in jobs}


@every_build
def test_every_part_is_in_both_drawings_and_in_the_parts_list(build):
    marks = [
        set(re.findall(r"^((?:RV|[SRCQDFK])\d) [^(]", "\n".join(committed(build, draw)), re.MULTILINE))
        for draw in (schematic, wiring)
    ]
    listed = " ".join(
        line.split("|")[1] for line in (HARDWARE / "README.md").read_text().splitlines() if "|" in line
    )
    assert marks[0] == marks[1]
    assert {"S1", "R2", "R6", "C3"} <= marks[0] <= set(re.findall(r"\w+", listed))


@every_build
def test_the_emergency_stop_is_the_only_way_to_the_load(build):
    def reached(pressed):
        joins = [((wire.part, wire.terminal), (wire.to_part, wire.to_terminal)) for wire in build.wires()]
        joins.append((("F1 fuse", "in"), ("F1 fuse", "out")))
        if not pressed:
            joins.append(
                (("S1 emergency stop", "NC contact A, in"), ("S1 emergency stop", "NC contact A, out"))
            )
        live = {(build.controller, build.pin("RELAY")), ("Board's DC supply", "+")}
        for _ in joins:
            live |= {end for join in joins if live & set(join) for end in join}
        return live

    load = ("K1 enclosed relay", "trigger +") if build.mains else ("M1 board's motor", "+")
    assert load in reached(pressed=False)
    assert load not in reached(pressed=True)
