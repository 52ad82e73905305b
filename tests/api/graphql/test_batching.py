import asyncio
import threading

from synograph.api.graphql.batching import SharedReads


def test_requests_share_a_read_but_neither_a_failure_nor_a_wait_without_end():
    calls, released = [], threading.Event()

    def read(keys):
        calls.append(keys)
        if keys == ["stuck"]:
            released.wait()
        return [1 / key for key in keys]

    async def requests():
        shared = SharedReads(read)
        given_up, *rest = map(shared.load, (1, 2, 4))
        given_up.cancel()
        assert await asyncio.gather(*rest) == [0.5, 0.25]
        assert calls == [[1, 2, 4]]

        stuck = shared.load("stuck")
        await asyncio.sleep(0)
        good, bad = await asyncio.gather(shared.load(5), shared.load(0), return_exceptions=True)
        assert (good, type(bad), stuck.done()) == (0.2, ZeroDivisionError, False)
        released.set()
        await asyncio.gather(stuck, return_exceptions=True)

    try:
        asyncio.run(asyncio.wait_for(requests(), 60))
    finally:
        released.set()
