"""The four builds, wire by wire."""

from dataclasses import dataclass

import schemdraw

UNBUILT = "Nobody has built this yet. Run the bring-up checklist before you trust it."

ARDUINO = {"PWM": "D9", "RELAY": "D7", "STOP": "D2", "HOME": "D4", "AWAY": "D5", "ON_OFF": "D6", "KNOB": "A0"}
PI = {
    "PWM": "GPIO12, pin 32",
    "RELAY": "GPIO17, pin 11",
    "STOP": "GPIO25, pin 22",
    "HOME": "GPIO23, pin 16",
    "AWAY": "GPIO24, pin 18",
}
FILTERS = {
    "HOME": ("R4 4.7 kΩ", "C1 100 nF"),
    "AWAY": ("R5 4.7 kΩ", "C2 100 nF"),
    "STOP": ("R6 4.7 kΩ", "C3 100 nF"),
}
"""Each long wire's pull-up and capacitor. The chips' own pull-ups are too weak beside a motor."""


@dataclass(frozen=True, slots=True)
class Wire:
    """One wire, from terminal to terminal."""

    part: str
    terminal: str
    colour: str
    to_part: str
    to_terminal: str


@dataclass(frozen=True, slots=True)
class Build:
    """One choice of controller and of motor supply."""

    arduino: bool
    mains: bool

    @property
    def name(self) -> str:
        return f"{'mains' if self.mains else 'dc'}-{'arduino' if self.arduino else 'pi'}"

    @property
    def controller(self) -> str:
        return "Arduino Nano or Uno" if self.arduino else "Raspberry Pi"

    @property
    def title(self) -> str:
        return f"{'Mains' if self.mains else 'DC'} board, {self.controller}"

    @property
    def ground(self) -> str:
        return "GND" if self.arduino else "GND, pin 20"

    @property
    def supply(self) -> str:
        """For the pull-ups. 5 V would destroy a Pi's pin."""
        return "5V" if self.arduino else "3.3V, pin 17"

    def pin(self, job: str) -> str:
        return f"{(ARDUINO if self.arduino else PI)[job]} ({job})"

    def wires(self) -> list[Wire]:
        def signal(job: str, colour: str, part: str, terminal: str) -> Wire:
            return Wire(self.controller, self.pin(job), colour, part, terminal)

        def grounded(part: str, terminal: str) -> Wire:
            return Wire(self.controller, self.ground, "black", part, terminal)

        home, away, knob = "S2 home switch", "S3 away switch", "RV1 knob, 10 kΩ"
        stop, relay, mosfet = "S1 emergency stop", "K1 enclosed relay", "Q1 MOSFET"
        series, pull_down, diode, motor = "R1 220 Ω", "R2 10 kΩ", "D1 Schottky diode", "M1 board's motor"
        colours = {"HOME": "blue", "AWAY": "green", "STOP": "orange"}
        wires = [
            *(signal("HOME", colours["HOME"], home, "common"), grounded(home, "normally open")),
            *(signal("AWAY", colours["AWAY"], away, "common"), grounded(away, "normally open")),
            *(signal("STOP", colours["STOP"], stop, "NC contact B, in"), grounded(stop, "NC contact B, out")),
        ]
        for job, (pull_up, capacitor) in FILTERS.items():
            wires += [
                Wire(self.controller, self.supply, "red", pull_up, "one end"),
                signal(job, colours[job], pull_up, "other end"),
                signal(job, colours[job], capacitor, "one end"),
                grounded(capacitor, "other end"),
            ]
        if self.mains:
            wires += [
                signal("RELAY", "purple", stop, "NC contact A, in"),
                grounded(relay, "trigger –"),
                *([signal("ON_OFF", "black", self.controller, self.ground)] if self.arduino else []),
                Wire(stop, "NC contact A, out", "purple", relay, "trigger +"),
                Wire(pull_down, "one end", "purple", relay, "trigger +"),
                Wire(pull_down, "other end", "black", relay, "trigger –"),
            ]
            return wires
        if self.arduino:
            wires += [
                *(signal("KNOB", "grey", knob, "middle leg"), grounded(knob, "left leg")),
                Wire(self.controller, "5V", "red", "R3 1 kΩ", "one end"),
            ]
        return [
            *wires,
            signal("PWM", "purple", series, "one end"),
            grounded(mosfet, "source"),
            Wire(series, "other end", "purple", mosfet, "gate"),
            Wire(pull_down, "one end", "purple", mosfet, "gate"),
            Wire(pull_down, "other end", "black", mosfet, "source"),
            Wire(motor, "–", "brown", mosfet, "drain"),
            Wire(motor, "–", "brown", diode, "plain end"),
            Wire(motor, "+", "red", diode, "banded end"),
            Wire(motor, "+", "red", stop, "NC contact A, out"),
            Wire("F1 fuse", "out", "red", stop, "NC contact A, in"),
            Wire("Board's DC supply", "+", "red", "F1 fuse", "in"),
            Wire("Board's DC supply", "–", "black", mosfet, "source"),
            *([Wire("R3 1 kΩ", "other end", "red", knob, "right leg")] if self.arduino else []),
        ]


BUILDS = [Build(arduino, mains) for arduino in (True, False) for mains in (False, True)]


def sheet() -> schemdraw.Drawing:
    schemdraw.use("svg")
    schemdraw.svgconfig.text = "text"  # Not outlines, so that people and tests can search it.
    drawing = schemdraw.Drawing(show=False)
    drawing.config(fontsize=12, lw=1.5, margin=0.6)
    return drawing
