"""The HTTP transport, against a server that sends exactly these bytes."""

import asyncio
from contextlib import asynccontextmanager, suppress

import pytest
from yarl import URL

from reach.adapters.base import OutcomeUnknown, Refused
from reach.adapters.http.paging import Page
from reach.adapters.http.transport import Transport

OK = b"HTTP/1.1 200 OK\r\nContent-Length: 2\r\n\r\n{}"


@asynccontextmanager
async def wire(*answers):
    """Yields `send`, and the heads of each connection's requests. An answer of None hangs up."""
    left, connections, transport = list(answers), [], Transport()

    async def serve(reader, writer):
        connections.append(heads := [])
        with suppress(asyncio.IncompleteReadError, OSError):
            while True:
                heads.append((await reader.readuntil(b"\r\n\r\n")).decode())
                if (answer := left.pop(0)) is None:
                    break
                writer.write(answer)
                if b"HTTP/1.0" in answer:
                    break
                if b" 413 " in answer:
                    await done.wait()
                    break
        writer.close()

    done, server = asyncio.Event(), await asyncio.start_server(serve, "127.0.0.1", 0)
    host = f"127.0.0.1:{server.sockets[0].getsockname()[1]}"

    async def send(method="GET", headers=None, body=None, login=""):
        call = type("Call", (), {"unsent": True})()
        return await transport.exchange(call, method, URL(f"http://{login}{host}/a?b=c"), headers or {}, body)

    yield send, connections
    done.set()
    await transport.close()
    server.close()


@pytest.mark.parametrize(
    "answer",
    [
        b"HTTP/1.1 100 Continue\r\n\r\nHTTP/1.1 103 Early Hints\r\nLink: </x>\r\n\r\n" + OK,
        b"HTTP/1.1 200 OK\r\nTransfer-Encoding: chunked\r\n\r\n1\r\n{\r\n1\r\n}\r\n0\r\n\r\n",
        b"HTTP/1.0 200 OK\r\n\r\n{}",
        b"HTTP/1.1 200 OK\nContent-Length: 2\n\n{}",
    ],
)
async def test_each_way_to_frame_a_reply_is_read_whole(answer):
    async with wire(answer, OK) as (send, _):
        assert [(reply.status, reply.content) for reply in (await send(), await send())] == [(200, b"{}")] * 2


async def test_a_connection_is_kept_also_after_a_reply_to_head():
    async with wire(OK.removesuffix(b"{}"), OK) as (send, connections):
        assert [(await send(method)).content for method in ("HEAD", "GET")] == [b"", b"{}"]
        assert list(map(len, connections)) == [2]


@pytest.mark.parametrize(
    "answer", [None, b"nonsense\r\n\r\n", b"HTTP/1.0 200 OK\r\nContent-Length: 9\r\n\r\n{}"]
)
@pytest.mark.parametrize("method", ["GET", "PUT", "DELETE"])
async def test_a_request_on_a_kept_connection_that_breaks_is_not_sent_again(method, answer):
    async with wire(OK, answer, OK) as (send, connections):
        await send()
        with pytest.raises(OutcomeUnknown):
            await send(method)
        assert list(map(len, connections)) == [2]


async def test_a_reply_that_came_too_late_is_not_taken_for_the_next():
    async with wire(b"", OK) as (send, connections):
        with pytest.raises(TimeoutError):
            await asyncio.wait_for(send(), 0.05)
        await send()
        assert len(connections) == 2


async def test_a_connection_is_not_kept_while_part_of_a_request_has_yet_to_leave():
    async with wire(OK.replace(b"200", b"413"), OK) as (send, connections):
        assert (await send("POST", body=b"x" * 2**25)).status == 413
        assert (await send()).status == 200
        assert len(connections) == 2


async def test_no_header_changes_where_a_request_ends():
    async with wire(OK) as (send, connections):
        await send("POST", {"content-length": "5", "transfer-encoding": "chunked"})
        head = connections[0][0].lower()
        assert (head.count("content-length: "), "content-length: 0\r\n" in head) == (1, True)
        assert "transfer-encoding" not in head
        for headers in ({"A": "b\r\nC: d"}, {"A\n": "b"}, {"A": "\0"}):
            with pytest.raises(Refused):
                await send(headers=headers)


async def test_a_login_in_the_address_goes_as_a_header():
    async with wire(OK, OK) as (send, connections):
        await send(login="ada:pw@")
        await send()
        assert ["Authorization: Basic YWRhOnB3\r\n" in head for head in connections[0]] == [True, False]
        assert connections[0][0].startswith("GET /a?b=c HTTP/1.1\r\nHost: 127.0.0.1:")
        with pytest.raises(Refused):
            await send(headers={"Authorization": "Bearer other"}, login="ada:pw@")


@pytest.mark.parametrize(
    ("link", "path"),
    [
        ('</1>; rel="prev", </3>; rel="next"', "/3"),
        ("</3>;rel=next,</9>;rel=last", "/3"),
        ('</3,4>; title="more"; REL="last next"', "/3,4"),
        ('</3>; rel="next-archive", </1>; rel="prev"; title="next"', None),
    ],
)
async def test_the_next_page_is_found_in_a_link_header(link, path):
    async with wire(OK.replace(b"OK\r\n", f"OK\r\nLink: {link}\r\n".encode())) as (send, _):
        found = Page(await send(), None, None).next_link
        assert (found and found.path) == path
