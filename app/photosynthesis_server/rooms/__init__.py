"""Tables in memory, and the sockets that follow them. The database stays the truth."""

from .dispatcher import AfterCommand, BeforeCommand, Dispatcher, Unlogged
from .registry import Rooms
from .room import Decide, Room
from .store import Effect, OnTableDeleted, TableStore
