"""Before the toss: teams, rosters, the ruleset and its house rules."""

from dataclasses import asdict
from functools import partial
from pathlib import Path
from typing import Any

from common.errors import BadInput
from common.text import tidy
from controller.calls.wording import spoken
from game import rulesets
from game.records.game import Setup, checked_name
from game.rules import Rules
from game.rulesets import ways
from game.rulesets.settings import Setting, settings
from game.rulesets.titles import in_words, value_words
from game.solitaire.book_call import Coaching
from game.teams import Squad, Team
from gui.game.team_pages import TeamPage, TeamsPage
from gui.model.notices import Tone
from gui.model.set_up import off_is_off
from gui.model.settings import RigKind, SavedTeam
from gui.widgets import theme
from gui.widgets.button import Button
from gui.widgets.files_page import FilesPage
from gui.widgets.layouts import captioned, column, entry, function_keys, grid, listing, numbered, row
from gui.widgets.page import Navigator, Page
from gui.widgets.score_strip import team_colour
from gui.widgets.slots import Choice, Slots
from gui.widgets.text import Text, note

_WEARS = {Team.HOME: "Home team (dark jerseys)", Team.AWAY: "Away team (white jerseys)"}


class NewGamePage(Page):
    """The teams and the rules of the next game."""

    def __init__(
        self, navigator: Navigator, rig: RigKind, plain: bool = False, solitaire: Coaching | None = None
    ) -> None:
        super().__init__(navigator)
        self._solitaire = solitaire
        last, self._rig, self._plain = self.application.settings, rig, plain
        self.ruleset, self.house_rules, self._referee = last.ruleset, dict(last.house_rules), last.referee
        try:
            self._rules = self.rules(self.house_rules)
        except BadInput as refusal:
            navigator.say(str(refusal), Tone.PROBLEM)
            self.house_rules = {}
            self.use_ruleset(rulesets.BASE)
        self.names = {team: entry(name, _WEARS[team]) for team, name in zip(Team, last.teams, strict=True)}
        saved = {
            team: Button("Saved teams…", f"F{n}", partial(self._pick, team)) for n, team in enumerate(Team, 6)
        }
        self._rosters = {
            team: Button(key=f"F{n}", action=partial(self._roster, team)) for n, team in enumerate(Team, 1)
        }
        self._ruleset = Button(key="F3", action=lambda: navigator.open(RulesetPage(self)))
        self._house = Button(key="F4", action=lambda: navigator.open(HouseRulesPage(self)))
        self._who = Button(key="F5", action=lambda: setattr(self, "_referee", not self._referee))
        self._who.setEnabled(not plain)
        if solitaire:
            self._who.hide()
        self._ways = {
            question: Button(key=key, action=partial(self._ask, question), tall=True)
            for question, key in zip(() if plain else ways.QUESTIONS, function_keys(8, 3), strict=False)
        }
        self._about = note()
        self.setFocusProxy(self.names[Team.HOME])
        self.names[Team.HOME].selectAll()
        self.lay_out(
            "New game",
            row(
                *(
                    column(captioned(_WEARS[team], self.names[team]), row(self._rosters[team], saved[team]))
                    for team in Team
                )
            ),
            *([] if plain else [(captioned("At this table", (row(*self._ways.values()), 1)), 2)]),
            captioned("Rules", row(self._ruleset, self._house, self._who)),
            (self._about, 1),
            bar=[
                (Text(height=1), 2),
                Button("Start" if plain else "To the toss", "Return", self._start, ground=theme.GREEN),
            ],
        )

    def rules(self, house_rules: dict[str, Any]) -> Rules:
        return rulesets.with_settings(rulesets.load(self.ruleset), house_rules, "House rules")

    def use_ruleset(self, ruleset: str) -> None:
        """The table keeps its ways of passing, kicking and tackling, unless the ruleset has its own."""
        kept = ways.KEYS - rulesets.differences(rulesets.load(ruleset)).keys()
        self.ruleset = ruleset
        self._use_house_rules({key: value for key, value in self.house_rules.items() if key in kept})

    def set_rule(self, key: str, value: object) -> Rules:
        self._use_house_rules(self.house_rules | {key: value})
        return self._rules

    def _use_house_rules(self, house_rules: dict[str, Any]) -> None:
        self._rules = self.rules(house_rules)
        usual = asdict(self.rules({}))
        self.house_rules = {key: value for key, value in asdict(self._rules).items() if value != usual[key]}

    def refresh(self) -> None:
        rules = self._rules
        for team, button in self._rosters.items():
            name = tidy(self.names[team].text())
            count = len(self._saved(name).players)
            colour = team_colour(self.application.settings, name, team)
            button.show_as(f"Colour and players ({count})", colour)
        for question, button in self._ways.items():
            button.show_as(f"{question.words}\n{question.answer(rules).name}")
        self._ruleset.show_as(f"Ruleset: {rules.name}")
        self._house.show_as(f"House rules: {len(self.house_rules.keys() - ways.KEYS) or 'none'} changed")
        self._who.show_as("With a referee" if self._referee else "No referee")
        length = f"{rules.period_plays} plays" if rules.period_plays else f"{rules.period_minutes:g} minutes"
        disputes = (
            "The referee's word is final." if self._referee else "A dispute goes to video, then to the coin."
        )
        if self._solitaire:
            disputes = "No clock hurries you between plays."
        self._about.say(f"{rules.periods} periods of {length}. {'' if self._plain else disputes}")

    def _name(self, team: Team) -> str:
        return checked_name(self.names[team].text(), "A team's name")

    def _saved(self, name: str) -> SavedTeam:
        settings = self.application.settings
        return settings.saved_teams.get(settings.saved_name(name), SavedTeam())

    def _ask(self, question: ways.Question) -> None:
        self.navigator.open(WaysPage(self, question))

    def _roster(self, team: Team) -> None:
        self.navigator.open(TeamPage(self.navigator, self._name(team)))

    def _pick(self, team: Team) -> None:
        self.navigator.open(TeamsPage(self.navigator, self.names[team].setText))

    def _start(self) -> None:
        home, away = (Squad(name, dict(self._saved(name).players)) for name in map(self._name, Team))
        application, last = self.application, self.application.settings
        parts = application.own_parts if self._rig == "own" else None
        if parts and (failure := off_is_off.failure(last, parts.board)):
            raise BadInput(failure)
        if self._solitaire:
            setup = Setup(self._rules.without_countdowns(), home, away, solitaire=self._solitaire)
        else:
            setup = Setup(self._rules, home, away, self._referee, self._plain)
        application.new_game(setup)
        application.use_rig(self._rig)
        self.navigator.home()
        last.teams, last.referee = (home.name, away.name), self._referee
        last.ruleset, last.house_rules = self.ruleset, self.house_rules
        for team, squad in zip(Team, (home, away), strict=True):
            if squad.name != team.label:
                last.saved_teams.setdefault(last.saved_name(squad.name), SavedTeam())
        application.file.save()


class WaysPage(Page):
    """Asks one of the questions about how this table plays."""

    def __init__(self, game: NewGamePage, question: ways.Question) -> None:
        super().__init__(game.navigator)
        self._game, self._key = game, question.key
        chosen, buttons = question.answer(game.rules(game.house_rules)), []
        for way, key in zip(question.ways, numbered(len(question.ways)), strict=True):
            buttons.append(Button(key=key, action=partial(self._choose, way), tall=True))
            buttons[-1].show_as(f"{way.name}\n{way.about}", chosen=way is chosen)
        self.lay_out(question.words, (grid(buttons, 1), 1))

    def _choose(self, way: ways.Way) -> None:
        self._game.set_rule(self._key, way.value)
        self.navigator.back()


class RulesetPage(Page):
    """Chooses a ruleset for the next game."""

    def __init__(self, game: NewGamePage) -> None:
        super().__init__(game.navigator)
        self._game, shipped = game, rulesets.shipped()
        buttons = [
            Button(f"{rulesets.load(name).name}\n{about}", key, partial(self._use, name), tall=True)
            for (name, about), key in zip(shipped.items(), numbered(len(shipped)), strict=True)
        ]
        own = Button("Your league's own file…", "F", self._open_file)
        self.lay_out("Ruleset", (grid(buttons, 2), 1), bar=[Text(height=1), own])

    def _use(self, ruleset: str | Path) -> None:
        self._game.use_ruleset(str(ruleset))
        self.navigator.back()

    def _open_file(self) -> None:
        self.navigator.open(FilesPage(self.navigator, "A ruleset", self._use, (".toml",)))


class HouseRulesPage(Page):
    """Changes single settings of the chosen ruleset."""

    def __init__(self, game: NewGamePage) -> None:
        super().__init__(game.navigator)
        self._game, self._rules = game, game.rules(game.house_rules)
        self._settings = [setting for setting in settings().values() if setting.key != "name"]
        self.names, self.typed, self._help = (
            listing(map(self._line, self._settings)),
            entry("", "Value", 20),
            note(),
        )
        self.choices = Slots(function_keys(1, 4), self.clock)
        self._set = Button("Set", "Return", lambda: self._change(self.typed.text()), ground=theme.GREEN)
        self.names.currentRowChanged.connect(self._show)
        self.setFocusProxy(self.names)
        editor = column((self._help, 1), grid(self.choices.buttons, 2), row((self.typed, 2), self._set))
        usual = Button(
            "As the ruleset has it", "F5", lambda: self._change(getattr(game.rules({}), self._setting.key))
        )
        self.lay_out("House rules", (row(self.names, editor), 1), bar=[Text(height=1), usual])
        self.names.setCurrentRow(0)

    @property
    def _setting(self) -> Setting:
        return self._settings[self.names.currentRow()]

    def _line(self, setting: Setting) -> str:
        changed = "✎ " if setting.key in self._game.house_rules else ""
        return changed + in_words(setting.key, getattr(self._rules, setting.key))

    def _show(self) -> None:
        setting = self._setting
        options = (True, False) if setting.kind is bool else setting.choices
        self._help.say(spoken(setting.help) if options else f"{setting.help}\n\nIt takes {setting.takes}.")
        self.choices.fill(
            [Choice(value_words(option), partial(self._change, option)) for option in options], asked_for=True
        )
        self.typed.setText(value_words(getattr(self._rules, setting.key)))
        for widget in (self.typed, self._set):
            widget.setVisible(not options)

    def key(self, name: str) -> bool:
        """A number typed at the list is meant for the box."""
        if not (name.isdigit() and self.typed.isVisible()):
            return False
        self.typed.setText(name)
        self.typed.setFocus()
        return True

    def _change(self, value: object) -> None:
        self._rules = self._game.set_rule(self._setting.key, value)
        self.names.item(self.names.currentRow()).setText(self._line(self._setting))
        self._show()
