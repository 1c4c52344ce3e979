"""How far a model that is not trusted may change stage 1's reading. Its own confidence is ignored."""

from collections.abc import Collection, Mapping, Sequence
from typing import Any, NamedTuple

from reach.catalog import Catalog
from reach.parse.route import RoutedClause, decide
from reach.text import fold
from reach.types.intent import Intent, Parse
from reach.types.ranking import RouteCandidate


class Odds(NamedTuple):
    """A choice is evidence: it multiplies the odds that stage 1 gave."""

    over_rivals: float
    over_nothing: float


# A small model picks worse than stage 1 does, and nearly always picks something.
SMALL = Odds(over_rivals=4, over_nothing=1.5)
# It also repeats the reading that it is shown, right or wrong, so its agreement says little.
SMALL_AGREEING = Odds(over_rivals=1.5, over_nothing=1)
# Stage 1 can be blind to a wording, so nothing that is chosen is taken to be less likely than this.
LEAST_PRIOR = 0.02
MOST_CONFIDENCE = 0.98


def revised(priors: Mapping[str, float], chosen: Collection[str]) -> dict[str, float]:
    """Each action's probability once the model has chosen. To choose none is to say that none fits."""
    agrees = max(priors, key=priors.__getitem__) in chosen
    odds = SMALL_AGREEING if agrees else SMALL
    nothing = max(1 - sum(priors.values()), 0)
    weights = {
        id: max(prior, LEAST_PRIOR) if id in chosen else prior / odds.over_rivals
        for id, prior in priors.items()
    }
    against = sum(weight for id, weight in weights.items() if id not in chosen)
    against += nothing / odds.over_nothing if chosen else max(nothing, LEAST_PRIOR)
    total = against + sum(weights[id] for id in chosen)
    # Actions that are chosen together are not rivals.
    return {
        id: max(min(weight / (weight + against), MOST_CONFIDENCE), priors[id])
        if id in chosen
        else weight / total
        for id, weight in weights.items()
    }


def weighed(
    calls: Sequence[Intent], parse: Parse, priors: Mapping[str, float], catalog: Catalog, ambiguity: float
) -> list[Intent]:
    """Stage 1's intents, completed by the model's calls; none if that leaves the request unsure."""
    sure = [i for at, i in enumerate(parse.intent_list) if parse.decision == "act" or at != parse.unsure_at]
    sure = [] if parse.decision == "out_of_scope" else sure
    chosen = [id for id in dict.fromkeys(call.action for call in calls) if all(id != i.action for i in sure)]
    found = list(sure)
    if parse.decision != "act":
        known = {intent.action: intent for intent in (*parse.intent_list, *parse.options)}
        priors = dict.fromkeys(chosen, 0.0) | dict(priors) | {id: i.confidence for id, i in known.items()}
        if not chosen:
            return []
        belief = revised(priors, chosen)
        for id in chosen:
            rivals = [RouteCandidate(other, 0, p) for other, p in belief.items() if other not in chosen]
            clause = RoutedClause(
                "", 0, 0, id, belief[id], (RouteCandidate(id, 0, belief[id]), *rivals), ambiguity
            )
            if decide([clause], catalog).decision != "act":
                return []
        blank = Intent(action="", confidence=0, text=parse.original_query)
        found[parse.unsure_at : parse.unsure_at] = [
            known.get(id, blank).model_copy(update={"action": id, "confidence": belief[id], "stage": 2})
            for id in chosen
        ]
    intents = [filled for intent in found for filled in _filled(intent, found, calls, parse, catalog)]
    used = fold(str([intent.target for intent in intents]))
    return intents if all(fold(words) in used for words in parse.unused) and not parse.unserved else []


def _filled(
    intent: Intent, all_intents: Sequence[Intent], calls: Sequence[Intent], parse: Parse, catalog: Catalog
) -> list[Intent]:
    """Stage 1's rules are right more often than a small model, so its values stand."""
    route, found, targets = catalog.routes[intent.action], intent.target, []
    own = [call.target for call in calls if call.action == intent.action]
    if sum(other.action == intent.action for other in all_intents) > 1:
        own = [target for target in own if found and _within(found, target)]
    for proposed in own:
        if (target := found | _unclaimed(proposed, found, parse.original_query)) not in targets:
            targets.append(target)
    # A call that only repeats part of another is no second request.
    targets = [t for t in targets if not any(t is not other and _within(t, other) for other in targets)]
    return [
        intent.model_copy(
            update={
                "target": target,
                "missing": route.missing(target),
                "stage": intent.stage if target == found else 2,
                "requires_confirmation": route.writes,
                "unused": [],
            }
        )
        for target in targets or [found]
    ]


def _within(part: Mapping[str, Any], whole: Mapping[str, Any]) -> bool:
    return all(name in whole and whole[name] == value for name, value in part.items())


def _unclaimed(proposed: Mapping[str, Any], found: Mapping[str, Any], text: str) -> dict[str, Any]:
    """Words said once fill one argument. If the model gives them to two, neither can be believed."""
    new = {name: value for name, value in proposed.items() if name not in found}
    said = fold(text)
    claims = [fold(str(value)) for value in (*found.values(), *new.values()) if not isinstance(value, bool)]

    def is_contested(value: str) -> bool:
        rivals = [
            c
            for c in claims
            if c == value or (not value.isdigit() and not c.isdigit() and (c in value or value in c))
        ]
        return len(rivals) > max(said.count(value), 1)

    return {name: value for name, value in new.items() if not is_contested(fold(str(value)))}
