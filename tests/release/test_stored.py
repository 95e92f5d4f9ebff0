"""What users stored with a release opens, whole, in every later one."""

import gzip
import json
import subprocess
from dataclasses import asdict

import pytest

import photosynthesis as ps
from bench.postgres import find_programs
from photosynthesis_server.platform.storage.appends import EventRow
from photosynthesis_server.platform.storage.migrate import known_schemas
from photosynthesis_server.rooms.codec import decode, encode
from photosynthesis_server.tables.events import KINDS, Rematched
from tests.app.features.admin.support import succeed
from tests.release.store import SEASON_PARTS, STORED, answers, group_answers
from tests.support.english import english_in
from tests.support.servers import ServerThread


def unpack(path):
    return gzip.decompress(path.read_bytes())


def within(old, new):
    """Later releases may add fields."""
    if isinstance(old, dict) and isinstance(new, dict):
        return {key: within(old[key], new[key]) for key in old if key in new}
    if isinstance(old, list) and isinstance(new, list) and len(old) == len(new):
        return list(map(within, old, new))
    return new


@pytest.fixture(params=["sqlite", "postgres", "backup"])
def opened(request, folder, tmp_path):
    """The URL of a copy of what was stored, and what it held."""
    url = f"sqlite:///{tmp_path / 'games.db'}"
    if request.param == "sqlite":
        (tmp_path / "games.db").write_bytes(unpack(folder / "sqlite.db.gz"))
        return url, json.loads(unpack(folder / "sqlite.json.gz"))
    if request.param == "postgres":
        url = request.getfixturevalue("postgres").new_database()
        load = [find_programs() / "psql", "-X", "-v", "ON_ERROR_STOP=1", url]
        subprocess.run(load, input=unpack(folder / "postgres.sql.gz"), check=True)
    else:
        succeed(url, "restore", folder / "postgres.backup")
    return url, json.loads(unpack(folder / "postgres.json.gz"))


@pytest.mark.parametrize("folder", sorted(STORED.iterdir()), ids=lambda folder: folder.name)
def test_it_opens_whole_and_play_goes_on(opened, folder):
    url, held = opened
    with ServerThread(url, clock=lambda: held["time"]) as server:
        assert server.client().get("/site")["push_key"] == held["push_key"]
        for table in held["tables"].values():
            expected = table["answers"]
            assert within(expected, answers(server.client(table["token"]), table["id"])) == expected
            if "format" in (record := expected["/record"]):
                assert within(record, ps.Record.from_dict(record).to_dict()) == record
        rows = [
            *map(EventRow._make, server.sql(f"SELECT {', '.join(EventRow._fields)} FROM events"))
        ]
        for row in rows:
            line, stored = decode(row), json.loads(row.data)
            read = asdict(line.event) | {"then": [[KINDS[type(e)], asdict(e)] for e in line.then]}
            assert within(stored, json.loads(json.dumps(read))) == stored
            assert decode(encode(line)) == line
        if folder.name == known_schemas()[0]:
            used = {type(event) for line in map(decode, rows) for event in (line.event, *line.then)}
            assert used == set(KINDS) - {Rematched}, "which only earlier releases have stored"
        assert "none damaged" in succeed(url, "verify")
        assert english_in(server) == []

        first, rematch = (held["tables"][name]["id"] for name in ("resigned", "rematch"))
        assert server.client().get(f"/tables/{first}/current") == {"id": rematch}

        if group := held.get("group"):
            admin = server.client(held["tables"]["grouped"]["token"])
            now = group_answers(admin)
            if folder.name == "0002":
                # Its one game was resigned before it began, and no longer counts.
                del group["/standings"]
                assert [row["games"] for row in now["/standings"]["standings"]] == [0, 0]
                # The games before its one mark are a season too, and both can be opened.
                seasons = admin.get(f"/groups/{group['']['id']}/seasons")["seasons"]
                assert [(each["number"], each["stage"]) for each in seasons] == [
                    (2, "rounds"),
                    (1, "over"),
                ]
                assert seasons[0]["began"] == seasons[1]["ended"] == group[""]["season_began"]
            assert within(group, now) == group

        if group := held.get("companions"):
            keeper = server.client(held["tables"]["kept"]["token"])
            assert within(group, group_answers(keeper)) == group

        if group := held.get("league"):
            admin = server.client(held["tables"]["league"]["token"])
            assert within(group, group_answers(admin, *SEASON_PARTS)) == group

        table = held["tables"]["under_way"]
        assert server.client(table["token"]).get("/me/devices")["devices"][0]["current"]
        if recovery := held.get("recovery"):
            answer = server.client().post("/recoveries", {"key": recovery["key"]})
            assert answer["id"] == recovery["guest"]
            assert len(server.client(answer["token"]).get("/me/passkeys")["passkeys"]) == 1
        ada, version = server.client(table["token"]), table["answers"][""]["version"]
        again = ada.command(table["id"], "act", "the last command", step=8, actions=["plant a1 b2"])
        assert again["version"] == version
        assert ada.command(table["id"], "undo", step=9)["version"] == version + 1


def test_games_that_a_release_miscounted_are_counted_anew(tmp_path):
    """Ada put a bot in for Bo and resigned; removed him and abandoned; and won before a game began.

    She also resigned against Cy, whose place was then given back. Zed's seat was handed over and
    went on into a rematch, before he deleted himself.
    """
    file, held = tmp_path / "games.db", json.loads(unpack(STORED / "0002/miscounted.json.gz"))
    file.write_bytes(unpack(STORED / "0002/miscounted.db.gz"))
    assert held["results"] == {"Ada": [3, 1], "Bo": [2, 0], "Cy again": [1, 1], "Di": [0, 0]}
    with ServerThread(f"sqlite:///{file}", clock=lambda: held["time"]) as server:
        ada = server.client(held["token"])
        rows = ada.get(f"/groups/{held['group']}/standings")["standings"]
        assert {row["name"]: (row["games"], row["wins"]) for row in rows} == {
            "Ada": (3, 0),
            "Bo": (2, 2),
            "Cy again": (1, 1),
            "Di": (0, 0),
        }
        assert [seat["unnamed"] for seat in ada.view(held["rematch"])["seats"]] == ["former", None]
        assert english_in(server) == []
        assert "none damaged" in succeed(server.database_url, "verify")


@pytest.mark.parametrize("opened", ["sqlite", "postgres"], indirect=True)
@pytest.mark.parametrize("folder", [STORED / "0002"], ids=["0002"])
def test_a_releases_chat_lines_are_placed_by_their_times(opened):
    url, held = opened
    server = ServerThread(url, clock=lambda: held["time"])
    first, rematch = (held["tables"][name] for name in ("resigned", "rematch"))
    for table in (first, rematch):
        server.sql(f"UPDATE events SET at = 10 * version WHERE table_id = '{table['id']}'")
    acts = f"SELECT at FROM events WHERE table_id = '{first['id']}' AND kind = 'act' ORDER BY at"
    times = [at for (at,) in server.sql(acts)]
    lines = [("lobby", times[0] - 1), ("second", times[1] + 1), ("end", 999), ("[deleted]", 999)]
    for table, said in ((first, lines), (rematch, [*lines[:3], ("again", 999)])):
        for number, (text, at) in enumerate(said, 1):
            key = f"CAST('{text}' AS {'BLOB' if url.startswith('sqlite') else 'BYTEA'})"
            values = f"'{table['id']}', {number}, {at}, 'ada', {key}, 'Ada', '{text}', NULL"
            server.sql(f"INSERT INTO chat VALUES ({values})")
    with server:
        pages = (server.client(t["token"]).get(f"/tables/{t['id']}/chat") for t in (first, rematch))
        plies = [[line["ply"] for line in page["messages"]] for page in pages]
    assert plies == [[0, 2, 4, None], [None, None, None, 0]]


def test_every_schema_has_been_stored():
    assert sorted(folder.name for folder in STORED.iterdir()) == sorted(known_schemas())
