"""What leaves the server goes by the machine's clock, also after that was set back."""

import pytest

from photosynthesis_server.platform.clock import DAY, HOUR, MINUTE
from tests.support.clients import Party
from tests.support.servers import ServerThread


@pytest.fixture
def server(new_database):
    with ServerThread(new_database()) as running:
        yield running


def test_a_notification_names_no_later_deadline_than_the_player_has(server, service):
    party = Party(server, pace={"kind": "slow", "days": 1})
    service.subscribe(party.guests[1])
    server.clock.offset -= HOUR
    party.play("place a1")
    time = service.next().content["deadline"]["time"]
    assert DAY - 5 * MINUTE < time - server.clock() <= DAY
