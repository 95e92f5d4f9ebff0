"""The host names that the site is reached at. Cookies, passkeys and push are each bound to one."""

from urllib.parse import urlsplit

from .settings import Settings

_QUICK_TUNNELS = ".trycloudflare.com"


def lasts(site: str) -> bool:
    """A quick tunnel gets a new name each time that it is opened, and never an old one back."""
    return not site.endswith(_QUICK_TUNNELS)


def public_site(settings: Settings) -> str:
    """Empty if the server has no public address."""
    return urlsplit(settings.public_url or "").hostname or ""


def present_sites(calling_site: str, settings: Settings) -> set[str]:
    """Those that are known to lead here now."""
    return {calling_site, public_site(settings)} - {""}
