"""Upstreams behind a private certificate authority."""

import asyncio
import json
import os
import ssl

import grpc
import pytest

from reach.adapters.base import AdapterError, NotSent, Refused
from reach.tls import trusted
from tests.adapters.calls import contract
from tests.adapters.mock_server import mock_server
from tests.adapters.servers import compile_stock, grpc_server, self_signed
from tests.support import REACH, free_port, write_catalog


@pytest.fixture(scope="module")
def pem(tmp_path_factory):
    """One file with a self-signed certificate for 127.0.0.1, and its key."""
    path = tmp_path_factory.mktemp("tls") / "server.pem"
    path.write_bytes(b"".join(self_signed()))
    return path


@pytest.fixture
async def https(pem):
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    context.load_cert_chain(pem)
    async with mock_server(tls=context) as server:
        yield server


async def call(folder, adapter, upstream, trusting):
    """In a process of its own, since the HTTP client reads the variable as it is imported."""
    write = {"auth": {"level": "write"}, "require_confirm": False, "retry": {"max_attempts": 1}}
    contract = {"id": "it", "description": "It.", "adapter": {"upstream": "up", **adapter}, **write}
    write_catalog(folder, contract | {"timeout_ms": 20_000}, upstreams={"up": upstream})
    environment = os.environ | {"SSL_CERT_FILE": str(trusting)}
    command = [REACH, "call", "it", "--json", "--catalog", folder]
    process = await asyncio.create_subprocess_exec(*command, env=environment, stdout=asyncio.subprocess.PIPE)
    return json.loads((await process.communicate())[0])


async def test_https_and_its_token_endpoint(tmp_path, https, pem):
    https.answer = {"access_token": "issued-token"}
    auth = {"type": "oauth2", "token_url": https.url, "client_id": "a", "client_secret": "b"}
    reply = await call(tmp_path, {"type": "http", "method": "POST"}, {"url": https.url, "auth": auth}, pem)
    assert reply["ok"], reply["hint"]
    assert https.seen[-1].headers["Authorization"] == "Bearer issued-token"


@pytest.fixture
def trust(pem, monkeypatch):
    """Call it to trust the certificate in this process."""

    def trust():
        monkeypatch.setenv("SSL_CERT_FILE", str(pem))
        trusted.cache_clear()

    yield trust
    trusted.cache_clear()


def write(**adapter):
    return contract({"upstream": "up", **adapter}, level="write", names=["text"])


async def test_nothing_is_sent_to_a_server_that_is_not_trusted(sender, https):
    with pytest.raises(Refused, match="SSL_CERT_FILE") as caught:
        await sender.send(write(type="http", method="POST"), {}, {"url": https.url})
    assert (caught.value.kind, https.seen) == ("misconfigured", [])


@pytest.mark.parametrize("adapter", [{"type": "agent"}, {"type": "mcp", "tool": "it"}])
async def test_peers_and_mcp_servers_get_past_the_handshake(sender, https, trust, adapter):
    https.replies(404)
    trust()
    with pytest.raises(AdapterError):
        await sender.send(write(**adapter), {"text": "Hello"}, {"url": https.url})
    assert https.seen


async def test_grpc(sender, tmp_path, pem, trust):
    port, seen, both = free_port(), [], pem.read_bytes()
    find, upstream = write(type="grpc", method="shop.Stock/Find"), {"url": f"grpcs://127.0.0.1:{port}"}
    with grpc_server(
        compile_stock(tmp_path), port, seen=seen, tls=grpc.ssl_server_credentials([(both, both)])
    ):
        with pytest.raises((Refused, NotSent), match="certificate"):
            await sender.send(find, {}, upstream)
        assert not seen
        await sender.adapters.close()
        trust()
        await sender.send(find, {}, upstream)
        assert seen
