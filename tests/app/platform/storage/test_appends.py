"""How much a commit carries."""

import asyncio

import pytest

from photosynthesis_server.features.push.notices import notice_of, reminder_at
from photosynthesis_server.platform.storage.appends import Append, AppendQueue, EventRow
from photosynthesis_server.rooms.listing import listing_of
from photosynthesis_server.rooms.projections import MEMBERS, MENTIONS
from photosynthesis_server.rooms.results import RESULTS
from tests.support.games import conformance_game
from tests.support.tables import PureTable


def batch_sizes(tables):
    sizes = []

    async def commit(batch):
        sizes.append(len(batch))
        return {append.table_id for append in batch}

    async def scenario():
        queue, row = AppendQueue(commit, commit), EventRow(2, 0, None, None, "act", "{}")
        return await asyncio.gather(*(queue.add(Append(str(n), row)) for n in range(tables)))

    assert asyncio.run(scenario()) == [True] * tables
    return sizes


def test_events_share_a_commit_up_to_a_limit():
    assert batch_sizes(100) == [100]
    assert batch_sizes(1_200) == [500, 500, 200]


def test_an_event_writes_only_the_rows_that_it_adds_unless_one_goes():
    before = PureTable().table
    after = before.with_guests(mentioned=before.guests.mentioned | {"stranger"})
    adding, removing = MENTIONS.update(before, after), MENTIONS.update(after, before)
    assert adding.args == ([{"table_id": after.id, "guest_id": "stranger"}], None)
    rows, replacing = removing.args
    assert ({row["guest_id"] for row in rows}, replacing) == (before.guests.mentioned, before.id)
    assert MENTIONS.update(before, before) is None


@pytest.mark.parametrize("pace", ["untimed", "live", "slow"])
def test_moves_within_a_turn_would_have_written_nothing_else(pace):
    game, spared = PureTable(pace={"kind": pace}), 0
    for action in conformance_game(2):
        game.now += 100
        before, after = game.table, game.play(action).table
        if after.plain_move:
            spared += 1
            assert listing_of(before) == listing_of(after)
            assert not any(each.update(before, after) for each in (MEMBERS, MENTIONS, RESULTS))
            assert (notice_of(before, after), reminder_at(after)) == (None, reminder_at(before))
    assert spared > 30
