"""The flags that several commands have."""

from typing import Annotated, Any

import typer


def flag(name: str, text: str) -> Any:
    variable = "PHOTOSYNTHESIS_" + name.upper().replace("-", "_")
    return typer.Option(f"--{name}", help=text, envvar=variable, show_default=False)


DatabaseUrl = Annotated[
    str | None,
    flag(
        "database-url", "postgresql://... or sqlite:///file. Default: a file in your data folder."
    ),
]
PublicUrl = Annotated[
    str | None, flag("public-url", "The address that players use, behind a proxy or a tunnel.")
]
