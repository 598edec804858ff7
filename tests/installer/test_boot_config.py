from hypothesis import given
from hypothesis import strategies as st

from installer.boot_config import PWM, STRICT, edited

LINES = ["[all]", "[pi4]", "", "dtparam=audio=on", "# caf\udce9", STRICT, f"#{STRICT}", PWM]
lines = st.lists(st.sampled_from(LINES), max_size=8)


def in_force(text, model):
    section, found = "[all]", []
    for line in text.splitlines():
        if line.startswith("["):
            section = line
        elif line.startswith("dt") and section in ("[all]", model):
            found.append(line)
    return found


@given(lines, st.sampled_from(["\n", "\r\n"]))
def test_any_config_gets_the_settings_once_and_comes_back_the_same(own, newline):
    text = "".join(line + newline for line in own)
    done = edited(text, [STRICT, PWM])
    for setting in STRICT, PWM:
        assert in_force(done, "[pi5]").count(setting) == max(1, in_force(text, "[pi5]").count(setting))
    assert done.startswith(text)
    assert (edited(done, [STRICT, PWM]), edited(done, [])) == (done, text)


@given(lines, lines)
def test_lines_added_afterwards_keep_their_meaning(before, after):
    done = edited("\n".join(before), [STRICT]) + "\n" + "\n".join([*after, "dtoverlay=hat"])
    for model in "[pi4]", "[pi5]":
        assert set(in_force(edited(done, []), model)) | {STRICT} == set(in_force(done, model))


def test_a_line_typed_among_ours_is_kept():
    done = edited("[pi4]\n", [STRICT]).replace(STRICT, f"{STRICT}\ndtoverlay=hat")
    assert edited(done, []) == "[pi4]\n[all]\ndtoverlay=hat\n"
