import asyncio
import threading

import pytest

from bench.faults.proxy import Proxy


@pytest.fixture
def proxy(postgres):
    """The fault run's proxy to PostgreSQL, on a thread of its own."""
    loop = asyncio.new_event_loop()
    thread = threading.Thread(target=loop.run_forever)
    thread.start()
    proxy = Proxy(postgres.port)
    asyncio.run_coroutine_threadsafe(proxy.__aenter__(), loop).result()
    yield proxy
    asyncio.run_coroutine_threadsafe(proxy.__aexit__(), loop).result()
    loop.call_soon_threadsafe(loop.stop)
    thread.join()
    loop.close()
