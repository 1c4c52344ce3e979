"""Whether stage 1 may answer a request alone, when there is a model that could read it."""

from datetime import datetime

from reach.assist.gaps import leftover_words
from reach.assist.literal import is_literal
from reach.catalog import Catalog
from reach.types.intent import Intent, Parse
from reach.words import terms

# A reading must be better than the best other one by this much of a word's worth.
LEAST_MARGIN = 0.05


def is_left_open(parse: Parse, catalog: Catalog, now: datetime) -> bool:
    """Whether stage 1 is unsure of a request, has not used all of it, or may have misread it."""
    if parse.small_talk:
        return False
    if parse.decision != "act" or parse.unused or parse.unserved:
        return True
    if sum(map(_is_linked_task, parse.intent_list)) > 1 or any(one.unsure for one in parse.intent_list):
        return True
    return not all(_may_stand(intent, catalog, now) for intent in parse.intent_list)


def has_a_task(parse: Parse) -> bool:
    """Whether the request's words were read as a task on a resource."""
    return any(map(_is_linked_task, parse.intent_list))


def _is_linked_task(intent: Intent) -> bool:
    # A task without links was not read from the words: it is the next page, or a read that failed.
    return bool(intent.task and intent.links)


def _may_stand(intent: Intent, catalog: Catalog, now: datetime) -> bool:
    if intent.task and not intent.links:
        # The read that failed served to link names, and the model may have no need of it.
        return intent.task.query.offset > 0
    if intent.task:
        return intent.margin >= LEAST_MARGIN and is_literal(intent, intent.task, catalog, now)
    route = catalog.routes[intent.action]
    if not catalog.resources or route.spec:
        return True
    # Beside resources, a single call is what the reader of tasks could make nothing of.
    taught = set(terms(" ".join(route.examples)))
    return taught.issuperset(terms(" ".join(leftover_words(intent.text, route, intent.target, now))))
