"""Link the verbs that an order gives in a shortened form."""

from dataclasses import replace

from reach import lang
from reach.parse.tasks.lexicon import Meaning
from reach.parse.tasks.linking import LinkedText, matches

# Just above a state's form, which the same characters may be.
SHORTENED = 0.92


def link_short_verbs(linked: LinkedText) -> None:
    """A clause that ends in a verb's first character and a complement has that verb: 退了吧 for 退订."""
    for (start, end), found in list(linked.meanings.items()):
        if linked.tokens[start].kind != "han":
            continue
        ending = lang.pattern("order_words.completes_a_verb").match(
            linked.text.low, linked.tokens[end - 1].end
        )
        is_a_state = matches("state_before", linked.low(max(start - 3, 0), start))
        is_inside = any(
            first < start and last == end and any(m.kind in ("verb", "name", "field") for m in others)
            for (first, last), others in linked.meanings.items()
        )
        for meaning in list(found) if ending and not (is_a_state or is_inside) else ():
            is_whole = end - start > 1 and meaning.quality > 0.8
            if (
                ending
                and meaning.kind == "verb"
                and (is_whole or (end - start == 1 and _opens_a_word_of(linked, meaning, start)))
            ):
                linked.add(start, end + len(ending[0]), replace(meaning, quality=SHORTENED))


def _opens_a_word_of(linked: LinkedText, verb: Meaning, place: int) -> bool:
    words = linked.lexicon.schema.verb(verb.resource, verb.name).words
    return any(len(word) == 2 and word[0] == linked.tokens[place].text for word in words)
