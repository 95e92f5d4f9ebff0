"""What hosting services and Kubernetes do to the environment, and to the disk."""

import contextlib
import os
from pathlib import Path

MOUNTS = Path("/proc/self/mounts")


def service_variable(name: str) -> str | None:
    """`PORT` or `DATABASE_URL`. Outside our image, they are likely meant for another program."""
    in_image = os.environ.get("PHOTOSYNTHESIS_IN_CONTAINER", "").strip().lower()
    value = os.environ.get(name, "").strip()
    return value if value and in_image in ("1", "true", "t", "yes", "y", "on") else None


def forget_service_link() -> None:
    """For a service named photosynthesis, Kubernetes puts its address in our port's variable."""
    if os.environ.get("PHOTOSYNTHESIS_PORT", "").startswith("tcp://"):
        del os.environ["PHOTOSYNTHESIS_PORT"]


def on_a_volume(folder: Path) -> bool:
    """`os.path.ismount` would miss a volume that is on the same disk as the container."""
    folder, mounted = folder.resolve(), set()
    with contextlib.suppress(FileNotFoundError):
        mounted = {line.split(b" ")[1] for line in MOUNTS.read_bytes().splitlines()}
    names = (os.fsencode(each) for each in (folder, *folder.parents)[:-1])
    return any(name.replace(b" ", rb"\040") in mounted for name in names)
