"""A request that was refused, and one that got no reply."""

import httpx

from reach.errors import ReachError


class ApiError(ReachError):
    """The server refused the request."""

    def __init__(self, status: int, error_type: str, hint: str) -> None:
        super().__init__(hint)
        self.status = status
        self.error_type = error_type


class NoReplyError(ReachError):
    """No reply came. If `maybe_sent`, a write may have run: repeat it under its `idempotency_key`."""

    def __init__(self, error: httpx.HTTPError) -> None:
        self.maybe_sent = not isinstance(error, httpx.ConnectError | httpx.ConnectTimeout | httpx.PoolTimeout)
        what = "did not answer, and may have acted" if self.maybe_sent else "was not reached"
        super().__init__(f"The server {what} ({type(error).__name__}).")
