"""Save this formation: the taps that say who has the ball, and the play that comes of them."""

from common.errors import BadInput
from controller.taps import figure_at
from game.solitaire import capture
from game.solitaire.playbook_text import checked_name
from game.solitaire.plays import BookPlay, PlayKind
from gui.model.loop_link import LoopLink
from gui.model.solitaire.lineup import ruler_of


class FormationSaver:
    """Owns the kind of play that is being saved, and the figures that have been tapped for it."""

    def __init__(self) -> None:
        self.kind = PlayKind.RUN
        self.tapped: list[int] = []
        self._blackouts = 0

    def choose(self, kind: PlayKind) -> None:
        self.kind, self.tapped = kind, []

    def follow(self, link: LoopLink) -> None:
        """Forget the taps on figures that the camera has lost."""
        seen = {figure.player for figure in link.state.figures}
        if link.state.blackouts != self._blackouts or not seen.issuperset(self.tapped):
            self._blackouts, self.tapped = link.state.blackouts, []

    def tap(self, link: LoopLink, x_px: float, y_px: float) -> None:
        """A second tap on a figure takes his job away."""
        figures = link.state.figures
        outlines = {figure.player: figure.outline_px for figure in figures}
        drops = {figure.player: figure.drop_px for figure in figures}
        player = figure_at((x_px, y_px), outlines, drops, ruler_of(link).base, set(outlines))
        if player is None:
            raise BadInput("Nobody stands there. Tap a figure that has an outline.")
        if player in self.tapped:
            self.tapped.remove(player)
        else:
            self.tapped = [*self.tapped, player] if self.kind is PlayKind.PASS else [player]

    def jobs(self) -> dict[int, str]:
        """What to write beside each figure that was tapped."""
        first = {PlayKind.RUN: "Carries", PlayKind.PASS: "Throws", PlayKind.DEFENSE: "This side"}[self.kind]
        return {player: f"Target {place}" if place else first for place, player in enumerate(self.tapped)}

    def words(self, link: LoopLink) -> str:
        """What is left to do."""
        if link.state.scene is None or not link.state.figures:
            return "Line the figures up under the camera, anywhere on the field."
        try:
            count = len(self.play(link, "Unnamed").spots)
        except BadInput as refusal:
            return str(refusal)
        more = " Tap more receivers if you like." if self.kind is PlayKind.PASS else ""
        return f"{count} figures. Name the play, and save it.{more}"

    def play(self, link: LoopLink, name: str) -> BookPlay:
        if link.state.scene is None or not link.state.live:
            raise BadInput("The camera sees no figures yet.")
        return capture.captured(
            link.state.scene, ruler_of(link), checked_name(name, "The play"), self.kind, self.tapped
        )
