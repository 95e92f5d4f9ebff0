from ...platform import Declaration
from ...rooms import Effect
from ..guests.hooks import GuestData
from . import routes, schema
from .service import Plans


def declare(plans: Plans) -> Declaration:
    yield routes.router
    yield Effect(plans.effect)
    yield GuestData.rows(schema.plans.c.guest_id)
