"""uvicorn's HTTP, with a limit on a request's head: by itself it keeps as much as a client sends."""

from typing_extensions import override
from uvicorn.protocols.http.httptools_impl import HttpToolsProtocol

from reach.jsonio import dumps
from reach.serve.wire import refusal

MAX_HEAD_BYTES = 64 * 1024
_BODY = dumps(
    refusal("invalid_argument", f"The headers are larger than the limit of {MAX_HEAD_BYTES:,} bytes.")
)
_REFUSAL = (
    b"HTTP/1.1 431 Request Header Fields Too Large\r\ncontent-type: application/json\r\n"
    b"content-length: %d\r\nconnection: close\r\n\r\n%s" % (len(_BODY), _BODY)
)


class HeadLimitProtocol(HttpToolsProtocol):
    """Answers 431 to a head that is too long."""

    # Received since the parser last gave a finished head or a piece of a body.
    _held = 0

    @override
    def data_received(self, data: bytes) -> None:
        self._held += len(data)
        super().data_received(data)
        if self._held > MAX_HEAD_BYTES:
            self.transport.write(_REFUSAL)
            self.transport.close()

    @override
    def on_headers_complete(self) -> None:
        self._held = 0
        super().on_headers_complete()

    @override
    def on_body(self, body: bytes) -> None:
        self._held = 0
        super().on_body(body)
