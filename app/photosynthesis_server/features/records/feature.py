import photosynthesis as ps

from ...platform import Declaration
from ...platform.web.middleware import LargeBody
from ...platform.web.routing import API
from . import routes


def declare() -> Declaration:
    yield routes.router
    yield LargeBody(f"{API}/records", ps.MAX_RECORD_BYTES)
