import re

import pytest

from tests.app.features.admin.support import refuse, succeed
from tests.support.clients import Party, refusal


def ids_in(listing):
    return re.findall(r"^([a-z2-7]{12,20})  ", listing, re.MULTILINE)


@pytest.mark.slow
def test_tables_and_guests_are_found_by_what_an_operator_has(own_server):
    url, old = own_server.database_url, Party(own_server)
    own_server.advance(minutes=1)
    new = Party(own_server, 1, start=False)
    emile, fan = own_server.guest("Émile 100%"), own_server.guest("Fan")
    emile.post(f"/invites/{new.invite}")
    fan.command(new.id, "chat", text="Hello")

    def tables(*words):
        return ids_in(succeed(url, "list-tables", *words))

    def guests(*words):
        return set(ids_in(succeed(url, "list-guests", *words)))

    assert tables() == [new.id, old.id]
    assert tables("--status", "Playing") == [old.id]
    assert "There are more" in succeed(url, "list-tables", "--limit", 1)
    links = f" https://example.org/forest/t/{new.id}/#ply=3 ", f"http://x/join/{new.invite}"
    for search in (" éMILE", "%", emile.id, new.id[:6], new.invite.lower(), *links):
        assert tables(search) == [new.id], search
    assert succeed(url, "list-tables", "nobody here") == "No table was found.\n"

    assert len(guests()) == 5
    assert guests("ÉMILE") == guests(emile.id) == {emile.id}
    assert guests("--table", new.id) == {new.host.id, emile.id, fan.id}
    assert re.search(rf"{emile.id}  .{{16}} +1  Émile 100%", succeed(url, "list-guests"))


def test_seat_links_bring_everyone_back_once(own_server):
    url, party = own_server.database_url, Party(own_server, start=False, seats=3)
    party.host.post(f"/tables/{party.id}/bots", {"level": "casual"})
    over = Party(own_server)
    over.host.command(over.id, "resign")
    assert "--public-url" in refuse(url, "seat-links")

    def secrets(*words):
        printed = succeed(url, "seat-links", "--public-url", "https://New.example/forest/", *words)
        return re.findall(r"https://new\.example/forest/device#(\S+)  (\w+)", printed)

    def redeem(secret):
        return own_server.client().post("/links", {"secret": secret})

    links = secrets("--days", 60)
    brief = secrets(over.id)
    assert [name for _, name in links] == [name for _, name in brief] == ["Ada", "Bo"]
    own_server.advance(days=6)
    assert redeem(brief[0][0])["table"] == over.id
    own_server.advance(days=2)
    assert refusal(redeem, brief[1][0]) == "unknown_link"
    for (secret, _), guest in zip(links, party.guests, strict=True):
        answer = redeem(secret)
        assert (answer["id"], answer["table"]) == (guest.id, party.id)
        assert own_server.client(answer["token"]).get("/me")["id"] == guest.id
        assert refusal(redeem, secret) == "unknown_link"
