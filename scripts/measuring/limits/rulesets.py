from scripts.measuring.limits.case import Case, buzzref, saved


def show(text):
    return buzzref("rules", "show", saved("ours.toml", text))


def chain(files):
    for number in range(1, files):
        saved(f"{number}.toml", f'inherits = "{number + 1}.toml"' if number < files - 1 else "timeouts = 2")
    return show('inherits = "1.toml"')


def long_keys():
    return "".join(f"{number}.{'a.' * 990}a = 1\n" for number in range(50))


CASES = {
    "Ruleset of 100 kB": Case(lambda: show("timeouts = 2\n".ljust(100_000, "#"))),
    "Ruleset, a byte more": Case(lambda: show("timeouts = 2\n".ljust(100_001, "#")), "larger than 0.1 MB"),
    "Ruleset that never ends": Case(lambda: buzzref("rules", "show", "/dev/zero"), "larger than"),
    "Ruleset from 20 files": Case(lambda: chain(20)),
    "Ruleset from 21 files": Case(lambda: chain(21), "more than 20 files"),
    "Ruleset with a line of 2,000 characters": Case(lambda: show("timeouts = 2 ".ljust(2000, "#"))),
    "Ruleset with a line of 2,001": Case(lambda: show("timeouts = 2 ".ljust(2001, "#")), "over 2,000"),
    "Ruleset with a key 49,000 deep": Case(lambda: show("a." * 49_000 + "a = 1"), "over 2,000"),
    "Ruleset with 50 keys 990 deep": Case(lambda: show(long_keys()), "no sections"),
    "Ruleset with lists 49,000 deep": Case(lambda: show("name = " + "[\n" * 49_000), "not a ruleset"),
    "Ruleset of 49,000 stray lines": Case(lambda: show("a\n" * 49_000), "line 1"),
}
