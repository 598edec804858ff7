"""scripts/set-up, which scripts/run calls, on the stand-in Pi."""

import subprocess


def set_up(pi, *words):
    return subprocess.run([pi.clone / "scripts/set-up", *words], capture_output=True, text=True)


def test_a_pi_gets_lgpio_and_the_second_time_nothing(pi):
    assert (set_up(pi, "check").returncode, pi.take_calls()) == (1, [])
    assert set_up(pi).returncode == 0
    assert {"python3-lgpio", "python3-venv", "libxcb-cursor0"} <= set(pi.listed("packages"))
    pi.take_calls()
    assert (set_up(pi).stderr, set_up(pi, "check").returncode, pi.take_calls()) == ("", 0, [])


def test_other_computers_do_not_get_lgpio(pi):
    (pi.state / "packages").write_text("python3\n")
    assert set_up(pi).returncode == 0
    assert "python3-lgpio" not in pi.listed("packages")


def test_the_environment_is_made_again_for_a_new_python(pi):
    set_up(pi)
    pi.take_calls()
    (pi.clone / ".venv/lib").rmdir()
    assert set_up(pi).returncode == 0
    assert pi.take_calls()[0] == "python3 -m venv --clear .venv"


def test_a_user_gets_the_tracker_compiled_and_can_go_on_if_that_fails(pi):
    (pi.state / "broken").touch()
    done = set_up(pi)
    assert (done.returncode, "not compiled" in done.stderr, set_up(pi, "check").returncode) == (0, True, 1)
    (pi.state / "broken").unlink()
    pi.take_calls()
    assert (set_up(pi).returncode, pi.take_calls()) == (0, ["python -P -m buzzref.compiling"])


def test_a_32_bit_system_is_refused(pi):
    (pi.state / "architecture").write_text("armhf\n")
    done = set_up(pi)
    assert (done.returncode, "32-bit" in done.stderr, pi.take_calls()) == (2, True, [])
