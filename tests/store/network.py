"""A network in front of a real Redis, which breaks a connection at a chosen moment."""

import asyncio
from contextlib import asynccontextmanager, closing, suppress


class Network:
    """Relays everything, until it is told to stop the next request that holds a word."""

    def __init__(self, port):
        self.url, self._port, self._word = "", port, None

    def stop_next(self, word):
        """That request is kept back, and its client is cut off."""
        self._word = word

    async def deliver(self):
        """Pass on the request that was kept back, and return the reply that its client never gets."""
        reader, writer = await asyncio.open_connection("127.0.0.1", self._port)
        with closing(writer):
            writer.write(self._kept)
            return await reader.read(65536)

    async def relay(self, reader, writer):
        upstream_reader, upstream = await asyncio.open_connection("127.0.0.1", self._port)
        await asyncio.gather(self._pipe(reader, upstream), self._pipe(upstream_reader, writer))

    async def _pipe(self, reader, writer):
        with closing(writer), suppress(ConnectionError):
            while data := await reader.read(65536):
                if self._word and self._word in data:
                    self._word, self._kept = None, data
                    return
                writer.write(data)


@asynccontextmanager
async def network_to(redis_url):
    network = Network(int(redis_url.rpartition(":")[2]))
    async with await asyncio.start_server(network.relay, "127.0.0.1") as proxy:
        network.url = f"redis://127.0.0.1:{proxy.sockets[0].getsockname()[1]}"
        yield network
