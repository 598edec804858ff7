"""The reference lists what the code has, and nothing that it lacks."""

import re
from collections import defaultdict

from gui.web.app import make_app
from gui.web.site import Site
from league.network import messages
from league.network.server import HostServer, Where
from scripts.measuring.league.boards import free_port
from scripts.measuring.league.leagues import EIGHT, new_file
from tests.manual import parsers
from tests.manual.pages import page

FLAG = re.compile(r"(?<![\w-])--[a-z][a-z-]*")


def listed_flags():
    """A flag belongs to the commands in its row's first cell, or else to those in the heading above."""
    listed, heading = defaultdict(set), [()]
    for line in page("docs/reference/commands.md").text.splitlines():
        first = line if line.startswith("#") else line.split("|")[1] if line.startswith("|") else ""
        names = [
            tuple(word for word in span.split() if not word.isupper())
            for span in re.findall(r"`buzzref ([^`]+)`", first)
        ]
        if line.startswith("#"):
            heading = names or [()]
        elif (kind := re.fullmatch(r" `([a-z][a-z-]*)` ", first)) and heading != [()]:
            names = [(*heading[0], kind[1])]
        for name in names or heading:
            listed[name] |= set(FLAG.findall(line))
    return listed


def test_every_command_with_its_own_flags():
    listed = listed_flags()
    assert set(listed) - set(parsers.commands()) == set()
    assert set(parsers.leaves()) - set(listed) == set()
    assert listed[()] - {"--help", "--json", "--force"} == parsers.flags(())
    for name in parsers.leaves():
        shared = listed[name[:-1]] if name[:-1] else set()
        assert listed[name] | shared == parsers.flags(name), name


def test_every_route(tmp_path):
    with (
        new_file(tmp_path / "cup.league", EIGHT, boards=1) as file,
        HostServer(file, tmp_path, Where(port=free_port())) as host_server,
    ):
        rules = make_app(Site(host_server, "http://127.0.0.1:8620/")).url_map.iter_rules()
    listed = {
        re.sub(r"[A-Z]+", "*", span) for span in page("docs/reference/network.md").code if span[0] == "/"
    }
    assert listed == {re.sub(r"<.+?>", "*", rule.rule) for rule in rules}


def test_every_topic_with_its_keys():
    kinds = messages.Message.__constraints__
    rows = re.findall(
        r"^\| `(buzzref/\S+)` \|.*\|(.*)\|$", page("docs/reference/network.md").text, re.MULTILINE
    )
    assert {topic: set(re.findall(r"`(\w+)`", keys)) for topic, keys in rows} == {
        messages.topic("NAME", kind): set(kind.__struct_fields__) for kind in kinds
    }
