import os

import typer

from .platform import SetupError
from .platform.config.container import forget_service_link


def main() -> None:
    # The library reads these when it is imported. A handshake has passed our own limit by then,
    # and other programs' cookies for the same host can exceed the library's.
    for name in ("WEBSOCKETS_MAX_LINE_LENGTH", "WEBSOCKETS_MAX_NUM_HEADERS"):
        os.environ.setdefault(name, "32768")
    from .cli import app

    forget_service_link()
    try:
        app()
    except SetupError as error:
        typer.echo(f"Error: {error}", err=True)
        raise SystemExit(1) from None


if __name__ == "__main__":
    main()
