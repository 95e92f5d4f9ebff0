import itertools
import os

import jsonschema_rs
import schemathesis
from hypothesis import given, settings
from schemathesis.checks import not_a_server_error
from schemathesis.specs.openapi.checks import (
    content_type_conformance,
    response_schema_conformance,
    status_code_conformance,
)

from tests.support.clients import Party
from tests.support.games import SETUP

EXAMPLES = int(os.environ.get("SCHEMATHESIS_EXAMPLES", "5"))
CHECKS = (
    not_a_server_error,
    status_code_conformance,
    content_type_conformance,
    response_schema_conformance,
)


def test_no_request_gets_a_500_or_an_undescribed_answer(pair):
    """Schemathesis, with requests that fit and ones that do not, on the stricter database."""
    server = pair[0]
    party = Party(server).play(*SETUP)
    description = schemathesis.openapi.from_url(f"{server.url}/api/v1/openapi.json")
    operations = [operation.ok() for operation in description.get_all_operations()]
    assert len(operations) > 30

    for operation, mode in itertools.product(operations, schemathesis.GenerationMode):

        @settings(max_examples=EXAMPLES)
        @given(operation.as_strategy(generation_mode=mode))
        def send(case):
            # Made-up ids would only ever reach "no such table".
            if "id" in (case.path_parameters or {}):
                case.path_parameters["id"] = party.id
            case.call_and_validate(base_url=server.url, headers=party.host.headers, checks=CHECKS)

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
