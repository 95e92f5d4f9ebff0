import pytest

from photosynthesis_server.platform import limits
from photosynthesis_server.platform.config.settings import Settings
from photosynthesis_server.platform.errors import Refusal
from tests.support.servers import TurnableClock


def test_a_bucket_allows_its_burst_and_then_its_rate():
    clock, rate = TurnableClock(), limits.Rate("test", burst=3, per_minute=2)
    limiter = limits.Limiter(clock, Settings())
    for _ in range(3):
        limiter.spend(rate, "a")
    with pytest.raises(Refusal) as refused:
        limiter.spend(rate, "a")
    assert refused.value.details == {"seconds": 30}
    limiter.spend(rate, "b")
    clock.offset += 30_000
    limiter.spend(rate, "a")
    with pytest.raises(Refusal):
        limiter.spend(rate, "a")
