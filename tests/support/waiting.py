import time

PATIENCE = 60


def wait_for(condition, what="the condition", patience=PATIENCE):
    """Poll until the condition gives something true, and return that."""
    deadline = time.monotonic() + patience
    while not (result := condition()):
        if time.monotonic() > deadline:
            raise AssertionError(f"gave up waiting for {what}")
        time.sleep(0.02)
    return result
