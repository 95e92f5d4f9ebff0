"""The sockets of this process that follow one thing."""

from abc import ABC, abstractmethod
from typing import Any, TypedDict

from .subscriber import Subscriber


class People(TypedDict):
    """Who is at a channel through one process."""

    names: dict[str, str]
    anonymous: int


class Channel(ABC):
    def __init__(self, channel_id: str) -> None:
        self.id = channel_id
        self.subscribers: set[Subscriber] = set()
        # `Presence` keeps these while there are subscribers.
        self.elsewhere: list[People] = []
        self.last_presence: bytes | None = None

    @abstractmethod
    async def presence(self) -> dict[str, Any]:
        """The message that says who is here. It is sent whenever it has changed."""

    @abstractmethod
    def heartbeat(self, now: int) -> bytes | None:
        """A frame by which a page knows that its socket is alive."""

    def broadcast(self, frame: bytes) -> None:
        for subscriber in self.subscribers:
            subscriber.send(frame)

    def company(self) -> list[Subscriber]:
        """The subscribers who count as present."""
        return list(self.subscribers)

    def here(self) -> People:
        guests = [subscriber.guest for subscriber in self.company()]
        return {
            "names": {guest.id: guest.name for guest in guests if guest},
            "anonymous": guests.count(None),
        }

    def online(self) -> set[str]:
        """The guests last known to be connected, through any process."""
        guests = {subscriber.guest.id for subscriber in self.company() if subscriber.guest}
        return guests.union(*(people["names"] for people in self.elsewhere))
