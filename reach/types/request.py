"""Who is asking, and everything else that travels with one request."""

import asyncio
import os
import time
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from datetime import UTC, datetime
from fnmatch import fnmatchcase
from functools import lru_cache
from typing import Any

from reach.text import Language
from reach.types.collaboration import Attachment

MAX_PROGRESS_CHARS = 500


def new_id() -> str:
    """A valid W3C trace id. It starts with the time, which keeps the store's indexes on a few hot pages."""
    return f"{time.time_ns() // 1_000_000:012x}{os.urandom(10).hex()}"


@dataclass(frozen=True, slots=True)
class Identity:
    """A caller, what it may do, and the user that it acts for."""

    caller: str = "local"
    scopes: tuple[str, ...] = ("*",)
    roles: frozenset[str] = frozenset()
    user: str | None = None
    attributes: Mapping[str, Any] = field(default_factory=dict)
    # The user's own secret for each upstream, by its name. Never stored or logged.
    credentials: Mapping[str, str] = field(default_factory=dict, repr=False)
    # False for minted tokens and JWTs, and for a model that does not relay its user's answer.
    can_confirm: bool = True

    def has_scope(self, scope: str) -> bool:
        """Whether one of its scopes is this one, or a pattern that matches it."""
        return _matches(tuple(self.scopes), scope)

    def has_role(self, role: str) -> bool:
        """Whether it holds this role, or all roles."""
        return role in self.roles or "*" in self.roles


@lru_cache(maxsize=16_384)
def _matches(patterns: tuple[str, ...], scope: str) -> bool:
    return any(held in ("*", scope) or fnmatchcase(scope, held) for held in patterns)


# Commands, the Python API, and a server with no `callers`. It may do anything but approve.
LOCAL = Identity(roles=frozenset({"admin", "editor"}))
# Whoever runs `reach approve`: a person who can open the store.
OPERATOR = Identity(caller="operator", roles=frozenset({"*"}))


@dataclass(slots=True)
class Budget:
    """The calls that a request may still make, shared by everything that it fans out to."""

    calls: int = 50


@dataclass(slots=True)
class RequestContext:
    """Made by `Reach.context`, which fills in the catalog's limits and time zone."""

    who: Identity = LOCAL
    session: str | None = None
    trace_id: str = field(default_factory=new_id)
    trace_path: tuple[str, ...] = ()
    # On the `time.monotonic` clock.
    deadline: float = field(default_factory=lambda: time.monotonic() + 30)
    budget: Budget = field(default_factory=Budget)
    # The user's own time, in the user's zone.
    now: datetime = field(default_factory=lambda: datetime.now(UTC))
    language: Language = "en"
    idempotency_key: str | None = None
    # The ask that a call belongs to, if any.
    ask_id: str | None = None
    # Told of each stage as it happens: (kind, value). The kind `status` is a line for the user.
    progress: Callable[[str, Any], None] | None = None
    # Set when whoever asked gives up. Peers' tasks are then cancelled, and no new one starts.
    cancelled: asyncio.Event = field(default_factory=asyncio.Event, compare=False, repr=False)
    # A result that the asking agent sent with its request.
    attachment: Attachment | None = None
    # The A2A context of the hand-off that this request belongs to.
    handoff: str | None = None
    # Other delegations go to the same peer meanwhile, so this one must not share their context.
    parallel: bool = False

    @property
    def seconds_left(self) -> float:
        """The time until the deadline."""
        return self.deadline - time.monotonic()

    def report(self, text: str) -> None:
        """Give whoever follows this request one line of progress."""
        if self.progress and (line := " ".join(text[:MAX_PROGRESS_CHARS].split())):
            self.progress("status", line)
