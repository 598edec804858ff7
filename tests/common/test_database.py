import json

from hypothesis import given
from hypothesis import strategies as st

from common.database import checksum_holds, with_checksum


@given(st.text(), st.integers(0, 10**6))
def test_a_flipped_bit_is_noticed_or_changes_no_fact(team, place):
    facts = {"team": team, "score": 14}
    stored = with_checksum(json.dumps(facts), 7, "noon")
    assert checksum_holds(stored, 7, "noon") and not checksum_holds(stored, 6, "noon")
    at, bit = divmod(place % (7 * len(stored)), 7)
    flipped = stored[:at] + chr(ord(stored[at]) ^ 1 << bit) + stored[at + 1 :]
    if checksum_holds(flipped, 7, "noon"):
        assert flipped.startswith(json.dumps(facts)[:-1])


def test_an_object_with_no_checksum_passes():
    assert checksum_holds('{"score":14}', 7)
