"""How the camera's calls fared in the open game, and packing the overruled ones as reports."""

from functools import partial
from pathlib import Path

from common.errors import BadInput
from game.records.tally import Fate, TalliedPlay, tally
from gui.model.game.live_game import LiveGame
from gui.model.notices import Tone
from gui.model.replay.overruled import pack
from gui.widgets import text, theme
from gui.widgets.button import Button
from gui.widgets.files_page import FilesPage
from gui.widgets.layouts import Part, column, listing, row
from gui.widgets.page import Navigator, Page
from gui.widgets.text import Text, note
from vision.field import Field

_CAPTIONS = {
    Fate.STOOD: "Stood",
    Fate.REFERRED: "Referred to you",
    Fate.OVERRULED: "Overruled",
    Fate.UNCALLED: "No call from the camera",
}
_ABOUT = "A report holds the play's clip, the camera's call and your ruling, to send to Buzzref's makers."


class TallyPage(Page):
    """Counts each play once, and lists those whose call was overruled."""

    def __init__(self, navigator: Navigator, live_game: LiveGame) -> None:
        super().__init__(navigator)
        self._live_game, self._packing = live_game, False
        self._names = live_game.open_game.setup.names
        self._overruled: list[TalliedPlay] = []
        self.title = Text("Counting the calls", theme.LARGE, height=30, bold=True)
        self.counts = {
            fate: Text("", theme.SCORE, height=44, bold=True, align=text.CENTRE) for fate in _CAPTIONS
        }
        tiles = [
            column(self.counts[fate], Text(caption, height=22, colour=theme.QUIET, align=text.CENTRE))
            for fate, caption in _CAPTIONS.items()
        ]
        self.plays = listing()
        self.plays.setWordWrap(True)
        self.plays.setSelectionMode(self.plays.SelectionMode.NoSelection)
        self.setFocusProxy(self.plays)
        self._pack = Button(key="Return", action=self._choose_folder, ground=theme.GREEN)
        bar: list[Part] = [Text(height=1), (self._pack, 2)]
        self.lay_out("", self.title, row(*tiles), (self.plays, 1), note(_ABOUT, 22), bar=bar)
        read, path = self.application.read_game, live_game.path
        navigator.work(lambda: tally(read(path)), self._counted, navigator.back)

    def refresh(self) -> None:
        self._pack.show_as("Packing…" if self._packing else "Pack the overruled as reports")
        self._pack.setEnabled(bool(self._overruled) and not self._packing)

    def _counted(self, plays: list[TalliedPlay]) -> None:
        self.title.say(f"The camera's calls in {len(plays)} play{'' if len(plays) == 1 else 's'}")
        for fate, count in self.counts.items():
            count.say(str(sum(play.fate is fate for play in plays)))
        self._overruled = [play for play in plays if play.fate is Fate.OVERRULED]
        lines = [_line(number, play) for number, play in enumerate(plays, 1) if play.fate is Fate.OVERRULED]
        self.plays.addItems([self._names.put_in(line) for line in lines] or ["No call was overruled."])

    def _choose_folder(self) -> None:
        parts, field = self.application.own_parts, self.application.link.field
        source = field or (parts.field if parts else None)
        if source is None:
            raise BadInput("A report needs the field that was played on. Go through 'Set up my rig' first.")
        self.navigator.open(FilesPage(self.navigator, "Save the reports in…", partial(self._save, source)))

    def _save(self, source: Field | Path, folder: Path) -> None:
        live_game, plays, clips = self._live_game, self._overruled, self.application.clips
        rules = live_game.open_game.rules.call_rules()
        live_game.footage.save_due()

        def job() -> str:
            field = source if isinstance(source, Field) else Field.load(source)
            return pack(plays, live_game.path, rules, field, clips, folder)

        self._packing = True
        self.navigator.work(job, self._packed, partial(setattr, self, "_packing", False))

    def _packed(self, words: str) -> None:
        self._packing = False
        self.navigator.say(words, Tone.SUCCESS)


def _line(number: int, play: TalliedPlay) -> str:
    assert play.call
    when = f"Play {number}, period {play.snap.state.situation.period}"
    return f"{when}. Camera: {play.call.reason}\nYou: {play.ruled_as.removeprefix('Overruled: ')}"
