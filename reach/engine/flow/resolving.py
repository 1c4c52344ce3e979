"""Give each goal that refers to a result that result, once it is there. It is then fixed in the plan."""

from dataclasses import dataclass
from typing import Any

from reach import lang
from reach.catalog import Catalog, Contract
from reach.clauses import split_clauses
from reach.engine.flow.arguments import key_argument, text_argument, text_argument_of_task
from reach.engine.flow.references import BackReference, find_each_of, find_mention, requests_for_each
from reach.engine.flow.results import has_result, result_of
from reach.engine.session.records import Ask, Session
from reach.parse import read_answer
from reach.plan.attachments import for_a_peer, holding, item_label, within_budget
from reach.plan.lookups import as_declared
from reach.privacy.results import masked_data
from reach.privacy.spellings import MASK
from reach.reply import Phrasebook
from reach.rows import field_of
from reach.types.collaboration import ATTACHMENT, Attachment, FanoutItem, RecentResults, Reference
from reach.types.intent import Parse
from reach.types.plan import Goal, GoalOutcome, Progress
from reach.types.request import RequestContext
from reach.types.task import Task, Value
from reach.words import terms

# A session keeps more of a list than one message carries, since a fan-out sends it a row at a time.
KEPT_BUDGETS = 4
# A longer answer is a pasted text, even if some of its words sound like a request.
LONGEST_REQUEST_CHARS = 120


def resolve_references(
    ask: Ask, next: Progress, session: Session, catalog: Catalog, ctx: RequestContext
) -> bool:
    """Resolve one goal's reference, if it can be. True if so: the plan must then be advanced again."""
    phrases = Phrasebook(catalog, ask.plan.language)
    recent = RecentResults(latest=ctx.attachment) if ctx.attachment else session.results
    for number, goal in enumerate(ask.plan.goals):
        contract = catalog.capabilities.get(goal.intent.action)
        if contract is None or (goal.reference and goal.reference.state != "pending"):
            continue
        if any(key.startswith(f"{number}/") for key in (*ask.plan.made, *ask.started)):
            continue
        resolver = _Resolver(goal, contract, next.outcomes[:number], recent, phrases, ctx)
        if (reference := resolver.reference(_words_of(goal, ask.plan.goals))) != goal.reference:
            goal.reference = reference
            _account_for(goal, reference.words if reference else "")
            return True
    return False


def carry_over(opened: Ask, new: Ask, catalog: Catalog) -> bool:
    """A look-up answers "What does that refer to?": the goals that waited move behind it. True if so."""
    routes = [catalog.routes.get(goal.intent.action) for goal in new.plan.goals]
    only_reads = all(route and not route.writes for route in routes)
    # What a plan has done is kept by its goals' places, which would change.
    can_move = not opened.plan.made and not any(goal.task for goal in opened.plan.goals)
    if not (_asks_what_is_meant(opened) and only_reads and can_move and not opened.ended):
        return False
    new.plan.goals += [goal.model_copy(update={"reference": None}) for goal in opened.plan.goals]
    return True


def take_as_text(opened: Ask, parse: Parse, catalog: Catalog, ctx: RequestContext) -> bool:
    """A message that is no request answers "What does that refer to?" with the text itself. True if so."""
    text = parse.original_query
    if not (opened.question and _asks_what_is_meant(opened)) or parse.small_talk or read_answer(text):
        return False
    if parse.decision != "out_of_scope" and "\n" not in text and len(text) <= LONGEST_REQUEST_CHARS:
        return False
    goal, given = opened.plan.goals[opened.question.goal], RecentResults(latest=Attachment(text=text))
    contract, phrases = catalog.capabilities[goal.intent.action], Phrasebook(catalog, opened.plan.language)
    goal.reference = _Resolver(goal, contract, [], given, phrases, ctx).reference(
        _words_of(goal, opened.plan.goals)
    )
    return True


def _account_for(goal: Goal, words: str) -> None:
    """The words that refer to a result have been used."""
    used = {left for left in (*goal.intent.unused, *goal.unresolved) if left.casefold() in words.casefold()}
    goal.intent.unused = [left for left in goal.intent.unused if left not in used]
    goal.unresolved = {left: role for left, role in goal.unresolved.items() if left not in used}


def _words_of(goal: Goal, goals: list[Goal]) -> str:
    """A goal's own part of the request. The tasks of one reading each have the whole of it as their text."""
    text = goal.intent.text
    sharing = [other for other in goals if other.intent.text == text]
    if not goal.task or len(sharing) == 1:
        return text
    pieces = split_clauses(text)
    own = (piece for piece, other in zip(pieces, sharing, strict=False) if other is goal)
    return next((text[piece.start : piece.end] for piece in own if len(pieces) == len(sharing)), "")


def _asks_what_is_meant(ask: Ask) -> bool:
    return ask.question is not None and ask.question.key == f"{ask.question.goal}/{ATTACHMENT}"


def remember_results(session: Session, outcomes: list[GoalOutcome], phrases: Phrasebook) -> None:
    """Keep what the user has just been shown. After a failure, "that" must not mean something older."""
    ended = [outcome for outcome in outcomes if outcome.state != "open"]
    # A result that could not be handed on is still what the user means when they try again.
    while (
        ended
        and ended[-1].goal.reference
        and ended[-1].calls
        and not any(c.envelope.ok for c in ended[-1].calls)
    ):
        ended.pop()
    if not ended:
        return
    contracts = [phrases.catalog.find(call.envelope.capability) for o in ended for call in o.calls]
    if any(contract and contract.returns.context == "one_shot" for contract in contracts):
        session.results = RecentResults()
        return
    found = _latest(ended, session.results, phrases) or RecentResults()
    source = found.source if found.source is session.results.source else _kept(found.source, phrases)
    session.results = RecentResults(latest=_kept(found.latest, phrases), source=source)


def _kept(result: Attachment | None, phrases: Phrasebook) -> Attachment | None:
    if result is None:
        return None
    tokens = KEPT_BUDGETS * phrases.catalog.settings.limits.context_tokens
    return within_budget(result, tokens, phrases.language)


def _latest(outcomes: list[GoalOutcome], before: RecentResults, phrases: Phrasebook) -> RecentResults | None:
    """The result of the last goal, or of the last few if none builds on another. None if one failed."""
    if not outcomes:
        return before
    start = len(outcomes) - 1
    builds_on = outcomes[start].goal.reference is not None
    while start and not builds_on and _belongs_with_the_next(outcomes[start - 1]):
        start -= 1
    if not all(map(has_result, outcomes[start:])):
        return None
    earlier = _latest(outcomes[:start], before, phrases) if builds_on else None
    if builds_on and not outcomes[start].calls:
        return earlier
    source = earlier and (earlier.source or earlier.latest)
    return RecentResults(latest=result_of(outcomes[start:], phrases), source=source)


def _belongs_with_the_next(outcome: GoalOutcome) -> bool:
    """A model has seen its failed reads, and gone on without them."""
    return outcome.goal.reference is None and (outcome.goal.intent.stage == 1 or has_result(outcome))


@dataclass(slots=True)
class _Resolver:
    """Works out one goal's reference, from the goals before it or else from the session."""

    goal: Goal
    contract: Contract
    earlier: list[GoalOutcome]
    recent: RecentResults
    phrases: Phrasebook
    ctx: RequestContext

    def reference(self, text: str) -> Reference | None:
        """None if the goal's words refer to no result."""
        goal, contract = self.goal, self.contract
        if not contract.delegates and goal.intent.stage == 2:
            return None
        if goal.task:
            return self._for_a_task(goal.task, text)
        text = str(goal.intent.target.get("text") or text) if contract.delegates else text
        if contract.delegates and len(requests := requests_for_each(text)) > 1:
            items = [
                FanoutItem(label=item_label(item), arguments={"text": words})
                for item, words in requests.items()
            ]
            return self._for_each(Reference(words="", each=True), items, None)
        mention = find_mention(text) or self._named_rows(text)
        argument, is_key = self._argument(text, mention) if mention else (None, False)
        if not mention or not argument:
            return None
        reference = Reference(words=text[mention.start : mention.end], argument=argument)
        reference.each = is_key or mention.kind == "each"
        if any(outcome.state == "open" for outcome in self.earlier):
            return reference
        found = _latest(self.earlier, self.recent, self.phrases)
        if found is None:
            return reference.model_copy(update={"state": "failed"})
        if found.latest is None:
            return self._with_nothing(reference, mention, is_key)
        if not reference.each:
            return self._whole(reference, found.latest)
        result = (
            found.source
            if found.source and found.source.rows and not _has_rows(found.latest)
            else found.latest
        )
        if is_key:
            return self._by_key(reference, result)
        return self._by_row(reference, result, text, mention)

    def _named_rows(self, text: str) -> BackReference | None:
        last = self.earlier[-1].goal.intent.action if self.earlier else None
        titles = [result.title for result in (self.recent.latest, self.recent.source) if result]
        return find_each_of(text, self.phrases.name(last) if last else " ".join(titles))

    def _schema(self, name: str) -> dict[str, Any]:
        return dict(self.contract.params.get("properties", {}).get(name, {}))

    def _argument(self, text: str, mention: BackReference) -> tuple[str | None, bool]:
        """The argument that takes the result, and whether it takes a key from each row."""
        contract, given = self.contract, self.goal.intent.target
        if contract.delegates:
            return ATTACHMENT, False
        if name := text_argument(contract, given, text, mention):
            return name, False
        # One row is the parser's to find, unless only the asking agent has seen it.
        is_list = mention.kind in ("each", "plural") or (self.ctx.attachment is not None and not self.earlier)
        return (key_argument(contract, given, text, mention) if is_list else None), True

    def _for_a_task(self, task: Task, text: str) -> Reference | None:
        """A task finds its own rows, so it takes only a text. With none, it asks for it."""
        mention = find_mention(text)
        name = mention and text_argument_of_task(task, self.phrases.catalog, text, mention)
        if not mention or not name or any(outcome.state == "open" for outcome in self.earlier):
            return None
        reference = Reference(words=text[mention.start : mention.end], argument=name, state="resolved")
        values = {other: value for other, value in task.values.items() if other != name}
        if (found := _latest(self.earlier, self.recent, self.phrases)) and found.latest:
            values[name] = Value(value=self._carrying(reference, found.latest)[0][name])
        self.goal.task = task.model_copy(update={"values": values})
        return reference

    def _with_nothing(self, reference: Reference, mention: BackReference, is_key: bool) -> Reference | None:
        """A tool's missing key is looked up or asked for, as any other is."""
        if is_key or not mention.sure or self.ctx.handoff:
            return None
        self.goal.intent.target.pop(reference.argument, None)
        return reference.model_copy(update={"state": "missing"})

    def _whole(self, reference: Reference, result: Attachment) -> Reference:
        if result.data == [] and self.contract.delegates:
            return reference.model_copy(update={"state": "empty"})
        arguments, note = self._carrying(reference, result)
        return reference.model_copy(
            update={"state": "resolved", "items": [FanoutItem(arguments=arguments)], "note": note}
        )

    def _carrying(self, reference: Reference, result: Attachment) -> tuple[dict[str, Any], str | None]:
        """The argument that holds a result, and what to tell the user if it does not hold it all."""
        if not self.contract.delegates:
            self.goal.intent.target.pop(reference.argument, None)
            self.goal.confirm = True
            # The text says for itself how many rows it shows.
            result = Attachment(
                text=result.text or result.as_text(), trimmed=None if result.data else result.trimmed
            )
        result = for_a_peer(result, self.phrases.catalog, self.phrases.language)
        note = result.trimmed and self._say("handed_on_in_part", trimmed=result.trimmed)
        return {reference.argument: result.as_text()}, note

    def _by_row(
        self, reference: Reference, result: Attachment, text: str, mention: BackReference
    ) -> Reference:
        rows = (
            result.rows if result.rows is not None else [result.text if result.data is None else result.data]
        )
        one = f"{text[: mention.start]}{self._say('one_item')}{text[mention.end :]}"
        items = []
        for row in rows[: self.phrases.catalog.settings.limits.max_calls]:
            arguments, note = self._carrying(reference, holding(row, result.title))
            reference.note = reference.note or note
            arguments |= {"text": one} if self.contract.delegates else {}
            items.append(FanoutItem(label=self._label(row), arguments=arguments))
        return self._for_each(reference, items, result)

    def _by_key(self, reference: Reference, result: Attachment) -> Reference | None:
        name, lookup = reference.argument, self.contract.lookup.get(reference.argument)
        field = (lookup and lookup.value) or name
        is_one = isinstance(result.data, dict) and field_of(result.data, field) is not None
        rows = [result.data] if is_one else result.rows
        if (
            rows is None
            or not self._are_its_rows(field, result)
            or any(field_of(r, field) in (None, MASK) for r in rows)
        ):
            return None
        items = [
            FanoutItem(
                label=self._label(row),
                arguments={name: as_declared(field_of(row, field), self._schema(name))},
            )
            for row in rows
        ]
        return self._for_each(reference, items, result)

    def _are_its_rows(self, field: str, result: Attachment) -> bool:
        """Every kind of row has an `id`, so a bare name fits only a list that is named like the tool."""
        return len(terms(field)) > 1 or not set(terms(result.title)).isdisjoint(terms(self.contract.id))

    def _for_each(
        self, reference: Reference, items: list[FanoutItem], result: Attachment | None
    ) -> Reference:
        most = self.phrases.catalog.settings.limits.max_calls
        total = max(len(items), (result.total or len(result.rows or ())) if result else 0)
        items, note = items[:most], reference.note
        if total > len(items):
            note = self._say("items_left_out", shown=len(items), total=total)
        elif result and result.trimmed:
            note = self._say("items_unknown", shown=len(items))
        state = "resolved" if items else "empty"
        return reference.model_copy(update={"state": state, "items": items, "note": note})

    def _label(self, row: Any) -> str:
        return item_label(masked_data(row, self.phrases.catalog))

    def _say(self, key: str, **values: Any) -> str:
        return lang.message(f"agents.{key}", self.phrases.language).format(**values)


def _has_rows(result: Attachment) -> bool:
    return result.data is not None and result.rows is not None
