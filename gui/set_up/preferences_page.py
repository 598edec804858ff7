"""Sound, the keys that pedals and clickers send, and the room for clips."""

from functools import partial

from common.errors import BadInput
from gui.model.game.live_game import Sound
from gui.model.settings import Switch
from gui.widgets import theme
from gui.widgets.button import Button
from gui.widgets.layouts import Options, captioned, row
from gui.widgets.page import Navigator, Page
from gui.widgets.text import note

_SWITCHES: dict[Switch, str] = {
    "shared": "Pedal",
    "home": "Home pedal",
    "away": "Away pedal",
    "clicker": "Clicker",
}
_BUDGETS_GB = (0, 1, 4, 16, 64)
_FRAME_RATES = (None, 30, 20)
_RESERVED = ("", "F11", "F12", "M", "Shift", "Control", "Alt", "Meta")


class PreferencesPage(Page):
    """How the console sounds, and what works its switch."""

    def __init__(self, navigator: Navigator) -> None:
        super().__init__(navigator)
        self._settings = self.application.settings
        self._binding: Switch | None = None
        self._mute = Button(key="1", action=self._toggle_mute)
        self._speech = Button(key="9", action=self._toggle_speech)
        self._trouble = note(height=20)
        sounds = (
            Button(f"Hear the {sound}", key, partial(navigator.play, sound))
            for sound, key in zip(Sound, "234", strict=True)
        )
        self._switches = {
            one: Button(key=key, action=partial(self._bind, one), size=theme.SMALL)
            for one, key in zip(_SWITCHES, "5678", strict=True)
        }
        self.budgets = Options([f"{gb} GB" if gb else "None" for gb in _BUDGETS_GB], "QWERT", self._budget)
        self.budgets.mark(
            next((at for at, gb in enumerate(_BUDGETS_GB) if gb == self._settings.clips_gb), None)
        )
        labels = [f"{fps} a second" if fps else "As many as it can" for fps in _FRAME_RATES]
        self.frame_rates = Options(labels, "ASD", self._frame_rate)
        self._mark_frame_rate()
        self.lay_out(
            "Sound, pedals and clips",
            row(self._mute, self._speech, *sounds, Button("Hear the voice", "0", self._try_the_voice)),
            self._trouble,
            captioned(
                "A pedal is held; a clicker starts, then stops. Choose one, then press it.",
                row(*self._switches.values()),
            ),
            captioned(
                "Room for clips. Old games' are shrunk, then deleted unless challenged.",
                row(*self.budgets.buttons),
            ),
            captioned(
                "The camera's frames. Choose fewer on a slow computer.", row(*self.frame_rates.buttons)
            ),
            (
                note(
                    f"Games and clips are in {self.application.factories.home}\n"
                    "On the plain scoreboard the clicker works the game clock, the pedal the pass clock, "
                    "and a team's pedal the set-up clock."
                ),
                1,
            ),
        )

    def refresh(self) -> None:
        self._mute.show_as("Whistle is off" if self._settings.muted else "Whistle is on")
        self._speech.show_as("Voice is on" if self._settings.speaks else "Voice is off")
        self._trouble.say(self.navigator.speaker.stream_trouble or self.navigator.speaker.voice_trouble)
        for switch, button in self._switches.items():
            keys = [key for key, its in self._settings.switch_keys.items() if its == switch]
            waiting = switch == self._binding and self.navigator.key_catcher is not None
            button.show_as(
                "Press it now" if waiting else f"{_SWITCHES[switch]}: {', '.join(keys) or 'none'}",
                chosen=waiting,
            )

    def leave(self) -> None:
        self.navigator.key_catcher = None

    def _toggle_mute(self) -> None:
        self._settings.speech_muted = not self._settings.speaks
        self._settings.muted = not self._settings.muted
        self.application.file.save()

    def _toggle_speech(self) -> None:
        self._settings.speech_muted = self._settings.speaks
        self.navigator.speaker.hush()
        self.application.file.save()

    def _try_the_voice(self) -> None:
        self.navigator.speaker.say("Tackle. Raiders 34, left hash. Second and 6.")

    def _bind(self, switch: Switch) -> None:
        self._binding, self.navigator.key_catcher = switch, partial(self._bound, switch)

    def _bound(self, switch: Switch, key: str) -> None:
        if key in _RESERVED:
            raise BadInput(f"The key '{key}' cannot be a switch. Set the pedal to send another, such as F8.")
        others = {old: its for old, its in self._settings.switch_keys.items() if its != switch}
        self._settings.switch_keys = others | {key: switch}
        self.application.file.save()

    def _frame_rate(self, place: int) -> None:
        application = self.application
        if application.live_game and application.live_game.state.in_play:
            self._mark_frame_rate()
            raise BadInput("The camera starts again for that. Finish the play first.")
        self._settings.most_fps = _FRAME_RATES[place]
        application.file.save()
        if application.kind == "own":
            application.use_rig("own")

    def _mark_frame_rate(self) -> None:
        chosen = self._settings.most_fps
        self.frame_rates.mark(_FRAME_RATES.index(chosen) if chosen in _FRAME_RATES else None)

    def _budget(self, place: int) -> None:
        self._settings.clips_gb = _BUDGETS_GB[place]
        self.application.clips.budget_bytes = _BUDGETS_GB[place] * 1e9
        self.application.file.save()
