"""The manual's lists of refusals and rates are whole."""

import re

from photosynthesis_server.errors.refusals import CATALOGUE
from photosynthesis_server.security import limits
from tests.support.engine_codes import engine_codes
from tests.support.manual import text


def test_every_refusal_is_listed():
    listed = set(re.findall(r"^\| `(\w+)` \|", text("refusals.md"), re.MULTILINE))
    assert listed == engine_codes() | set(CATALOGUE)
    for code, (status, message) in CATALOGUE.items():
        assert f"| `{code}` | {status} | {message} |" in text("refusals.md")


def test_every_rate_is_stated():
    rates = [rate for rate in vars(limits).values() if isinstance(rate, limits.Rate)]
    assert rates
    for rate in rates:
        assert f"| {rate.burst:,} | {rate.per_minute:,} |" in text("limits.md")
