"""The manual's lists of refusals and rates are whole."""

import sys
from collections import Counter

from photosynthesis_server.platform.errors import Refusal
from photosynthesis_server.platform.limits import Rate
from scripts import write_refusals
from tests.support.manual import text


def test_the_list_of_refusals_is_up_to_date():
    assert text("refusals.md") == write_refusals.page(), "run: python -m scripts.write_refusals"


def test_no_two_catalogues_have_one_code():
    codes = Counter([*write_refusals.engine_refusals(), *Refusal.catalogue])
    for kind in Refusal.__subclasses__():
        codes.update(vars(kind).get("catalogue", {}).keys())
    assert {"shaded", "not_found", "not_host", "group_full"} <= codes.keys()
    assert [code for code, count in codes.items() if count > 1] == []


def test_every_rate_is_stated():
    ours = [each for name, each in sys.modules.items() if name.startswith("photosynthesis_server")]
    rates = {rate for module in ours for rate in vars(module).values() if isinstance(rate, Rate)}
    assert {"requests", "new groups"} <= {rate.name for rate in rates}
    for rate in rates:
        assert f"| {rate.burst:,} | {rate.per_minute:,} |" in text("limits.md")
