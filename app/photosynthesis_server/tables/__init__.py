"""A table as a value: no I/O and no clock.

A handler turns a command into an event (`handlers`, `events`). The event is logged along with its
`consequences`, and the log folds into the table (`folding`), which `view` shows.
"""

from .checks import Sender, require_access, require_seated
from .commands import Join
from .events import Envelope, Event
from .model import Seat, Table
from .refusals import TableRefusal
from .view import record_of, summary_of, view_of
