"""An evening's tables side by side, and its end."""

import re

import pytest

from tests.support.clients import refusal
from tests.support.groups import Channel, Circle, do_what_is_due
from tests.support.servers import ServerThread


def test_anyone_with_the_link_sees_the_tables_that_take_spectators(server):
    circle = Circle(server, 6)
    ada, bo, cy, di, eve, fay = circle.guests
    circle.table(ada, bo, pace={"kind": "slow"})
    done, on, closed = circle.split([ada, bo], [cy, di], [eve, fay])
    done.won_by(bo)
    on.sit().begin()
    closed.sit().begin()
    eve.command(closed.id, "configure", options={"spectators": False})
    path = f"/evenings/{circle.read('/evening')['latest']['id']}"

    def forests(evening):
        return {
            each["id"]: each["forest"] and len(each["forest"]["board"])
            for each in evening["tables"]
        }

    inside, outside = ada.get(path), server.client().get(path)
    assert forests(inside) == {done.id: 4, on.id: 4, closed.id: None}
    assert (forests(outside), outside["group"]) == ({done.id: 4, on.id: 4}, None)
    assert [(row["name"], row["points"]) for row in inside["ranking"]] == [("Bo", 6), ("Ada", 0)]
    assert refusal(ada.post, f"{circle.path}/evening/end") == "still_playing"
    assert refusal(ada.get, f"/evenings/{done.id}") == "unknown_evening"


@pytest.mark.slow
def test_the_recap_is_posted_once_half_an_hour_after_the_last_game(new_database):
    with Channel() as channel, ServerThread(new_database(), webhook_origins=channel.url) as server:
        circle = Circle(server, 6)
        ada, bo, cy, di, eve, fay = circle.guests
        first, second, _ = circle.split([ada, bo], [cy, di], [eve, fay])
        first.won_by(bo)
        server.advance(minutes=50)
        second.won_by(cy)
        ada.call("PUT", f"{circle.path}/webhook", {"url": f"{channel.url}/hook", "format": "slack"})
        server.advance(minutes=29)
        do_what_is_due(server)
        assert circle.read("/evening")["latest"]["ended"] is None
        server.advance(minutes=2)
        for _ in range(2):
            do_what_is_due(server)
        evening = circle.read("/evening")["latest"]
        text, link = channel.next()["text"].splitlines()
        assert re.fullmatch(
            r"That was game night, with 2 games. Most points: ((Bo|Cy) \(6\)(, | and )){2}.*", text
        )
        assert (link, evening["tables"]) == (f"{server.url}/evening/{evening['id']}", 2)

        server.advance(minutes=1)
        circle.duel(ada, bo)
        assert len(ada.get(f"/evenings/{evening['id']}")["tables"]) == 2
