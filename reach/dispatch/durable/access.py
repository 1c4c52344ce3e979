"""Who may see a stored call, and who may decide it."""

from reach.dispatch.call import CallRecord
from reach.errors import ForbiddenError, NotFoundError
from reach.types.event import Event
from reach.types.request import Identity

# A caller, and its user.
CallerAndUser = tuple[str, str | None]


def no_such_call() -> NotFoundError:
    """Make the error for a call that is missing, or is another's."""
    return NotFoundError("There is no such call for this caller and user.")


def name_of(who: Identity) -> str:
    """Return an identity's name for the log."""
    return f"{who.caller}/{who.user}" if who.user else who.caller


def may_read(event: Event, who: Identity) -> bool:
    """Say whether an identity may read a call's events.

    Within one caller, users are kept apart even if the caller is an admin.
    """
    if event.caller == who.caller:
        return event.user == who.user
    return who.has_role("admin") and who.user in (None, event.user)


def is_approver(who: Identity) -> bool:
    """Say whether an identity may decide others' calls."""
    return who.can_confirm and who.has_role("approver")


def require_approver(who: Identity) -> None:
    """Raise `ForbiddenError` unless the identity is an approver."""
    if not is_approver(who):
        raise ForbiddenError("Only a caller with the role `approver` can do this.")


def asked_for(asker: CallerAndUser, who: Identity) -> bool:
    """Say whether a call is this identity's own. A caller can name any user, so all its calls are."""
    caller, user = asker
    return who.caller == caller or (who.user is not None and who.user == user)


def require_decider(call: CallRecord, who: Identity) -> None:
    """Raise `ForbiddenError` unless this approver may decide this call."""
    if asked_for((call.owner.caller, call.owner.user), who):
        raise ForbiddenError("A call cannot be decided by the one who asked for it.")
    if not call.was_listed:
        raise ForbiddenError("This call does not wait for an approver.")
