from edgetriage.web.dashboard.formats import axis_top, duration, percent


def test_a_duration_takes_the_unit_that_suits_it():
    shown = [duration(seconds) for seconds in (0, 4, 150, 7200, 47 * 3600, 3.5 * 86_400)]
    assert shown == ["<1 s", "4 s", "2.5 min", "2 h", "47 h", "3.5 days"]


def test_rounding_never_makes_a_share_none_or_all():
    assert [percent(part, 1000) for part in (0, 1, 500, 999, 1000)] == [
        "0%",
        "<1%",
        "50%",
        "99%",
        "100%",
    ]


def test_an_axis_ends_above_its_highest_bar_with_a_whole_middle():
    for highest in range(3000):
        top = axis_top(highest)
        assert highest <= top <= max(2 * highest, 2)
        assert top % 2 == 0
