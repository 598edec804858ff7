"""The real avrdude, talking to Arduino's real bootloader on the simulated chip."""

import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from pathlib import Path

from buzzref.cli import main
from controller.board.drivers import serial_link
from scripts.measuring.board.chip import Chip, built

OPTIBOOT = Path("/usr/share/arduino/hardware/arduino/avr/bootloaders/optiboot/optiboot_atmega328.hex")


def test_flashing_a_blank_arduino(tmp_path, capsys, monkeypatch):
    chip = Chip(tmp_path / "ttyACM0", OPTIBOOT)
    monkeypatch.setattr(serial_link, "arduino_ports", lambda: [str(chip.port)])
    chip.simavr.chip_reset()
    chip.run(0.5)
    with ThreadPoolExecutor() as pool:
        status = pool.submit(main, ["flash"])
        idle = 0
        while not status.done():
            # The chip waits for avrdude, so a busy machine cannot outlast the bootloader's patience.
            idle = 0 if chip.pull() else idle + 1
            if idle < 10 or chip.simavr.chip_pc() < 0x7000:
                chip.run(0.005)
            time.sleep(0.0005 if idle < 10 else 0.005)
    assert (status.result(), capsys.readouterr().err) == (0, "")
    assert chip.edges == [(0, 0)]
    chip.simavr.chip_reset()  # As opening the port does: the driver must sit out the bootloader.
    with closing(chip.driver()) as board:
        board.start(0.5)
        chip.hold(board, 0.1)
        assert chip.on
    chip.unplug()


def test_saving_the_image(tmp_path):
    assert main(["flash", "--output", str(tmp_path / "a: b.hex")]) == 0
    assert (tmp_path / "a: b.hex").read_bytes() == built()[1].read_bytes()


def test_each_obstacle_is_named(tmp_path, capsys, monkeypatch):
    for ports, words in (
        ([], "No Arduino"),
        (["a", "b"], "a, b. Name one"),
        ([str(tmp_path / "x")], "No such"),
    ):
        monkeypatch.setattr(serial_link, "arduino_ports", ports.copy)
        assert main(["flash"]) == 2
        assert words in capsys.readouterr().err
    monkeypatch.setenv("PATH", str(tmp_path))
    assert main(["flash"]) == 2
    assert "'avr-gcc' or 'avrdude'" in capsys.readouterr().err
