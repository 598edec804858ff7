"""The printable report: one HTML file that loads nothing else."""

from pathlib import Path

import jinja2

from controller.calls.wording import spoken, yards_text
from game import rulesets, words
from game.records import stats
from game.records.box_score import box_score, player_rows
from game.records.game import Game
from game.rulesets.titles import in_words
from game.teams import Team


def report_text(game: Game) -> str:
    pages = jinja2.Environment(
        loader=jinja2.FileSystemLoader(Path(__file__).parent),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    pages.filters |= {
        "amount": yards_text,
        "clock": lambda seconds: "" if seconds is None else words.clock_text(seconds),
        "spoken": spoken,
    }
    rules, names = game.setup.rules, game.setup.names
    return pages.get_template("report.html").render(
        box=box_score(game),
        rules=rules,
        house_rules=[in_words(*rule) for rule in rulesets.differences(rules).items() if rule[0] != "name"],
        day=game.made[0][:10] if game.made else "",
        standing=words.whats_next(game.state.situation, rules, names),
        period_name=lambda period: words.period_name(period, rules),
        yard_line=lambda team, spot: words.yard_line(Team(team), spot, names),
        team_name=lambda team: names[Team(team)],
        stats=stats,
        player_rows=player_rows,
    )
