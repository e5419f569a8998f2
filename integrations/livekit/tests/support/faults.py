"""Servers on loopback that stand between the agent and Meno, or in place of what cannot be run."""

import asyncio
import contextlib
from contextlib import asynccontextmanager

from aiohttp import web

# An HTTP/2 frame's header is its length in three bytes, its type, its flags and its stream.
HEADER_BYTES, HEADERS_FRAME = 9, 1


class Wire:
    """Passes calls on to Meno. It cuts the connection in place of each of the next `replies_to_lose` responses."""

    def __init__(self, port):
        self._port = port
        self.replies_to_lose = 0
        self.replies_lost = 0

    async def __aenter__(self):
        self._server = await asyncio.start_server(self._join, "127.0.0.1", 0)
        self.address = f"127.0.0.1:{self._server.sockets[0].getsockname()[1]}"
        return self

    async def __aexit__(self, *_):
        self._server.close()

    async def _join(self, from_agent, to_agent):
        from_meno, to_meno = await asyncio.open_connection("127.0.0.1", self._port)

        async def up():
            while data := await from_agent.read(1 << 16):
                to_meno.write(data)

        async def down():
            while True:
                header = await from_meno.readexactly(HEADER_BYTES)
                if header[3] == HEADERS_FRAME and self.replies_to_lose:
                    self.replies_to_lose -= 1
                    self.replies_lost += 1
                    return
                to_agent.write(header + await from_meno.readexactly(int.from_bytes(header[:3])))

        async def until_cut(direction):
            with contextlib.suppress(OSError, EOFError), contextlib.closing(to_agent), contextlib.closing(to_meno):
                await direction

        await asyncio.gather(until_cut(up()), until_cut(down()))


@asynccontextmanager
async def serving(app, port=0):
    """Gives the URL."""
    runner = web.AppRunner(app, access_log=None, shutdown_timeout=1)
    await runner.setup()
    try:
        await web.TCPSite(runner, "127.0.0.1", port).start()
        yield f"http://127.0.0.1:{runner.addresses[0][1]}"
    finally:
        await runner.cleanup()


def failing_server():
    async def fail(request):
        await request.read()
        raise web.HTTPInternalServerError

    app = web.Application(client_max_size=1 << 24)
    app.router.add_post("/{path:.*}", fail)
    return serving(app)
