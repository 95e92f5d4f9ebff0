"""The features. Each is a folder of `features/`, and may import only those before it."""

FEATURES = (
    "guests",
    "play",
    "chat",
    "rematches",
    "lobbies",
    "positions",
    "records",
    "bots",
    "timers",
    "coach",
    "push",
    "groups",
    "handicaps",
    "site",
    "admin",
)
