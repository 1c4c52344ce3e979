"""What every reading of a request shares: its items, its conditions, and its score."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from functools import cached_property

from reach.parse.tasks.accounting import in_words, is_loose, leftovers
from reach.parse.tasks.answer_type import asked_noun
from reach.parse.tasks.comparisons import read_numbers
from reach.parse.tasks.conditions import Condition, Description
from reach.parse.tasks.debts import with_debts_as_held
from reach.parse.tasks.frame import HOP, MARK, Conversation, Frame, Item, cut_into_items
from reach.parse.tasks.lexicon import SYNONYM, Meaning, grammar_says
from reach.parse.tasks.linking import LinkedText, Span, matches
from reach.parse.tasks.naming import read_literals, read_mentions, read_names
from reach.parse.tasks.references import read_references
from reach.parse.tasks.relations import SHARED, read_related_names, shared_reference
from reach.parse.tasks.segments import Segment
from reach.parse.tasks.state_conditions import read_flags, read_states
from reach.parse.tasks.time_conditions import read_times
from reach.query.clauses import comparisons
from reach.query.schema import LABEL
from reach.query.tables import Tables
from reach.query.tokens import word_set
from reach.types.query import Clause
from reach.types.task import Link, Task

# What a word costs, beyond the worth that it would have had, if it matters and is left.
UNUSED = 0.3
# What it is worth that the first noun is the resource's; the router's belief; and each tie to others.
SUBJECT, PRIOR, CENTRAL = 0.2, 0.4, 0.005
# What it costs to take apart a phrase that is exactly some field, row or state.
BROKEN = 0.35
# A link of less quality than this is a guess, on which "nothing found" must not rest.
SURE = 0.78
# Few kinds of row can be in these states, so each says by itself what is asked about.
TELLING_STATES = ("overdue", "owe", "expired", "low_stock", "out_of_stock")


@dataclass(slots=True)
class Reading:
    """A task that a request may mean."""

    task: Task
    score: float
    links: list[Link]
    unused: list[str]
    # The request's items, and what each was used for.
    frame: Frame = field(repr=False)
    # The verb that opens the order is among the unused words: it is something that cannot be done.
    refused: bool = False
    # Conditions that count only if some row still fits, each with what it then adds to the score.
    optional: list[tuple[Clause, float]] = field(default_factory=list)
    # Words whose meaning as a condition was a guess.
    guessed: list[str] = field(default_factory=list)
    # The stretches of those conditions that may be something else, should no row fit.
    doubtful: list[Span] = field(default_factory=list)
    # Whether any word is the catalog's own or a row's.
    grounded: bool = True
    # A plain order about now, which a contract may let go without a preview.
    plain: bool = False
    # Some word is of the resource itself, and not only of those that it refers to.
    anchored: bool = True
    # Words that were passed over though unknown, or were linked only loosely.
    loose: list[str] = field(default_factory=list)
    # How far its score is ahead of the best reading with another task.
    margin: float = 1.0
    # For an order: no word names its verb, its kind of row or its field.
    vague: bool = False
    # For an order: other orders that its words fit about as well.
    rivals: list[Task] = field(default_factory=list)
    # How many rows fit it, if that was tried.
    found: int | None = None
    conditions: list[Condition] = field(default_factory=list, repr=False)
    # For an order that was read without heeding the vetoes: those that it breaks.
    broken: list[str] = field(default_factory=list)
    # The words that hedge an order, bound its value or put it off.
    qualifiers: list[str] = field(default_factory=list)
    # Once it has been weighed against the others: how likely it is, and whether that is too little.
    confidence: float | None = None
    is_doubted: bool = False

    @property
    def is_clean(self) -> bool:
        """Whether it uses every word, and rests on the catalog's own or on rows."""
        return self.grounded and not self.unused


@dataclass
class Reader:
    """Reads some segments of a text."""

    linked: LinkedText
    segments: Sequence[Segment]
    tables: Tables
    conversation: Conversation
    # The user's own row of a resource.
    me: Callable[[str], Clause | None]
    # Tokens that another reading takes.
    hidden: range = range(0)
    # A stretch that is not to be taken for a condition.
    relaxed: Span | None = None
    # Statements are read as the request proper is, and not as back-story.
    heeds_the_story: bool = False

    @cached_property
    def asked(self) -> Span | None:
        """The word for the kind of rows that is asked for."""
        return asked_noun(self.linked, self.segments)

    def scored(self, frame: Frame, rows: Description, task: Task, capabilities: list[str]) -> Reading:
        """The task with its conditions, scored by how much of the request it accounts for."""
        task = with_debts_as_held(rows, task)
        _take_the_subject(frame, task)
        _take_words_for_named_things(frame, rows, task)
        lexicon = self.linked.lexicon
        optional = [c for c in rows.conditions if c.optional and _may_lean_on(c, rows, task)]
        for item in (item for c in rows.conditions if c.optional and c not in optional for item in c.items):
            frame.take(item, "passed", quality=0) if item.soft else None
        left = leftovers(frame, capabilities, writes=bool(task.verb))
        pending = {id(item) for condition in optional for item in condition.items if item.soft}
        prior = max((self.conversation.priors.get(id, 0) for id in capabilities), default=0)
        score = (
            sum(item.gain for item in frame.items if id(item) not in pending) + frame.bonus + PRIOR * prior
        )
        score += CENTRAL * min(lexicon.centrality[frame.resource], 30) - UNUSED * sum(
            item.weight for item in left
        )
        score -= BROKEN * _broken_phrases(frame)
        where = tuple(condition.clause for condition in rows.required)
        unused = in_words(frame, left)
        used = [item for item in frame.items if item.role not in (None, "passed", "query") and not item.soft]
        # What a pronoun stands for is not optional, though it comes from back-story.
        leans = frame.has("he", "it", "them") and not any(
            c.identifies and not c.negated for c in rows.required
        )
        # Nor is a whole name, if it is all that keeps a write from other people's rows.
        unnamed = bool(task.verb) and not any(c.identifies or c.first.of("name") for c in rows.required)
        told = (c for c in optional if c.first.soft)
        needed = next(
            (
                c
                for c in told
                if (leans and (c.identifies or _names_a_person(frame, c)))
                or (unnamed and c.first.best("name") > 0.9)
            ),
            None,
        )
        return Reading(
            task.model_copy(
                update={
                    "query": task.query.model_copy(
                        update={"where": (*where, *([needed.clause] if needed else ()))}
                    )
                }
            ),
            score + (_worth(needed) if needed else 0),
            [*frame.links(), *(Link(text=words, role="unused") for words in unused)],
            unused,
            frame,
            conditions=rows.conditions,
            refused=_is_refused(frame, task, left) or _opens_with_an_unknown_verb(rows, left),
            optional=[
                (c.clause, _worth(c))
                for c in sorted(optional, key=lambda c: not c.identifies)
                if c is not needed
            ],
            loose=in_words(frame, [item for item in frame.items if is_loose(frame, item)]),
            guessed=in_words(
                frame,
                [
                    item
                    for item in used
                    if (item.quality < SURE and item.role in ("row", "condition"))
                    or (item.role == "condition" and item.of("code") and item.best("code") <= SYNONYM)
                    or (item.role == "condition" and item.of("code") and item.best("field") > 0.8)
                    or any(c.guessed and item in c.items for c in rows.conditions)
                ],
            ),
            doubtful=[
                (item.start, item.end)
                for condition in rows.required
                for item in condition.items
                if item.best("resource", "field", "light", "verb") > 0.6
                and item.best("name", "code") > 0
                and item.quality < 0.9
            ],
            grounded=any(
                item.best("resource", "field", "code", "name", "verb") > 0.5 or item.role == "row"
                for item in used
            )
            or any(item.role == "query" and item.best("field") > SURE for item in frame.items)
            or any(c.identifies or c.first.mark(*TELLING_STATES) for c in rows.conditions)
            or (bool(used) and frame.has("in_stock"))
            or (bool(used) and (prior > 0.3 or bool(task.verb) or frame.has("who", "contents"))),
        )

    def frame_for(self, resource: str, verb_id: str | None) -> Frame:
        """The request, cut into the items that suit a resource and perhaps one of its verbs."""
        schema = self.tables.schema
        hops = dict(schema.hops_from(resource))
        arguments = schema.arguments(resource, verb_id) if verb_id else {}
        for target in filter(None, map(schema.target, arguments.values())):
            hops = dict.fromkeys(schema.routes_from(target.id), 2) | {target.id: 1} | hops
        texts = [a for a in arguments.values() if a.type == "string" and not (a.codes or a.refers_to)]
        titled = any(a.field in schema.resources[resource].label and a.required for a in texts)
        prose = any(a.format == "prose" and (a.required or not titled) for a in texts)

        def worth(meaning: Meaning) -> float:
            if meaning.kind == "text":
                return meaning.quality * (
                    meaning.name == "quote" or (prose if meaning.name == "prose" else titled)
                )
            if meaning.kind in ("mark", "light", "ordinal"):
                return 0.55 if meaning.kind == "light" else MARK - 0.25 * (meaning.name == "action")
            if meaning.kind == "number" and meaning.data.upper and verb_id:
                return 0.7
            if meaning.kind == "verb":
                return meaning.quality if (meaning.resource, meaning.name) == (resource, verb_id) else 0.01
            if meaning.verb and (meaning.resource, meaning.verb) != (resource, verb_id):
                return 0
            if meaning.resource and meaning.resource not in hops:
                if meaning.kind == "name" and meaning.name == LABEL:
                    return (meaning.quality - SHARED) * bool(
                        shared_reference(schema, resource, meaning.resource)
                    )
                return 0.3 * (meaning.kind == "resource" and resource in schema.routes_from(meaning.resource))
            return meaning.quality - HOP * hops.get(meaning.resource, 0)

        items = [i for i in cut_into_items(self.linked, self.segments, worth) if i.start not in self.hidden]
        for item in items:
            item.soft &= item.segment.withheld or not self.heeds_the_story
            if (item.start, item.end) == self.relaxed:
                item.meanings = [m for m in item.meanings if m.kind in ("resource", "field", "light", "verb")]
            if item.gives_the_order and item.mark("action") and item.segment.mood == "order":
                item.meanings = [
                    m for m in item.meanings if _may_open_an_order(m, item, resource, verb_id, self.linked)
                ]
        frame = Frame(self.linked, self.tables, self.conversation, resource, items)
        frame.asks = verb_id is None
        return frame


def subject_words(frame: Frame) -> list[Item]:
    """The words of the request proper that name its resource."""
    return [
        item for item in frame.items if not item.soft and frame.names_resource(item, frame.resource) > 0.4
    ]


def describe(rows: Description, *, implied: bool) -> None:
    """Read every condition: those of the request proper, and then those that back-story offers."""
    frame = rows.frame
    read_mentions(rows)
    items = list(frame.free())
    _pass_over_widenings(frame)
    read_names(rows, items)
    read_related_names(rows, items)
    read_literals(rows, items)
    read_times(rows, items)
    read_numbers(rows, items)
    read_states(rows)
    read_flags(rows, items)
    soft = list(frame.free(soft=True))
    read_names(
        rows,
        [
            item
            for item in soft
            if item.best("name") > (0.7 if item.best("light", "mark", "field", "resource", "verb") else 0.5)
        ],
    )
    if frame.has("it", "them") and not any(item.role == "action" for item in frame.items):
        read_names(rows, [item for item in soft if item.best("code") > 0.85])
    read_times(rows, soft)
    read_numbers(
        rows,
        [
            item
            for item in soft
            if any(other.mark("hash") or other.of("resource") for other in frame.before(item))
        ],
    )
    read_references(
        rows,
        implied=implied
        and not any(c.identifies and c.first.segment.mood != "exception" for c in rows.conditions),
    )


def _pass_over_widenings(frame: Frame) -> None:
    """ "All branches" or "the closed ones too", after a request, only says that none is left out."""
    for item in frame.free(soft=None):
        lead = frame.linked.low(item.segment.start, item.start)
        is_last = item.segment.start and not frame.linked.weight(item.end, item.segment.end)
        if item.segment.widens:
            frame.take(item, "passed", quality=0)
        elif is_last and matches("widening", lead) and item.best("name", "code", "time") < 0.9:
            for each in (*frame.before(item, 2), item):
                frame.take(each, "query", "all", 0.6)


def _broken_phrases(frame: Frame) -> int:
    """How many exact phrases of several words a reading uses in pieces."""
    used = [item for item in frame.items if item.role in ("row", "condition", "field", "query", "value")]
    broken = 0
    for (start, end), found in frame.linked.meanings.items():
        if end - start > 1 and any(m.kind in ("field", "name", "code") and m.quality > 0.95 for m in found):
            pieces = [
                i for i in frame.items if start <= i.start and i.end <= end and i.end - i.start < end - start
            ]
            broken += len(pieces) > 1 and all(piece in used for piece in pieces)
    return broken


def _take_words_for_named_things(frame: Frame, rows: Description, task: Task) -> None:
    """ "The repo" and "the label" say nothing more once a repository or a label is named."""
    schema = frame.schema
    paths = [part.field or "" for part in comparisons(c.clause for c in rows.conditions)]
    arguments = schema.arguments(frame.resource, task.verb) if task.verb else {}
    fields = {
        *paths,
        *(path.removesuffix(f".{LABEL}") for path in paths),
        *(arguments[name].field for name in task.values),
    }
    reached = {step.resource.id for path in paths for step in schema.steps(frame.resource, path)}
    for value in task.values.values():
        inner = [part.field or "" for part in comparisons(value.of.query.where)] if value.of else []
        reached |= (
            {step.resource.id for path in inner for step in schema.steps(value.of.resource, path)}
            if value.of
            else set()
        )
    if task.verb and schema.verb(frame.resource, task.verb).set:
        fields |= schema.verb(frame.resource, task.verb).set.keys()
    for item in list(frame.free()):
        named = max((frame.names_resource(item, id) for id in reached), default=0)
        quality = max([named, *(q for q, path, _ in frame.paths(item, frame.resource) if path in fields)])
        if quality > 0.4 and not (item.gives_the_order and item.mark("action")):
            frame.take(item, "resource", quality=quality - 0.1)


def _names_a_person(frame: Frame, condition: Condition) -> bool:
    """Whether "she" may be the one that it names, in a field that holds people's names as text."""
    is_of_people = "person" in frame.schema.kinds(frame.resource, condition.path)
    return is_of_people and frame.has("he") and bool(condition.first.of("name"))


def _worth(condition: Condition) -> float:
    return sum(item.gain for item in condition.items if item.soft) or 0.1


def _may_lean_on(condition: Condition, rows: Description, task: Task) -> bool:
    """Back-story narrows a write's row; a read takes from it only a name that the read itself lacks."""
    if not any(item.soft for item in condition.items):
        return True
    points_back = rows.frame.has("it", "he", "them")
    named = any(c.identifies and not c.negated for c in rows.required)
    if condition.negated or rows.is_pinned:
        return False
    if task.verb:
        return points_back or not (task.many and named)
    if not points_back and not any(
        item.place > condition.last.place for item in rows.frame.items if not item.soft
    ):
        # What is told after a question says why it is asked.
        return False
    names = condition.identifies or condition.first.best("name", "code" if points_back else "name") > 0.85
    names |= _names_a_person(rows.frame, condition)
    return names and (points_back or (not named and (bool(task.query.fields) or not rows.required)))


def _may_open_an_order(
    meaning: Meaning, item: Item, resource: str, verb_id: str | None, linked: LinkedText
) -> bool:
    """A verb that opens an order is a noun as well only if it is exactly one, and takes no object."""
    if meaning.kind not in ("field", "name", "resource") or (verb_id and meaning.resource == resource):
        return True
    following = linked.tokens[item.end].text if item.end < item.segment.end else ""
    noun_follows = (
        linked.best_at(item.end, item.end + 1, "resource", "name") > 0.7 and meaning.kind == "field"
    )
    return (
        meaning.quality > (0.9 if meaning.kind == "resource" else 0.8)
        and not verb_id
        and not noun_follows
        and (
            not linked.best_at(item.end, item.end + 1, "number")
            or (meaning.quality > 0.95 and item.end + 1 == len(linked.tokens))
        )
        and following not in word_set("marks.before_an_object") | {'"'}
        and (meaning.kind != "field" or linked.best_at(item.start, item.end, "verb") < 0.9)
    )


def _take_the_subject(frame: Frame, task: Task) -> None:
    """The resource's own word. In a question, so is the verb that makes one: "what did I log?"."""
    nouns = [
        item
        for item in frame.items
        if not item.soft
        and frame.linked.best_at(item.start, item.end, "resource") > 0.55
        and item.role in (None, "action")
    ]
    made_by = {
        id for id, verb in frame.schema.resources[frame.resource].verbs.items() if verb.kind == "create"
    }
    for item in list(frame.free(soft=None)):
        if quality := frame.names_resource(item, frame.resource):
            frame.take(item, "resource", frame.resource, quality if not item.soft or not nouns else 0.1)
            # In "the classic plan" the noun only says what kind of name that is.
            tags = any(o.role == "row" and o.target == LABEL for o in frame.around(item, 1))
            frame.bonus += (
                SUBJECT * quality * (1 if item in nouns[:1] and not tags else 0.3 * (item in nouns[:2]))
            )
        elif (
            not task.verb
            and not item.gives_the_order
            and frame.previous_word(item) not in word_set("marks.after_a_description")
            and any(
                m.resource == frame.resource and m.name in made_by and m.quality > 0.5
                for m in item.of("verb")
            )
        ):
            frame.take(item, "resource", frame.resource, 0.8)


def _opens_with_an_unknown_verb(rows: Description, left: list[Item]) -> bool:
    """ "Shelve ticket 2" is not answered by showing the ticket."""
    first, said = left[0] if left else None, rows.frame.text(left[0]) if left else ""
    opens = first is not None and first.start == 0 and not first.meanings and first.segment.mood == "fragment"
    return opens and rows.is_pinned and said.isascii() and not grammar_says("is_inflected", said)


def _is_refused(frame: Frame, task: Task, left: list[Item]) -> bool:
    """Whether what is left is an order, or a thing to change, that the system does not have."""
    if any(item.gives_the_order and (item.mark("action") or item.of("verb")) for item in left):
        return True
    known = any(frame.linked.best_at(item.start, item.end, "resource", "field") > 0.7 for item in left)
    generic = not any(item.role == "action" and item.best("verb") > 0.7 for item in frame.items)
    unknown = any(not item.of("number") and not item.of("time") and not item.of("mark") for item in left)
    return bool(task.verb) and (known or (generic and unknown))
