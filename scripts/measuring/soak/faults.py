"""What goes wrong. Each fault strikes, yields how many seconds of the rig's time it lasts, and is mended."""

import os
import shutil
import signal
import subprocess
from functools import partial

from controller.board.drivers.protocol import Input
from scripts.measuring.soak.wiring import alive, wait_for

DISK = "2g"
# The product's own limits, and a step for the order to cross the wire and one for it to be seen.
LEASE_S, SILENT_CAMERA_S, FROZEN_WINDOW_S = 0.2 + 0.07, 0.5 + 0.07, 0.6 + 0.07


def unplug_the_camera(day, must_stop):
    day.table.camera.unplug()
    must_stop(SILENT_CAMERA_S)
    yield day.dice.uniform(1, 8)
    day.table.camera.plug()


def stall_frames(day, must_stop):
    day.table.camera.stalled, seconds = True, day.dice.choice((0.15, 0.4, 1, 3))
    if seconds > SILENT_CAMERA_S:
        must_stop(SILENT_CAMERA_S)
    yield seconds
    day.table.camera.stalled = False


def unplug_the_serial_cable(day, must_stop):
    day.table.arduino.unplug()
    must_stop(LEASE_S)
    yield day.dice.choice((0.1, 1, 5))
    day.table.arduino.plug()


def fill_the_disk(day, must_stop):
    """The disk is a tmpfs of the soak's own, and shrinks to what it holds."""
    assert day.disk.is_mount()

    def resize(size):
        subprocess.run(["mount", "-o", f"remount,size={size}", day.disk], capture_output=True)

    for _ in range(day.dice.randint(20, 100)):  # Whatever is deleted, something else takes its room.
        resize(shutil.disk_usage(day.disk).used)
        yield 0.1
    resize(DISK)


def slow_the_syncs(day, must_stop):
    day.wiring.sync_s, day.wiring.held_up, warned = 5.0, 0, False
    for _ in range(day.dice.randint(20, 40)):
        yield 0.5
        warned = warned or (day.has_window and "Saving is behind" in day.window("look").words)
    day.wiring.sync_s = 0.0
    day.counts["warned of a slow disk"] += warned
    if day.wiring.held_up:
        day.complain("motor", "A slow sync held up the window or the loop while the board ran.")


def press_stop_twice(day, must_stop):
    """Someone stops the board, and a moment later someone else does, who must not start it again."""
    while not day.motor.on or day.frozen or day.faults.under_way.keys() - {"slow syncs"}:
        yield 0.05
    day.step(3)
    day.window("refresh")
    if not day.motor.on:
        return
    free = [switch for switch in (Input.HOME, Input.AWAY) if not day.wiring.switches & switch]
    first, second = day.dice.sample(["Space", "PgDown", "Esc", *free], 2)
    day.note(f"{first} and then {second}")
    day.motor.must_stop("stop pressed twice", day.now_s, 0.1 + 0.07)
    for press in (first, second):
        if isinstance(press, str):
            day.window("key", press)
        else:
            day.wiring.switches |= press.value
        for _ in range(day.dice.randint(3, 6)):
            day.step()
    for _ in range(30):
        day.step()
    day.wiring.switches &= ~sum(switch.value for switch in free)


def kill_the_console(day, must_stop):
    before, loop = day.window("look"), day.wiring.loop_pid
    day.programs.kill("console")
    must_stop(0.1)
    wait_for("the loop to end with its console", lambda: not alive(loop))
    yield 1
    day.open_console()
    if before.state and before.state.situation.next != "final":
        resume = next((one for one in day.window("look").buttons if one.startswith("Resume the")), "")
        day.window("press", resume)
        after = day.window("look").score_and_down
        if after != before.score_and_down and (after or "disk full" not in day.faults.under_way):
            day.complain("rulings", f"The screen showed {before.score_and_down}, and came back with {after}.")
    day.ledger.audit()


def kill_the_loop(day, must_stop):
    os.kill(loop := day.wiring.loop_pid, signal.SIGKILL)
    must_stop(LEASE_S)
    wait_for("the loop to die", lambda: not alive(loop))
    yield 1


def kill_the_guard(day, must_stop):
    """The clocks wait for its successor, whose start takes real time."""
    os.kill(day.wiring.guard_pid, signal.SIGKILL)
    must_stop(0.1)
    wait_for("a new guard to switch off", lambda: not day.wiring.level)
    yield 1


def _freeze(name, day, must_stop):
    os.kill(pid := day.pids()[name], signal.SIGSTOP)
    day.frozen.add(name)
    if name == "loop" or day.keyed:
        must_stop(LEASE_S if name == "loop" else FROZEN_WINDOW_S)
    yield day.dice.uniform(1, 5)
    day.frozen.remove(name)
    os.kill(pid, signal.SIGCONT)


def hang_the_loop(day, must_stop):
    os.kill(pid := day.wiring.loop_pid, signal.SIGSTOP)
    day.frozen.add("loop")
    must_stop(LEASE_S)
    while alive(pid):
        yield 0.1
    day.frozen.remove("loop")


def _take_away(name, day, must_stop):
    day.programs.kill(name)
    yield day.dice.uniform(5, 20)
    getattr(day.programs, f"start_{name}")()


def jump_the_wall_clock(day, must_stop):
    before, then_s = day.window("look"), day.game_s
    jump_s = day.dice.choice((3600, 86_400, 400 * 86_400)) * (-1 if day.wiring.wall_jump_s > 0 else 1)
    day.wiring.wall_jump_s += jump_s
    yield 0.1
    after = day.window("look")
    assert abs(after.time_of_day_s - before.time_of_day_s - jump_s) < 1000, "The console saw no jump."
    if before.state and after.state and before.state.situation == after.state.situation:
        ran_s = before.state.clocks.game.left_s - after.state.clocks.game.left_s
        if not -0.01 < ran_s < day.game_s - then_s + 0.01:
            day.complain("rulings", f"The game clock moved {ran_s:.0f} s with the time of day.")


FAULTS = {
    "camera unplugged": unplug_the_camera,
    "frames stalled": stall_frames,
    "serial cable unplugged": unplug_the_serial_cable,
    "disk full": fill_the_disk,
    "slow syncs": slow_the_syncs,
    "stop pressed twice": press_stop_twice,
    "console killed": kill_the_console,
    "console frozen": partial(_freeze, "console"),
    "loop killed": kill_the_loop,
    "loop frozen": partial(_freeze, "loop"),
    "loop hung": hang_the_loop,
    "guard killed": kill_the_guard,
    "host killed": partial(_take_away, "host"),
    "broker dropped": partial(_take_away, "broker"),
    "wall clock jumped": jump_the_wall_clock,
}
