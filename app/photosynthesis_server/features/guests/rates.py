"""This feature's rates."""

from ...platform.limits import Rate

# Counted by address.
NEW_GUESTS = Rate("new guests", 100, 2)
WRONG_KEYS = Rate("wrong recovery keys", 30, 3)
PASSKEYS = Rate("passkey requests", 120, 30)
MERGES = Rate("merges", 40, 2)
# Counted by guest.
DEVICE_LINKS = Rate("device links", 20, 2)
NEW_KEYS = Rate("new recovery keys", 20, 2)
