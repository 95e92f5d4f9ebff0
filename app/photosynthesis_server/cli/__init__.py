"""The `photosynthesis` command."""

import typer

from . import data, people, service
from .arena import arena
from .serve import serve
from .translations import translations

app = typer.Typer(
    help="Play the board game Photosynthesis with friends, in a browser.",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
)
app.command()(serve)
app.add_typer(service.app, name="service")
app.command()(arena)
app.command()(translations)
for command in (
    people.admin_link,
    data.backup,
    data.restore,
    data.move_database,
    data.verify,
    data.salvage,
    data.rebuild,
    people.list_tables,
    people.list_guests,
    people.seat_links,
    people.delete_table,
    people.delete_guest,
):
    app.command(rich_help_panel="For the operator")(command)
