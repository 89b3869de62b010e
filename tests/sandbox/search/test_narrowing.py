import math

import pytest
from hypothesis import given
from hypothesis import strategies as st

from edgetriage.sandbox.search.narrowing import Narrowing
from edgetriage.sandbox.search.releases import bisect_releases


def narrowed(count, needed):
    asked = []

    def fails(operators):
        asked.append(operators)
        return set(needed) <= set(operators)

    return Narrowing(count, fails).run(), len(asked)


@given(st.data())
def test_one_operator_is_found_in_as_many_lowerings_as_halvings(data):
    count = data.draw(st.integers(1, 700))
    culprit = data.draw(st.integers(0, count - 1))
    found, lowerings = narrowed(count, [culprit])
    assert found == (culprit,)
    assert lowerings <= math.ceil(math.log2(count)) + 1


@given(st.data())
def test_operators_that_fail_only_together_are_found_wherever_the_middle_falls(data):
    count, gap = data.draw(st.integers(8, 300)), data.draw(st.integers(1, 6))
    first = data.draw(st.integers(0, count - 1 - gap))
    assert narrowed(count, [first, first + gap])[0] == (first, first + gap)


def test_a_graph_that_does_not_fail_has_no_culprit():
    assert narrowed(40, [99])[0] is None


def test_a_search_that_is_stopped_keeps_how_far_it_got():
    def fails(operators):
        if len(operators) < 10:
            raise TimeoutError
        return 3 in operators

    narrowing = Narrowing(64, fails)
    with pytest.raises(TimeoutError):
        narrowing.run()
    assert narrowing.smallest == tuple(range(16))


@pytest.mark.parametrize(
    ("history", "bad", "expected"),
    [
        ("..xxx.", 3, ("1", "2", "5")),
        ("xxxx", 1, (None, None, None)),
        ("x", 0, (None, None, None)),
        (".?x?..", 2, ("0", "2", "4")),
        ("x.?", 0, (None, None, None)),
        ("......x", 6, ("5", "6", None)),
    ],
)
def test_releases_are_bisected_past_those_that_cannot_tell(history, bad, expected):
    verdicts = {str(n): {".": False, "x": True, "?": None}[it] for n, it in enumerate(history)}
    found = bisect_releases(list(verdicts), str(bad), verdicts.get)
    assert (found.last_good, found.first_bad, found.fixed_in) == expected
    assert all(verdicts[release] is not None for release in found.tried)
