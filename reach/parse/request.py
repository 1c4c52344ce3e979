"""A request as intents: stage 1 from end to end."""

from datetime import datetime
from functools import cache

from reach.catalog.catalog import Catalog
from reach.parse.followup import follow_up
from reach.parse.intents import IntentDraft
from reach.parse.orders import misfit_in
from reach.parse.route import Routing
from reach.parse.shared_arguments import share_time_range, take_from, take_from_session
from reach.parse.small_talk import asks_for_something, small_talk_in
from reach.parse.values.normalized import blanked, normalize
from reach.parse.withholding import AffirmedRequest, route_asked
from reach.parse.wording import wording_of
from reach.types.intent import Intent, Parse, Recent, SmallTalk
from reach.types.ranking import Ranker


def parse_request(
    text: str, catalog: Catalog, ranker: Ranker, now: datetime, recent: Recent | None = None
) -> Parse:
    """Read a request. `now` is in the user's zone; the question for `clarify` is left to the caller."""
    reading = normalize(text)
    routed = cache(lambda: route_asked(reading, catalog, ranker))
    if recent and (intents := follow_up(reading, recent, catalog, now, lambda: routed()[0])):
        return Parse(
            original_query=text, decision="act", intent_list=_distinct(intents), unused=_unused_in(intents)
        )
    routing, asked = routed()
    if (kind := small_talk_in(text)) and not _catalog_takes(kind, text, routing, catalog):
        return Parse(original_query=text, decision="out_of_scope", small_talk=kind)
    parse = Parse(original_query=text, decision=routing.decision, withheld=asked.actions)
    if routing.decision == "out_of_scope":
        return parse
    parse.unserved = [words for words in routing.unserved if asks_for_something(words)]
    outside = blanked(text, [(clause.start, clause.end) for clause in routing.clauses])
    drafts = [
        IntentDraft(wording_of(catalog, c.action), c.text, c.confidence, now, outside)
        for c in routing.clauses
    ]
    share_time_range(drafts, text)
    for at, draft in enumerate(drafts):
        intents = _completed(draft, at, routing, asked, recent)
        if routing.decision == "clarify" and at == routing.unsure_at:
            # The option that the user picks takes the place of one intent.
            parse.unsure_at, intents = len(parse.intent_list), [_as_one(intents, draft)]
            for option in routing.clauses[at].options:
                if len(drafts) == 1 and (option.id, option.confidence) == (
                    routing.clauses[0].action,
                    draft.confidence,
                ):
                    # It has just been read.
                    parse.options.append(intents[0].model_copy(deep=True))
                    continue
                other = IntentDraft(
                    wording_of(catalog, option.id), routing.clauses[at].text, option.confidence, now, outside
                )
                parse.options.append(_as_one(_completed(other, at, routing, asked, recent), other))
            parse.intent_list += intents
        else:
            parse.intent_list = _distinct(parse.intent_list + intents)
    parse.withheld = [
        action
        for action in parse.withheld
        if all(i.action != action for i in (*parse.intent_list, *parse.options))
    ]
    if asked.withheld:
        # Whatever was refused beside it, this is no plain order.
        parse.intent_list = [_to_be_previewed(intent, catalog) for intent in parse.intent_list]
    parse.unused = _unused_in(parse.intent_list)
    if len(drafts) == 1 and drafts[0].wording.does_something and drafts[0].wording.route.contracts:
        _note_misfit(parse, drafts[0], catalog)
    return parse


def _to_be_previewed(intent: Intent, catalog: Catalog) -> Intent:
    return intent.model_copy(update={"plain": not wording_of(catalog, intent.action).runs_unseen})


def _note_misfit(parse: Parse, draft: IntentDraft, catalog: Catalog) -> None:
    """Mark an order that neither the best action nor any of its rivals would carry out."""
    wordings = [wording_of(catalog, option.action) for option in parse.options] or [draft.wording]
    if any(contract.delegates for wording in wordings for contract in wording.route.contracts):
        return
    verbs = [misfit_in(draft.context.text, wording) for wording in wordings]
    if verbs[0] and (all(verbs) or parse.decision == "act"):
        parse.misfit, parse.unused = draft.text.strip(), list(dict.fromkeys([verbs[0], *parse.unused]))


def _unused_in(intents: list[Intent]) -> list[str]:
    return list(dict.fromkeys(words for intent in intents for words in intent.unused))


def expand_option(option: Intent, catalog: Catalog, now: datetime) -> list[Intent]:
    """The option that the user picked, once for each value if its words list several: "A and B"."""
    listed = IntentDraft(wording_of(catalog, option.action), option.text, option.confidence, now).intents()
    # An option that has been stored has lost what only the parser knows of it.
    if len(listed) == 1:
        left = {
            words: role for words, role in listed[0].unresolved.items() if option.target == listed[0].target
        }
        return [option.model_copy(update={"unresolved": left, "plain": listed[0].plain})]
    intents = [intent.model_copy(update={"target": option.target | intent.target}) for intent in listed]
    missing = catalog.routes[option.action].missing
    return [intent.model_copy(update={"missing": missing(intent.target)}) for intent in intents]


def _completed(
    draft: IntentDraft, at: int, routing: Routing, asked: AffirmedRequest, recent: Recent | None
) -> list[Intent]:
    """The nearest words that the clause can mean come first, and the session last."""
    action = draft.wording.route.id
    earlier = [clause.text for clause in reversed(routing.clauses[max(at - 3, 0) : at])]
    # What was forbidden for an action is no object for that same action.
    withheld = [
        _object_of(asked.text.raw[negated.head : negated.end], named, asked.catalog)
        for negated, named in asked.withheld[:3]
        if named != action or negated.kind not in ("forbids", "declines")
    ]
    # "Cancel and refund OD1"
    later = [clause.text for clause in routing.clauses[at + 1 : at + 2] if len(draft.text.split()) <= 2]
    if any(take_from(draft, words) for words in (*earlier, *withheld, *later)) or not recent:
        return draft.intents()
    return [intent for each in take_from_session(draft, recent) for intent in each.intents()]


def _object_of(words: str, action: str | None, catalog: Catalog) -> str:
    return blanked(words, wording_of(catalog, action).spans_in(normalize(words).low)) if action else words


def _as_one(intents: list[Intent], draft: IntentDraft) -> Intent:
    return intents[0] if len(intents) == 1 else draft.intent()


def _distinct(intents: list[Intent]) -> list[Intent]:
    """Two intents with no arguments are still two if their words differ: "the kettle", "the chair"."""
    kept: dict[str, Intent] = {}
    for intent in intents:
        words = intent.text if intent.missing or not intent.target else ""
        kept.setdefault(repr((intent.action, intent.target, intent.time_range, words)), intent)
    return list(kept.values())


def _catalog_takes(kind: SmallTalk, text: str, routing: Routing, catalog: Catalog) -> bool:
    if routing.decision == "out_of_scope":
        return False
    wording = wording_of(catalog, routing.clauses[0].action)
    if wording.has_example(lambda example: small_talk_in(example.raw) == kind):
        return True
    return routing.decision == "act" and (wording.is_named_in(text) or not wording.runs_here)
