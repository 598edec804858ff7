"""Ways to spoil a good file, for property tests of its reader."""

import copy
import io
import zipfile

from hypothesis import strategies as st

_ODD = st.sampled_from(
    [
        None,
        True,
        "",
        "x",
        "\ud800",
        [],
        {},
        [[]],
        -1,
        0,
        5,
        10**9,
        10**400,
        1e-300,
        1e30,
        -1e308,
        float("nan"),
    ]
)
_FACTORS = st.sampled_from([-1, 0, 1e-3, 0.5, 1.1, 2, 30, 1e6])


def _places(value, path=()):
    if path:
        yield path
    inside = value.items() if isinstance(value, dict) else enumerate(value) if isinstance(value, list) else ()
    for key, part in inside:
        yield from _places(part, (*path, key))


@st.composite
def spoilt_json(draw, good, words=()):
    """With one or two values, at any depth, removed, scaled or replaced."""
    value = copy.deepcopy(good)
    for _ in range(draw(st.integers(1, 2))):
        *path, last = draw(st.sampled_from(list(_places(value))))
        holder = value
        for key in path:
            holder = holder[key]
        how, old = draw(st.integers(0, 4)), holder[last]
        if how == 0:
            del holder[last]
        elif how < 3 and type(old) in (int, float) and abs(old) < 1e100:
            holder[last] = type(old)(old * draw(_FACTORS))
        elif how < 4 and isinstance(old, str) and words:
            holder[last] = draw(st.sampled_from(words))
        else:
            holder[last] = copy.deepcopy(draw(_ODD))
    return value


@st.composite
def spoilt_bytes(draw, good):
    """With a few bytes changed, added or lost, most often near an end, where headers are."""
    data = bytearray(good)
    for _ in range(draw(st.integers(1, 3))):
        at = draw(st.integers(-250, 250) | st.integers(0, len(good))) % max(len(data), 1)
        new = draw(st.binary(max_size=4))
        data[at : at + draw(st.sampled_from([len(new), len(new), 0, 9]))] = new
    return bytes(data)


def members(archive):
    with zipfile.ZipFile(archive) as opened:
        return {name: opened.read(name) for name in opened.namelist()}


def zipped(parts, method=zipfile.ZIP_STORED):
    with zipfile.ZipFile(data := io.BytesIO(), "w", method) as archive:
        for name, part in parts.items():
            archive.writestr(name, part)
    return data.getvalue()


def understated(archive, name, size=100):
    """The archive, claiming that a member unpacks to only `size` bytes."""
    at = archive.rindex(name.encode()) - 22
    return archive[:at] + size.to_bytes(4, "little") + archive[at + 4 :]
