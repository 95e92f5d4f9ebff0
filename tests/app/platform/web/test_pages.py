import re

import pytest

from photosynthesis_server.platform.config.languages import choose_language
from photosynthesis_server.platform.web.assets import Assets
from tests.support.clients import Party
from tests.support.servers import ServerThread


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
        fetch(server, "/t/x", **{"accept-language": "fr, de-CH"}),
    )
    assert unfurl(join, "title") == "Come and play Photosynthesis"
    assert unfurl(watch, "title") == "Schau bei Photosynthesis zu"
    assert server.client().http.get(unfurl(join, "image")).content.startswith(b"\x89PNG")


def test_an_address_stays_text_in_its_page(server):
    page = fetch(server, '/t/"><script>{{root}}')
    assert unfurl(page, "url").endswith("/t/&quot;&gt;&lt;script&gt;{{root}}")


@pytest.mark.parametrize("cut", [")", ".", "/).", "%29", "%2529", "%E2%80%A6"])
def test_a_link_with_its_sentences_punctuation_gets_its_page(server, cut):
    party = Party(server, start=False)
    pages = {"/": "home", "/rules": "rules", f"/t/{party.id}": "table", "/join/AAAA-AAAA": "join"}
    for path, name in pages.items():
        page = fetch(server, path + cut)
        assert (page.status_code, f"/pages/{name}.js" in page.text) == (200, True)


def test_the_api_takes_an_id_or_an_invite_with_punctuation_around_it(server):
    party = Party(server, start=False)
    assert party.host.view(f"({party.id}).")["id"] == party.id
    assert party.host.get(f"/invites/{party.invite},")["id"] == party.id


def test_an_unknown_address_gets_a_page_that_says_404(server):
    page = fetch(server, "/nowhere")
    assert (page.status_code, page.headers["content-type"]) == (404, "text/html; charset=utf-8")


def test_files_are_served_for_this_build_only(server):
    build = server.client().get("/site")["build"]
    main = fetch(server, f"/static/{build}/main.js")
    assert main.headers["cache-control"] == "max-age=31536000, immutable"
    for path in ("/static/000000000000/main.js", f"/static/{build}/%2e%2e/pyproject.toml"):
        assert fetch(server, path).status_code == 404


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


def test_a_build_is_named_by_its_content_and_knows_its_imports(tmp_path):
    (tmp_path / "lib").mkdir()
    (tmp_path / "main.js").write_text('import {\n  a,\n} from "./lib/a.js";\nimport("./lazy.js");')
    (tmp_path / "lib/a.js").write_text('export { b } from "../b.js";')
    for name in ("b.js", "lazy.js"):
        (tmp_path / name).write_text("")
    before = Assets(tmp_path)
    assert before.modules_behind("main.js") == ["main.js", "lib/a.js", "b.js"]
    (tmp_path / "lazy.js").write_text(";")
    assert Assets(tmp_path).build != before.build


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
        ("fr-CA, DE-at;q=0.8, en;q=0.5", "de"),
        ("de;q=0, fr", "en"),
        ("de, en", "de"),
        ("de_AT", "de"),
        (";;q=,*", "en"),
    ],
)
def test_the_language_is_the_most_wanted_one_that_the_site_has(accepted, language):
    assert choose_language(accepted) == language
