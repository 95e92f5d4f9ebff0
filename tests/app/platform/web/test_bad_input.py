import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from photosynthesis_server.features.play.messages import ServerMessage
from tests.support.clients import Party
from tests.support.games import SETUP
from tests.support.strategies import JSON, paths_in, put

BAD_MESSAGES = [
    ("", "malformed_json"),
    ('{"type": "act",', "malformed_json"),
    (b"\xff\xfe", "malformed_json"),
    ('{"type": "undo", "id": "1", "step": NaN}', "malformed_json"),
    ("[" * 17 + "]" * 17, "too_deep"),
    ('{"a":[1,' * 8 + "{}" + "]}" * 8, "too_deep"),
    ("[" * 16 + "]" * 15 + ",[]]", "invalid_request"),
    ("[" * 10_000 + "]" * 10_000, "malformed_json"),
    ("[]", "invalid_request"),
    ('{"id": "1"}', "invalid_request"),
    ('{"type": "dance", "id": "1"}', "unknown_command"),
    ('{"type": "undo", "id": 1, "step": 4}', "invalid_request"),
    ('{"type": "undo", "id": "1", "step": "4"}', "invalid_request"),
    ('{"type": "undo", "id": "1", "step": true}', "invalid_request"),
    ('{"type": "act", "id": "1", "step": 4, "actions": "end"}', "invalid_request"),
    (json.dumps({"type": "undo", "id": "x" * 65, "step": 4}), "invalid_request"),
]


def test_bad_messages_are_refused_and_the_socket_lives_on(server):
    party = Party(server).play(*SETUP)
    with party.host.socket(party.id) as socket:
        assert [(text, socket.ask(text)["code"]) for text, _ in BAD_MESSAGES] == BAD_MESSAGES
        assert (
            socket.ask(b'{"type": "act", "id": "", "step": 4, "actions": ["end"]}')["type"] == "ack"
        )


def test_the_same_are_refused_over_http(server):
    party = Party(server)
    for text, code in BAD_MESSAGES[1:]:
        answer = party.host.request("POST", f"/tables/{party.id}/commands", content=text)
        assert (answer.is_client_error, answer.json()["code"]) == (True, code)


@pytest.mark.parametrize(
    ("body", "message"),
    [
        ({"seats": 5}, "seats: input should be less than or equal to 4."),
        (
            {"seats": 2, "rules": {"revolutions": 5}},
            "rules.revolutions: input should be 2, 3 or 4.",
        ),
        ({"seats": 2, "visibilty": "public"}, "visibilty: extra inputs are not permitted."),
        (None, "body: field required."),
    ],
)
def test_a_refusal_names_the_field_and_the_cause(server, body, message):
    assert server.guest().request("POST", "/tables", json=body).json()["message"] == message


def test_json_is_taken_with_a_byte_order_mark_and_under_any_label(server):
    headers = {"content-type": "application/x-www-form-urlencoded"}
    content = '{"name": "Zoë"}'.encode("utf-8-sig")
    assert (
        server.client().request("POST", "/guests", headers, content=content).json()["name"] == "Zoë"
    )


def test_unknown_routes_and_methods_are_refused_in_the_same_form(server):
    for method, path, code in (
        ("GET", "/nothing", "not_found"),
        ("PUT", "/me", "method_not_allowed"),
    ):
        assert server.client().request(method, path).json()["code"] == code


SOUND = [
    {"type": "act", "step": 4, "actions": ["buy seed", "plant a1 b2"]},
    {
        "type": "configure",
        "options": {"seats": 3, "rules": {"revolutions": 4}, "pace": {"kind": "live", "bank": 60}},
    },
    {"type": "set_seat", "seat_id": 1, "name": "Ada", "species": "oak"},
    {"type": "remove", "guest": "nobody"},
    {"type": "mute", "guest": "nobody", "muted": True},
    {"type": "answer", "request_id": 1, "agree": True},
    {"type": "ask_seat", "name": "Bo"},
    {"type": "chat", "text": "hello"},
    {"type": "point", "space": "a1"},
]
DAMAGED = st.sampled_from([{**command, "id": "x"} for command in SOUND]).flatmap(
    lambda command: st.builds(
        put, st.just(command), st.sampled_from(paths_in(command)), JSON | st.text()
    )
)


def test_fuzzed_messages_each_get_an_answer_of_the_published_shape(server):
    party = Party(server).play(*SETUP)

    @settings(max_examples=300)
    @given((DAMAGED | JSON).map(json.dumps) | st.text() | st.binary())
    def send(message):
        answer = socket.ask(message)
        ServerMessage.model_validate(answer)
        assert answer.get("code") not in ("internal_error", "unavailable")

    with party.host.socket(party.id) as socket:
        send()
        assert socket.view == party.view()
