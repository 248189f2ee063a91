import pytest

from games.consumers.lag import LagMeter


@pytest.mark.parametrize(
    ("round_trips", "lag"),
    [
        ([200], 200),
        ([190, 210, 200, 185, 205, 215, 195], 200),
        ([240, 130, 6], 6),  # a page that was still loading
        ([6, 150, 7, 90, 210, 120, 8], 7),  # one that is drawing more often than not
        ([201, 320, 290, 199, 260, 410, 205], 201),
        ([6, *[200] * 7], 200),  # a line that has got worse
    ],
)
def test_lag_is_the_usual_round_trip_without_the_pages_own_stalls(clock, round_trips, lag):
    meter = LagMeter()
    for ms in round_trips:
        number = meter.ping()
        clock.advance(ms)
        assert meter.pong(number, clock.monotonic_ms())
    assert meter.round_trip_ms == lag
