import random
import re
import shutil
from dataclasses import replace
from pathlib import Path

import pytest

from common.errors import BadInput
from game.solitaire import playbook, playbook_text
from game.solitaire.plays import PlayKind, Spot, When

SAMPLE = Path(__file__).parent / "samples" / "playbook-1.txt"
TEXT = SAMPLE.read_text("utf-8")


def plays(text):
    return [one.play for one in playbook_text.parse(text, "book").plays]


def test_the_sample_of_format_1():
    book = playbook.load(SAMPLE)
    belly, post, bear = book.own
    assert (belly.formation, belly.name, belly.kind) == ("Wishbone", "Belly right", PlayKind.RUN)
    assert belly.when == {When.NORMAL, When.SHORT, When.GOAL_LINE}
    assert belly.carrier == Spot("Left half", back=3.4, right=-1.5, turn_deg=35, has_ball=True)
    assert (post.name, post.throw_yd, post.when) == ("Señor’s post", 12, set(When))
    assert [spot.name for spot in post.targets] == ["Split end", "Tight end"]
    assert post.spots[9] == Spot("Left half", 3.4, -1.5)  # One play's changes do not reach the next.
    assert [play for play in book.side(offense=False) if play.name == "Cover two"] == [bear]
    assert len(book.side(offense=True)) == len(playbook.Playbook().side(offense=True)) + 2


def test_built_in_plays_can_be_left_out_but_no_side_is_left_empty(tmp_path):
    path = tmp_path / "playbook.txt"
    path.write_text("Built-in plays: no\n" + TEXT[: TEXT.index("Defense:")], "utf-8")
    book = playbook.load(path)
    assert (len(book.side(offense=True)), book.side(offense=False)) == (2, playbook.Playbook().side(False))


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("back 3.4, left 1.5", "BACK 3,4 Left 1½"),
        ("back 3.4, left 1.5", "left 1 1/2; back\t3.4 bases."),
        ("Left half: turn right 35, carries", "left  HALF :carries turn right 35°"),
        ("Throw at: 12", "throw at: 12 yards"),
        ("goal line", "Goal-line,"),
        ("Defense:", "DEFENCE:"),
        ("Format: 1\n", ""),
        ("\n", "\r\n"),
        (" ", "\u00a0"),
    ],
)
def test_other_ways_to_type_it(old, new):
    assert old in TEXT and plays(TEXT.replace(old, new)) == plays(TEXT)


@pytest.mark.parametrize(
    ("old", "new", "line", "cause"),
    [
        ("Format: 1", "Format: 2", 2, "Update Buzzref"),
        ("Offense: Wishbone", "Wishbone", 4, "'Wishbone' has no colon"),
        ("Offense: Wishbone", "", 5, "'Center' comes before any formation"),
        ("Offense: Wishbone", "Offense:", 4, "a formation needs a name"),
        ("back 1.1", "back", 12, "'back' needs a number"),
        ("back 1.1", "back -1", 12, "not '-1'"),
        ("back 1.1", "deep 1.1", 12, "'deep 1.1' does not place a figure"),
        ("back 1.1, middle", "back 1.1, middle, left 2", 12, "'left' goes against"),
        (
            "back 1.1, middle",
            "back 1.1, throws",
            12,
            "'throws' belongs under a line that begins with 'Pass:'",
        ),
        (
            "Fullback: back 2.25",
            "Fullback: back 1.3",
            13,
            "'Quarterback' and 'Fullback' stand on the same spot",
        ),
        ("Right half: back", "Left half: back", 15, "already on line 14"),
        ("Run: Belly right", "Rn: Belly right", 16, "'Rn' would be figure 12"),
        ("Run: Belly right", "Call: Belly right", 16, "begins with 'Defense:'"),
        (", carries", "", 16, "nobody has the ball"),
        ("normal, short", "normal, sunday", 17, "'sunday' is not a situation"),
        ("Left half: turn", "Left halve: turn", 18, "Did you mean 'Left half'?"),
        ("Señor’s post", "belly RIGHT", 19, "already a play named"),
        ("target 2", "target 1", 23, "both target 1"),
        ("target 2", "target 1.5", 23, "numbered 1, 2, 3"),
        ("target 2", "throws", 23, "both have the ball"),
        ("Call: Cover two", "", 25, "'Bear' has no play"),
    ],
)
def test_a_mistake_names_its_line(old, new, line, cause):
    assert old in TEXT
    with pytest.raises(BadInput, match=f"^'book', line {line}: .*{re.escape(cause)}"):
        plays(TEXT.replace(old, new, 1))


def test_any_mangled_text_is_read_or_refused_by_line():
    dice, words = random.Random(4), re.split(r"(\W)", TEXT)
    for _ in range(400):
        mangled = words.copy()
        for _ in range(dice.randint(1, 3)):
            mangled[dice.randrange(len(words))] = dice.choice([*words, "1e99", "nan", "\x00", "#"])
        try:
            found = plays("".join(mangled))
        except BadInput as refusal:
            assert re.match(r"'book', line \d+: ", str(refusal))
        else:
            assert all(plays(playbook_text.written(play)) == [play] for play in found)


def test_adding_and_removing_leave_the_rest_as_it_was_typed(tmp_path):
    path = Path(shutil.copy(SAMPLE, tmp_path))
    belly, post, bear = playbook.load(path).own
    dive = replace(belly, name="Dive #2")
    playbook.add(path, dive)
    assert playbook.load(path).own == (belly, post, bear, dive)
    with pytest.raises(BadInput, match="already have a play named 'dive #2'"):
        playbook.add(path, replace(post, name="dive #2"))
    playbook.remove(path, dive)
    assert path.read_text("utf-8") == TEXT
    playbook.remove(path, belly)
    assert playbook.load(path).own == (post, bear)
    playbook.remove(path, post)
    assert playbook.load(path).own == (bear,) and "Wishbone" not in path.read_text("utf-8")


def test_a_file_with_a_mistake_is_never_written_over(tmp_path):
    path = tmp_path / "playbook.txt"
    path.write_text("Offense Wishbone")
    with pytest.raises(BadInput, match="line 1"):
        playbook.add(path, playbook.built_in()[0])
    assert path.read_text() == "Offense Wishbone"


def test_a_playbook_has_a_limit():
    many = TEXT + "".join(f"Call: Blitz {n}\n" for n in range(playbook_text.MOST_PLAYS))
    with pytest.raises(BadInput, match="may have 200 plays"):
        plays(many)
