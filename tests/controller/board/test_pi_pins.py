import sys
from contextlib import closing
from types import SimpleNamespace

import pytest

from buzzref.boards import connected, open_board
from common.errors import BadInput
from controller.board.drivers import protocol
from controller.board.drivers.guard_link import GuardLink
from controller.board.drivers.linked import LinkedBoard
from controller.board.drivers.pi_pins import GPIO, header_chip, open_pins
from controller.board.drivers.protocol import Go, Stop
from tests.controller.board.benches import GpioBench, GpioPwmBench


def test_the_relay_never_blips_and_has_no_levels(tmp_path):
    with closing(GpioBench(tmp_path)) as bench:
        assert not any(state for _, state in bench.factory.pin(GPIO["RELAY"]).states)
        assert not bench.board.status().has_levels


def test_software_pwm_kicks_and_keeps_its_percent(tmp_path):
    with closing(GpioPwmBench(tmp_path)) as bench:
        bench.board.start(0.29)
        bench.hold(0.1)
        bench.board.stop()
        bench.run(0.01)
        assert [int(state * 100) for _, state in bench.factory.pin(GPIO["PWM"]).states] == [0, 100, 29, 0]


def test_hardware_pwm_is_found_by_its_address_and_the_fan_is_left_alone(tmp_path):
    for chip, device in ("pwmchip0", "1f0009c000.pwm"), ("pwmchip2", "1f00098000.pwm"):
        (tmp_path / chip / "pwm0").mkdir(parents=True)
        (tmp_path / chip / "pwm0" / "enable").write_text("0")
        (tmp_path / chip / "device").symlink_to(tmp_path / device)

    def channel(chip):
        return {file.name: file.read_text() for file in (tmp_path / chip / "pwm0").iterdir()}

    with closing(GpioPwmBench(tmp_path)) as bench:
        assert channel("pwmchip2") == {"period": "40000", "duty_cycle": "0", "enable": "1"}
        bench.board.start(0.295)
        bench.hold(0.1)
        assert channel("pwmchip2")["duty_cycle"] == "11800"
        bench.run(0.24)
        assert channel("pwmchip2")["duty_cycle"] == "0"
    assert channel("pwmchip0") == {"enable": "0"}


def test_the_header_is_found_by_its_label(tmp_path):
    labels = {0: "gpio-brcmstb@107d508500", 4: "pinctrl-rp1"}
    lgpio = SimpleNamespace(
        error=OSError,
        gpiochip_open=lambda number: number,
        gpiochip_close=lambda handle: None,
        gpio_get_chip_info=lambda handle: [0, 54, f"gpiochip{handle}", labels[handle]],
    )
    (tmp_path / "gpiochip0").touch()
    with pytest.raises(BadInput, match="No Raspberry Pi"):
        header_chip(lgpio, tmp_path)
    (tmp_path / "gpiochip4").touch()
    assert header_chip(lgpio, tmp_path) == 4


def test_the_guard_ignores_stale_and_overtaken_starts(tmp_path):
    with closing(GpioBench(tmp_path)) as bench:
        bench.run(0.2)
        now = bench.now_ms
        for frames in [Go(1, now - 101, 500, 0)], [Go(1, now, 0, 0)], [Stop(1), Go(1, now, 500, 0)]:
            bench.guard.step(now, b"".join(map(protocol.encode, frames)))
            assert not bench.on()
        bench.guard.step(now, protocol.encode(Go(2, now, 500, 0)))
        assert bench.on()


def test_without_lgpio_the_guard_says_what_to_install(tmp_path, monkeypatch):
    (tmp_path / "lgpio.py").write_text("raise ImportError(name='lgpio')")
    monkeypatch.setenv("PYTHONPATH", str(tmp_path))
    monkeypatch.setattr("controller.board.drivers.linked.HANDSHAKE_S", 60)
    with closing(open_board("gpio")) as board:
        assert "python3-lgpio" in connected(board).blockers[0]


def test_a_guard_that_cannot_be_started_blocks_the_board(tmp_path):
    with closing(LinkedBoard(GuardLink([str(tmp_path / "nothing")]))) as board:
        assert "Cannot start the guard" in connected(board).blockers[0]


@pytest.mark.parametrize("spec", ["", "usb", "serial:", "gpio:4", "hand:x"])
def test_an_unknown_board_is_quoted(spec):
    with pytest.raises(BadInput, match=f"no board '{spec}'. Choose serial"):
        open_board(spec)


def test_lgpio_is_borrowed_from_apt(tmp_path, monkeypatch):
    (tmp_path / "lgpio.py").write_text("raise ImportError(name='the lgpio from apt')")
    monkeypatch.setattr("controller.board.drivers.pi_pins._DEBIAN_PYTHON", str(tmp_path))
    monkeypatch.setattr("sys.path", [*sys.path])
    with pytest.raises(BadInput, match="the lgpio from apt"):
        open_pins(pwm=False)
    assert sys.path[-1] == str(tmp_path)


@pytest.mark.parametrize(("open_ms", "latches"), [(1, False), (3, False), (4, True)])
def test_the_emergency_stop_ignores_a_spike_and_is_not_delayed_by_a_chattering_switch(
    tmp_path, open_ms, latches
):
    with closing(GpioBench(tmp_path)) as bench:
        bench.board.start(0.5)
        bench.hold(0.05)
        stop, home = (bench.factory.pin(GPIO[name]) for name in ("STOP", "HOME"))
        stop.drive_high()
        for ms in range(open_ms):
            (home.drive_low if ms % 2 else home.drive_high)()
            bench.now_ms += 1
            bench.guard.step(bench.now_ms, b"")
        assert bench.on() != latches
        stop.drive_low()
        bench.hold(0.05)
        assert (bench.on(), bench.board.status().latched) == (not latches, latches)
