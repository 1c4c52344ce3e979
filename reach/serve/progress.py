"""For interfaces that follow a request as it runs: its lines of progress, and a client that hangs up."""

from collections.abc import Callable
from typing import TYPE_CHECKING, Any

from starlette.types import Receive

from reach.privacy.results import masked_data
from reach.types.request import RequestContext

if TYPE_CHECKING:
    from reach.engine.reach import Reach


def status_lines(
    reach: "Reach", ctx: RequestContext, show: Callable[[str], None]
) -> Callable[[str, Any], None]:
    """A `progress` callback that gives `show` each line for the user. An upstream wrote some of them."""

    def progress(kind: str, value: Any) -> None:
        if kind == "status":
            line = reach.observer.redactor.secrets_out(value, ctx.who.credentials.values())
            show(masked_data(line, reach.catalog))

    return progress


async def cancel_on_disconnect(receive: Receive, ctx: RequestContext) -> None:
    """Mark the request as cancelled once its client has gone. The body must have been read."""
    while (await receive())["type"] != "http.disconnect":
        pass
    ctx.cancelled.set()
