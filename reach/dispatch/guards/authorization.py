"""Checks that the capability exists, and that this caller and user may call it."""

import re
from typing import Any

from reach.catalog.catalog import may_use
from reach.dispatch import hints
from reach.dispatch.outcome import Refusal
from reach.dispatch.run import Run
from reach.jsonio import plain

# Suggesting a name reads every name.
SUGGEST_UP_TO = 500


def check_exists(run: Run) -> Refusal | None:
    """Refuse a name that is no capability's, and suggest one."""
    if run.found:
        return None
    name, capabilities = run.call.capability, run.state.catalog.capabilities
    few = len(capabilities) <= SUGGEST_UP_TO
    known = [id for id, contract in capabilities.items() if may_use(run.ctx.who, contract)] if few else []
    advice = hints.suggestion(name, known, run.ctx.language) or run.say("search_capabilities")
    return Refusal("not_found", run.say("no_capability", name=name, advice=advice))


def check_unchanged(run: Run) -> Refusal | None:
    """Refuse a call whose contract changed while it waited."""
    if run.found:
        return None
    return Refusal("conflict", run.say("contract_changed", id=run.call.capability))


def check_scope(run: Run) -> Refusal | None:
    """Refuse a caller that lacks the contract's scope, or all of its roles."""
    who, contract = run.ctx.who, run.target.contract
    if may_use(who, contract):
        return None
    if who.has_scope(contract.scope):
        roles = ", ".join(contract.auth.roles)
        return Refusal("forbidden", run.say("needs_role", id=contract.id, roles=roles))
    return Refusal("forbidden", run.say("needs_scope", id=contract.id, scope=contract.scope))


_INTEGER = re.compile(r"0|-?[1-9][0-9]{0,39}")


def bind_arguments(run: Run) -> Refusal | None:
    """Set the bound arguments from the identity, and refuse any other value for them."""
    who, contract, arguments = run.ctx.who, run.target.contract, run.call.arguments
    for name, source in contract.bind.items():
        if not who.user:
            return Refusal("forbidden", run.say("needs_user", id=contract.id))
        value = who.user if source == "user" else plain(who.attributes.get(source.removeprefix("user.")))
        if value in (None, ""):
            return Refusal("forbidden", run.say("needs_attribute", id=contract.id, source=source))
        value = _as_declared(value, contract.params.get("properties", {}).get(name, {}).get("type"))
        if arguments.setdefault(name, value) != value:
            return Refusal("invalid_argument", run.say("bound_argument", name=name))
        arguments[name] = value
    return None


def _as_declared(value: Any, kind: Any) -> Any:
    """A user's id arrives as text, even where the upstream counts its users."""
    if kind in ("integer", "number") and isinstance(value, str) and _INTEGER.fullmatch(value):
        return int(value)
    return str(value) if kind == "string" and type(value) is int else value


def check_credential(run: Run) -> Refusal | None:
    """Refuse a call that lacks its user's own credential. It never falls back to a shared one."""
    if lacks_credential(run):
        return Refusal("forbidden", run.say("needs_credential", upstream=run.target.upstream_name))
    return None


def lacks_credential(run: Run) -> bool:
    """Say whether the call needs its user's own credential, and does not have it."""
    upstream = run.found and run.found.upstream
    return bool(upstream and (upstream.per_user or run.call.own_credential) and not run.credential)
