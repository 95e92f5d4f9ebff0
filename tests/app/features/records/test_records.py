import io
import json
import zipfile
from datetime import UTC, datetime

import jsonpatch
import pytest

from photosynthesis_server.features.records.download import file_name
from photosynthesis_server.tables.options import SPECIES
from tests.support.clients import Party, refusal
from tests.support.games import CONFORMANCE, SETUP, SHORT_WITH_HANDICAPS, conformance_game, play
from tests.support.tables import PureTable


def record_of(actions, players=("Ada", "Bo"), **more):
    return {"format": 1, "players": players, "actions": actions, **more}


@pytest.mark.parametrize("ending", [None, "resign"])
def test_export_and_import_give_back_the_same_game(server, ending):
    party = Party(server, rules={"shade_blocks": True}).play(*SETUP, "buy seed")
    if ending:
        party.host.command(party.id, ending)
    nobody = server.client()
    saved = nobody.request("GET", f"/tables/{party.id}/record").text
    copy = nobody.request("POST", "/records", content=saved.encode("utf-16")).json()["id"]
    assert nobody.get(f"/tables/{copy}/record") == json.loads(saved)
    view = nobody.view(copy)
    assert (view["game"], view["result"]) == (party.view()["game"], party.view()["result"])
    assert (view["status"], view["origin"], view["legal"]) == ("finished", "record", [])


def test_a_bad_record_names_the_action_and_the_reason(server):
    answer = server.client().request("POST", "/records", json=record_of([*SETUP, "buy tall"]))
    assert (answer.status_code, answer.json()["message"]) == (
        422,
        'Action 5, "buy tall", cannot be played: Buying a tall tree takes 4 light; you have 2.',
    )
    assert refusal(server.client().post, "/records", {"format": 3}) == "newer_format"


def test_a_long_name_in_a_record_is_shortened_and_an_unstorable_one_refused(server):
    nobody = server.client()
    table = nobody.post("/records", record_of([], ["x" * 90, "Bo"]))["id"]
    assert nobody.view(table)["seats"][0]["name"] == "x" * 24
    assert refusal(nobody.post, "/records", record_of([], ["A\x00", "Bo"])) == "unstorable_text"


@pytest.mark.parametrize(
    ("name", "written"),
    [
        ("प्रिया", "प्रिया"),
        ("น้ำผึ้ง", "น้ำผึ้ง"),
        ("علی\u200cرضا", "علی\u200cرضا"),
        ("Ọ̀ṣun", "Ọ̀ṣun"),
        ("../A:d_a ❤️", "Ada"),
        ("x" * 24, "x" * 12),
        ("कि" * 24, "कि" * 9),
    ],
)
def test_a_file_name_keeps_whole_letters_and_fits_any_file_system(name, written):
    table = PureTable(4).table.with_seats([1, 2, 3, 4], name=name)
    saved_as = file_name(2_000_000, datetime(2030, 6, 15, tzinfo=UTC), table)
    assert saved_as == f"2000000-2030-06-15-{'-'.join([written] * 4)}.json"
    assert len(saved_as.encode()) <= 255


def test_the_zip_of_games_is_named_as_such_and_what_is_in_it_opens(server):
    ada = server.guest("प्रिया")
    ada.post("/tables", {"seats": 2, "order": "seated", "bots": ["casual"], "start": True})
    download = ada.request("GET", "/me/games").content
    assert refusal(ada.call, "POST", "/records", content=download) == "record_is_zip"
    with zipfile.ZipFile(io.BytesIO(download)) as games:
        (name,) = games.namelist()
        table = ada.call("POST", "/records", content=games.read(name))["id"]
    assert (name[15:], ada.view(table)["seats"][0]["name"]) == ("-प्रिया.json", "प्रिया")


def test_a_lobby_has_no_record(server):
    lobby = Party(server, start=False)
    assert refusal(lobby.host.get, f"/tables/{lobby.id}/record") == "not_started"


def test_the_replay_leads_through_every_position_and_accounts_for_all_light(server):
    game, nobody = CONFORMANCE[3], server.client()
    table = nobody.post("/records", record_of(game["actions"], rules=game["rules"]))["id"]
    replay = nobody.get(f"/tables/{table}/replay")
    ops = [op for ply in replay["plies"] for op in ply["ops"]]
    assert jsonpatch.apply_patch(replay["start"], ops) == game["final"]

    rounds, state, spent = replay["rounds"], play([], **game["rules"]), [0, 0]
    for action in game["actions"]:
        spent[state.turn] += state.cost(action)
        state = state.play(action)
    assert [entry["round"] for entry in rounds] == list(range(1, 26))
    assert rounds[-1]["score"] == [player.score for player in state.players]
    for seat, player in enumerate(state.players):
        kept = sum(entry["earned"][seat] - entry["spilled"][seat] for entry in rounds)
        assert kept - spent[seat] == player.light
        for entry in rounds:
            assert sum(row[seat] for row in entry["shading"]) == pytest.approx(
                entry["lost_to_shade"][seat], abs=0.03
            )


def test_a_short_game_with_handicaps_is_opened_replayed_and_branched(server):
    game, guest = SHORT_WITH_HANDICAPS, server.guest()
    record = record_of(game["actions"], format=2, rules=game["rules"], handicaps=[0, 9])
    table = guest.post("/records", record)["id"]
    replay = guest.get(f"/tables/{table}/replay")
    ops = [op for ply in replay["plies"] for op in ply["ops"]]
    assert jsonpatch.apply_patch(replay["start"], ops) == guest.view(table)["game"]
    assert [entry["extra"] for entry in replay["rounds"]] == [[0, 2], [0, 1]] * 6 + [[0, 0]]

    start = {"actions": game["actions"][:4], "seat": 0, "level": "beginner"}
    branch = guest.view(guest.post(f"/tables/{table}/branches", start)["id"])
    assert (branch["game"]["handicaps"], branch["game"]["rules"]) == ([0, 9], game["rules"])
    assert branch["log"][-1]["extra"] == [0, 2]


def test_the_replay_says_who_shaded_whom(server):
    party = Party(server).play("place a4", "place b5", "place g1", "place d1")
    (first,) = party.host.get(f"/tables/{party.id}/replay")["rounds"]
    assert (first["earned"], first["lost_to_shade"], first["shading"]) == (
        [2, 1],
        [0, 1],
        [[0, 1], [0, 0]],
    )


def test_a_branch_plays_on_against_bots_but_not_while_hints_are_off(server):
    party, actions = Party(server), conformance_game(2)
    branch = (
        f"/tables/{party.id}/branches",
        {"actions": actions[:6], "seat": 0, "level": "casual"},
    )
    assert refusal(party.host.post, *branch) == "hints_off"
    party.host.command(party.id, "resign")
    assert refusal(party.host.post, branch[0], {**branch[1], "actions": actions}) == "finished"

    with party.host.socket(party.host.post(*branch)["id"]) as socket:
        view = socket.until(lambda view: view["game"]["turn"] == 0)
    assert [(seat["name"], seat["bot"]) for seat in view["seats"]] == [
        ("Ada", None),
        ("Casual bot", "casual"),
    ]
    assert [entry["actions"][0] for entry in view["log"][:6]] == actions[:6]


@pytest.mark.parametrize("way", ["branch", "rematch"])
@pytest.mark.parametrize("open_to_others", [False, True])
def test_a_table_that_comes_from_another_keeps_its_privacy(server, way, open_to_others):
    party = Party(server, spectators=open_to_others, chances=open_to_others)
    ada = party.host
    ada.command(party.id, "mute", muted=not open_to_others)
    ada.command(party.id, "resign")
    if way == "branch":
        position = {"actions": [], "seat": 0, "level": "casual"}
        table = ada.post(f"/tables/{party.id}/branches", position)["id"]
    else:
        ada.command(party.id, "play_again")
        table = party.view()["rematch"]
    options, muted = ada.view(table)["options"], ada.view(table)["muted"]
    kept = options["spectators"], options["chances"], not muted["spectators"]
    assert kept == (open_to_others,) * 3
    assert refusal(server.client().view, table) == (None if open_to_others else "spectators_off")


@pytest.mark.parametrize(
    ("written", "shown"),
    [(["poplar", "oak"], ["poplar", "oak"]), (["oak", "oak"], None), (["elm", "oak"], None)],
)
def test_a_record_keeps_the_species_that_can_be_drawn(server, written, shown):
    nobody = server.client()
    table = nobody.post("/records", record_of(SETUP, species=written))["id"]
    shown = shown or list(SPECIES[:2])
    assert [seat["species"] for seat in nobody.view(table)["seats"]] == shown
    assert nobody.get(f"/tables/{table}/record")["species"] == shown


def test_an_opened_record_is_in_the_openers_list_and_follows_a_merge(server):
    ada, phone = server.guest("Ada"), server.guest("Ada's phone")
    table = phone.post("/records", record_of(SETUP))["id"]
    listed = phone.get("/me/tables")["tables"]
    assert [(each["id"], each["origin"], each["host"]) for each in listed] == [
        (table, "record", None)
    ]
    assert ada.get("/me/tables")["tables"] == []
    phone.post("/recoveries", {"key": ada.post("/me/recovery")["key"], "merge": True})
    assert [each["id"] for each in ada.get("/me/tables")["tables"]] == [table]
