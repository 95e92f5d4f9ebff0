import gc
import weakref

from tests.support.clients import Party
from tests.support.waiting import wait_for


def test_a_closed_socket_is_freed_without_a_full_collection(server):
    party = Party(server)
    with party.host.socket(party.id) as socket:
        socket.receive()
        room = server.services.rooms.loaded(party.id)
        (parser,) = [weakref.ref(each._outlet.conn) for each in room.subscribers]
        # It is now as old as a real socket, which the server's young collections pass over.
        gc.collect(1)
    wait_for(lambda: parser() is None)
