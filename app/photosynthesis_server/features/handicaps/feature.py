from ...platform import Declaration
from ...platform.outbox.queue import Courier
from ...rooms import AfterCommand, BeforeCommand, Effect
from ...tables.commands import SetSeat
from ..guests.hooks import GuestData
from . import answers
from .answers import Answers
from .assessing import COURIER, Assessor


def declare(assessor: Assessor, kept: Answers) -> Declaration:
    yield from map(Effect, (assessor.effect, kept.effect))
    yield BeforeCommand([SetSeat], assessor.before_answer)
    yield AfterCommand(assessor.follow)
    yield Courier(COURIER, assessor.deliver)
    yield GuestData(answers.merge, answers.erase)
