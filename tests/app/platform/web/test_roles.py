"""Every route and command, against every role."""

import typing

import pytest

from photosynthesis_server.tables.commands import COMMAND
from tests.support.clients import Party, refusal
from tests.support.games import SETUP
from tests.support.groups import Circle, GroupSocket
from tests.support.operators import signed_in

# A spectator and a stranger are both guests without a seat. The stranger has not been let in,
# which at a table with spectators off is the difference.
ROLES = ("host", "player", "spectator", "stranger", "nobody")
HOST = (None, "not_host", "not_host", "not_host", "no_guest")
SEATED = (None, None, "not_seated", "not_seated", "no_guest")
VIEWERS = (None, None, None, "spectators_off", None)
VIEWING_GUESTS = (None, None, None, "spectators_off", "no_guest")
GUESTS = (None, None, None, None, "no_guest")
ANYONE = (None,) * 5


class Scene:
    """Ada hosts; Bo and Cy play. Whoever is being tested is on turn, where they have a seat."""

    def __init__(self, server, role, stage):
        options = {"seats": 4, "hints": True, "spectators": role != "stranger"}
        if stage == "timed":
            options["pace"] = {"kind": "live"}
        self.party = party = Party(server, 2 if stage != "lobby" else 3, start=False, **options)
        self.id = party.id
        ada, bo = party.guests[:2]
        self.who = {"host": ada, "player": bo, "nobody": server.client()}.get(
            role
        ) or server.guest()
        self.other = bo if role == "host" else ada
        self.own_seat, self.other_seat = (2, 1) if role == "player" else (1, 2)
        if stage == "lobby":
            return
        if role == "player":
            ada.command(party.id, "move_seat", seat_id=2, position=0)
        party.start()
        party.play(*SETUP, "buy seed")
        if stage == "ended turn":
            party.play("end")
        elif stage == "waiting":
            party.play("end")
            server.advance(minutes=2)
        elif stage == "asked":
            self.other.command(party.id, "ask_abandon")
        elif stage == "finished":
            ada.command(party.id, "resign")
        self.view = party.view()


COMMANDS = {
    "configure": ("lobby", HOST, lambda s: {"options": {"seats": 3}}),
    "start": ("lobby", HOST, lambda s: {}),
    "add_bot": ("lobby", HOST, lambda s: {"level": "casual"}),
    "move_seat": ("lobby", HOST, lambda s: {"seat_id": 3, "position": 0}),
    "remove": ("lobby", HOST, lambda s: {"seat_id": 3}),
    "make_host": ("lobby", HOST, lambda s: {"guest": s.party.guests[2].id}),
    "mute": ("lobby", HOST, lambda s: {}),
    "add_seat": ("lobby", SEATED, lambda s: {"name": "Di"}),
    "set_seat": ("lobby", SEATED, lambda s: {"seat_id": s.own_seat, "name": "Di"}),
    "even_out": ("lobby", HOST, lambda s: {}),
    "give_time": ("timed", SEATED, lambda s: {"seat_id": s.other_seat}),
    "leave": ("lobby", SEATED, lambda s: {"seat_id": s.own_seat}),
    "act": ("playing", SEATED, lambda s: {"step": 5, "actions": ["end"]}),
    "undo": ("playing", SEATED, lambda s: {"step": 5}),
    "replace": ("waiting", SEATED, lambda s: {"seat_id": s.other_seat}),
    "nudge": ("ended turn", SEATED, lambda s: {"seat_id": s.other_seat}),
    "reclaim": ("playing", SEATED, lambda s: {"seat_id": s.own_seat}),
    "resign": ("playing", SEATED, lambda s: {}),
    "pause": ("playing", SEATED, lambda s: {}),
    "resume": ("playing", SEATED, lambda s: {}),
    "ask_abandon": ("playing", SEATED, lambda s: {}),
    "ask_pace": ("playing", SEATED, lambda s: {"pace": {"kind": "slow"}}),
    "ask_hints": ("playing", SEATED, lambda s: {}),
    "play_again": ("finished", SEATED, lambda s: {}),
    "ask_takeback": ("ended turn", SEATED, lambda s: {"step": 6}),
    "answer": (
        "asked",
        SEATED,
        lambda s: {"request_id": s.view["requests"][0]["id"], "agree": True},
    ),
    "vouch": ("playing", ("unknown_request",) * 4 + ("no_guest",), lambda s: {"agree": True}),
    "ask_seat": (
        "lobby",
        ("already_seated", "already_seated", None, None, "no_guest"),
        lambda s: {"seat_id": 3},
    ),
    "chat": ("lobby", VIEWING_GUESTS, lambda s: {"text": "hi"}),
    "point": ("lobby", VIEWING_GUESTS, lambda s: {"space": "a1"}),
}

# Commands whose `seat_id` says who at a shared screen they are from.
FOR_ONE_PERSON = {
    "chat": {"text": "hi"},
    "point": {"space": "a1"},
    "ask_abandon": {},
    "resign": {},
}

PUSH = {"endpoint": "https://example.org/", "keys": {"p256dh": "a", "auth": "b"}}
RECORD = {"format": 1, "players": ["A", "B"], "actions": []}
SIGNED = {"challenge": "a", "credential": {"id": "b"}}
AWAY = {"first": "2020-01-01", "last": "2020-01-02", "zone": "UTC"}
ON_TURN = (None, None, "not_seated", "spectators_off", "no_guest")
ROUTES = {
    "GET /site": ("lobby", ANYONE, None),
    "GET /socket-schema.json": ("lobby", ANYONE, None),
    "POST /qr": ("lobby", ANYONE, {"text": "x"}),
    "GET /position": ("lobby", ("invalid_request",) * 5, None),
    "POST /guests": ("lobby", ANYONE, {"name": "Di"}),
    "POST /links": ("lobby", ("unknown_link",) * 5, {"secret": "x"}),
    "POST /links/preview": ("lobby", ("unknown_link",) * 5, {"secret": "x"}),
    "POST /recoveries": ("lobby", ("unknown_key",) * 5, {"key": "x", "merge": True}),
    "POST /recoveries/preview": ("lobby", ("unknown_key",) * 5, {"key": "x"}),
    "POST /passkeys/options": ("lobby", ("passkeys_unavailable",) * 5, None),
    "POST /passkeys/links": ("lobby", ("passkeys_unavailable",) * 5, SIGNED),
    "POST /admin/sessions": ("lobby", ("unknown_admin_link",) * 5, {"secret": "x"}),
    "GET /returns": ("lobby", ANYONE, None),
    "POST /returns": ("lobby", ANYONE, {"secret": "s" * 32, "name": "Di"}),
    "POST /returns/state": ("lobby", ANYONE, {"secret": "s" * 32}),
    "DELETE /returns": ("lobby", ANYONE, {"secret": "s" * 32}),
    "POST /records": ("lobby", ANYONE, RECORD),
    "GET /tables": ("lobby", ANYONE, None),
    "GET /invites/{invite}": ("lobby", ANYONE, None),
    "GET /me": ("lobby", GUESTS, None),
    "PATCH /me": ("lobby", GUESTS, {"name": "Di"}),
    "POST /me/passphrase": ("lobby", GUESTS, {"passphrase": "x"}),
    "POST /me/links": ("lobby", GUESTS, None),
    "GET /me/recovery": ("lobby", GUESTS, None),
    "POST /me/recovery": ("lobby", GUESTS, None),
    "GET /me/devices": ("lobby", GUESTS, None),
    "DELETE /me/devices/{id}": ("lobby", ("unknown_device",) * 4 + ("no_guest",), None),
    "DELETE /me/other-devices": ("lobby", GUESTS, None),
    "GET /me/passkeys": ("lobby", GUESTS, None),
    "POST /me/passkeys/options": ("lobby", ("passkeys_unavailable",) * 4 + ("no_guest",), None),
    "POST /me/passkeys": ("lobby", ("passkeys_unavailable",) * 4 + ("no_guest",), SIGNED),
    "DELETE /me/passkeys/{id}": ("lobby", ("unknown_passkey",) * 4 + ("no_guest",), None),
    "GET /me/totals": ("lobby", GUESTS, None),
    "GET /me/results": ("lobby", GUESTS, None),
    "GET /me/slow-games": ("lobby", GUESTS, None),
    "PATCH /me/slow-games": ("lobby", GUESTS, {"chat": False}),
    "PUT /me/away": ("lobby", ("bad_days_away",) * 4 + ("no_guest",), AWAY),
    "DELETE /me/away": ("lobby", GUESTS, None),
    "GET /evenings/{id}": ("lobby", ("unknown_evening",) * 5, None),
    "GET /tables/{id}/plans": ("playing", VIEWING_GUESTS, None),
    "PUT /tables/{id}/plans/{seat}": ("playing", ON_TURN, {"round": 1, "actions": ["grow a1"]}),
    "GET /me/groups": ("lobby", GUESTS, None),
    "GET /tables/{id}/group": ("lobby", GUESTS, None),
    "POST /tables/{id}/group": ("lobby", ("unknown_group",) * 2 + SEATED[2:], None),
    "GET /puzzles": ("lobby", ANYONE, None),
    "GET /me/puzzles": ("lobby", ANYONE, None),
    "PUT /me/puzzles/{id}": ("lobby", ("unknown_puzzle",) * 4 + GUESTS[4:], {"actions": ["end"]}),
    "GET /me/costly-turns": ("lobby", ANYONE, None),
    "PUT /me/costly-turns/{id}/{ply}": ("lobby", ("unknown_costly_turn",) * 4 + GUESTS[4:], None),
    "POST /me/practice-games": (
        "lobby",
        ("invalid_record",) * 4 + GUESTS[4:],
        {"id": "x" * 16, "record": {}, "seat": 0, "level": "casual"},
    ),
    "GET /me/games": ("playing", GUESTS, None),
    "DELETE /me": ("delete", GUESTS, None),
    "GET /me/tables": ("lobby", GUESTS, None),
    "PUT /me/push": ("lobby", ("unknown_push_service",) * 4 + ("no_guest",), PUSH),
    "DELETE /me/push": ("lobby", GUESTS, PUSH),
    "POST /tables": ("lobby", GUESTS, {"seats": 2}),
    "GET /tables/{id}": ("lobby", VIEWERS, None),
    "GET /tables/{id}/summary": ("lobby", VIEWERS, None),
    "GET /tables/{id}/chat": ("lobby", VIEWERS, None),
    "GET /tables/{id}/current": ("lobby", ANYONE, None),
    "GET /tables/{id}/rematch": ("lobby", tuple(c or "unknown_table" for c in VIEWERS), None),
    "GET /tables/{id}/invite": ("lobby", SEATED, None),
    "POST /tables/{id}/join": (
        "lobby",
        (None, None, "invite_needed", "invite_needed", "no_guest"),
        None,
    ),
    "POST /tables/{id}/commands": ("lobby", HOST, {"type": "mute", "id": "1"}),
    "POST /tables/{id}/bots": ("bots", HOST, {"level": "casual"}),
    "POST /tables/{id}/start": ("start", HOST, None),
    "POST /tables/{id}/leave": ("leave", SEATED, None),
    "POST /invites/{invite}": ("join", GUESTS, None),
    "GET /tables/{id}/record": ("playing", VIEWERS, None),
    "GET /tables/{id}/deletion": ("playing", VIEWING_GUESTS, None),
    "DELETE /tables/{id}": ("playing", ("cannot_delete",) * 3 + VIEWING_GUESTS[3:], None),
    "GET /tables/{id}/replay": ("playing", VIEWERS, None),
    "GET /tables/{id}/chances": ("playing", VIEWERS, None),
    "GET /tables/{id}/hint": ("playing", ON_TURN, None),
    "POST /tables/{id}/branches": (
        "playing",
        VIEWING_GUESTS,
        {"actions": [], "seat": 0, "level": "casual"},
    ),
    "POST /tables/{id}/assessment": ("playing", VIEWERS, {"actions": []}),
    "GET /tables/{id}/review": ("finished", VIEWERS, None),
    "POST /tables/{id}/review": ("finished", VIEWERS, None),
}
LOBBIES_OF_THEIR_OWN = ("bots", "start", "leave", "join", "delete")

# A stranger to a group may well sit at one of its tables. The order lets each admin's call succeed.
GROUP_ROLES = ("admin", "member", "removed", "stranger", "nobody")
ADMINS = (None, "not_an_admin", "not_a_member", "not_a_member", "no_guest")
MEMBERS = (None, None, "not_a_member", "not_a_member", "no_guest")
KEEPERS = ("not_their_keeper", None, *MEMBERS[2:])
OVER = ("season_over",) * 2 + MEMBERS[2:]
DATE = {"local": "2020-01-01T19:30", "zone": "UTC"}
GROUP_ROUTES = {
    "POST /groups": (GUESTS, {"name": "Birches"}),
    "GET /group-invites/{invite}": (ANYONE, None),
    "GET /groups/{id}": (MEMBERS, None),
    "GET /groups/{id}/tables": (MEMBERS, None),
    "GET /groups/{id}/standings": (MEMBERS, None),
    "GET /groups/{id}/members/{guest}": (MEMBERS, None),
    "GET /groups/{id}/members/{guest}/tables": (MEMBERS, None),
    "POST /groups/{id}/companions": (MEMBERS, {"name": "Kim"}),
    "PATCH /groups/{id}/companions/{guest}": (KEEPERS, {"name": "Max"}),
    "POST /groups/{id}/companions/{guest}/link": (KEEPERS, None),
    "PUT /groups/{id}/notifications": (MEMBERS, {"notify": False}),
    "POST /groups/{id}/split": (("cannot_split",) * 2 + MEMBERS[2:], {}),
    "PATCH /groups/{id}": (ADMINS, {"name": "Birches"}),
    "POST /groups/{id}/season": (ADMINS, None),
    "GET /groups/{id}/seasons": (MEMBERS, None),
    "GET /groups/{id}/seasons/latest": (MEMBERS, None),
    "GET /groups/{id}/seasons/{number}": (MEMBERS, None),
    "PATCH /groups/{id}/seasons/{number}": (("season_over", *ADMINS[1:]), {"final": 2}),
    "PUT /groups/{id}/seasons/{number}/players/{guest}": (OVER, {"playing": True}),
    "POST /groups/{id}/seasons/{number}/rounds": (("season_over", *ADMINS[1:]), {"round": 1}),
    "POST /groups/{id}/seasons/{number}/final": (("season_over", *ADMINS[1:]), None),
    "POST /groups/{id}/seasons/{number}/end": (ADMINS, None),
    "POST /groups/{id}/seating": (MEMBERS, {}),
    "POST /groups/{id}/tables": (("unknown_member",) * 2 + MEMBERS[2:], {"guests": ["x"]}),
    "GET /groups/{id}/games/{table}": (MEMBERS, None),
    "POST /groups/{id}/games": (("unknown_table",) * 2 + MEMBERS[2:], {"table": "x"}),
    "PATCH /groups/{id}/games/{table}": (("not_started", *ADMINS[1:]), {"friendly": True}),
    "GET /groups/{id}/puzzle": (MEMBERS, None),
    "GET /groups/{id}/evening": (MEMBERS, None),
    "PUT /groups/{id}/evening": (("date_passed", *ADMINS[1:]), DATE),
    "PUT /groups/{id}/evening/answer": (("no_date",) * 2 + MEMBERS[2:], {"coming": True}),
    "GET /groups/{id}/evening/calendar": (("no_date",) * 2 + MEMBERS[2:], None),
    "POST /groups/{id}/evening/end": (MEMBERS, None),
    "DELETE /groups/{id}/evening": (ADMINS, None),
    "GET /groups/{id}/webhook": (ADMINS, None),
    "PUT /groups/{id}/webhook": (("unknown_webhook_service", *ADMINS[1:]), {"url": "nowhere"}),
    "PATCH /groups/{id}/webhook": (("no_webhook", *ADMINS[1:]), {"ended": False}),
    "POST /groups/{id}/webhook/test": (("no_webhook", *ADMINS[1:]), None),
    "DELETE /groups/{id}/webhook": (ADMINS, None),
    "POST /groups/{id}/claim": (GUESTS, None),
    "GET /groups/{id}/claim": (GUESTS, None),
    "DELETE /groups/{id}/claim": (GUESTS, None),
    "POST /groups/{id}/claims/{guest}": (ADMINS, {"member": None}),
    "PATCH /groups/{id}/members/{guest}": (ADMINS, {"admin": True}),
    "DELETE /groups/{id}/members/{guest}": (ADMINS, None),
    "POST /groups/{id}/invite": (ADMINS, None),
    "POST /group-invites/{invite}": (GUESTS, None),
}

# What the operator gets. Everyone else is refused, also on loopback, as all these are.
OPERATOR_ROLES = ("operator", "admin", "unused link", "ended", "expired", "nobody")
OPERATOR_ROUTES = {
    "GET /admin/status": (None, None),
    "POST /admin/reach": (None, None),
    "GET /admin/actions": (None, None),
    "DELETE /admin/errors": (None, None),
    "GET /admin/settings": (None, None),
    "PATCH /admin/settings": (None, {"public_tables": True}),
    "GET /admin/backups": (None, None),
    "POST /admin/backups": ("no_backup_folder", None),
    "GET /admin/backups/{name}": ("unknown_backup", None),
    "GET /admin/backup": (None, None),
    "PUT /admin/backup": ("not_empty", "x"),
    "GET /admin/returns": (None, None),
    "POST /admin/returns/{id}": ("unknown_return", {"guest": None}),
    "GET /admin/guests": (None, None),
    "GET /admin/tables": (None, None),
    "GET /admin/groups": (None, None),
    "POST /admin/guests/{guest}/link": (None, None),
    "PATCH /admin/groups/{id}/members/{guest}": (None, {"admin": True}),
    "DELETE /admin/tables/{id}": (None, None),
    "DELETE /admin/groups/{id}": (None, None),
    "DELETE /admin/guests/{guest}/devices": (None, None),
    "DELETE /admin/move": (None, None),
    "DELETE /admin/guests/{guest}": (None, None),
    "POST /admin/links": (None, None),
    "PUT /admin/session": (None, None),
    "DELETE /admin/other-sessions": (None, None),
    "DELETE /admin/session": (None, None),
}


def test_nothing_is_left_out(server):
    commands = typing.get_args(typing.get_args(COMMAND._type)[0])
    assert set(COMMANDS) == {
        typing.get_args(c.model_fields["type"].annotation)[0] for c in commands
    }
    assert {*ROUTES, *GROUP_ROUTES, *OPERATOR_ROUTES} == {
        f"{method.upper()} {path.removeprefix('/api/v1')}"
        for path, methods in server.client().get("/openapi.json")["paths"].items()
        for method in methods
        if path.startswith("/api/v1")
    }
    assert [route for route in (*ROUTES, *GROUP_ROUTES) if " /admin" in route] == [
        "POST /admin/sessions"
    ]


@pytest.mark.parametrize("carried", ["bearer", "cookie"])
@pytest.mark.parametrize("role", OPERATOR_ROLES)
@pytest.mark.slow("operator", "cookie")
def test_operator_routes(server, role, carried):
    circle, operator, answers = Circle(server), signed_in(server), {}
    table, link = circle.table(*circle.guests), operator.post("/admin/links")["secret"]
    if role == "ended":
        operator.call("DELETE", "/admin/session")
    elif role == "expired":
        server.sql("UPDATE operator_keys SET expires_at = 0")
    tokens = {"admin": circle.admin.token, "unused link": link, "nobody": ""}
    token = tokens.get(role, operator.token)
    cookies = {"cookie": f"photosynthesis_operator={token}; photosynthesis_guest={token}"}
    who, headers = (server.client(token), {}) if carried == "bearer" else (server.client(), cookies)
    assert refusal(operator.get, "/me") == "bad_token"
    for route, (_, body) in OPERATOR_ROUTES.items():
        id_ = table.id if "/tables" in route else circle.id
        method, path = route.format(id=id_, guest=circle.guests[1].id, name="x").split()
        answer = who.request(method, path, headers, json=body)
        answers[route] = None if answer.status_code == 200 else answer.json()["code"]
    assert answers == {
        route: code if role == "operator" else "not_the_operator"
        for route, (code, _) in OPERATOR_ROUTES.items()
    }


@pytest.mark.slow("host", "nobody")
@pytest.mark.parametrize("role", ROLES)
def test_routes(server, role):
    scenes, answers = {}, {}
    for route, (stage, _, body) in ROUTES.items():
        if stage not in scenes:
            scenes[stage] = Scene(server, role, "lobby" if stage in LOBBIES_OF_THEIR_OWN else stage)
        method, path = route.format(
            id=scenes[stage].id, invite=scenes[stage].party.invite, seat=0, ply=0
        ).split()
        answer = scenes[stage].who.request(method, path, json=body)
        answers[route] = None if answer.status_code == 200 else answer.json()["code"]
    assert answers == {route: codes[ROLES.index(role)] for route, (_, codes, _) in ROUTES.items()}


@pytest.mark.slow
@pytest.mark.parametrize("role", GROUP_ROLES)
def test_group_routes(server, role):
    circle, stranger, answers = Circle(server, 4), server.guest(), {}
    admin, member, removed, other = circle.guests
    admin.call("DELETE", f"{circle.path}/members/{removed.id}")
    other.post(f"{circle.path}/claim")
    table = admin.post("/tables", {"seats": 2, "group": circle.id})
    stranger.post(f"/invites/{table['invite']}")
    for step in ("season", "seasons/1/end"):
        admin.post(f"{circle.path}/{step}")
    companion = circle.companion(member, "Lou")
    index = GROUP_ROLES.index(role)
    who = (admin, member, removed, stranger, server.client())[index]
    assert refusal(who.post, "/tables", {"seats": 2, "group": circle.id}) == MEMBERS[index]
    with GroupSocket(who, circle.id) as socket:
        if MEMBERS[index]:
            assert (socket.closing()[1], socket.seen) == (MEMBERS[index], [])
        else:
            socket.until_here(who)
    for route, (_, body) in GROUP_ROUTES.items():
        guest = companion if "companions" in route else other.id
        method, path = route.format(
            id=circle.id, invite=circle.invite(), guest=guest, number=1, table=table["id"]
        ).split()
        answer = who.request(method, path, json=body)
        answers[route] = None if answer.status_code == 200 else answer.json()["code"]
    assert answers == {route: codes[index] for route, (codes, _) in GROUP_ROUTES.items()}


@pytest.mark.slow("host", "stranger", "nobody")
@pytest.mark.parametrize("role", ROLES)
def test_only_its_owner_speaks_for_a_seat(server, role):
    scene, index = Scene(server, role, "playing"), ROLES.index(role)
    for kind, fields in FOR_ONE_PERSON.items():
        without_a_seat = COMMANDS[kind][1][index] or SEATED[index]
        assert [
            refusal(scene.who.command, scene.id, kind, seat_id=seat_id, **fields)
            for seat_id in (scene.other_seat, scene.own_seat)
        ] == [without_a_seat or "not_your_seat", without_a_seat]


@pytest.mark.slow
@pytest.mark.parametrize("role", ROLES)
def test_commands(server, role):
    """On the socket, except for the stranger, who gets none and so tries over HTTP."""
    untouched, answers = {}, {}
    for kind, (stage, _, fields) in COMMANDS.items():
        scene = untouched.pop(stage, None) or Scene(server, role, stage)
        before = scene.party.view()
        with scene.who.socket(scene.id) as socket:
            if role == "stranger":
                assert (socket.closing(), socket.seen) == ((4403, "spectators_off"), [])
                answers[kind] = refusal(scene.who.command, scene.id, kind, **fields(scene))
            else:
                answers[kind] = socket.command(kind, **fields(scene)).get("code")
        if scene.party.view() == before:
            untouched[stage] = scene
        else:
            assert answers[kind] is None, "a refusal changes nothing"
    assert answers == {kind: codes[ROLES.index(role)] for kind, (_, codes, _) in COMMANDS.items()}
