"""Hosting from the console, with the host's real process on loopback."""

import os
import shutil
from dataclasses import replace
from pathlib import Path
from urllib.request import urlopen

import pytest

from common.errors import BadInput
from gui.model.settings import SavedTeam
from gui.web.serving import serving
from league.file import LeagueFile
from league.network import apparmor, broker, codes, membership
from league.network.server import LOOPBACK, Where
from scripts.measuring.league.boards import free_port
from scripts.measuring.league.leagues import new_file


def make_league(room, teams, boards="1"):
    room.press("Host a league")
    room.press("New league")
    for box, words in ((room.page.name, "Basement"), (room.page.teams, teams), (room.page.boards, boards)):
        room.type(box, words)
    room.inspect()
    room.press("Make the league")
    room.finish_work()


def test_a_coach_alone_keeps_a_season_that_comes_back_after_a_restart(room):
    make_league(room, "Owls, owls")
    assert "in the list twice" in room.console.message.words
    room.type(room.page.teams, "Owls, Foxes, Rams")
    room.press("Make the league")
    room.until(lambda: "Play here" in room.buttons())
    assert b"Basement" in urlopen(room.page.code.url).read()
    room.press("Play here")
    room.until(lambda: any(label.startswith("Play Round 1") for label in room.buttons()))
    room.press("Scoreboard only")
    setup = room.application.live_game.open_game.setup
    for key in ("7", "2"):
        room.key(key)
    room.press("Correct…", "End the game")
    room.until(lambda: room.application.handed_in and room.application.hosting.view.headline == "Round 2")

    room.restart()
    room.press("Host a league")
    room.until(lambda: "Basement. Round 2" in room.words())
    table = room.page.tables.table
    assert [table.words(0, at) for at in range(3)] == [setup.away.name, "1", "0"]
    room.press("Share: on")
    room.until(lambda: "Share is off" in room.words())
    room.inspect()
    room.press("Play here")
    room.until(lambda: any(label.startswith("Play Round 2") for label in room.buttons()))
    room.inspect()
    room.application.settings.saved_teams["Owls"] = SavedTeam(players={"34": "Swift"})
    room.press("Play it against Buzzref", "Play")
    setup = room.application.live_game.open_game.setup
    assert setup.solitaire and {"34": "Swift"} in (setup.home.players, setup.away.players)
    room.until(lambda: room.application.handed_in)
    assert room.application.client.status == "Board 1 of Basement"

    room.press("Menu", "Host a league", "Stop hosting")
    room.restart()
    room.press("Host a league")
    assert room.application.client is None and room.page.names.item(0).text() == "Basement"
    room.inspect()


def test_a_restart_leaves_a_console_at_another_hosts_tournament(room, buzzref_home, tmp_path):
    new_file(tmp_path / "own.league", boards=1).close()
    room.application.hosting.host(tmp_path / "own.league")
    away = str(codes.Code(LOOPBACK, codes.NO_BROKER, 12345))
    membership.save(buzzref_home, membership.Membership(away, "ab" * 8, "Their Cup", 2))
    room.restart()
    room.until(lambda: room.application.hosting.view)
    assert "Their Cup" in room.application.client.status and membership.load(buzzref_home).code == away
    with (
        LeagueFile(tmp_path / "own.league") as file,
        pytest.raises(BadInput, match="hosted on this computer already"),
    ):
        serving(file, buzzref_home, LOOPBACK, free_port(), Where()).__enter__()


def test_version_1_of_what_is_remembered_reads_and_a_league_that_has_gone_is_named(room, buzzref_home):
    shutil.copy(Path(__file__).parent / "samples/hosted-1.json", buzzref_home / "hosted.json")
    room.restart()
    assert not room.application.hosting.hosted.shared
    room.press("Host a league")
    room.until(lambda: "gone.league' does not exist" in room.words())
    assert "Stop hosting" in room.buttons()


def program(folder, name, script):
    (folder / name).write_text(f"#!/bin/sh\n{script}\n")
    (folder / name).chmod(0o755)


@pytest.fixture
def confined(tmp_path, monkeypatch):
    """Stand-ins for Ubuntu's programs: Mosquitto may read its settings once the profile has been reloaded."""
    folder, profiles, real = tmp_path / "bin", tmp_path / "apparmor.d", broker.find_program()
    folder.mkdir()
    (profiles / "local").mkdir(parents=True)
    (profiles / "mosquitto").write_text("include if exists <local/mosquitto>")
    refuse = 'echo "1: Error: Unable to open config file $2." >&2; exit 3'
    program(folder, "mosquitto", f'[ -e "{folder}/reloaded" ] && exec "{real}" "$@"\n{refuse}')
    program(
        folder, "apparmor_parser", f'[ "$1 $2" = "-r {profiles}/mosquitto" ] && touch "{folder}/reloaded"'
    )
    program(folder, "pkexec", 'exec "$@"')
    monkeypatch.setenv("PATH", f"{folder}{os.pathsep}{os.environ['PATH']}")
    monkeypatch.setattr(apparmor, "PROFILES", profiles)
    return folder


def test_a_mosquitto_that_apparmor_confines_starts_once_it_is_allowed(confined, tmp_path):
    folder = tmp_path / "my [data]" / "hosting" / "ab"
    folder.mkdir(parents=True)
    mosquitto, keys = broker.Broker(folder, LOOPBACK, free_port()), codes.keys(1)
    with pytest.raises(broker.Confined, match=r"refused its settings.*Allow Mosquitto"):
        mosquitto.start(keys, [])
    for _ in range(2):
        apparmor.allow(folder.parent)
    rule = f'owner "{tmp_path}/my \\[data\\]/hosting/*/{{mosquitto.conf,passwords,access}}" r,'
    assert (apparmor.PROFILES / "local/mosquitto").read_text().strip() == rule
    mosquitto.start(keys, [])
    assert mosquitto.running
    mosquitto.stop()


def test_the_console_says_that_mosquitto_was_refused_and_offers_to_allow_it(confined, room):
    make_league(room, "Owls, Foxes, Rams, Jets", boards="2")
    room.until(lambda: "Mosquitto was refused its settings" in room.words())
    hosting = room.application.hosting
    hosting.view = replace(hosting.view, is_confined=True)  # The host's process sees the real profiles.
    room.inspect()
    program(confined, "pkexec", "exit 126")
    room.press("Allow Mosquitto")
    room.finish_work()
    assert "cancelled" in room.console.message.words
    program(confined, "pkexec", 'exec "$@"')
    room.press("Allow Mosquitto")
    room.until(lambda: "Mosquitto" not in room.words())
    assert (confined / "reloaded").exists()
