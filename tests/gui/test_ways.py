"""A new game asks how this table passes, kicks and tackles."""


def ways(room):
    rules = room.application.live_game.open_game.rules
    return rules.passing, rules.kicks, rules.tackling


def test_the_answers_make_the_rules_and_are_remembered(room):
    room.press("Record plays", "How do you pass?")
    room.inspect()
    room.press("With passing sticks", "How do you kick", "With a kicker", "What makes a tackle?")
    room.inspect()
    room.press("Any touch")
    room.inspect()
    assert "House rules: none changed" in room.buttons()
    room.press("To the toss")
    assert ways(room) == ("sticks", "spot", "any_contact")
    room.restart()
    assert room.application.settings.house_rules == {
        "passing": "sticks",
        "kicks": "spot",
        "tackling": "any_contact",
    }


def test_a_ruleset_changes_only_the_ways_that_it_has_of_its_own(room):
    room.press("Record plays", "How do you pass?", "Both ways", "What makes a tackle?", "Any touch")
    room.press("Ruleset", "Beltsville", "To the toss")
    assert ways(room) == ("either", "dice", "front_only")
