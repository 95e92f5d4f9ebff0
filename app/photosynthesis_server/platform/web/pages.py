"""The client's files, and its one HTML page, which is filled in for each address."""

import html
import json
import re
from collections.abc import Iterable
from typing import NamedTuple
from urllib.parse import unquote

from fastapi import APIRouter, Request, Response
from werkzeug.http import parse_accept_header

from ..compression import Body
from ..config.languages import choose_language, translate
from ..config.settings import Settings
from ..errors import Refusal
from ..parts import Declared
from ..site_state import SiteState
from .assets import ENCODINGS, Assets
from .origins import is_https
from .responses import compressed_response
from .routing import Given, parts_of

_POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self' data: blob:; "
    "connect-src 'self'; manifest-src 'self'; worker-src 'self'; base-uri 'none'; "
    "form-action 'self'; frame-ancestors 'none'"
)
# Files count against no rate limit, so a long header must not make them costly.
_LONGEST_ACCEPT = 200


class Page(NamedTuple):
    """`static/pages/{name}.js` shows it, and `static/browser/routes.js` has the same pattern."""

    name: str
    pattern: str
    # Whether its links have their own preview in a chat app.
    unfurls: bool = False
    # Whether search engines may list it.
    listable: bool = False


_MISSING = Page("missing", "")

router = APIRouter(include_in_schema=False)


@router.api_route("/static/{build}/{name:path}", methods=["GET", "HEAD"])
async def read_asset(build: str, name: str, request: Request, assets: Given[Assets]) -> Response:
    """Images are served under any build's name, since their addresses outlive an upgrade."""
    asset, current = assets.files.get(name), build == assets.build
    if asset is None or not (current or name.startswith("images/")):
        raise Refusal("not_found")
    caching = "max-age=31536000, immutable" if current else "max-age=86400"
    content, headers = asset.content, {"cache-control": caching, "vary": "Accept-Encoding"}
    if name == "packed/bots.js":  # A worker has the policy of its own file, not the page's.
        headers["content-security-policy"] = _POLICY
    accepted = parse_accept_header(request.headers.get("accept-encoding", "")[:_LONGEST_ACCEPT])
    if not name.endswith((".png", ".npz")) and (encoding := accepted.best_match(ENCODINGS)):
        content, headers["content-encoding"] = await asset.encoded(encoding), encoding
    return Response(content, headers=headers, media_type=asset.media_type)


@router.get("/sw.js")
@router.get("/manifest.webmanifest")
async def read_root_file(
    request: Request, settings: Given[Settings], assets: Given[Assets], declared: Given[Declared]
) -> Response:
    """A file whose address must stay the same from build to build."""
    name = request.scope["path"].removeprefix("/")
    description = json.dumps(translate(language_of(request), "unfurl.site.description"))[1:-1]
    pages = _beginnings(declared.of(Page))
    values = {**_paths(settings, assets), "pages": pages, "description": description}
    content = _fill(assets, name, values)
    headers = {"cache-control": "no-cache", "content-security-policy": _POLICY}
    return Response(content, headers=headers, media_type=assets.files[name].media_type)


def language_of(request: Request, named: str = "") -> str:
    """The one that is named, or else the browser's."""
    return choose_language(named or request.headers.get("accept-language", ""))


def page_for(request: Request) -> Response:
    """For any address that no route has."""
    parts = parts_of(request)
    settings, assets, pages = parts[Settings], parts[Assets], parts[Declared].of(Page)
    # Chat apps take the punctuation after a link for a part of it, and some encode it twice.
    path = unquote(request.scope["path"])
    path = path.rstrip("".join(each for each in set(path) if not each.isalnum())) or "/"
    page = next((each for each in pages if re.fullmatch(each.pattern, path)), _MISSING)
    # A link names its sender's language, because a chat app that fetches a preview asks for none.
    named = request.query_params.get("lang", "")
    language, preview = language_of(request), language_of(request, named)
    name, paths = page.name, _paths(settings, assets)
    unfurl = f"unfurl.{name if page.unfurls else 'site'}"
    scheme = "https" if is_https(request, settings) else "http"
    origin = settings.public_origin or f"{scheme}://{request.headers.get('host', '')}"
    robots = "index" if page.listable and not parts[SiteState].passphrase else "noindex, nofollow"
    values = {
        **paths,
        "build": assets.build,
        "lang": language,
        "languages": " ".join(assets.languages),
        "title": translate(preview, f"{unfurl}.title"),
        "description": translate(preview, f"{unfurl}.description"),
        "load_failed": translate(language, "load.retrying"),
        "noscript": translate(language, "load.noscript"),
        "url": origin + paths["root"] + request.scope["path"] + (named and f"?lang={preview}"),
        "image": f"{origin}{paths['images']}/unfurl.png",
        "robots": robots,
    }
    escaped = {key: html.escape(value) for key, value in values.items()}
    content = _fill(assets, "index.html", escaped)
    answer = compressed_response(request, Body.of(content), "no-cache", "text/html")
    answer.headers.update({"content-security-policy": _POLICY, "x-robots-tag": robots})
    answer.status_code = 404 if page is _MISSING else 200
    return answer


def _beginnings(pages: Iterable[Page]) -> str:
    """A pattern for the first word of any page's path. It has no backslash, to fit in a string."""
    words = sorted({re.split(r"[^\w-]", page.pattern)[1] for page in pages} - {""})
    return f"^/($|({'|'.join(words)})($|[^a-zA-Z0-9_-]))"


def _paths(settings: Settings, assets: Assets) -> dict[str, str]:
    root = settings.root_path
    return {
        "root": root,
        "assets": f"{root}/static/{assets.build}",
        # For addresses that others keep: chat apps, home screens and service workers.
        "images": f"{root}/static/latest/images",
    }


def _fill(assets: Assets, name: str, values: dict[str, str]) -> bytes:
    template = assets.files[name].content.decode()
    return re.sub(r"\{\{(\w+)\}\}", lambda found: values[found[1]], template).encode()
