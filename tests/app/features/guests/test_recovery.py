import math
from concurrent.futures import ThreadPoolExecutor

from photosynthesis_server.platform.secret_codes import INVITE_ALPHABET, digest
from tests.support.clients import Party, refusal


def test_a_key_brings_a_guest_back_again_and_again_however_it_is_typed(server):
    party = Party(server)
    ada = party.host
    assert ada.get("/me/recovery") == {"created": None}
    key = ada.post("/me/recovery")["key"]
    assert ada.get("/me/recovery") == {"created": server.clock()}
    bare = key.replace("-", "")
    assert len(bare) * math.log2(len(INVITE_ALPHABET)) > 80
    stored = server.sql(f"SELECT * FROM recovery_keys WHERE guest_id = '{ada.id}'")
    assert stored == [(digest(bare), ada.id, server.clock())]

    wide = "".join(chr(ord(letter) + 0xFEE0) for letter in bare)
    for typed in (key, f"\ufeff {bare.lower()}\r\n", " ".join(bare), key.replace("-", "–"), wide):
        assert server.client().post("/recoveries/preview", {"key": typed})["name"] == "Ada"
        answer = server.client().post("/recoveries", {"key": typed})
        assert (answer["id"], answer["table"]) == (ada.id, None)
    assert server.client(answer["token"]).get("/me/tables")["tables"][0]["id"] == party.id


def test_a_new_key_replaces_the_old_also_when_several_are_made_at_once(server):
    ada = server.guest()
    with ThreadPoolExecutor(4) as threads:
        keys = list(threads.map(ada.post, ["/me/recovery"] * 4))
    codes = [refusal(server.client().post, "/recoveries", key) for key in keys]
    assert (codes.count(None), codes.count("unknown_key")) == (1, 3)


def test_without_merge_the_calling_guest_keeps_all(server):
    party, ada = Party(server), server.guest()
    assert party.host.post("/recoveries", ada.post("/me/recovery"))["id"] == ada.id
    assert party.host.get("/me/totals")["playing"] == 1
    assert ada.get("/me/totals")["playing"] == 0
