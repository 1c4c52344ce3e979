"""What the network is told of a reading as a whole: its task, and what that would come to."""

from collections.abc import Iterator

from reach.parse.rereading.candidates import Candidate
from reach.parse.rereading.word_features import Features, of_an_attribute, size
from reach.parse.tasks.order_verbs import is_signed
from reach.query.clauses import paths_in
from reach.query.values import as_number
from reach.rows import field_of
from reach.types.query import Query

# The marks that tell a step from a new value, and which way it goes.
_WAYS = ("increase", "decrease", "to", "off")
# The marks that tell what kind of answer a question wants.
_ASKING = ("count", "how_much", "sum", "avg", "most", "least", "owe", "when", "who", "where", "which", "read")
# The rows that show whether a field is filled.
MAX_SAMPLED = 20


def of_a_task(candidate: Candidate) -> Features:
    """Nothing here says whether the rules chose it, since they were mended on most of the fit's jobs."""
    own = _of_an_order(candidate) if candidate.reading.task.verb else _of_a_question(candidate)
    return tuple(dict.fromkeys([*_of_any_task(candidate), *_as_routed(candidate), *own]))


def _of_any_task(candidate: Candidate) -> Iterator[str]:
    reading, trial = candidate.reading, candidate.trial
    task, frame, writes = reading.task, reading.frame, bool(reading.task.verb)
    kind = candidate.kind
    roles = [item.role for item in frame.items]
    is_implied = (c.identifies and c.first.role != "row" for c in reading.conditions)
    yield f"kind={kind}"
    yield f"state={trial.state}"
    yield f"rows={writes}.{size(len(trial.rows))}"
    yield f"share={writes}.{min(4 * len(trial.rows) // (len(frame.tables.seen(task.resource)) or 1), 4)}"
    yield f"conditions={writes}.{min(len(task.query.where), 4)}"
    yield f"left={writes}.{min(roles.count(None), 4)}"
    yield f"follows_up={bool(frame.conversation.base)}"
    yield f"grounded={reading.grounded}.{reading.anchored}.{reading.refused}"
    yield f"other_unused={bool(reading.unused) and None not in roles}"
    yield f"leans={any(is_implied)}"
    yield from (f"with={kind}.{role}" for role in roles)
    yield from (f"of_kind={name}" for name in sorted(frame.schema.kinds(task.resource, "")))
    yield from (f"sign={sign}" for sign in candidate.signs if not sign.startswith("rival"))
    for age, referent in enumerate(frame.conversation.referents[:-3:-1]):
        yield f"referent={age}.{referent.focus.resource == task.resource}.{size(len(referent.focus.rows))}"


def _as_routed(candidate: Candidate) -> Iterator[str]:
    """The router's belief, which knows the catalog's examples and what words mean."""
    task, frame, own = candidate.reading.task, candidate.reading.frame, candidate.capabilities
    priors, of_its_kind = frame.conversation.priors, frame.schema.resources[task.resource].capabilities
    beliefs = {
        "it": [p for id, p in priors.items() if id in own],
        "its_kind": [p for id, p in priors.items() if id in of_its_kind],
        "another": [p for id, p in priors.items() if id not in own],
    }
    for name, some in beliefs.items():
        bounds = (bound for bound in (0.01, 0.05, 0.15, 0.3, 0.5, 0.7, 0.85) if max(some, default=0) > bound)
        yield from (f"routed_to={name}.{bool(task.verb)}.{bound}" for bound in bounds)
    yield f"routed_first={max(beliefs['it'], default=0) > max(beliefs['another'], default=0)}"


def _of_an_order(candidate: Candidate) -> Iterator[str]:
    reading, task = candidate.reading, candidate.reading.task
    verb = reading.frame.schema.verb(task.resource, task.verb or "")
    arguments = reading.frame.schema.arguments(task.resource, task.verb or "")
    said = {item.target for item in reading.frame.items if item.role == "value"}
    asked = reading.frame.conversation.answered
    yield f"verb_sets={bool(verb.set)}.{bool(verb.row)}"
    yield f"given={verb.kind}.{min(len(task.values), 4)}"
    yield f"many={task.many}.{size(len(candidate.trial.calls))}"
    yield f"only_if={bool(task.only_if)}"
    yield f"qualified={bool(reading.qualifiers)}"
    yield from (f"veto={name}" for name in reading.broken)
    for name, argument in arguments.items():
        form = f"{argument.format or argument.type}.{bool(argument.refers_to or argument.codes)}"
        if (value := task.values.get(name)) is None:
            yield from [f"unfilled={form}"] * (verb.kind != "update")
            continue
        yield f"sets={form}.{value.how}"
        if isinstance(value.value, int | float) and not isinstance(value.value, bool):
            ways = "+".join(mark for mark in _WAYS if reading.frame.has(mark))
            yield f"way={value.how}.{is_signed(name, argument)}.{value.value < 0}.{ways}"
        if asked and asked.resource == task.resource and asked.query.fields:
            yield f"was_asked_about={argument.field in asked.query.fields[:1]}"
        if name not in said:
            yield f"unsaid={form}.{bool(value.of)}.{value.value is False}"
    yield from _of_a_change(candidate) if candidate.trial.rows else ()


def _of_a_change(candidate: Candidate) -> Iterator[str]:
    """Rows mostly move on to their next state, and amounts to one that is like the last."""
    schema, resource = candidate.reading.frame.schema, candidate.reading.task.resource
    state = schema.state_field(resource)
    codes = list(schema.attribute(resource, state).codes) if state else []
    now = str(field_of(candidate.trial.rows[0], state or ""))
    yield f"has_ended={now in schema.codes_of_kind(resource, 'ended')}"
    for field, before, after in candidate.trial.changes:
        yield f"was_empty={before in (None, '', [])}"
        if field == state and {now, str(after)} <= set(codes):
            yield f"step={max(-1, min(codes.index(str(after)) - codes.index(now), 2))}"
        elif field in schema.measures(resource) and (old := as_number(before)):
            yield f"ratio={sum((as_number(after) or 0) / old > bound for bound in (0, 0.3, 0.75, 1, 1.3, 3))}"


def _of_a_question(candidate: Candidate) -> Iterator[str]:
    task, frame = candidate.reading.task, candidate.reading.frame
    query, owner = task.query, frame.schema.resources[task.resource]
    gives = f"{query.count}.{bool(query.statistics)}.{bool(query.group_by)}"
    asks = [mark for mark in _ASKING if frame.has(mark)] or ["nothing"]
    yield f"gives={gives}.{min(len(query.fields), 3)}"
    yield from (f"asks={mark}.{gives}.{bool(query.fields)}.{bool(query.order_by)}" for mark in asks)
    yield f"ranks={bool(query.order_by)}.{size(query.limit or 0)}"
    yield from (f"statistic={statistic}" for statistic, _ in query.statistics)
    for path in (*query.fields[:1], *(path for _, path in query.statistics[:1])):
        _, name, attribute = frame.schema.steps(task.resource, path)[-1]
        for each in of_an_attribute(name, attribute):
            yield from (f"gives_{each}", *(f"asks={mark}.{each}" for mark in asks))
        values = list(map(frame.tables.column(task.resource, path).get, candidate.trial.rows[:MAX_SAMPLED]))
        yield f"gives_values={size(len(values)) > 1}.{any(values)}.{all(values)}"
        yield f"gives_what_is_known={path in paths_in(Query(where=query.where))}"
    if not (query.gives_figures or query.fields):
        # A reply that only says again what the question said is seldom what was wanted.
        is_named = any(item.role == "row" and "." not in item.target for item in frame.items)
        targets = (frame.schema.target(owner.fields[name]) for name in owner.show if name in owner.fields)
        kinds = [frame.schema.kinds(each.id, "") for each in (owner, *filter(None, targets))]
        yield f"gives_rows={is_named}.{frame.has('read')}.{frame.has('which', 'contents')}"
        yield f"gives_people={frame.has('who')}.{any('person' in each for each in kinds)}"
