"""A real HTTP server with a document and fixed replies, and a conversation with what is imported from it."""

import json
import threading
from contextlib import asynccontextmanager, contextmanager
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import parse_qsl, urlsplit

from reach import Reach
from reach.tuning.importers.openapi import read
from reach.tuning.importers.writer import write


@contextmanager
def canned(document, replies):
    """Yields its address and its calls. A reply, by `METHOD /path`, may be a function of the arguments."""
    calls = []

    class Handler(BaseHTTPRequestHandler):
        def answer(self):
            url = urlsplit(self.path)
            body = json.loads(self.rfile.read(int(self.headers.get("Content-Length") or 0)) or "{}")
            route, arguments = f"{self.command} {url.path}", dict(parse_qsl(url.query))
            calls.append((route, arguments, body))
            reply = (replies | {"GET /openapi.json": document}).get(route)
            content = json.dumps(reply(arguments | body) if callable(reply) else reply).encode()
            self.send_response(404 if reply is None else 200)
            self.send_header("Content-Type", "application/json")
            self.send_header("Content-Length", str(len(content)))
            self.end_headers()
            self.wfile.write(content)

        do_GET = do_POST = do_PUT = do_PATCH = do_DELETE = answer

        def log_message(self, *_):
            pass

    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        try:
            yield f"http://127.0.0.1:{server.server_port}", calls
        finally:
            server.shutdown()


@asynccontextmanager
async def talking(folder, document, replies):
    """Yields a function that says each message and gives the last answer; and the server's calls."""
    with canned(document, replies) as (url, calls):
        write(read(f"{url}/openapi.json", url=url), folder)
        async with Reach.load(folder) as reach:

            async def say(*texts):
                for text in texts:
                    context = reach.context(user="Ada Quill", session="one", now="2027-03-10T12:00:00Z")
                    answer = await reach.ask(text, context)
                return answer

            yield say, calls
