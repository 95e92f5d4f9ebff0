"""What the compute process does for this feature."""

from typing import Any


def device_labels(agents: list[str]) -> list[dict[str, str | None]]:
    # Slow to import, and seldom needed; as is the next.
    import ua_parser

    found = ((ua_parser.parse_user_agent(agent), ua_parser.parse_os(agent)) for agent in agents)
    return [
        {
            "browser": browser.family if browser else None,
            "system": system.family if system else None,
        }
        for browser, system in found
    ]


def passkey_ceremony(name: str, *arguments: Any) -> object:
    from . import ceremonies

    return getattr(ceremonies, name)(*arguments)
