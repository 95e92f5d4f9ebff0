import asyncio
import gzip
import re
import threading
from importlib.resources import files

import brotli
import pytest

from photosynthesis import bots
from photosynthesis_server.platform.config.languages import choose_language
from photosynthesis_server.platform.config.paths import STATIC
from photosynthesis_server.platform.web.assets import ENCODINGS, Asset, Assets
from tests.support.clients import Party
from tests.support.messages import phrases
from tests.support.servers import ServerThread
from tests.support.waiting import PATIENCE


def fetch(server, path, **headers):
    return server.client().http.get(server.url + path, headers=headers)


def unfurl(page, name):
    return re.search(f'property="og:{name}" content="([^"]*)"', page.text)[1]


def test_a_private_tables_page_is_kept_from_search_engines_and_referrers(server):
    party = Party(server)
    for path in (f"/t/{party.id}", f"/join/{party.invite}"):
        page = fetch(server, path)
        assert page.headers["x-robots-tag"] == "noindex, nofollow"
        assert page.headers["referrer-policy"] == "same-origin"
        assert "default-src 'none'; script-src 'self';" in page.headers["content-security-policy"]
        assert "unsafe" not in page.headers["content-security-policy"]
        assert "Ada" not in page.text


def test_an_invite_and_a_watch_link_unfurl_differently_and_with_a_picture(server):
    join, watch = (
        fetch(server, "/join/AAAA-AAAA"),
        fetch(server, "/t/x", **{"accept-language": "it, de-CH"}),
    )
    assert unfurl(join, "title") == "Come and play Photosynthesis"
    assert unfurl(watch, "title") == "Schau bei Photosynthesis zu"
    assert server.client().http.get(unfurl(join, "image")).content.startswith(b"\x89PNG")


def test_a_link_that_names_a_language_previews_in_it(server):
    page = fetch(server, "/join/AAAA-AAAA?lang=DE", **{"accept-language": "es"})
    assert unfurl(page, "title") == phrases("de")["unfurl.join.title"]
    assert unfurl(page, "url").endswith("/join/AAAA-AAAA?lang=de")
    assert '<html lang="es"' in page.text
    unknown = fetch(server, '/join/AAAA-AAAA?lang="><b>', **{"accept-language": "es"})
    assert unfurl(unknown, "url").endswith("/join/AAAA-AAAA?lang=en")


def test_an_address_stays_text_in_its_page(server):
    page = fetch(server, '/t/"><script>{{root}}')
    assert unfurl(page, "url").endswith("/t/&quot;&gt;&lt;script&gt;{{root}}")


@pytest.mark.parametrize("cut", [")", ".", "/).", "%29", "%2529", "%E2%80%A6"])
def test_a_link_with_its_sentences_punctuation_gets_its_page(server, cut):
    party = Party(server, start=False)
    for path in ("/", "/rules", f"/t/{party.id}", "/join/AAAA-AAAA"):
        page = fetch(server, path + cut)
        assert page.status_code == 200
        assert unfurl(page, "title") == unfurl(fetch(server, path), "title")


def test_the_api_takes_an_id_or_an_invite_with_punctuation_around_it(server):
    party = Party(server, start=False)
    assert party.host.view(f"({party.id}).")["id"] == party.id
    assert party.host.get(f"/invites/{party.invite},")["id"] == party.id


def test_an_unknown_address_gets_a_page_that_says_404(server):
    page = fetch(server, "/nowhere")
    assert (page.status_code, page.headers["content-type"]) == (404, "text/html; charset=utf-8")


def test_every_answer_names_the_build(server):
    build = server.client().get("/site")["build"]
    for path in ("/", "/nowhere", "/sw.js", "/api/v1/me", "/static/000000000000/packed/main.js"):
        assert fetch(server, path).headers["photosynthesis-build"] == build


def test_the_service_worker_leaves_other_addresses_on_the_host_alone(server):
    pattern = re.search(r'pages: "(.+)"', fetch(server, "/sw.js").text)[1]
    ours = ["/", "/rules", "/practice", "/t/x", "/g/x/seasons/1", "/join-group/x", "/back"]
    others = ["/api/v1/site", "/metrics", "/oauth2/start", "/grafana", "/t-shirts"]
    assert [path for path in ours + others if re.match(pattern, path)] == ours


def test_files_are_served_for_this_build_only(server):
    build = server.client().get("/site")["build"]
    main = fetch(server, f"/static/{build}/packed/main.js")
    assert main.headers["cache-control"] == "max-age=31536000, immutable"
    for path in ("/static/000000000000/packed/main.js", f"/static/{build}/%2e%2e/pyproject.toml"):
        assert fetch(server, path).status_code == 404


def test_the_source_of_the_packed_files_is_not_served(server):
    build = server.client().get("/site")["build"]
    for name in ("main.js", "styles.css", "pages/table.js", "messages/de.po"):
        assert (STATIC / name).exists()
        assert fetch(server, f"/static/{build}/{name}").status_code == 404


@pytest.mark.parametrize(
    ("accepted", "encoding", "decode"),
    [
        ("gzip, deflate, br, zstd", "br", brotli.decompress),
        # What browsers send over plain HTTP.
        ("gzip, deflate", "gzip", gzip.decompress),
        ("br;q=0, *", "gzip", gzip.decompress),
        ("identity", None, bytes),
        ("", None, bytes),
    ],
)
def test_a_file_comes_in_the_best_encoding_that_is_accepted(server, accepted, encoding, decode):
    url = f"{server.url}/static/{server.client().get('/site')['build']}/packed/startup.js"
    with server.client().http.stream("GET", url, headers={"accept-encoding": accepted}) as answer:
        assert answer.headers.get("content-encoding") == encoding
        assert answer.headers["vary"] == "Accept-Encoding"
        assert decode(b"".join(answer.iter_raw())) == (STATIC / "packed/startup.js").read_bytes()


def test_a_crowd_has_a_file_compressed_once_and_off_the_event_loop(monkeypatch):
    threads, all_asked = [], threading.Event()

    def compress(content):
        threads.append(threading.current_thread())
        all_asked.wait(PATIENCE)
        return content.upper()

    async def crowd():
        asset = Asset(b"forest", "text/css")
        impatient, *others = [asyncio.create_task(asset.encoded("loud")) for _ in range(20)]
        await asyncio.sleep(0)
        impatient.cancel()
        all_asked.set()
        return await asyncio.gather(*others)

    monkeypatch.setitem(ENCODINGS, "loud", compress)
    assert asyncio.run(crowd()) == [b"FOREST"] * 19
    assert len(threads) == 1
    assert threads[0] is not threading.current_thread()


def test_images_that_others_keep_the_address_of_outlive_an_upgrade(server):
    build = server.client().get("/site")["build"]
    kept = [
        unfurl(fetch(server, "/"), "image").removeprefix(server.url),
        *re.findall(r'"(/\S+\.png)"', fetch(server, "/sw.js").text),
        *(icon["src"] for icon in fetch(server, "/manifest.webmanifest").json()["icons"]),
    ]
    assert (len(kept), [path for path in kept if build in path]) == (5, [])
    earlier = [f"/static/0123456789ab/images/{name}.png" for name in ("unfurl", "icon-192")]
    for image in (fetch(server, path) for path in kept + earlier):
        assert image.content.startswith(b"\x89PNG")
        assert "immutable" not in image.headers["cache-control"]


def test_a_build_is_named_by_what_is_served(tmp_path):
    (tmp_path / "packed").mkdir()
    (tmp_path / "packed/later.js").write_text("")
    before = Assets(tmp_path).build
    (tmp_path / "later.js").write_text("// A comment reloads nobody's tab.")
    assert Assets(tmp_path).build == before
    (tmp_path / "packed/later.js").write_text(";")
    assert Assets(tmp_path).build != before


def test_a_build_is_also_named_by_the_bots_weights(tmp_path):
    (tmp_path / "weights").mkdir()
    (tmp_path / "weights/2-players.npz").write_bytes(b"before")
    before = Assets(STATIC, bots=tmp_path).build
    (tmp_path / "weights/2-players-master.npz").write_bytes(b"not served")
    assert Assets(STATIC, bots=tmp_path).build == before
    (tmp_path / "weights/2-players.npz").write_bytes(b"after")
    assert Assets(STATIC, bots=tmp_path).build != before


def test_the_engines_weights_are_served_as_they_are(server):
    build = server.client().get("/site")["build"]
    for name in (f"weights/{players}-players.npz" for players in (2, 3, 4)):
        answer = fetch(server, f"/static/{build}/{name}", **{"accept-encoding": "br, gzip"})
        assert answer.content == (files(bots) / name).read_bytes()
        assert "content-encoding" not in answer.headers


@pytest.mark.parametrize("prefix", ["/forest", ""], ids=["kept by the proxy", "stripped"])
def test_under_a_sub_path_links_use_the_public_address(tmp_path, prefix):
    url = f"sqlite:///{tmp_path / 'games.db'}"
    with ServerThread(url, public_url="HTTPS://Example.org:443/forest/") as server:
        page = fetch(server, f"{prefix}/join/AAAA-AAAA")
        assert fetch(server, f"{prefix}/manifest.webmanifest").json()["start_url"] == "/forest/"
    assert unfurl(page, "url") == "https://example.org/forest/join/AAAA-AAAA"
    assert 'src="/forest/static/' in page.text


def test_a_qr_code_has_its_finder_pattern(server):
    rows = server.client().post("/qr", {"text": "https://example.org/join/AAAA-AAAA"})["rows"]
    assert {len(row) for row in rows} == {len(rows)}
    assert [row[:7] for row in rows[:3]] == ["1111111", "1000001", "1011101"]


@pytest.mark.parametrize(
    ("accepted", "language"),
    [
        ("en;q=0.4, de;q=0.9", "de"),
        ("it-CH, DE-at;q=0.8, en;q=0.5", "de"),
        ("fr-CA, de;q=0.8", "fr"),
        ("pt-PT, pt;q=0.9, en;q=0.8", "pt-BR"),
        ("de;q=0, it", "en"),
        ("de, en", "de"),
        ("de_AT", "de"),
        (";;q=,*", "en"),
    ],
)
def test_the_language_is_the_most_wanted_one_that_the_site_has(accepted, language):
    assert choose_language(accepted) == language
