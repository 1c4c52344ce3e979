"""Serve a world's app, record its writes, and seed it afresh in milliseconds by forking.

python world_server.py FOLDER       prints its port; `GET /_writes` gives the writes, and starts afresh
"""

import json
import os
import re
import socket
import sys
from pathlib import Path
from urllib.parse import parse_qsl

import uvicorn


def recording(app, reads: list[str]):
    """The app, with a list of the writes that reach it. Those that it refuses are marked."""
    writes = []

    async def serve(scope, receive, send):
        if scope["path"] == "/_writes":
            headers = [(b"connection", b"close")]
            body = json.dumps(writes).encode()
            await send({"type": "http.response.start", "status": 200, "headers": headers})
            await send({"type": "http.response.body", "body": body})
            return os._exit(0) if writes else None
        if scope["method"] == "GET" or any(re.fullmatch(path, scope["path"]) for path in reads):
            return await app(scope, receive, send)
        write = {"method": scope["method"], "path": scope["path"], "refused": True}
        write["with"] = dict(parse_qsl(scope["query_string"].decode()))
        writes.append(write)

        async def received():
            message = await receive()
            body = message.get("body") or b"{}"
            sent = json.loads(body) if body[:1] in b"{[" else dict(parse_qsl(body.decode()))
            write["with"] |= sent if isinstance(sent, dict) else {"body": sent}
            return message

        async def sent(message):
            write["refused"] &= message.get("status", 400) >= 400
            await send(message)

        return await app(scope, received, sent)

    return serve


def main(folder: Path) -> None:
    os.chdir(folder)
    sys.path.insert(0, str(folder))
    sys.dont_write_bytecode = True
    from app import app

    reads = json.loads((folder / "world.json").read_bytes()).get("reads", [])
    config = uvicorn.Config(recording(app, reads), lifespan="off", log_level="critical", interface="asgi3")
    config.load()
    listener = socket.create_server(("127.0.0.1", 0))
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    print(listener.getsockname()[1], flush=True)
    while os.fork():
        os.wait()
    uvicorn.Server(config).run([listener])


if __name__ == "__main__":
    main(Path(sys.argv[1]).resolve())
