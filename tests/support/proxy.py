"""Bad Wi-Fi between a client and a server on loopback. It runs in a thread, so any test can use it."""

import asyncio
import socket
import threading
import time
from contextlib import contextmanager
from random import Random


class Proxy:
    """Delays bytes, and keeps their order.

    with Proxy(server.port, round_trip_ms=150, jitter_ms=20) as proxy:
        join(proxy.address)
    """

    def __init__(self, server_port, *, port=0, round_trip_ms=0, jitter_ms=0, wakes_every_ms=0):
        """`wakes_every_ms` is for a radio that saves power, and passes packets only that often."""
        self._wakes_every_s, self._first_wake = wakes_every_ms / 1000, time.monotonic()
        self._server_port = server_port
        self._one_way_s = (round_trip_ms - jitter_ms) / 2000, (round_trip_ms + jitter_ms) / 2000
        self._random = Random(0)
        self._socket = socket.create_server(("127.0.0.1", port))
        self._loop = asyncio.new_event_loop()
        self._thread = threading.Thread(target=self._run)
        self._closing, self._flowing = asyncio.Event(), asyncio.Event()
        self._flowing.set()
        self._ends = set()
        self._dead_ends = set()
        self._is_swallowing = False
        self.port = self._socket.getsockname()[1]
        self.address = f"127.0.0.1:{self.port}"

    def __enter__(self):
        self._thread.start()
        return self

    def __exit__(self, *_):
        self._loop.call_soon_threadsafe(self._closing.set)
        self._thread.join()

    def cut(self):
        """Close every connection at both ends, losing what is on its way. New ones work."""
        self._loop.call_soon_threadsafe(self._cut)

    @contextmanager
    def stalled(self):
        """Hold everything back until the block ends."""
        self._loop.call_soon_threadsafe(self._flowing.clear)
        try:
            yield
        finally:
            self._loop.call_soon_threadsafe(self._flowing.set)

    @contextmanager
    def black_hole(self):
        """Connections that are open during the block go silent for good, and neither end is told."""
        self._loop.call_soon_threadsafe(self._swallow, True)
        try:
            yield
        finally:
            self._loop.call_soon_threadsafe(self._swallow, False)

    def _run(self):
        with asyncio.Runner(loop_factory=lambda: self._loop) as runner:
            runner.run(self._serve())

    async def _serve(self):
        listener = await asyncio.start_server(self._connect, sock=self._socket)
        await self._closing.wait()
        listener.close()
        self._cut()

    def _cut(self):
        for end in self._ends:
            if not end.is_closing():
                end.transport.abort()

    def _swallow(self, is_on):
        self._is_swallowing = is_on
        self._dead_ends |= self._ends

    async def _connect(self, from_client, to_client):
        self._add(to_client)
        try:
            from_server, to_server = await asyncio.open_connection("127.0.0.1", self._server_port)
        except OSError:
            to_client.close()
            return
        self._add(to_server)
        await asyncio.gather(self._carry(from_client, to_server), self._carry(from_server, to_client))

    def _add(self, end):
        end.get_extra_info("socket").setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        self._ends.add(end)
        if self._is_swallowing:
            self._dead_ends.add(end)

    async def _carry(self, reader, writer):
        on_its_way = asyncio.Queue()

        async def take():
            data = True
            while data:
                try:
                    data = await reader.read(65536)
                except OSError:
                    data = b""
                on_its_way.put_nowait((self._loop.time() + self._random.uniform(*self._one_way_s), data))

        async def deliver():
            while True:
                due, data = await on_its_way.get()
                due += self._wakes_every_s and (self._first_wake - due) % self._wakes_every_s
                await asyncio.sleep(due - self._loop.time())
                await self._flowing.wait()
                if writer in self._dead_ends or writer.is_closing():
                    return
                if data:
                    writer.write(data)
                else:
                    writer.close()
                    return

        await asyncio.gather(take(), deliver())
