"""The playbook's screen, and Save this formation."""

import re

from game.solitaire import playbook, playbook_text
from game.solitaire.placing import Placed
from game.solitaire.plays import PlayKind
from game.solitaire.preview import preview
from scripts.measuring.game.rules import BAEFL
from tests.game.solitaire.boards import TUDOR
from tests.gui.solitaire.test_playing_alone import begin, outlines
from tests.manual.pages import ROOT


def listed(room):
    return [room.page.names.item(row).text() for row in range(room.page.names.count())]


def test_a_saved_formation_is_listed_called_and_can_be_removed(posed):
    path = posed.application.factories.home / playbook.FILE_NAME
    begin(posed, receives="home")
    path.write_text("Built-in plays: no\n")
    posed.press("Menu", "Playbook")
    posed.inspect()
    posed.press("Save this formation", "Pass")
    posed.wait(0.2)
    posed.type(posed.page.name, "<b>Hail Mary")
    posed.press("Save")
    assert "Tap the passer" in posed.words() and not playbook.load(path).own
    for player in (8, 7, 6, 7, 10):  # The second tap on 7 takes him off.
        posed.tap(posed.page.field, *posed.simulator.camera.tap(player))
    posed.inspect()
    posed.press("Save")
    posed.finish_work()
    [saved] = playbook.load(path).own
    assert (saved.kind, len(saved.spots), len(saved.targets)) == (PlayKind.PASS, 11, 2)
    assert listed(posed) == ["<b>Hail Mary (yours)"]

    begin(posed)
    posed.press("I am set")
    posed.wait(1)
    assert posed.state.book_calls[0].name == "<b>Hail Mary"
    assert {one.placed for one in outlines(posed)} == {Placed.RIGHT}

    posed.press("Menu", "Playbook", "Remove")
    assert playbook.load(path).own
    posed.wait(1)
    posed.press("Press again to remove")
    posed.finish_work()
    assert not playbook.load(path).own and len(listed(posed)) == 15


def test_the_screen_names_a_mistake_and_an_illegal_formation(room):
    path = room.application.factories.home / playbook.FILE_NAME
    path.write_text("Offense: Lonely\n  Runner: back 1, middle\nRun: Dive\n  Runner: caries\n")
    room.press("Play alone", "Playbook")
    assert "line 4: 'caries' does not place a figure" in room.words()
    room.press("Back")
    path.write_text(path.read_text().replace("caries", "carries"))
    room.press("Playbook")
    assert "The offense has 1 on the field, not 11." in room.words()
    room.press("Save this formation")
    assert room.screen == "PlaybookPage" and "needs a calibrated camera" in room.words()


def test_the_manuals_example_is_legal_and_its_count_is_right():
    page = (ROOT / "docs/playing-alone.md").read_text("utf-8")
    example = playbook_text.parse(re.search(r"```text\n(.*?)```", page, re.DOTALL)[1], "the manual")
    assert [preview(one.play, BAEFL, TUDOR).faults for one in example.plays] == [[], []]
    offense, defense = (len(playbook.Playbook().side(side)) for side in (True, False))
    assert f"{offense} offensive and {defense} defensive plays" in page
