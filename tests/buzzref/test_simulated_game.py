import buzzref
from game.records import store


def test_one_command_plays_a_game_through_the_camera_from_toss_to_report(tmp_path, capsys):
    (tmp_path / "short.toml").write_text("periods = 2\nperiod_minutes = 0.1\n")
    words = ["game", "simulate", "--output", f"{tmp_path}/a.game", "--rules", f"{tmp_path}/short.toml"]
    assert buzzref.main([*words, "--seed", "1"]) == 0
    assert "and 0 wrongly" in capsys.readouterr().out

    game = store.read(tmp_path / "a.game")
    rows = [event.row for event in game.events if event.row.play != "note"]
    assert (rows[0].play, rows[-1].play, game.state.situation.next) == ("toss", "end_period", "final")
    called = [entry for entry in game.entries[1:] if entry.action.do == "propose" and entry.state.events]
    assert called and all(entry.state.events[0].row.spot == entry.action.evidence.spot for entry in called)
    assert any("game" in entry.state.horns for entry in game.entries)
    assert "End of the game" in (tmp_path / "a.html").read_text("utf-8")
    assert buzzref.main(words) == 2
