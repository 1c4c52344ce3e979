"""Tell by the words around it that a word is a noun for rows, though it may also be a state or a verb."""

from reach.parse.tasks.lexicon import NEARLY_WHOLE, Meaning, grammar_says
from reach.parse.tasks.linking import LinkedText, matches
from reach.query.tokens import word_set

# How well the word for an event stands for the rows that have it.
EVENT = 0.78


def link_nouns(linked: LinkedText) -> None:
    """Give nouns the rows that they stand for, and take away what no noun means."""
    for (start, end), found in linked.meanings.items():
        said, before = linked.low(start, end), linked.low(max(start - 1, 0), start)
        is_plural = grammar_says("is_plural", said)
        is_owned = before in word_set("marks.after_a_description")
        is_counted = linked.best_at(end, end + 1, "number") > 0.9
        if is_plural or (is_owned and matches("ends_a_noun_phrase", linked.low(end, len(linked.tokens)))):
            found += [] if linked.best_at(start, end, "resource") > 0.7 else _rows_of_an_event(linked, found)
        if before in word_set("marks.before_a_state_left") and linked.best_at(start - 1, end, "code"):
            # To come "off hold" is not to hold.
            found[:] = [m for m in found if m.kind != "verb"]
        nouns = [m for m in found if m.kind == "resource" and m.quality > 0.95]
        if nouns:
            found[:] = [m for m in found if (m.kind, m.name) != ("mark", "except")]
        is_a_noun = is_plural or is_counted or is_owned or before in word_set("marks.before_an_object")
        is_its_word = any(said in linked.lexicon.schema.resources[m.resource].words for m in nouns)
        if (nouns and is_plural) or (is_a_noun and is_its_word and said.isascii()):
            # "Shipments" and "order 7" are the things, though they share a stem with a state.
            found[:] = [m for m in found if m.kind != "code" or _is_a_kind(linked, m, said)]
        elif (
            is_counted
            and end - start == 2
            and linked.tokens[start].kind == "word"
            and linked.is_small(start)
            and any(
                m.kind == "resource" and m.quality > 0.95 for m in linked.meanings.get((end - 1, end), ())
            )
        ):
            # "On loan 12" is no state.
            found[:] = [m for m in found if m.kind not in ("code", "resource")]


def _is_a_kind(linked: LinkedText, code: Meaning, said: str) -> bool:
    is_a_state = code.name == linked.lexicon.schema.state_field(code.resource)
    return not is_a_state and said in (code.data, f"{code.data}s")


def _rows_of_an_event(linked: LinkedText, found: list[Meaning]) -> list[Meaning]:
    """ "Bookings" are what `book` makes, and "deliveries" what have a delivery date."""
    schema = linked.lexicon.schema
    ids = [
        m.resource
        for m in found
        if (m.kind == "verb" and m.quality > 0.95 and schema.verb(m.resource, m.name).kind == "create")
        or (
            m.kind == "field"
            and m.quality == NEARLY_WHOLE
            and not m.verb
            and schema.attribute(m.resource, m.name).is_time
        )
    ]
    return [Meaning("resource", resource=id, quality=EVENT) for id in dict.fromkeys(ids)]
