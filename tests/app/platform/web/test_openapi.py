import itertools
import os

import jsonschema_rs
import pytest
from hypothesis import given, settings

from tests.support.clients import Client, Party
from tests.support.games import SETUP
from tests.support.servers import ServerThread

EXAMPLES = int(os.environ.get("SCHEMATHESIS_EXAMPLES", "5"))


@pytest.fixture
def parties(postgres, tmp_path):
    """A game on each kind of database. Making a request costs far more than sending it twice."""
    with (
        ServerThread(postgres.new_database()) as one,
        ServerThread(f"sqlite:///{tmp_path / 'games.db'}") as other,
    ):
        yield [Party(server).play(*SETUP) for server in (one, other)]


@pytest.mark.slow
def test_no_request_gets_a_500_or_an_undescribed_answer(parties):
    """Schemathesis, with requests that fit and ones that do not."""
    # It is slow to import, and every run collects this file.
    import schemathesis
    from schemathesis.specs.openapi import checks

    wanted = (
        schemathesis.checks.not_a_server_error,
        checks.status_code_conformance,
        checks.content_type_conformance,
        checks.response_schema_conformance,
    )
    description = schemathesis.openapi.from_url(f"{parties[0].host.url}/api/v1/openapi.json")
    operations = [operation.ok() for operation in description.get_all_operations()]
    assert len(operations) > 30
    groups = {party: party.host.post("/groups", {"name": "Birches"})["id"] for party in parties}

    for operation, mode in itertools.product(operations, schemathesis.GenerationMode):

        @settings(max_examples=EXAMPLES)
        @given(operation.as_strategy(generation_mode=mode))
        def send(case):
            for party in parties:
                # Made-up ids would only ever reach "no such table".
                if "id" in (case.path_parameters or {}):
                    in_group = case.operation.path.startswith("/api/v1/groups")
                    case.path_parameters["id"] = groups[party] if in_group else party.id
                host = party.host
                if case.operation.label == "DELETE /api/v1/me":
                    host = Client(host.url).become("Eve")
                case.call_and_validate(base_url=host.url, headers=host.headers, checks=wanted)

        if mode == schemathesis.GenerationMode.POSITIVE or operation.body or operation.query:
            send()


def test_the_published_socket_schema_fits_real_messages(server):
    party = Party(server)
    validator = jsonschema_rs.validator_for(party.host.get("/socket-schema.json"))
    command = {"type": "act", "id": "1", "step": 0, "actions": ["place a1"]}
    with party.host.socket(party.id) as socket:
        socket.ask(command)
        socket.command("chat", text="hi")
        socket.command("point", space="a1")
        socket.ask("?")
        socket.until_present(party.host)
    assert all(map(validator.is_valid, [command, *socket.seen]))
    assert not validator.is_valid({"type": "patch", "version": 1})
