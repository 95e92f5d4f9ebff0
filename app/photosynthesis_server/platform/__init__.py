"""What any web server needs. It knows no feature, and no table but as stored rows."""

from .clock import DAY, HOUR, MINUTE, SECOND, Clock, SteadyClock
from .errors import Refusal, SetupError
from .guest import Guest
from .parts import Declaration, Declared, Parts
