"""A group's socket. It only tells: whatever is sent on it is dropped."""

import asyncio

from starlette.websockets import WebSocket

from ..errors.refusals import Refusal
from ..monitoring import metrics
from ..rooms.subscriber import Subscriber
from ..security import limits
from ..services import Services
from ..web.dependencies import identify_device
from ..web.origins import address_of
from .protocol import OUTLET
from .socket import accepted


async def serve_group_socket(socket: WebSocket, group_id: str, server: Services) -> None:
    async with accepted(socket):
        address = address_of(socket)
        server.limiter.spend(limits.REQUESTS, address)
        with server.limiter.hold_socket(address), metrics.SOCKETS.track_inprogress():
            await _follow(socket, group_id, server, address)


async def _follow(socket: WebSocket, group_id: str, server: Services, address: str) -> None:
    async with server.limiter.turn(address, "request"):
        checks = server.socket_watch.checks
        if not (device := await identify_device(socket)):
            raise Refusal("no_guest")
        group = await server.groups.of_member(group_id, device.guest.id)
    subscriber = Subscriber(device.guest, socket.scope["state"][OUTLET])
    with server.socket_watch.watching(subscriber, device, None, checks):
        server.group_watch.arrive(group.id, subscriber)
        reader = asyncio.create_task(_read_to_end(socket, subscriber, server, address))
        try:
            await subscriber.closed
        finally:
            server.group_watch.depart(group.id, subscriber)
            reader.cancel()
    if subscriber.reason:
        raise subscriber.reason


async def _read_to_end(
    socket: WebSocket, subscriber: Subscriber, server: Services, address: str
) -> None:
    try:
        while (await socket.receive())["type"] == "websocket.receive":
            server.limiter.spend(limits.REQUESTS, address)
        async with server.limiter.turn(address, "closing"):
            subscriber.close()
    except Refusal as flood:
        subscriber.close(flood)
    finally:
        subscriber.close()
