"""Posts to a channel. They go to a stand-in on loopback; real services' URLs are only read."""

import pytest

import photosynthesis as ps
from photosynthesis_server.features.groups import posts, webhook_urls
from photosynthesis_server.features.groups.webhook_urls import read_target
from photosynthesis_server.features.groups.webhooks import POSTS
from photosynthesis_server.platform.config.settings import Settings, load_settings
from photosynthesis_server.platform.errors import Refusal, SetupError
from tests.support.clients import refusal
from tests.support.games import conformance_game
from tests.support.groups import Channel, Circle
from tests.support.servers import ServerThread
from tests.support.tables import PureTable
from tests.support.waiting import wait_for

DISCORD = "https://discord.com/api/webhooks/123/a-B_c"
V10 = "https://discord.com/api/v10/webhooks/123/a-B_c"
SLACK = "https://hooks.slack.com/services/T0/B0/x"
OWN = Settings(webhook_origins=" HTTPS://Chat.Example:443/, http://[::1]:8065")


@pytest.fixture(scope="module")
def channel():
    with Channel() as stand_in:
        yield stand_in


@pytest.fixture(scope="module")
def server(new_database, channel):
    with ServerThread(new_database(), webhook_origins=channel.url) as running:
        yield running


@pytest.fixture
def circle(server, channel):
    made = connected(Circle(server), channel)
    yield made
    made.admin.call("DELETE", f"{made.path}/webhook")
    assert channel.received.empty()


def connected(circle, channel):
    circle.admin.call(
        "PUT", f"{circle.path}/webhook", {"url": f"{channel.url}/api/webhooks/1/hush"}
    )
    return circle


def waiting(circle):
    """For each post in the outbox: its tries, and the seconds until the next."""
    rows = circle.server.sql(f"SELECT attempts, due_at FROM outbox WHERE recipient = '{circle.id}'")
    return [(tries, (due - circle.server.clock()) // 1000) for tries, due in rows]


@pytest.mark.parametrize(
    ("typed", "chosen", "target"),
    [
        (f"\ufeff <{DISCORD}>\r\n", None, (V10, "discord")),
        (f"{DISCORD}?thread_id=4", "discord", (f"{V10}?thread_id=4", "discord")),
        ("https://canary.discordapp.com/api/v6/webhooks/123/a-B_c", None, (V10, "discord")),
        (V10, None, (V10, "discord")),
        (
            "https://chat.example/api/webhooks/1/x",
            None,
            ("https://chat.example/api/webhooks/1/x", "discord"),
        ),
        ("HTTPS://Hooks.Slack.com:443/services/T0/B0/x", None, (SLACK, "slack")),
        ("https://chat.example/hooks/x", "slack", ("https://chat.example/hooks/x", "slack")),
        ("http://[::1]:8065/services/x", None, ("http://[::1]:8065/services/x", "slack")),
    ],
)
def test_urls_as_people_paste_them(typed, chosen, target):
    assert read_target(typed, chosen, OWN) == target


@pytest.mark.parametrize(
    ("typed", "chosen", "code"),
    [
        ("https://chat.example/hooks/x", None, "webhook_format_needed"),
        (DISCORD, "slack", "invalid_request"),
        *(
            (url, "discord", "unknown_webhook_service")
            for url in (
                "",
                DISCORD.replace("https", "http"),
                DISCORD.replace(".com", ".com.example"),
                DISCORD.replace(".com", ".com:8443"),
                DISCORD.replace(".com", ".com@other.example"),
                DISCORD.replace("//", "//other.example\\@"),
                DISCORD.replace("scord", "ſcord"),
                f"{DISCORD}/../../../users",
                f"{DISCORD}\r\nHost: other.example",
                "https://discord.com/channels/1/2",
                "http://chat.example/hooks/x",
                "https://chat.example:8443/hooks/x",
            )
        ),
    ],
)
def test_every_other_url_is_refused(typed, chosen, code):
    for settings in (OWN, Settings())[: 1 + (code == "unknown_webhook_service")]:
        with pytest.raises(Refusal) as refused:
            read_target(typed, chosen, settings)
        assert refused.value.code == code


@pytest.mark.parametrize("origins", ["chat.example", "https://chat.example/hooks", "*"])
def test_a_wrong_origin_names_its_flag(origins):
    with pytest.raises(SetupError, match="--webhook-origins"):
        load_settings(webhook_origins=origins)


def test_names_stay_text_and_a_post_stays_short():
    ended = PureTable(4).play(*conformance_game(4)).table

    def body(format, *names):
        seats = tuple(s._replace(name=name) for s, name in zip(ended.seats, names, strict=True))
        # The longest post: all four have left, and have a handicap and the same score.
        shared = ended._replace(
            seats=seats,
            game=ps.new_game(4, handicaps=(36, 36, 36, 9)),
            parts=tuple(part._replace(forfeit="left") for part in ended.parts),
        ).with_ending(result=ps.Result("completed", (0, 1, 2, 3)))
        return posts.body_of(posts.about_table("ended", shared, format, "en", "site"), format)

    names = "@everyone", "<!channel>", "[a](http://b.c)", "*R&D* <@1>"
    discord, slack = body("discord", *names), body("slack", *names)
    assert discord["allowed_mentions"] == {"parse": []}
    assert discord["content"].startswith(
        r"@everyone, \<!channel\>, \[a\](http\:\/\/b\.c) and \*R&D\* \<@1\> shared the win. Final"
    )
    assert (slack["mrkdwn"], slack["link_names"], "<" in slack["text"]) == (False, False, False)
    assert slack["text"].startswith(
        "@\u2060everyone, &lt;!channel&gt;, [a](http://b.c) and *R&amp;"
    )
    assert "Extra light: A +36, B +36, C +36 and D +9." in body("slack", *"ABCD")["text"]
    longest = body("discord", *["👩‍👩‍👧‍👦" * 24] * 4)["content"]
    assert len(longest.encode("utf-16-le")) // 2 < 2000


@pytest.mark.slow
def test_a_slow_game_from_its_lobby_to_its_end(server, channel, circle):
    ada, bo = circle.guests
    party = circle.table(ada, start=False, pace={"kind": "slow"})
    link = f"\n{server.url}/t/{party.id}"
    assert channel.next()["content"] == f"Ada has opened a table. Come and play!{link}"
    bo.post(f"/tables/{party.id}/join")
    party.start()
    ada.act(party.id, "place a1")
    assert channel.next()["content"] == f"The game is waiting for Bo. Ada and Bo: set-up.{link}"
    bo.command(party.id, "resign")
    ending = "Ada won. Ada and Bo: the game ended by resignation. The game does not count."
    assert channel.next()["content"] == ending + link


@pytest.mark.slow
def test_kinds_can_be_off_and_a_turn_that_is_played_at_once_is_not_posted(server, channel, circle):
    ada, bo = circle.guests
    ada.call("PATCH", f"{circle.path}/webhook", {"opened": False, "ended": False})
    circle.duel(ada, bo)
    circle.table(ada, bo).play("place a1")
    party = circle.table(ada, bo, pace={"kind": "slow"})
    with ada.socket(party.id) as socket, bo.socket(party.id):
        socket.until_present(ada, bo)
        party.play("place a1", "place g4")
        assert waiting(circle) == [(0, 300)] * 2
        server.advance(minutes=5)
        assert channel.next()["content"].startswith("The game is waiting for Ada.")
        wait_for(lambda: not waiting(circle))


@pytest.mark.slow
def test_a_post_is_retried_as_asked_and_dropped_once_stale(server, channel, circle):
    channel.answers += [429, 500]
    party = circle.table(circle.admin, start=False)
    first = channel.next()
    wait_for(lambda: waiting(circle) == [(1, 90)])
    server.advance(seconds=90)
    assert channel.next() == first
    wait_for(lambda: waiting(circle) == [(2, 60)])
    assert circle.read("/webhook")["webhook"]["failure"] == 500
    circle.guests[1].post(f"/tables/{party.id}/join")
    server.advance(seconds=60)
    wait_for(lambda: not waiting(circle))


def test_a_service_that_asks_to_be_left_alone_holds_up_only_its_posts(server, channel, circle):
    channel.answers.append(429)
    party = circle.table(*circle.guests, start=False)
    channel.next()
    wait_for(lambda: waiting(circle) == [(1, 90)])
    party.start()
    circle.guests[1].command(party.begin().id, "resign")
    wait_for(lambda: server.sql(f"SELECT 1 FROM group_tallies WHERE group_id = '{circle.id}'"))


@pytest.mark.slow
def test_the_url_is_kept_secret_and_no_redirect_is_followed(channel, circle, capfd, caplog):
    hook = f"{circle.path}/webhook"
    body = {"url": f"{channel.url}/hush", "format": " Slack", "language": "de-AT"}
    answers = [circle.admin.call("PUT", hook, body)]
    for status in (307, 404, 200):
        channel.answers.append(status)
        answers.append(circle.admin.post(f"{hook}/test"))
        assert channel.next()["text"].endswith("Gruppe Tuesday foresters.")
        if status == 404:
            circle.table(circle.admin, start=False)
            wait_for(lambda: not waiting(circle))
    states = [(each["webhook"]["failure"], each["webhook"]["stopped"]) for each in answers]
    assert states == [(None, False), (307, False), (404, True), (None, False)]
    with Channel() as unlisted:
        elsewhere = body | {"url": f"{unlisted.url}/hush"}
        answers.append(circle.admin.request("PUT", hook, json=elsewhere).json())
    assert answers[-1]["code"] == "unknown_webhook_service"
    logged = f"{capfd.readouterr()} {[vars(record) for record in caplog.records]}"
    assert "message refused" in logged
    assert "hush" not in f"{answers} {circle.read()} {logged}"


def test_a_url_that_an_earlier_release_stored_is_posted_to_at_version_10(
    server, channel, circle, monkeypatch
):
    monkeypatch.setattr(webhook_urls, "_DISCORD_API", f"{channel.url}/api/v10")
    stored = "https://discordapp.com/api/webhooks/1/hush?thread_id=4"
    assert read_target(stored, None, Settings()).url.startswith(channel.url)
    server.sql(f"UPDATE group_webhooks SET url = '{stored}' WHERE group_id = '{circle.id}'")
    circle.admin.post(f"{circle.path}/webhook/test")
    assert channel.received.get_nowait()[0] == "/api/v10/webhooks/1/hush?thread_id=4"


@pytest.mark.slow
def test_many_posts_go_five_at_once_and_then_one_every_three_seconds(tmp_path, channel):
    url = f"sqlite:///{tmp_path / 'games.db'}"
    with ServerThread(url, webhook_origins=channel.url) as server:
        circle = connected(Circle(server), channel)
        for _ in range(9):
            circle.table(circle.admin, start=False)
        for left in range(4, -1, -1):
            wait_for(lambda left=left: waiting(circle) == [(0, 3)] * left)
            assert channel.received.qsize() == 9 - left
            server.advance(seconds=3)
    assert len({channel.next()["content"] for _ in range(9)}) == 9


@pytest.mark.slow
def test_posts_past_the_limit_wait_and_an_origin_can_be_withdrawn(tmp_path, channel):
    url = f"sqlite:///{tmp_path / 'games.db'}"
    with ServerThread(url, webhook_origins=channel.url) as server:
        circle = connected(Circle(server), channel)
        test = f"{circle.path}/webhook/test"
        for _ in range(POSTS.burst):
            circle.admin.post(test)
            channel.next()
        assert refusal(circle.admin.post, test) == "rate_limited"
        circle.table(circle.admin, start=False)
        wait_for(lambda: waiting(circle) == [(0, 3)])
        server.advance(seconds=3)
        assert "opened a table" in channel.next()["content"]
    with ServerThread(url, port=server.port) as circle.server:
        assert refusal(circle.admin.post, test) == "unknown_webhook_service"
        circle.table(circle.admin, start=False)
        wait_for(lambda: not waiting(circle))
    assert channel.received.empty()
