from dataclasses import replace

import pytest

from game.offers import offers
from game.offers.answers import answers, coin
from scripts.measuring.game.rules import house
from tests.game.table import TOUCHBACK, Table, ball


def asked(seen, spot=None, play="pass", referee=True):
    return Table(TOUCHBACK, referee=referee).call(play).buzz().see(seen, spot, certain=False)


def labels(table):
    found = answers(table.state, table.rules)
    assert all(offer in offers(table.state, table.rules, table.now) for offer in found)
    return [offer.label for offer in found]


@pytest.mark.parametrize(
    ("seen", "spot", "play", "expected"),
    [
        ("complete", 32, "pass", ["Complete at Away 32", "Incomplete", "Intercepted", "No throw yet"]),
        ("incomplete", None, "pass", ["Incomplete", "Complete", "Intercepted", "No throw yet"]),
        ("interception", 68, "pass", ["Intercepted at Away 32", "Complete", "Incomplete", "No throw yet"]),
        (
            "pass_clock",
            None,
            "pass",
            ["Sack: the pass clock ran out", "Complete", "Incomplete", "Intercepted"],
        ),
        ("fumble", 25, "run", ["Fumble at Away 25", "No fumble: down", "Not so: play on"]),
        ("broken_tackle", 25, "run", ["Broken tackle at Away 25", "Not broken: down", "Not so: play on"]),
        ("tackle", 25, "run", ["Tackle at Away 25", "Not so: play on"]),
    ],
)
def test_a_question_offers_its_real_outcomes_also_in_a_review(seen, spot, play, expected):
    table = asked(seen, spot, play)
    assert labels(table) == expected
    assert labels(table.do("challenge")) == ["The call stands", *expected[1:]]


def test_another_outcome_ends_the_review_of_a_doubtful_pass():
    table = asked("complete", 32).do("challenge").press("Incomplete")
    assert ball(table.situation) == ("away", 20, 2, 10) and table.state.review is None
    assert "The call is overturned: not complete" in [row.value for row in table.rows]


def test_the_coin_says_what_it_means_and_never_asks_for_a_second_throw():
    table = asked("complete", 32)
    assert coin(table.state).about == "Heads: complete at Away 32. Tails: incomplete."
    assert ball(table.press("Flip a coin", value="tails").situation) == ("away", 20, 2, 10)
    table = asked("incomplete", referee=False)
    assert "Flip a coin" not in table.labels
    table.do("challenge").do("unclear").press("Flip the coin", value="tails")
    assert "caught" in table.state.live.tags


@pytest.mark.parametrize("seen", ["complete", "interception"])
def test_a_catch_that_the_camera_called_can_be_challenged_once_before_the_run(seen):
    def caught():
        table = Table(TOUCHBACK, house(passing="sticks")).call("pass", carrier="12").buzz()
        return table.do("stick_pass", figure=4).do("board_on").see(seen, 40)

    table = caught().press("Home challenges")
    assert table.state.proposals[0].seen == seen
    table.press("Incomplete")
    assert (table.rows[-1].passer, ball(table.situation)) == ("12", ("away", 20, 2, 10))
    table = caught().press("Home challenges").press("The call stands")
    assert table.state.live == replace(caught().state.live, catch=None)
    assert "Home challenges" not in table.labels + caught().buzz().labels
