from ...platform import Declaration
from ...rooms import AfterCommand, BeforeCommand, Effect
from ...tables.commands import PlayAgain
from . import routes
from .answers import Rematches


def declare(rematches: Rematches) -> Declaration:
    yield routes.router
    yield BeforeCommand([PlayAgain], rematches.before_answer)
    yield Effect(rematches.open_next_table)
    yield AfterCommand(rematches.follow)
