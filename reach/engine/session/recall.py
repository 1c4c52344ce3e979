"""What a session keeps of a turn, so that the next one can lean on it."""

from reach.catalog import Catalog
from reach.engine.session.records import Session
from reach.parse import place_in_list
from reach.plan import identifiers_in, rows_in
from reach.privacy.asks import sensitive_in, without
from reach.types.answer import Answer
from reach.types.envelope import Envelope
from reach.types.plan import Goal, Option, Progress

MAX_ENTITIES = 20
MAX_LISTED = 20


def remember(
    session: Session, answer: Answer, next: Progress, chosen: list[Option], catalog: Catalog
) -> None:
    """Keep what a follow-up may lean on: the answer's intents, its last list, and the identifiers in play."""
    hidden = sensitive_in(answer.intent_list, catalog)
    session.last = [without(intent, hidden) for intent in answer.intent_list]
    session.last_ask = answer.id
    session.next_page = None
    for call in (call for outcome in next.outcomes for call in outcome.calls):
        remember_list(session, call.envelope)
    named: dict[str, str | int] = {}
    for record in [option.row for option in chosen] + [
        c.envelope.data for o in next.outcomes for c in o.calls
    ]:
        named |= identifiers_in(record, {})
    for intent in session.last:
        if route := catalog.routes.get(intent.action):
            named |= identifiers_in(intent.target, route.params)
    named = {name: value for name, value in named.items() if str(value) not in hidden}
    if not named:
        return
    # Once the talk moves to another thing, the old one's identifiers must not stand in for its own.
    same_thing = named.items() & session.entities.items() and all(
        session.entities.get(name, value) == value for name, value in named.items()
    )
    session.entities = dict(list((session.entities | named if same_thing else named).items())[-MAX_ENTITIES:])
    labels = session.labels | {
        str(value): option.label for option in chosen for value in identifiers_in(option.row, {}).values()
    }
    session.labels = {
        str(value): labels[str(value)] for value in session.entities.values() if str(value) in labels
    }


def remember_list(session: Session, envelope: Envelope) -> None:
    """Keep the identifiers of the rows that were shown, and the token of the next page."""
    rows = rows_in(envelope.data)
    if len(rows) > 1 and any(listed := [identifiers_in(row, {}) for row in rows[:MAX_LISTED]]):
        session.listed = listed
    session.next_page = (envelope.trimmed or {}).get("page_token")


def row_pointed_at(text: str, session: Session) -> dict[str, str | int]:
    """The identifiers of "the second one" in the last list that the user was shown."""
    place = place_in_list(text, len(session.listed))
    return {} if place is None else session.listed[place]


def the_other_one(session: Session, catalog: Catalog) -> Goal | None:
    """The last request again, for another row; or else the next thing that it might have meant."""
    intent = session.last[-1] if session.last else None
    route = catalog.routes.get(intent.action) if intent else None
    named = identifiers_in(intent.target, route.params) if intent and route else {}
    row_was_picked = any(str(id) in session.labels for id in named.values())
    if session.runners_up and not row_was_picked:
        return Goal(intent=session.runners_up.pop(0), confirm=True)
    if not intent or not named:
        return None
    target = {name: value for name, value in intent.target.items() if name not in named}
    # The words and the period led to the wrong row, so they no longer narrow.
    again = intent.model_copy(update={"target": target, "time_range": None})
    return Goal(intent=again, not_these=list(map(str, named.values())), confirm=True)
