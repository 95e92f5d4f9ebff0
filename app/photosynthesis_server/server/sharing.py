"""What `--share` needs beside the tunnel: its program, and the settings of a public site."""

import contextlib
import platform
import shutil

from sqlalchemy import select

from ..platform import SetupError
from ..platform.config.settings import Settings
from ..platform.secret_codes import new_passphrase
from ..platform.storage import Location, site_values
from ..platform.storage.migrate import connected

_PASSPHRASE = "share_passphrase"
_RELEASES = "https://github.com/cloudflare/cloudflared/releases/latest/download"
_ARCHITECTURES = {"x86_64": "amd64", "aarch64": "arm64", "armv7l": "armhf", "armv6l": "arm"}


def find_cloudflared(settings: Settings) -> str:
    if settings.public_url:
        raise SetupError("--share finds its own address. Leave out --public-url, or --share.")
    if platform.system() == "Windows":
        raise SetupError("On Windows, --share works inside WSL 2. See docs/hosting.md.")
    if program := shutil.which("cloudflared"):
        return program
    families = ""
    with contextlib.suppress(OSError):
        release = platform.freedesktop_os_release()
        families = f"{release['ID']} {release.get('ID_LIKE', '')}"
    steps = how_to_install(platform.system(), families.split(), platform.machine())
    raise SetupError(
        "--share needs Cloudflare's free program cloudflared, and no account. "
        "Install it, and run this again:\n" + "\n".join(f"  {step}" for step in steps)
    )


def how_to_install(system: str, families: list[str], machine: str) -> list[str]:
    if system == "Darwin":
        return ["brew install cloudflared"]
    if "arch" in families:
        return ["sudo pacman -S cloudflared"]
    if system != "Linux" or machine not in _ARCHITECTURES:
        return ["See https://github.com/cloudflare/cloudflared#installing-cloudflared"]
    name = f"cloudflared-linux-{_ARCHITECTURES[machine]}"
    if "debian" in families and machine != "armv6l":
        return [f"curl -fLO {_RELEASES}/{name}.deb", f"sudo dpkg -i {name}.deb"]
    return [f"curl -fLO {_RELEASES}/{name}", f"sudo install {name} /usr/local/bin/cloudflared"]


async def made_private(settings: Settings, location: Location, proxy: str) -> Settings:
    """With a passphrase, and believing what the tunnel at `proxy` says of its callers."""
    passphrase = (settings.passphrase or "").strip() or await _own_passphrase(location)
    proxies = ",".join(filter(None, [settings.trusted_proxies, proxy]))
    return settings.model_copy(update={"passphrase": passphrase, "trusted_proxies": proxies})


async def _own_passphrase(location: Location) -> str:
    """It is kept, so that those who have given it once are not asked after each start."""
    async with connected(location) as database, database.transaction() as connection:
        insert = database.insert(site_values).on_conflict_do_nothing()
        await connection.execute(insert, {"name": _PASSPHRASE, "value": new_passphrase()})
        stored = select(site_values.c.value).where(site_values.c.name == _PASSPHRASE)
        return str(await connection.scalar(stored))
