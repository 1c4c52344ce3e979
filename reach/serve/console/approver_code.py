"""Who approves at the console of a server that has no keys.

There every request is the same local caller, a model's included. So the approver proves to be the person at
the machine, with a code that is printed in the server's terminal and sent over HTTP to nobody.
"""

import secrets
import sys

from reach.errors import BusyError, ForbiddenError
from reach.jsonio import digest
from reach.serve.rest.endpoint import RestRequest
from reach.store import Bucket, Get, Put, Store
from reach.types.request import OPERATOR, RequestContext

HEADER = "x-reach-approver-code"
HOURS = 8


async def print_code(store: Store) -> None:
    """Print a new code on the server's standard error."""
    if await store.one(Bucket("approver-codes", per_second=0.1, burst=3)):
        raise BusyError("A code was printed a moment ago. Look in the server's terminal.")
    code = secrets.token_hex(12)
    await store.one(Put(_key(code), b"1", HOURS * 3600))
    print(f"Approver's code for the console, good for {HOURS} hours: {code}", file=sys.stderr, flush=True)


async def context_of(r: RestRequest) -> RequestContext:
    """The approver's context. With keys it is the caller's own, and dispatch checks the role."""
    if not r.auth.keyless:
        return r.ctx
    if not await r.reach.store.one(Get(_key(r.headers.get(HEADER, "")))):
        raise ForbiddenError("That is not a code that this server printed, or it has expired.")
    return r.reach.context(OPERATOR, language=r.ctx.language)


def _key(code: str) -> str:
    return f"approver-code:{digest(code.strip())}"
