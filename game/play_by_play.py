"""Each row as a sentence of the play-by-play."""

from collections.abc import Callable

from controller.calls.wording import spoken, yards_text
from game.row import CARRIES, FOULS, PLAYS, RETURNABLE, TRIES, UNRETURNED, PlayResult, PlayType, Row, Tag
from game.rules import Rules
from game.situation import Event, Next, Outcome, return_yards, yards
from game.teams import HOME_AND_AWAY, Names, Team
from game.words import as_marked, clock_text, ordinal, period_name, to_half_yard, yard_line

Namer = Callable[[Team, str], str]
_CHALLENGES = {f"{team.label} challenges": team for team in Team}
_ASIDES = {
    Tag.PITCH: "pitch",
    Tag.SHOVEL: "shovel pass",
    Tag.HALFBACK_OPTION: "halfback option",
    Tag.FLEA_FLICKER: "flea flicker",
    Tag.BROKEN_TACKLE: "broke a tackle",
    Tag.TOO_DEEP: "dropped too deep",
    Tag.PASS_CLOCK: "pass clock ran out",
    Tag.COVERAGE: "no receiver was open",
    Tag.STICK: "by stick",
    Tag.FELL: "fell",
    Tag.LATE_HAND_OVER: "switch handed over late",
    Tag.UNTOUCHED: "untouched",
}
_NOBODY_TACKLED = {Tag.FELL, Tag.TOO_DEEP, Tag.PASS_CLOCK, Tag.COVERAGE, Tag.UNTOUCHED, Tag.OUT_OF_BOUNDS}
_NO_RETURN: dict[str, str] = {
    PlayResult.FAIR_CATCH: "fair catch",
    PlayResult.DOWNED: "downed",
    PlayResult.KICKED_OUT: "out of bounds",
}


def was_sack(row: Row) -> bool:
    return row.result == PlayResult.SACK or Tag.SACKED in row.tags


def was_throw(row: Row) -> bool:
    """On a paper sheet a `pass` that gains was caught, and the other plays were run unless tagged."""
    if row.play not in CARRIES or was_sack(row):
        return False
    thrown = row.result in (PlayResult.INCOMPLETE, PlayResult.INTERCEPTION) or Tag.CAUGHT in row.tags
    return thrown or row.play is PlayType.PASS


def was_tackle(row: Row) -> bool:
    """An opponent ended the run. A return that ends in its own end zone is a touchback."""
    if row.spot is None or row.spot >= 100 or _NOBODY_TACKLED & set(row.tags):
        return False
    if row.spot <= 0 and (row.play in RETURNABLE or row.result == PlayResult.INTERCEPTION):
        return False
    if row.result == PlayResult.INTERCEPTION or row.play is PlayType.ONSIDE:
        return row.spot != row.caught_at
    return row.result in (PlayResult.TACKLE, PlayResult.SACK) or fumble_of(row) is not None


def is_from_scrimmage(row: Row) -> bool:
    """The offense gained or lost its yards."""
    return (row.play in CARRIES or row.play is PlayType.KNEEL) and row.result != PlayResult.INTERCEPTION


def told_yards(event: Event) -> float:
    """A row's yards as they are told, and as the stats count them.

    A gain runs from marker to marker, each at its half yard, so the gains of a drive add up to its length.
    """
    row, start = event.row, event.before.ball_on
    if row.play is PlayType.PENALTY:
        walked = -event.yards if row.team() is event.before.possession else event.yards
        return abs(as_marked(yards(start + walked)) - as_marked(start))
    if is_from_scrimmage(row):
        return as_marked(yards(start + event.yards)) - as_marked(start)
    return to_half_yard(event.yards)


def returned_yards(event: Event) -> float | None:
    """Of a kickoff, a free kick or a punt. None if it was not returned."""
    row = event.row
    if not row.result or row.result in UNRETURNED or event.outcome is Outcome.TOUCHBACK:
        return None
    return to_half_yard(return_yards(row.caught_at, row.end()) if row.play is PlayType.PUNT else event.yards)


def fumble_of(row: Row) -> str | None:
    return next(
        (end for end in (PlayResult.FUMBLE_KEPT, PlayResult.FUMBLE_LOST) if end in (row.result, *row.tags)),
        None,
    )


def tacklers(event: Event) -> Team:
    """The team that did not have the ball when the play ended."""
    row, offense = event.row, event.before.possession
    if row.play is PlayType.ONSIDE:
        return row.team().other
    return offense if row.play in RETURNABLE or row.result == PlayResult.INTERCEPTION else offense.other


def scorer(event: Event) -> Team | None:
    return next((team for team in Team if event.after.score[team] > event.before.score[team]), None)


def tell(
    event: Event,
    rules: Rules,
    player: Namer = lambda team, number: f"#{number}",
    names: Names = HOME_AND_AWAY,
) -> str:
    row = event.row
    if row.play not in PLAYS:
        return _between_plays(event, rules, names)
    text = _play(event, player, names)
    if asides := [_ASIDES[tag] for tag in row.tags if tag in _ASIDES]:
        text += f" ({', '.join(asides)})"
    if row.result == PlayResult.OUT_OF_BOUNDS or Tag.OUT_OF_BOUNDS in row.tags:
        text += ", out of bounds"
    if fumble := fumble_of(row):
        text += f", {spoken(fumble)}"
    if row.tackler and was_tackle(row) and not was_sack(row):
        text += f", tackled by {player(tacklers(event), row.tackler)}"
    team = scorer(event)
    if team and event.outcome in (Outcome.TOUCHDOWN, Outcome.SAFETY):
        return f"{text}: {event.outcome}, {names[team]}"
    endings = {
        Outcome.FIRST_DOWN: ": first down",
        Outcome.ON_DOWNS: ": turnover on downs",
        Outcome.TOUCHBACK: ": touchback",
        Outcome.BLOCKED: ": blocked",
        Outcome.KICKED_OUT: ": out of bounds",
    }
    return text + endings.get(event.outcome, "")


def _play(event: Event, player: Namer, names: Names) -> str:
    row, offense = event.row, event.before.possession
    kind = spoken(row.play).capitalize()
    gained = f"{yards_text(told_yards(event))} yd"

    def who(word: str, team: Team, number: str) -> str:
        return f" {word} {player(team, number)}" if number else ""

    def to(team: Team) -> str:
        return (
            f" to {yard_line(team, row.spot, names)}" if row.spot is not None and 0 < row.spot < 100 else ""
        )

    if row.play in TRIES:
        return f"{'Two-point try' if row.play is PlayType.TWO_POINT else kind} {spoken(row.result)}"
    if row.play is PlayType.FIELD_GOAL:
        return f"Field goal from {gained} {spoken(row.result)}"
    if row.play is PlayType.ONSIDE:
        return f"Onside kick, {names[row.team()]} ball{to(row.team())}"
    if row.play in RETURNABLE:
        return _kick(event, who("by", offense.other, row.carrier), names)
    lead = "" if row.play in (PlayType.RUN, PlayType.PASS, PlayType.KNEEL) else f"{kind}: "
    passed = f"pass{who('by', offense, row.passer)}"
    if row.result == PlayResult.INTERCEPTION:
        text = f"{passed} intercepted{who('by', offense.other, row.carrier)}, returned{to(offense.other)}"
        text = text.removesuffix(", returned")
    elif row.result == PlayResult.INCOMPLETE:
        text = f"{passed} incomplete"
    elif was_sack(row):
        text = f"sack{who('of', offense, row.passer)}{who('by', offense.other, row.tackler)} for {gained}"
    elif was_throw(row):
        text = f"{passed} caught{who('by', offense, row.carrier)} for {gained}{to(offense)}"
    else:
        text = "knee" if row.play is PlayType.KNEEL else "run"
        text += f"{who('by', offense, row.carrier)} for {gained}{to(offense)}"
    return lead + text if lead else text[0].upper() + text[1:]


def _kick(event: Event, by_returner: str, names: Names) -> str:
    row, back = event.row, returned_yards(event)
    kind = spoken(row.play).capitalize()
    if row.result == PlayResult.BLOCKED and event.outcome is not Outcome.BLOCKED:
        return "Punt blocked"
    # A sheet of kicks by spot may give only where the return ended.
    measured = back is None or row.caught_at is not None or (row.play is not PlayType.PUNT and back != 0)
    if row.play is PlayType.PUNT and event.outcome is not Outcome.BLOCKED and measured:
        kind += f" of {yards_text(told_yards(event))} yd{'' if back is None else ','}"
    place = ""
    if row.spot is not None and 0 < row.spot < 100:
        place = yard_line(event.before.possession.other, row.spot, names)
    if back is not None:
        length = f" {yards_text(back)} yd" if measured else ""
        return f"{kind} returned{length}{by_returner}{f' to {place}' if place else ''}"
    if row.result in _NO_RETURN and event.outcome is Outcome.NEW_SERIES:
        return f"{kind}, {_NO_RETURN[row.result]}{by_returner} at {place}"
    return kind


def _between_plays(event: Event, rules: Rules, names: Names) -> str:
    row = event.row
    match row.play:
        case PlayType.TOSS:
            choice = "gave up" if Tag.KICK in row.tags else "took"
            return f"{names[row.team()]} won the toss and {choice} the ball"
        case PlayType.TIMEOUT:
            return f"Timeout, {names[row.team()]}"
        case PlayType.PENALTY:
            foul = "".join(f", {spoken(tag)}" for tag in row.tags if tag in FOULS)
            first = ": first down" if event.outcome is Outcome.FIRST_DOWN else ""
            return f"Penalty on {names[row.team()]}{foul}, {yards_text(told_yards(event))} yd{first}"
        case PlayType.END_PERIOD:
            over = event.after.next is Next.FINAL
            return "End of the game" if over else f"End of the {period_name(event.before.period, rules)}"
        case PlayType.SET:
            return _correction(event, rules, names)
        case PlayType.OVERTIME:
            return "Overtime"
    return f"Challenge by {names[_CHALLENGES[row.value]]}" if row.value in _CHALLENGES else row.value


def _correction(event: Event, rules: Rules, names: Names) -> str:
    row, before, now = event.row, event.before, event.after
    whose, _, count = row.result.partition("_")
    if whose in list(Team) and count == "score":
        team = Team(whose)
        return f"{names[team]} {now.score[team] - before.score[team]:+}, to {now.score[team]}"
    if whose in list(Team) and count != "toward":
        return f"{names[Team(whose)]} {spoken(count)} set to {row.value}"
    if row.result == "next" and now.next is Next.FINAL:
        return "The game is ended early"
    return {
        "ball_on": f"Ball placed at {yard_line(now.possession, now.ball_on, names)}",
        "down": f"{ordinal(now.down)} down",
        "to_go": f"{yards_text(now.to_go)} yd to go",
        "possession": f"{names[now.possession]} ball",
        "next": f"Next play: {spoken(now.next)}",
        "period": f"Period set to {period_name(now.period, rules)}",
        "home_toward": f"{names.home} going {now.home_toward}",
    }.get(row.result, f"Clock set to {clock_text(row.clock or 0)}")
