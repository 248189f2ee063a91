import pytest

from games.consumers.lag import LagMeter


@pytest.mark.parametrize(
    ("round_trips", "lag"),
    [
        ([200], 200),
        ([240, 130, 6], 6),  # a page that was still loading
        ([240, 130, 80, 7, 75, 6, 7], 6),
        ([*[200] * 3, 190, 210, 200, 185, 205, 215, 195], 200),
        ([*[60] * 3, 60, 150, 95, 120, 80, 140, 110], 110),  # a phone's unsteady line
        ([6, *[200] * 7], 200),  # a line that has got worse
    ],
)
def test_lag_is_the_usual_round_trip_once_the_page_has_loaded(clock, round_trips, lag):
    meter = LagMeter()
    for ms in round_trips:
        number = meter.ping()
        clock.advance(ms)
        assert meter.pong(number, clock.monotonic_ms())
    assert meter.round_trip_ms == lag
