"""A circuit diagram: the controller on the left, and one small circuit for each of its pins."""

# Some of schemdraw's parts have no types.
# mypy: disable-error-code="no-untyped-call"

from schemdraw import Drawing
from schemdraw import elements as elm

from hardware.builds import FILTERS, UNBUILT, Build, sheet
from hardware.shapes import box, write


def schematic(build: Build) -> Drawing:
    drawing = sheet()
    write(drawing, -5.5, 3 if build.mains else 8.6, f"Schematic: {build.title}", size=17)
    write(drawing, -2.75, 1, build.controller, "center")
    (_relay if build.mains else _mosfet)(drawing, build)
    y = -7.0
    for job, button, words in (
        ("STOP", elm.Button(nc=True), "S1 emergency stop, contact B"),
        ("HOME", elm.Button(), "S2 home switch"),
        ("AWAY", elm.Button(), "S3 away switch"),
    ):
        _pin(drawing, y, build.pin(job))
        _filter(drawing, build, y, *FILTERS[job])
        drawing.add(button.endpoints((4, y), (13, y)).label(words))
        _ground(drawing, 13, y)
        y -= 5.0
    y += 1.8
    if build.arduino and build.mains:
        _pin(drawing, y, build.pin("ON_OFF"))
        drawing.add(elm.Line().endpoints((0, y), (6, y)).label("Link: this board has no levels"))
        _ground(drawing, 6, y)
        y -= 1.8
    elif build.arduino:
        y = _knob(drawing, build, y)
    _pin(drawing, y, build.ground)
    drawing.add(elm.Line().endpoints((0, y), (1.5, y)))
    _ground(drawing, 1.5, y)
    box(drawing, -5.5, 1.7, 0, y - 0.7)
    write(
        drawing, -5.5, y - 1.5, "All grounds are joined. Put R4 to R6 and C1 to C3 at the controller's end."
    )
    write(drawing, -5.5, y - 2.1, UNBUILT)
    return drawing


def _pin(drawing: Drawing, y: float, name: str) -> None:
    write(drawing, -0.25, y, name, "right")


def _ground(drawing: Drawing, x: float, y: float) -> None:
    drawing.add(elm.Ground().at((x, y)).theta(0))


def _filter(drawing: Drawing, build: Build, y: float, pull_up: str, capacitor: str) -> None:
    _pin(drawing, y + 1.8, build.supply)
    drawing.add(elm.Line().endpoints((0, y + 1.8), (4, y + 1.8)))
    drawing.add(elm.Resistor().endpoints((4, y + 1.8), (4, y)).dot())
    write(drawing, 3.5, y + 0.9, pull_up, "right")
    drawing.add(elm.Line().endpoints((0, y), (4, y)))
    drawing.add(elm.Capacitor().endpoints((4, y), (4, y - 1.4)))
    write(drawing, 3.5, y - 0.7, capacitor, "right")
    _ground(drawing, 4, y - 1.4)


def _pull_down(drawing: Drawing, x: float) -> None:
    drawing.add(elm.Resistor().endpoints((x, 0), (x, -2.5)).idot())
    write(drawing, x - 0.4, -1.25, "R2 10 kΩ", "right")
    _ground(drawing, x, -2.5)


def _mosfet(drawing: Drawing, build: Build) -> None:
    _pin(drawing, 0, build.pin("PWM"))
    drawing.add(elm.Resistor().endpoints((0, 0), (4, 0)).label("R1 220 Ω"))
    drawing.add(elm.Line().endpoints((4, 0), (5, 0)))
    _pull_down(drawing, 4)
    mosfet = drawing.add(elm.NFet(bulk=True).theta(0).reverse().anchor("gate").at((5, 0)))
    x = mosfet.absanchors["drain"].x
    write(drawing, x + 0.4, 0, "Q1 AO3400A")
    drawing.add(elm.Line().endpoints(mosfet.absanchors["source"], (x, -2.5)))
    _ground(drawing, x, -2.5)
    drawing.add(elm.Line().endpoints(mosfet.absanchors["drain"], (x, 2.5)).dot())
    drawing.add(elm.Motor().endpoints((x, 2.5), (x, 6)).dot())
    write(drawing, x + 0.8, 4.25, "M1 board's motor")
    drawing.add(elm.Line().endpoints((x, 2.5), (x - 2.2, 2.5)))
    drawing.add(elm.Schottky().endpoints((x - 2.2, 2.5), (x - 2.2, 6)))
    write(drawing, x - 2.8, 4.25, "D1 1N5822", "right")
    drawing.add(elm.Line().endpoints((x - 2.2, 6), (x, 6)))
    drawing.add(elm.Button(nc=True).endpoints((x, 6), (x + 6.5, 6)).label("S1 emergency stop, contact A"))
    drawing.add(elm.Fuse().endpoints((x + 6.5, 6), (x + 9, 6)).label("F1 fuse"))
    drawing.add(elm.SourceV().endpoints((x + 9, -2.5), (x + 9, 6)))
    write(drawing, x + 8.2, 1.75, "Board's DC supply, 12 V at most", "right")
    _ground(drawing, x + 9, -2.5)


def _relay(drawing: Drawing, build: Build) -> None:
    _pin(drawing, 0, build.pin("RELAY"))
    drawing.add(elm.Button(nc=True).endpoints((0, 0), (6.5, 0)).label("S1 emergency stop, contact A"))
    _pull_down(drawing, 6.5)
    drawing.add(elm.Line().endpoints((6.5, 0), (8.5, 0)))
    drawing.add(elm.Line().endpoints((6.5, -2.5), (8.5, -2.5)).idot())
    box(drawing, 8.5, 1.7, 15.5, -3.2)
    write(drawing, 12, 1, "K1 enclosed relay, ready made", "center")
    for y, trigger, mains in (0, "trigger +", "its own plug"), (-2.5, "trigger –", "NORMALLY OFF outlet"):
        write(drawing, 8.75, y, trigger)
        write(drawing, 15.25, y, mains, "right")
        drawing.add(elm.Line(lw=5).endpoints((15.5, y), (17, y)))
        write(drawing, 17.3, y, "Board's own plug" if y else "Wall socket")
    write(drawing, 12, -3.9, "Plugs only: you never wire mains.", "center")


def _knob(drawing: Drawing, build: Build, y: float) -> float:
    _pin(drawing, y, "5V")
    drawing.add(elm.Resistor().endpoints((0, y), (6, y)).label("R3 1 kΩ"))
    knob = drawing.add(elm.Potentiometer().endpoints((6, y - 3), (6, y)))
    write(drawing, 6.5, y - 1.5, "RV1 speed knob, 10 kΩ")
    _ground(drawing, 6, y - 3)
    tap = knob.absanchors["tap"]
    _pin(drawing, tap.y, build.pin("KNOB"))
    drawing.add(elm.Line().endpoints((0, tap.y), tap))
    return y - 3.3
