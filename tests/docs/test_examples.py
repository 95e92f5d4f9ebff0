"""The manual's examples run as they are written, and give what it shows.

Only addresses are changed. Those that need a tunnel, root or Docker are not run, and nor are the
benchmarks; `test_names.py` checks the commands and flags of ours in them.
"""

import doctest
import os
import re
import shlex
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from tests.support.clients import Party
from tests.support.manual import GUIDES, block, blocks, command_lines, text
from tests.support.servers import ServerProcess, ServerThread, clean_environment

needs_curl = pytest.mark.skipif(
    not shutil.which("jq") or "--json" not in subprocess.getoutput("curl --help all"),
    reason="jq or a curl with --json is not installed",
)


@pytest.fixture
def database(tmp_path):
    """The default file of someone whose home is the test's folder."""
    folder = tmp_path / ".local/share/photosynthesis"
    folder.mkdir(parents=True)
    return f"sqlite:///{folder / 'photosynthesis.db'}"


@pytest.fixture
def server(database):
    with ServerThread(database, metrics_token="sesame") as server:
        yield server


@pytest.fixture
def shell(tmp_path, database):
    """Runs a script, which must succeed, and gives what it printed."""

    def run(script, server=None, **variables):
        if server:
            script = script.replace("http://localhost:8000", server.url)
        assert "localhost" not in script
        environment = clean_environment(
            HOME=str(tmp_path),
            PATH=f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}",
            PHOTOSYNTHESIS_DATABASE_URL=database,
            no_proxy="*",
            **variables,
        )
        done = subprocess.run(
            ["sh", "-euc", script], cwd=tmp_path, env=environment, capture_output=True, text=True
        )
        assert done.returncode == 0, done.stdout + done.stderr
        return done.stdout

    return run


@pytest.mark.parametrize("page", [page for page in GUIDES if blocks(page, "pycon")])
def test_examples_at_the_prompt(page):
    examples = "\n".join(blocks(page, "pycon"))
    outcome = doctest.DocTestRunner().run(
        doctest.DocTestParser().get_doctest(examples, {}, page, page, 0)
    )
    assert (outcome.failed, outcome.attempted > 0) == (0, True)


def test_a_bot_of_ones_own_plays_in_the_arena(shell, tmp_path):
    (tmp_path / "my_bot.py").write_text(block("bots.md", "python"))
    printed = shell(block("bots.md", "sh", "photosynthesis arena"))
    assert re.search(r"^\W*casual\W+2\b", printed, re.MULTILINE), printed


@needs_curl
def test_a_first_move_with_curl(shell, server):
    assert shell(block("api.md", "sh"), server) == block("api.md", "text")


@pytest.mark.slow
def test_the_example_bot_joins_a_real_table_and_wins(server):
    party = Party(server, 1, start=False)
    command = [sys.executable, "-c", block("api.md", "python"), server.url, party.invite]
    with (
        subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as bot,
        party.host.socket(party.id) as socket,
    ):
        socket.until(lambda view: len(view["seats"]) == 2)
        party.start()
        while (view := socket.until(lambda v: v["game"] and v["game"]["turn"] != 1))["legal"]:
            socket.command("act", step=view["step"], actions=view["legal"][-1:])
        assert bot.stdout.read() == "Winners: ['Robin']\n"


def test_the_example_record_opens_at_a_server(server):
    (record,) = re.findall(r'"""(.*?)"""', text("records.md").replace("\n... ", "\n"), re.DOTALL)
    ada = server.guest()
    opened = ada.request("POST", "/records", content=record).json()
    assert ada.view(opened["id"])["result"] == {"reason": "resigned", "winners": [0]}


@pytest.mark.slow
def test_backing_up_verifying_and_listing(shell, server, tmp_path):
    party = Party(server)
    assert party.id in shell(block("operating.md", "sh", "photosynthesis verify"))
    assert len(list(tmp_path.glob("photosynthesis-*-*.backup"))) == 1


@pytest.mark.slow
def test_the_example_backup_is_restored(shell, tmp_path):
    (tmp_path / "games.backup").write_text(block("operating.md", "json"))
    printed = shell("photosynthesis restore - < games.backup; photosynthesis list-guests")
    assert re.search(r"^gd65tzcfi2lz .* Bo$", printed, re.MULTILINE)


@pytest.mark.slow
def test_moving_to_postgresql(shell, server, postgres):
    party, target = Party(server), postgres.new_database()
    server.stop()
    script = block("operating.md", "sh", "move-database")
    _, move, serve = script.replace("postgresql://localhost/forest", f"'{target}'").splitlines()
    shell(move)
    with ServerProcess(target, *shlex.split(serve)[2:]) as moved:
        assert party.host.at(moved).view(party.id)["status"] == "playing"


@pytest.mark.slow
def test_salvaging(shell, server, tmp_path):
    party = Party(server).play("place a1")
    server.stop()
    shell(block("operating.md", "sh", "photosynthesis salvage"))
    assert (tmp_path / "damaged/photosynthesis.db").exists()
    with server:
        assert list(party.view()["game"]["board"]) == ["a1"]


def test_seat_links_sign_the_players_in(shell, server):
    party = Party(server)
    printed = shell(block("operating.md", "sh", "seat-links"))
    secrets = re.findall(r"https://forest\.example\.org/device#(\S+)", printed)
    signed_in = {server.client().post("/links", {"secret": each})["id"] for each in secrets}
    assert signed_in == {guest.id for guest in party.guests}


@pytest.mark.slow
def test_deleting(shell, server):
    party = Party(server)
    script = block("operating.md", "sh", "delete-guest")
    assert party.guests[1].id in shell(script, TABLE=party.id, GUEST=party.guests[1].id)
    assert server.sql("SELECT id FROM guests") == [(party.host.id,)]
    assert server.sql("SELECT id FROM tables") == []


@needs_curl
def test_the_metrics_that_are_named_are_served(shell, server):
    script = block("operating.md", "sh", "/metrics")
    served = shell(script, server, PHOTOSYNTHESIS_METRICS_TOKEN="sesame")
    named = set(re.findall(r"photosynthesis_\w+", text("operating.md")))
    assert named == set(re.findall(r"# TYPE (photosynthesis_\w+)(?<!_created) ", served))


def ways_to_serve():
    """But for those that reach beyond this machine, and the one that needs PostgreSQL."""
    lines = (line for page in ("hosting.md", "groups.md") for line in command_lines(page))
    found = (re.fullmatch(r"(?:scripts/run|photosynthesis serve) (--.*)", line) for line in lines)
    return [each[1] for each in found if each and not re.search("--(share|host|help)", each[1])]


@pytest.mark.slow
@pytest.mark.parametrize("flags", ways_to_serve())
def test_the_server_starts_with_the_flags_that_are_shown(flags, database):
    with ServerProcess(database, *shlex.split(flags)) as server:
        site = server.client().get("/site")
    assert site["passphrase_required"] == ("--passphrase" in flags)
    assert bool(site["public_url"]) == ("--public-url" in flags)


@pytest.mark.slow
@pytest.mark.parametrize("number", range(len(blocks("hosting.md", "ini"))))
def test_the_server_starts_with_the_variables_that_are_shown(number, database):
    variables = dict(line.split("=") for line in blocks("hosting.md", "ini")[number].splitlines())
    with ServerProcess(database, env=variables) as server:
        site = server.client().get("/site")
    assert site["passphrase_required"]
    assert site["public_url"] == variables.get("PHOTOSYNTHESIS_PUBLIC_URL")
