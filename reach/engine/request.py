"""Make a request's context from what a door or a script gives, and refuse what cannot be used."""

import time
from collections.abc import Callable, Mapping, Sequence
from datetime import datetime
from typing import Any, TypedDict

from reach.catalog import Settings
from reach.catalog.settings import zone_named
from reach.errors import InputError
from reach.limits import MAX_NAME_CHARS
from reach.text import Language
from reach.types.request import Budget, Identity, RequestContext, new_id


class RequestOptions(TypedDict, total=False):
    """What may come with a request. `deadline_ms` and `max_calls` can only lower the catalog's limits."""

    user: str | None
    session: str | None
    attributes: Mapping[str, Any] | None
    credentials: Mapping[str, str] | None
    trace_id: str | None
    trace_path: Sequence[str] | None
    now: datetime | str | None
    timezone: str | None
    deadline_ms: float | None
    max_calls: int | None
    idempotency_key: str | None
    language: Language | None
    progress: Callable[[str, Any], None] | None


def make_context(settings: Settings, who: Identity, given: RequestOptions) -> RequestContext:
    """Make a request's context. Raises `InputError` for a name, time or zone that cannot be used."""
    if not RequestOptions.__optional_keys__.issuperset(given):
        unknown = given.keys() - RequestOptions.__optional_keys__
        raise TypeError(f"Unexpected keyword argument {min(unknown)!r}")
    user = _name("user", given.get("user")) or who.user
    attributes = given.get("attributes") or who.attributes
    credentials = given.get("credentials") or who.credentials
    limits, deadline_ms, calls = settings.limits, given.get("deadline_ms"), given.get("max_calls")
    deadline_ms = limits.deadline_ms if deadline_ms is None else min(deadline_ms, limits.deadline_ms)
    path = given.get("trace_path")
    return RequestContext(
        who=Identity(who.caller, who.scopes, who.roles, user, attributes, credentials, who.can_confirm),
        session=_name("session", given.get("session")),
        trace_id=_name("trace_id", given.get("trace_id")) or new_id(),
        trace_path=tuple(filter(None, (_name("trace_path", name) for name in path))) if path else (),
        deadline=time.monotonic() + deadline_ms / 1000,
        budget=Budget(limits.max_calls if calls is None else min(calls, limits.max_calls)),
        now=_users_time(given.get("now"), given.get("timezone"), settings),
        language=given.get("language") or "en",
        idempotency_key=_name("Idempotency-Key", given.get("idempotency_key")),
        progress=given.get("progress"),
    )


def _name(field: str, value: object) -> str | None:
    if value is None:
        return None
    if not isinstance(value, str) or len(value) > MAX_NAME_CHARS or not value.isprintable():
        raise InputError(f"`{field}` must be one line of text, of at most {MAX_NAME_CHARS} characters.")
    return value or None


def _users_time(now: datetime | str | None, timezone: str | None, settings: Settings) -> datetime:
    """In the zone that the request names; else the catalog's, if it names one; else the offset of `now`."""
    try:
        zone = zone_named(timezone or settings.timezone)
    except ValueError as error:
        raise InputError(f"{error}.") from None
    if now is None:
        return datetime.now(zone)
    try:
        moment = datetime.fromisoformat(now) if isinstance(now, str) else now
    except ValueError:
        moment = datetime.min
    if moment.tzinfo is None or not 1900 <= moment.year <= 9000:
        raise InputError("`now` must be ISO 8601 with an offset, such as 2027-03-01T00:30:00+08:00.")
    return moment.astimezone(zone) if timezone or "timezone" in settings.model_fields_set else moment
