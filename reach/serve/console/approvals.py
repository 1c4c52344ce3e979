"""What an approver is shown: all that a call would do, in their own language, and what was done before."""

import time
from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import Any

from reach.catalog import Contract
from reach.dispatch.call import UNDECIDED, CallRecord
from reach.dispatch.durable import access, ledger
from reach.dispatch.owner import Owner
from reach.engine import Reach
from reach.jsonio import as_text
from reach.privacy.masker import mask_arguments
from reach.rows import field_of
from reach.text import PLACEHOLDER, fill, localized
from reach.tuning.logged import logged_calls
from reach.types.event import Event
from reach.types.request import RequestContext

# How far back, and among how many events of a capability for each user, similar calls are looked for.
SIMILAR_S, SIMILAR_EVENTS = 7 * 24 * 3600, 100
# An event is stored a little after the time that it bears.
LOG_LAG_S = 2
MAX_SIMILAR = 3
MAX_ROW_FIELDS = 12
_MAY_HAVE_RUN = ("succeeded", "unknown", "queued", "invoking", "waiting_callback")


async def waiting_page(
    reach: Reach,
    ctx: RequestContext,
    offset: int,
    limit: int,
    shown: Sequence[str],
    since: float | None = None,
) -> dict[str, Any]:
    """A card for each call of a page, and each `shown` one that still waits. `left` has the others.

    `since` is the `at` of an earlier reply. Shown cards that cannot have changed since are left out.
    """
    at, page = time.time(), await reach.dispatcher.approvals(ctx, offset=offset, limit=limit)
    calls = await _calls(reach, [*shown, *(envelope.id for envelope in page.calls)], ctx)
    waiting = [call for call in calls.values() if _waits(call)]
    quiet = {
        id
        for id in {call.capability for call in waiting}
        if since and not await reach.observer.events(capability=id, since=since - LOG_LAG_S, limit=1)
    }
    wanted = [call for call in waiting if call.id not in shown or call.capability not in quiet]
    logged = await _users_events(reach, wanted)
    return {
        "at": at,
        "total": page.total,
        "next_offset": page.next_offset,
        "calls": [_card(reach, call, ctx.language, logged.get(_user_of(call.owner), [])) for call in wanted],
        "left": {id: _end_of(calls.get(id)) for id in shown if id not in calls or not _waits(calls[id])},
    }


async def past_decisions(
    reach: Reach, ctx: RequestContext, before: float | None, limit: int
) -> list[dict[str, Any]]:
    """What approvers decided, newest first. The arguments are the log's, so personal data is masked."""
    access.require_approver(ctx.who)
    decided = await reach.observer.events(decided=True, before=before, limit=limit)
    if not decided:
        return []
    ids = [event.id for event in decided]
    calls = await _calls(reach, ids, None)
    logged = logged_calls(await reach.observer.events(id=ids, kind="call", limit=20 * limit))
    return [
        {
            "id": event.id,
            "at": event.at,
            "by": event.detail.get("by"),
            "decision": event.detail.get("decision"),
            "capability": event.capability,
            "title": _title(reach, event.capability or "", ctx.language),
            "preview": calls[event.id].preview if event.id in calls else None,
            "caller": event.caller,
            "user": event.user,
            "arguments": logged[event.id].arguments if event.id in logged else {},
            "status": (logged[event.id].outcome if event.id in logged else event).status,
        }
        for event in reversed(decided)
    ]


async def _calls(reach: Reach, ids: Sequence[str], ctx: RequestContext | None) -> dict[str, CallRecord]:
    """Those that were put to an approver; with `ctx`, to this one."""
    records = await reach.store.run(*map(ledger.record_of, dict.fromkeys(ids))) if ids else []
    calls = (CallRecord.decode(raw) for raw in records if raw)
    return {
        call.id: call
        for call in calls
        if call.was_listed and not (ctx and access.asked_for((call.owner.caller, call.owner.user), ctx.who))
    }


def _waits(call: CallRecord) -> bool:
    return call.status == "unknown" or (call.status in UNDECIDED and not call.lapsed)


def _end_of(call: CallRecord | None) -> str:
    return "expired" if call is None or call.lapsed else call.outcome.error_type or call.status


def _card(reach: Reach, call: CallRecord, language: str, logged: list[Event]) -> dict[str, Any]:
    card = call.for_approver().model_dump(include={"id", "capability", "status", "preview", "asked_by"})
    card |= {"title": _title(reach, call.capability, language), "arguments": [], "rows": [], "similar": []}
    versions = reach.catalog.versions.get(call.capability, ())
    contract = next((one for one in versions if one.version == call.version), None)
    if contract is None:
        return card | {"reason": call.approval}
    redactor = reach.observer.redactor
    given = redactor.secrets_out(mask_arguments(call.arguments, contract.params))
    rows = _rows_named(call, contract, logged)
    if call.owner.language != language:
        card["translation"] = _translation(contract, given, rows, language, card["title"])
    reasons = [rule.reason for rule in contract.auth.approval if rule.reason]
    reason = next((one for one in reasons if localized(one, call.owner.language) == call.approval), None)
    return card | {
        "reason": reason and localized(reason, language),
        "level": contract.auth.level,
        "arguments": list(_arguments(contract, given)),
        "rows": [_scalars(row) for row in rows.values()],
        "similar": _similar(reach, call, contract, logged),
    }


def _translation(
    contract: Contract, given: dict[str, Any], rows: dict[str, dict[str, Any]], language: str, title: str
) -> str:
    """The preview in another language, followed by each argument that its template leaves out."""
    labels = {}
    for name, value in given.items():
        field = contract.lookup[name].label if name in rows else None
        label = field and field_of(rows[name], field)
        labels[f"{name}.label"] = f"{label} ({as_text(value)})" if label else value
    template = localized(contract.preview or "", language)
    text = fill(template, given | labels, as_text)
    said = {name.removesuffix(".label") for name in PLACEHOLDER.findall(template)} if text else set()
    rest = [
        f"{name} {as_text(value)}" for name, value in given.items() if name not in {*said, *contract.bind}
    ]
    # On one line, so that a value cannot pose as the card's own words.
    return " ".join(f"{text or title} ({', '.join(rest)})".split() if rest else (text or title).split())


def _title(reach: Reach, capability: str, language: str) -> str:
    route = reach.catalog.routes.get(capability)
    return route.name(language) if route else capability


def _arguments(contract: Contract, given: dict[str, Any]) -> Iterator[dict[str, Any]]:
    """Every argument that is given; and each number that is not, since "no amount" may mean "all of it"."""
    properties = contract.open_params.get("properties", {})
    yield from ({"name": name, "value": value} for name, value in given.items())
    for name, schema in properties.items():
        if name not in given and isinstance(schema, dict) and schema.get("type") in ("number", "integer"):
            yield {"name": name, "omitted": schema.get("description", "")}


def _rows_named(call: CallRecord, contract: Contract, logged: list[Event]) -> dict[str, dict[str, Any]]:
    """For each argument with a `lookup`, its row as this user last read it, from the log."""
    rows = {}
    for name, lookup in contract.lookup.items():
        if name in call.arguments:
            reads = [event for event in logged if event.capability == lookup.capability]
            read = (row for event in reversed(reads) for row in _objects_in(event.detail.get("data")))
            if row := next(
                (row for row in read if field_of(row, lookup.value or name) == call.arguments[name]), None
            ):
                rows[name] = row
    return rows


def _similar(reach: Reach, call: CallRecord, contract: Contract, logged: list[Event]) -> list[dict[str, Any]]:
    """This user's other calls of the capability that share its required arguments, and ran or may yet."""
    others = logged_calls([event for event in logged if event.capability == call.capability])
    own = reach.observer.redactor.redact(call.arguments, contract.params)
    required = contract.open_params.get("required", ())

    def is_alike(given: dict[str, Any]) -> bool:
        return all(given.get(name) == own.get(name) for name in required) if required else given == own

    found = [
        {"status": last.status, "at": last.at, "same": other.arguments == own, "arguments": other.arguments}
        for id, other in others.items()
        if id != call.id and is_alike(other.arguments)
        if (last := other.outcome).status in (*_MAY_HAVE_RUN, "awaiting_approval")
    ]
    return sorted(found, key=lambda one: (one["status"] != "succeeded", -one["at"]))[:MAX_SIMILAR]


async def _users_events(reach: Reach, calls: Sequence[CallRecord]) -> dict[tuple[str, str], list[Event]]:
    """By user, their recent events of these calls' capabilities and lookups, oldest first."""
    users: dict[str, set[str | None]] = defaultdict(set)
    for call in calls:
        contract = reach.catalog.find(call.capability)
        for id in (
            call.capability,
            *(one.capability for one in (contract.lookup.values() if contract else ())),
        ):
            users[id].add(call.owner.user)
    found, since = defaultdict(list), time.time() - SIMILAR_S
    for id, wanted in users.items():
        named = None if None in wanted else set(filter(None, wanted))
        limit = SIMILAR_EVENTS * len(wanted)
        for event in await reach.observer.events(
            kind="call", capability=id, user=named, since=since, limit=limit
        ):
            found[_user_of(event)].append(event)
    return found


def _user_of(one: Event | Owner) -> tuple[str, str]:
    """One user may come through several callers. Calls with no user are told apart by their caller."""
    return ("user", one.user) if one.user else ("caller", one.caller)


def _objects_in(data: Any) -> Iterator[dict[str, Any]]:
    if isinstance(data, dict):
        yield data
    for inner in data.values() if isinstance(data, dict) else data if isinstance(data, list) else ():
        yield from _objects_in(inner)


def _scalars(row: dict[str, Any]) -> dict[str, Any]:
    return dict([item for item in row.items() if isinstance(item[1], str | int | float)][:MAX_ROW_FIELDS])
