import random
import sqlite3
from contextlib import closing, suppress

from common.errors import BadInput
from game.open_game import OpenGame
from game.records import store


def test_no_flipped_bit_changes_a_game_unnoticed(samples, tmp_path):
    old, path, dice = store.read(samples / "game-1.game"), tmp_path / "new.game", random.Random(1)
    store.create(path, old.setup, old.entries[:8])
    whole, good = path.read_bytes(), store.read(path)
    page_headers = [at + byte for at in range(4096, len(whole), 4096) for byte in (3, 4)]
    used = [at for at, byte in enumerate(whole) if byte]
    for at in [*page_headers, *dice.sample(used, 200)]:
        path.write_bytes(whole[:at] + bytes([whole[at] ^ 1 << dice.randrange(8)]) + whole[at + 1 :])
        with suppress(BadInput):
            assert store.read(path) == good


def test_a_changed_note_of_the_clocks_is_outvoted(samples, tmp_path):
    old, path = store.read(samples / "game-1.game"), tmp_path / "new.game"
    store.create(path, old.setup, old.entries[:1])
    with closing(sqlite3.connect(path, isolation_level=None)) as database:
        database.execute("UPDATE pulse SET at_s = iif(rowid = 1, 4096.5, 0.5)")
    with OpenGame(path, lambda: 0.0) as open_game:
        assert open_game.now_s == 0.5


def test_the_first_game_with_checksums_opens_whole(samples):
    checked, old = store.read(samples / "game-1-checksums.game"), store.read(samples / "game-1.game")
    assert checked.entries == old.entries[:6]
