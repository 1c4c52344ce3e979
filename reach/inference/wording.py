"""The words for resources, fields, arguments and verbs, taken from a source's names and summaries."""

from collections import Counter

from reach import lang
from reach.inference.attributes import FieldDraft, field_of
from reach.inference.draft import ResourceDraft, ResourceDrafts
from reach.inference.endpoint import Endpoint
from reach.inference.names import (
    Words,
    distinct,
    from_grammars,
    is_abbreviation,
    is_among,
    is_initials,
    is_key_like,
    language_of,
    says,
    singular,
    spelled_out,
    split,
    squash,
    type_noun,
    vocabulary,
)
from reach.inference.owners import OwnerMatch

MAX_WORDS = 8
MAX_SUMMARIES = 3
# A name of at most this many words is put into another language word by word.
MAX_COMPOSED = 3


def name_resources(drafts: ResourceDrafts) -> None:
    """Gives each an id and words. A word that is another's own name is left to that one."""
    taken: set[str] = set()
    for draft in sorted(drafts, key=lambda draft: (not draft.lists, -len(draft.endpoints))):
        first = next(iter([*draft.endpoints, *draft.writes]), None)
        above = [word for step in first.steps[:-1] for word in step.noun] if first else []
        names = ["_".join([*above[start:], *draft.noun]) for start in range(len(above), -1, -1)]
        draft.id = next((name for name in names if name and name not in taken), f"{names[0]}_{len(taken)}")
        taken.add(draft.id)
        draft.words = _resource_words(draft)
    owners = {word: draft for draft in drafts for word in (draft.words[0], draft.id.replace("_", " "))}
    short = {draft: _short_nouns(draft, drafts) for draft in drafts}
    uses = Counter(word for draft in drafts for word in {*draft.words, *short[draft]})
    for draft in drafts:
        own = [word for word in draft.words[1:] if owners.get(word, draft) is draft]
        spare = [word for word in short[draft] if uses[word] == 1]
        draft.words = distinct([draft.words[0], *own, *spare])[:MAX_WORDS]


def _short_nouns(draft: ResourceDraft, drafts: ResourceDrafts) -> Words:
    noun = draft.words[0]
    if draft.lists or draft.is_held:
        prose = (
            *(e.description for e in draft.endpoints),
            *(one.description for one in draft.shapes[0].properties.values()),
        )
        return (*from_grammars("short_nouns", noun), *from_grammars("initials", noun, prose))
    # What is read for one row of another is also called without that one's name.
    owners = (other.words[0] for other in drafts if other.lists and noun.startswith(other.words[0]))
    rest = distinct(noun.removeprefix(owner).strip() for owner in owners if not noun.isascii())
    return distinct(
        word for one in rest if len(one) > 1 for word in (one, *from_grammars("short_nouns", one))
    )


def add_written_nouns(drafts: ResourceDrafts) -> None:
    """What the summaries of its writes call each resource, where that is its name made shorter or longer."""
    taken = {word for draft in drafts for word in draft.words}
    for draft in drafts:
        titles = (title for e in draft.writes for title in e.titles if not title.isascii())
        said = (noun for title in titles for noun in from_grammars("nouns", title) if noun not in taken)
        draft.words = distinct([*draft.words, *(noun for noun in said if noun in draft.words[0])])


def add_other_nouns(drafts: ResourceDrafts) -> None:
    """What only its list's or its create's summary calls a resource, if nothing else is called so."""
    fields = [one for draft in drafts for one in draft.fields.values()]
    texts = (
        *(d.words for d in drafts),
        *(f.words for f in fields),
        *(w for f in fields for w in f.codes.values()),
    )
    taken = {singular(split(word)) for words in texts for word in words}
    found = {}
    for draft in drafts:
        creates = (e for e in draft.writes if e.method == "POST" and not e.steps[-1].arguments)
        said = [
            *(n for e in draft.lists[:1] for n in from_grammars("titled_nouns", e.titles[0])),
            *(n for e in creates for n in from_grammars("made_nouns", e.titles[0])),
        ]
        found[draft] = distinct(n for n in said if split(n) not in taken and _is_another_noun(n, draft))
    uses = Counter(noun for nouns in found.values() for noun in nouns)
    for draft, nouns in found.items():
        draft.words = (*draft.words, *(noun for noun in nouns if uses[noun] == 1))


def _is_another_noun(noun: str, draft: ResourceDraft) -> bool:
    """Not "draft invoice", which is some invoices, nor "payments received"."""
    words = noun.split()
    is_plain = noun.isascii() and not any(from_grammars("state_verbs", word) for word in words)
    is_plain = is_plain and words[-1] not in draft.own_words and not is_among(words[-1:], "vague_nouns")
    return is_plain and bool(draft.lists)


def _resource_words(draft: ResourceDraft) -> Words:
    reads = [e for e in draft.endpoints if not e.is_mine] or draft.endpoints or [*filter(None, [draft.me])]
    reads = sorted(reads, key=lambda e: len(e.in_path))[:MAX_SUMMARIES]
    said = distinct(noun for e in reads for title in e.titles for noun in from_grammars("nouns", title))
    described = from_grammars("nouns", draft.shapes[0].description or draft.shapes[0].title)
    written = [w for e in draft.writes for title in e.titles for w in from_grammars("nouns", title)]
    local = [
        [word for word in found if language_of(word) != lang.DEFAULT] for found in (said, described, written)
    ]
    own = [draft.id.replace("_", " "), *map(" ".join, draft.nouns)]
    # A summary's noun counts if it is the same thing said more fully, or if the schema is called so too.
    type = " ".join(type_noun(draft.shapes[0].name))
    of_one = {noun for e in draft.gets[:1] for title in e.titles for noun in from_grammars("nouns", title)}
    fuller = [word for word in said if word == type or word in of_one or word.split()[-1] in draft.own_words]
    fuller = [word for word in fuller if not from_grammars("state_verbs", word.split()[0]) or " " not in word]
    fuller += [type] if any(type in title.lower().split() for e in reads for title in e.titles) else []
    return distinct([*next(filter(None, local), ()), *_in_full(draft, reads), *own, *fuller])


def _in_full(draft: ResourceDraft, reads: list[Endpoint]) -> Words:
    """What the summaries call a resource whose own name, such as `eqp`, none of them uses."""
    titles = [title for e in (*reads, *draft.writes) for title in e.titles if title.isascii()]
    said = {singular((word,))[0] for title in titles for word in split(title)}
    if len(draft.noun) != 1 or draft.noun[0] in said or not draft.lists:
        return ()
    short = draft.noun[0]
    titled = [
        n
        for e in reads
        for title in e.titles
        if title.isascii()
        for n in from_grammars("titled_nouns", title)
    ]
    whole = [word for noun in titled for word in noun.split() if is_abbreviation(short, word)]
    usual = [word for word in [" ".join(spelled_out(draft.noun))] if word != short]
    # A table's name, such as `custmast`, opens as its rows' noun does.
    opens_alike = any(short[:3] == word[:3] for noun in titled for word in noun.split()[-1:])
    is_short = whole or usual or opens_alike or len(short) < 3 or is_initials(draft.noun)
    return distinct([*whole, *([] if whole else usual), *titled]) if is_short else ()


def name_fields(draft: ResourceDraft, drafts: ResourceDrafts) -> None:
    """A reference is called as the thing is. A field gains the shorter names that no other has."""
    nouns = {word for other in drafts.proper if other.lists for word in other.words}
    for found in draft.fields.values():
        words = (
            argument_words(found, None, drafts) if found.refers_to else with_local_words(found, draft, drafts)
        )
        # `category.name` is the category.
        if (
            found.depth
            and is_among(split(found.name.rpartition(".")[2]), "value_leaves")
            and len(found.said) == 2
        ):
            words = (" ".join(found.said[:-1]), *words)
        # `inv_no` is the invoice number.
        if len(found.said) == 2 and found.said[:1] == draft.noun and _is_abbreviated(draft):
            words = (*from_grammars("field_names", f"{draft.words[0]} {found.said[1]}")[:1], *words)
        found.codes = _with_local_meanings(found.codes, language_of(draft.words[0]))
        if found.spelling == "user" and found.refers_to and draft.field_listed("texts"):
            words = (*lang.words("api.authors"), *words)
        if found.name == draft.within and found.shape.type is None:
            words = found.words
        # `has_issues` is not what "issues" means, nor a student's name what "student" does.
        theirs = set(draft.words) if found.refers_to else _others_nouns(found, draft, nouns)
        found.words = (
            distinct(word for word in words if " ".join(singular(tuple(word.split()))) not in theirs) or words
        )
    shorter = {found.name: _shorter(found, draft) for found in draft.fields.values()}
    uses = Counter(word for found in draft.fields.values() for word in {*found.words, *shorter[found.name]})
    for found in draft.fields.values():
        theirs = _others_nouns(found, draft, nouns)
        spare = (word for word in shorter[found.name] if uses[word] == 1 and word not in theirs)
        found.words = distinct([*found.words, *spare])[:MAX_WORDS]


def _others_nouns(found: FieldDraft, draft: ResourceDraft, nouns: set[str]) -> set[str]:
    # 库存 is a word for a list of goods, and still the name of their stock.
    return nouns - set(draft.words[1:]) if is_among(found.said, "stocks") else nouns


def _with_local_meanings(codes: dict[str, Words], language: str) -> dict[str, Words]:
    glossary = lang.table("api.code_glossary", language)
    return {
        code: (*glossary.get(squash(words[0]), ()), *words)
        if words and all(map(str.isascii, words))
        else words
        for code, words in codes.items()
    }


def _is_abbreviated(draft: ResourceDraft) -> bool:
    return draft.noun[0] != draft.words[0] and is_abbreviation(draft.noun[0], draft.words[0])


def _shorter(found: FieldDraft, draft: ResourceDraft) -> Words:
    function = "flag_hints" if found.type == "boolean" else "field_hints"
    hints = () if found.codes or found.is_time else from_grammars(function, found.shape.description)
    # "Who approves it" must not make an order to approve read as one about this field.
    hints = tuple(word for word in hints if word not in vocabulary("acting_words"))
    if found.refers_to or not found.words or is_key_like(found.said):
        return () if found.is_embedded or found.name == draft.key else hints
    unowned = draft.unowned(found.said)
    own = from_grammars("field_names", " ".join(unowned)) if len(unowned) < len(found.said) else ()
    is_telling = (
        found.format in ("phone", "email")
        or (found.depth and len(found.said) == 2)
        or is_among(found.said[-1:], "money")
    )
    ending = from_grammars("field_names", found.said[-1]) if is_telling else ()
    glossary = lang.table("api.glossary", language_of(draft.words[0]))
    glossed = glossary.get("".join(unowned)) or (glossary.get(found.said[-1], ()) if is_telling else ())
    return distinct([*from_grammars("short_headings", found.words[0]), *glossed, *own, *ending, *hints])


def with_local_words(found: FieldDraft, draft: ResourceDraft, drafts: ResourceDrafts) -> Words:
    """Its words; first, if it has none in its resource's language, those that can be found for it."""
    language = language_of(draft.words[0])
    if language == lang.DEFAULT or language in map(language_of, found.words) or found.name == draft.key:
        return found.words
    inputs = (
        one for e in (*draft.writes, *draft.lists) for one in e.inputs.values() if one.leaf == found.name
    )
    explained = [word for one in inputs for word in field_of(one.leaf, one.shape).words if not word.isascii()]
    glossary = lang.table("api.glossary", language)
    is_a_person = draft.is_of_people or is_among(draft.noun[-1:], "person_nouns")
    has_their_facts = draft.field_listed("person_facts") and draft.field_listed("contacts")
    is_a_person |= bool(has_their_facts) and not is_among(draft.noun[-1:], "premises")
    further = lang.table("api.further_glossary", language)
    spelling = "personname" if is_a_person and found.name in draft.label else found.spelling
    things = [None if found.is_time else drafts.called((word,)) for word in found.said]
    parts = [
        thing.words if thing and len(thing.words[0]) == 2 else glossary.get(word) or further.get(word, ())
        for thing, word in zip(things, found.said, strict=True)
    ]
    composed = ["".join(words[0] for words in parts)] if len(parts) <= MAX_COMPOSED and all(parts) else []
    # Other resources explain a name that is specific enough to mean the same in each.
    twins = (
        other.fields.get(found.name) for other in drafts if len(found.said) > 1 or spelling not in glossary
    )
    elsewhere = [word for one in twins if one for word in one.words[:1] if not word.isascii()]
    local = (
        explained[:1] or glossary.get(spelling, ())[:1] or elsewhere[:1] or further.get(spelling) or composed
    )
    return distinct([*(word for word in local if language_of(word) == language), *found.words])


def argument_words(own: FieldDraft, sets: FieldDraft | None, drafts: ResourceDrafts) -> Words:
    """The words for a field or an argument, with those of what it sets or refers to."""
    local = [word for word in own.words if language_of(word) != lang.DEFAULT]
    if sets:
        return sets.words if set(local[:1]) <= set(sets.words) else distinct([*local, *sets.words])
    target = drafts.by_id(own.refers_to)
    if target is None:
        return own.words
    said = own.said
    has_ending = is_key_like(said) or (is_among(said[-1:], "identifier_endings") and not own.is_embedded)
    stem = said[:-1] if len(said) > 1 and has_ending else said
    names = from_grammars("field_names", " ".join(stem))
    is_plain = target in (drafts.called(stem), drafts.abbreviated(stem)) or is_among(said, "catalog_codes")
    theirs = target.words[:1] if is_plain and not target.is_held else ()
    # A "customer number" is shown as the customer.
    local.sort(key=lambda word: says(word, "ends_as_a_key"))
    heads = [*theirs, *local] if own.by else [*local, *theirs]
    first = names[:1] if own.many and not local and language_of(target.words[0]) == lang.DEFAULT else ()
    return distinct([*first, *heads, *names, " ".join(singular(stem)), *own.words])


def verb_words(endpoint: Endpoint, place: OwnerMatch, kind: str, drafts: ResourceDrafts) -> Words:
    """What its summary, its address and its id call it, and then the usual word for its kind."""
    draft = place.draft
    others = tuple(other.words[0] for other in drafts if other is not draft)
    # What makes a payment is to pay, so a create keeps the shorter forms of its noun.
    own = draft.words if kind != "create" or language_of(draft.words[0]) == lang.DEFAULT else draft.words[:1]
    said = [word for title in endpoint.titles for word in from_grammars("verbs", title, own, others)]
    if kind == "create" and _opens_with_its_noun(endpoint, draft, drafts):
        said = list(split(endpoint.titles[0])[:1])
    if kind == "action":
        things = {
            word for other in drafts if other is not draft for word in other.words if not word.isascii()
        }
        return _action_words(endpoint, place, [*said[:1], *(word for word in said[1:] if word not in things)])
    languages = distinct(map(language_of, draft.words))
    usual = [word for code in languages for word in lang.table("api.kind_verbs", code).get(kind, ())]
    if kind == "update":
        # The rest of its summary lists fields, which have words of their own.
        fields = {
            w for one in draft.fields.values() for words in (one.words, *one.codes.values()) for w in words
        }
        specific = [word for word in said[-1:] if place.action and not word.isascii() and len(word) == 2]
        said = [
            *(word for word in said[:1] if word in vocabulary("update_verbs")),
            *(w for w in specific if not any(w in f for f in fields)),
        ]
    elif kind in ("create", "delete"):
        said = [word for word in said if word not in vocabulary("update_verbs")]
        # "Add a part" says what a job's line is of, which its own noun does not.
        said = [w for w in said if " " not in w or w.split()[1] in vocabulary("particles") or draft.holder]
    # To book is to create a booking.
    deeds = (verb for word in draft.words if kind == "create" for verb in from_grammars("making_verbs", word))
    return distinct([*said, *usual, *deeds])[:MAX_WORDS]


def _opens_with_its_noun(endpoint: Endpoint, draft: ResourceDraft, drafts: ResourceDrafts) -> bool:
    """In "Order stock", the noun is the verb, as what follows it is another resource."""
    first, second, *_ = (*split(endpoint.titles[0]), "", "")
    return (first,) == draft.noun[-1:] and bool(second) and drafts.called((second,)) not in (None, draft)


def _action_words(endpoint: Endpoint, place: OwnerMatch, said: list[str]) -> Words:
    action = singular(tuple(word for word in place.action if word not in vocabulary("operation_words")))
    if action and action[0] in lang.words("api.denials"):
        return distinct([" ".join(place.action), *said])
    if endpoint.deletes or not action:
        return distinct(said)[:MAX_WORDS]
    # An id such as `send_reminder` is how its author would ask for it.
    by_id = split(endpoint.id)
    is_a_phrase = (
        len(by_id) == 2
        and singular(by_id[1:]) == action
        and by_id[0] in vocabulary("acting_words") - vocabulary("light_verbs")
    )
    opening = [" ".join(by_id)] if is_a_phrase and all(map(str.isascii, said)) else []
    names_a_field = place.draft.field_spelled("".join(action)) is not None
    in_address = () if names_a_field and said else from_grammars("address_verbs", " ".join(action))
    phrases = [word for word in in_address if word.split()[-1] in vocabulary("particles")]
    # With `check in` at hand, `check` alone would as well be `check out`.
    said = [
        word
        for word in said
        if not any(word.split()[0] == p.split()[0] != word or word == p.split()[0] for p in phrases)
    ]
    details = endpoint.description.removeprefix(endpoint.titles[0]).lstrip(".。 ")
    return distinct([*opening, *phrases, *said, *in_address, *from_grammars("verb_hints", details)])[
        :MAX_WORDS
    ]
