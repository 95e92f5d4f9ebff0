from functools import partial

import pytest

from tests.support.servers import ServerThread


@pytest.fixture
def server(database_url):
    """The test's own, to stop and start on one port."""
    with ServerThread(database_url) as running:
        yield running


@pytest.fixture
def phone(phone):
    return partial(phone, service_workers="allow")
