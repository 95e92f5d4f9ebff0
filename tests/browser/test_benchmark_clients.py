"""The benchmark's figures describe browsers only if its clients ask all that a page asks."""

import asyncio
from collections import Counter
from concurrent.futures import ThreadPoolExecutor

import pytest

from bench.load.ours import Client
from bench.load.scripts import script
from photosynthesis_server.platform import metrics
from photosynthesis_server.rooms.dispatcher import Dispatcher
from tests.browser.game.table import Table
from tests.support.clients import Party
from tests.support.waiting import PATIENCE, wait_for

MOVES = 12


def api_requests():
    samples = (sample for family in metrics.REQUESTS.collect() for sample in family.samples)
    counts = Counter()
    for sample in samples:
        if sample.name.endswith("_total") and not sample.labels["route"].startswith(
            ("/static", "unrouted")
        ):
            counts[sample.labels["route"]] += int(sample.value)
    return counts


@pytest.mark.slow
def test_a_client_of_the_benchmark_costs_the_server_what_a_page_does(phone, server, monkeypatch):
    submit, commands = server.parts[Dispatcher].submit, []

    async def record(room, guest, command):
        commands.append(command.model_dump(exclude_unset=True))
        return await submit(room, guest, command)

    def measure(play, party):
        before = api_requests()
        commands.clear()
        play(party)
        return api_requests() - before, [*commands]

    def in_a_page(party):
        table = Table.open(phone, server, party.id, party.host)
        turns = [state.turn for state in script(0).states]
        for step, action in enumerate(script(0).actions[:MOVES], 1):
            if step > 1 and turns[step - 1] != turns[step - 2]:
                table.press("take-over")
            table.play(action)
            wait_for(lambda step=step: len(commands) == step)

    async def in_the_benchmark(party):
        async with (
            asyncio.timeout(PATIENCE),
            Client(server.url).connected([party.host.token] * 4) as client,
        ):
            match = await client.match(0, party.id)
            for _ in range(MOVES):
                await match.move()
            match.close()

    def shared_screen():
        party = Party(server, 1, start=False, seats=4)
        for name in ("Bo", "Cy", "Di"):
            party.host.command(party.id, "add_seat", name=name)
        party.start()
        return party

    monkeypatch.setattr(server.parts[Dispatcher], "submit", record)
    page_requests, page_commands = measure(in_a_page, shared_screen())
    with ThreadPoolExecutor(1) as thread:
        requests, own_commands = measure(
            lambda party: thread.submit(asyncio.run, in_the_benchmark(party)).result(),
            shared_screen(),
        )
    assert sum(api_requests().values()) > 0, "the tables were made by requests"
    # The benchmark has four clients at the table, and the page plays all four seats.
    assert requests == Counter({route: 4 * count for route, count in page_requests.items()})
    assert [{**each, "id": 0} for each in own_commands] == [
        {**each, "id": 0} for each in page_commands
    ]
    assert min(len(each["id"]) for each in own_commands) >= max(
        len(each["id"]) for each in page_commands
    )
