"""What each phrase can mean: the languages' marks, and the words of a catalog's resources."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from functools import lru_cache
from typing import Any, Literal

from reach import lang
from reach.catalog import Catalog
from reach.catalog.resource import Argument, Attribute, Resource, Verb
from reach.parse.tasks.learned import MAX_EXAMPLES_READ, learned_words, shown_verbs, terms_of
from reach.parse.tasks.thesaurus import aliases, known_verbs, said_for, synonyms
from reach.query.names import spellings_in
from reach.query.schema import LABEL, Schema, is_measure, kinds_of_field, schema_of, words_of
from reach.query.tokens import Keys, keys_of, tokenize, word_set
from reach.text import fold

Kind = Literal[
    "mark",
    "light",
    "ordinal",
    "resource",
    "field",
    "code",
    "verb",
    "name",
    "time",
    "number",
    "literal",
    "text",
]
OF_THE_CATALOG: tuple[Kind, ...] = ("name", "resource", "field", "code", "verb")
MAX_PHRASE_TOKENS = 10
# How well a phrase stands for a thing when it is not the thing's own word.
SYNONYM, FORM, PART, CHARACTER = 0.85, 0.9, 0.65, 0.6
LEARNED, THESAURUS, SHOWN = 0.63, 0.79, 0.82
# A part that lacks only a word for the type of value: the "arrival" of "arrival date".
NEARLY_WHOLE = 0.86


@dataclass(frozen=True, slots=True)
class Meaning:
    """One thing that a stretch of a request may stand for."""

    kind: Kind
    # A mark's, field's or verb's name; for a literal or a text, its form.
    name: str = ""
    resource: str = ""
    quality: float = 1.0
    # The codes or the stored names that it stands for.
    values: tuple[Any, ...] = ()
    # Set if `name` is an argument of this verb that sets no field.
    verb: str = ""
    # It says the opposite: "unpaid", of the code `paid`.
    negated: bool = False
    # A value that was read; a mark's kind of field; the catalog's own spelling of a code.
    data: Any = None
    # It is known only from the thesaurus.
    indirect: bool = False


class Lexicon:
    """Built once for a catalog."""

    def __init__(self, catalog: Catalog) -> None:
        self.schema: Schema = schema_of(catalog)
        best: dict[Keys, dict[Meaning, float]] = defaultdict(dict)
        for resource in self.schema.resources.values():
            for keys, meaning in self._meanings(resource):
                same = replace(meaning, quality=0)
                best[keys][same] = max(best[keys].get(same, 0), meaning.quality)
        for found in best.values():
            # A resource's own word is no synonym for another.
            if any(m.kind == "resource" and quality > FORM for m, quality in found.items()):
                for meaning in [
                    m for m, q in found.items() if m.kind == "resource" and PART + 0.15 < q <= SYNONYM
                ]:
                    del found[meaning]
        for resource in self.schema.resources.values():
            for keys, meaning in _from_the_thesaurus(resource):
                same = replace(meaning, quality=0)
                if same not in best[keys]:
                    same = replace(same, indirect=True)
                    best[keys][same] = max(best[keys].get(same, 0), meaning.quality)
        for keys, meaning in self._parties():
            if not any(m.kind == "resource" for m in best[keys]):
                best[keys][meaning] = THESAURUS
        examples = {id: tuple(spec.examples) for id, spec in catalog.intents.items()}
        for keys, id, verb in learned_words(self.schema.resources, examples, _Known(best)):
            best[keys][Meaning("verb" if verb else "resource", verb or "", id, 0, data="learned")] = LEARNED
        for said, id, verb in shown_verbs(self.schema.resources, examples):
            own, keys = Meaning("verb", verb, id, 0), keys_of(" ".join(said))
            if _may_be(best, said, own) and best[keys].get(own, 0) < SHOWN:
                best[keys][replace(own, data="learned")] = SHOWN
        self.phrases = {
            keys: [replace(meaning, quality=quality) for meaning, quality in found.items()]
            for keys, found in best.items()
            if keys
        }
        # One character of a field's word, which stands for it only after "which", "how many" or a number.
        self.characters: dict[str, set[Meaning]] = defaultdict(set)
        # The first character of an amount's word, which stands for it beside a number.
        self.amounts_opening: dict[str, set[Meaning]] = defaultdict(set)
        for resource in self.schema.resources.values():
            for name, field in resource.fields.items():
                for word in field.words if not field.refers_to else ():
                    if len(word) <= 3 and not word.isascii() and is_measure(name, field):
                        self.amounts_opening[word[0]].add(Meaning("field", name, resource.id, 0.8))
                    for character in word if len(word) <= 4 and not word.isascii() else "":
                        self.characters[character].add(Meaning("field", name, resource.id, 0.72))
        self.starts = {keys[:length] for keys in self.phrases for length in range(1, len(keys) + 1)}
        words = {word for resource in self.schema.resources.values() for word in _own_words(resource)}
        alike = (
            w for groups in lang.entries("lexicon.synonyms") for group in groups for w in lang.listed(group)
        )
        self.spellings = spellings_in(
            [*words, *(w for w in alike if len(w) > 7 and keys_of(w) in self.phrases)]
        )
        self.unspaced_words = [word for word in words if not word.isascii()]
        # For each word of the examples, less what looks like a name: the capabilities whose examples have it.
        self.taught: dict[str, set[str]] = {}
        for id, texts in examples.items():
            for term in (term for text in texts[:MAX_EXAMPLES_READ] for term in terms_of(text)):
                self.taught.setdefault("".join(term), set()).add(id)
        # The resources that each capability is a read or a verb of.
        self.served_by: dict[str, list[str]] = {}
        for id, resource in self.schema.resources.items():
            of_verbs = (verb.capability for verb in resource.verbs.values())
            for capability in (*(read.capability for read in resource.reads), *of_verbs):
                self.served_by.setdefault(capability, []).append(id)
        # How much of the catalog turns on each resource. It only breaks ties.
        self.centrality = {id: len(resource.verbs) for id, resource in self.schema.resources.items()}
        for resource in self.schema.resources.values():
            for target in {field.refers_to for field in resource.fields.values()} & self.centrality.keys():
                self.centrality[target or ""] += 2

    def _parties(self) -> Iterator[tuple[Keys, Meaning]]:
        """Whatever a trade calls them, people are its staff or its customers, if only one kind can be."""
        kinds = {id: self.schema.kinds(id, "") for id in self.schema.resources}
        people = [
            id
            for id, resource in self.schema.resources.items()
            if "person" in kinds[id] and any(f.format in ("phone", "email") for f in resource.fields.values())
        ]
        staff = [id for id in people if kinds[id] & {"worker", "assignee"}]
        others = [id for id in people if id not in staff and not kinds[id] & {"creator", "seller"}]
        for key, ids in (("staff_words", staff), ("customer_words", others)):
            for word in lang.words(f"lexicon.{key}") if len(ids) == 1 else ():
                yield keys_of(word), Meaning("resource", resource=ids[0], quality=0, indirect=True)

    def _meanings(self, resource: Resource) -> Iterator[tuple[Keys, Meaning]]:
        id = resource.id
        names = words_of(id, resource.words)
        yield from _phrases(names, Meaning("resource", resource=id), characters=True)
        initials = [
            "".join(part[0] for part in name.split()) for name in names if " " in name and name.isascii()
        ]
        yield from _phrases(
            [
                word + end
                for word in initials
                for end in ("", "s")
                if _everyday_keys().isdisjoint(map(keys_of, (word, word + end)))
            ],
            Meaning("resource", resource=id, quality=0.75),
            parts=False,
        )
        for name, attribute in resource.fields.items():
            yield from _of_a_field(Meaning("field", name, id), attribute)
        if resource.label:
            # Without their synonyms: a person's name is no "book".
            yield from (
                (keys_of(w), Meaning("field", LABEL, id, 0.8)) for w in lang.words("lexicon.label_words")
            )
        if resource.key:
            yield from _phrases(
                lang.words("lexicon.key_words"), Meaning("field", resource.key, id, 0.8), parts=False
            )
        has_an_hour = any(field.format == "time" for field in resource.fields.values())
        if resource.time and (has_an_hour or "start" in self.schema.kinds(id, resource.time)):
            diary = Meaning("resource", resource=id, quality=0.7)
            yield from _phrases(lang.words("lexicon.diary_words"), diary, parts=False)
        # "The stock" is also how much of it there is.
        for name in (
            self.schema.fields_of_kind(id, "quantity")[:1] if "stock" in self.schema.kinds(id, "") else ()
        ):
            yield from _phrases(names, Meaning("field", name, id, SYNONYM), parts=False)
        for name in [n for n in self.schema.fields_of_kind(id, "due") if resource.fields[n].is_time][:1]:
            yield from _phrases(
                lang.words("lexicon.due_words"), Meaning("field", name, id, 0.82), parts=False
            )
        for kind, words in lang.table("lexicon.amount_words").items():
            amounts = [name for name in self.schema.measures(id) if kind in self.schema.kinds(id, name)]
            # What was spent is the whole amount, and not the price of one.
            for name in sorted(amounts, key=lambda name: "price" in self.schema.kinds(id, name))[:1]:
                yield from _phrases(words, Meaning("field", name, id, 0.72), parts=False)
        for verb_id, verb in resource.verbs.items():
            meaning = Meaning("verb", verb_id, id)
            own = _own_words_of(verb)
            for keys, found in (
                _phrases(own, meaning, characters=True)
                if verb.kind not in ("add", "remove")
                else _phrases(own, meaning, parts=False)
            ):
                if found.quality > SYNONYM or keys not in map(keys_of, _generic_verbs()):
                    yield keys, found
            forms = [form for word in own for form in _from_grammars("verb_forms", word)]
            yield from _phrases(forms, replace(meaning, quality=FORM), parts=False)
            if name := _reference_set_by(resource, verb, self.schema.arguments(id, verb_id).values()):
                # What has been "attached" has the reference that attaching gives it.
                yield from _phrases(own[:1], Meaning("field", name, id, 0.75, data="outcome"), parts=False)
            for name, argument in verb.arguments.items():
                if not argument.field:
                    yield from _of_a_field(Meaning("field", name, id, verb=verb_id), argument)
                elif argument.words and argument.field in resource.fields:
                    yield from _phrases(argument.words, Meaning("field", argument.field, id, SYNONYM))


@dataclass(frozen=True)
class _Known:
    """The terms that already mean something, or have a character that is a word of its own."""

    phrases: dict[Keys, dict[Meaning, float]]

    def __contains__(self, keys: object) -> bool:
        assert isinstance(keys, tuple)
        return keys in self.phrases or any(
            key in _everyday_keys() for key in (keys, *((key,) for key in keys))
        )


def _may_be(phrases: dict[Keys, dict[Meaning, float]], words: tuple[str, ...], verb: Meaning) -> bool:
    """Whether words that stand where a verb does are free to be this one, and say more than its kind."""
    own = [
        (m, q) for m, q in phrases.get(keys_of(" ".join(words)), {}).items() if m.resource == verb.resource
    ]
    names = {m.name for m in marks().get(words, ())}
    if names - {"", "action", "sort"} or any(
        q > THESAURUS and (m.kind == "code" or (m.kind == "verb" and m.name != verb.name)) for m, q in own
    ):
        return False
    if "action" in names or any(m.kind == "resource" and q > FORM for m, q in own):
        return True
    if not words[0].isascii():
        return not names and words in phrases
    return not names and " ".join(words) in known_verbs() and all(m.kind != "field" for m, _ in own)


@lru_cache(maxsize=1)
def _everyday_keys() -> frozenset[Keys]:
    shaping = (" ".join(words) for words, found in marks().items() if any(m.name != "action" for m in found))
    return frozenset(map(keys_of, (*shaping, *lang.words("lexicon.function_words"))))


def _reference_set_by(resource: Resource, verb: Verb, arguments: Iterable[Argument]) -> str:
    """The row's one reference to the one kind of row that an action takes; empty if none."""
    targets = [argument.refers_to for argument in arguments if argument.refers_to]
    names = [
        name for name, field in resource.fields.items() if field.refers_to and [field.refers_to] == targets
    ]
    return names[0] if verb.kind == "action" and verb.row and len(names) == 1 else ""


def _own_words_of(verb: Verb) -> list[str]:
    """Its words but for the generic ones, and for what its name denies: the 合格 of 不合格."""
    denied = {
        word.removeprefix(no)
        for word in verb.words
        for no in word_set("lexicon.negators")
        if word.startswith(no)
    }
    return [word for word in verb.words if word not in _generic_verbs() and word not in denied]


def _of_a_field(field: Meaning, attribute: Attribute) -> Iterator[tuple[Keys, Meaning]]:
    words = words_of(field.name, attribute.words)
    yield from _phrases(words, field)
    # What is wanted is not yet done, so for a flag that says so it is no opposite.
    says_a_need = any(map(lang.pattern("marks.a_need").match, words))
    for word in words if (attribute.type == "boolean" and not says_a_need) or attribute.refers_to else ():
        yield from (
            form
            for form in _state_forms(word, field)
            if not attribute.refers_to or len(form[0]) < len(keys_of(word)) + 2 or not word.isascii()
        )
    if attribute.format in ("phone", "email") or words[0] in lang.words("lexicon.contact_names"):
        yield from _phrases(lang.words("lexicon.contact_words"), replace(field, quality=0.79), parts=False)
    if attribute.type == "boolean":
        yield from _phrases(words, field, parts=False, groups="verb_synonyms")
    is_a_state = "state" in kinds_of_field(field.name, attribute)
    for code, meanings in attribute.codes.items():
        for word in meanings if meanings and code.isdecimal() else words_of(code, meanings):
            meaning = replace(field, kind="code", values=(code,), data=word.lower())
            for keys, found in _phrases([word], meaning, parts=word.isascii()):
                yield (
                    keys,
                    found if found.quality > SYNONYM - 0.05 else replace(found, quality=found.quality - 0.1),
                )
            yield from _state_forms(word, meaning)
            for alias in aliases().get(word.lower(), ()):
                if len(alias) > 3 or not alias.isascii():
                    yield keys_of(alias), replace(meaning, quality=FORM)
            # A state of four characters is often two words, of which the first is enough: 请假外出.
            if lang.pattern("marks.two_words").fullmatch(word):
                yield keys_of(word[:2]), replace(meaning, quality=PART + 0.1)
            for match in lang.pattern("lexicon.short_for_a_kind").finditer(word) if not is_a_state else ():
                yield keys_of(match[0]), replace(meaning, quality=PART + 0.1)


def _state_forms(word: str, meaning: Meaning) -> Iterator[tuple[Keys, Meaning]]:
    for form, opposite in _from_grammars("state_forms", word.lower()):
        quality = FORM * (0.9 if opposite else 1)
        yield from _phrases([form], replace(meaning, negated=opposite, quality=quality), parts=False)


def _from_the_thesaurus(resource: Resource) -> Iterator[tuple[Keys, Meaning]]:
    id = resource.id
    yield from _said_for(words_of(id, resource.words), Meaning("resource", resource=id), "things")
    for name, attribute in resource.fields.items():
        yield from _said_of_a_field(Meaning("field", name, id), attribute)
    for verb_id, verb in resource.verbs.items():
        yield from _said_for(_own_words_of(verb), Meaning("verb", verb_id, id), "actions")
        for name, argument in verb.arguments.items():
            if not argument.field:
                yield from _said_of_a_field(Meaning("field", name, id, verb=verb_id), argument)


def _said_of_a_field(field: Meaning, attribute: Attribute) -> Iterator[tuple[Keys, Meaning]]:
    words = words_of(field.name, attribute.words)
    if attribute.type == "boolean":
        yield from _said_for(words, field, "fields", "states", "things")
        yield from _said_for(words, replace(field, negated=True), "opposites")
    else:
        yield from _said_for(words, field, "fields", "things")
    for code, meanings in attribute.codes.items():
        for word in meanings if meanings and code.isdecimal() else words_of(code, meanings):
            meaning = replace(field, kind="code", values=(code,), data=word.lower())
            yield from _said_for([word], meaning, "states", "things")
            yield from _said_for([word], replace(meaning, negated=True, quality=0.98), "opposites")


def _said_for(words: Iterable[str], meaning: Meaning, *sections: str) -> Iterator[tuple[Keys, Meaning]]:
    """What people say for each word; and less surely for its head, which a longer name is a kind of."""
    for word in words:
        keys = keys_of(lang.pattern("lexicon.not_of_the_word").sub("", word))
        width = 1 if word.isascii() else 2
        heads = [(keys[-width:], PART + 0.2)] if len(keys) > width and meaning.kind != "code" else []
        for phrase, share in ((keys, 1), (_without_its_type(keys), 1), *heads):
            for said in (said for section in sections for said in said_for(phrase, section)):
                if (found := keys_of(said)) and (len(said) > 1 or meaning.kind != "code"):
                    sure = (
                        FORM
                        if meaning.kind == "code" and len(said) > 2 and word.startswith(said)
                        else THESAURUS
                    )
                    yield found, replace(meaning, quality=meaning.quality * sure * share)


def _without_its_type(keys: Keys) -> Keys:
    for ending in map(keys_of, lang.words("lexicon.types_of_value")):
        if len(keys) > len(ending) + (not ending[0].isascii()) and keys[-len(ending) :] == ending:
            return keys[: -len(ending)]
    return ()


def _phrases(
    words: Iterable[str],
    meaning: Meaning,
    *,
    parts: bool = True,
    characters: bool = False,
    groups: str = "",
) -> Iterator[tuple[Keys, Meaning]]:
    """Each word, its synonyms, and its parts."""
    alike = synonyms(groups or ("verb_synonyms" if meaning.kind in ("verb", "code") else "synonyms"))
    for place, word in enumerate(words):
        keys = keys_of(word)[:MAX_PHRASE_TOKENS]
        found = [(keys, 1 - 0.02 * min(place, 2)), *(_parts(keys, characters) if parts else ())]
        for phrase, quality in found:
            yield phrase, replace(meaning, quality=meaning.quality * quality)
            for other in (
                alike.get(phrase, ())
                if quality > CHARACTER
                and (phrase == keys or phrase not in map(keys_of, lang.words("lexicon.wide_heads")))
                and (phrase == keys or len(keys) - len(phrase) < 2 or not keys[0].isascii())
                else ()
            ):
                yield other, replace(meaning, quality=meaning.quality * quality * SYNONYM)


def _parts(keys: Keys, characters: bool) -> Iterator[tuple[Keys, float]]:
    small = word_set("lexicon.function_words")
    for start in range(len(keys)):
        for end in range(start + 1, min(len(keys), start + 4) + 1):
            part = keys[start:end]
            if part == keys or (part[0].isascii() and (part[0] in small or part[-1] in small)):
                continue
            if start and keys[start - 1] in word_set("lexicon.negators") and end == len(keys):
                # 合格 is the opposite of 不合格, and no part of it.
                continue
            if part == _without_its_type(keys):
                yield part, NEARLY_WHOLE
            elif len(part) > 1 or part[0].isascii():
                yield (
                    part,
                    PART
                    + 0.12 * (len(part) > 2)
                    + 0.1 * len(part) / len(keys)
                    + (0.03 if end == len(keys) else 0),
                )
            elif characters and len(keys) == 2 and start == 0 and keys[1] in small:
                # 车辆 and 牛只 are a noun and its classifier.
                yield part, SYNONYM
            elif characters and len(keys) <= 4 and (start < 2 or end == len(keys)):
                yield part, CHARACTER - 0.1 * (0 < start < len(keys) - 1)


def _from_grammars(function: str, word: str) -> list[Any]:
    grammars = (grammar for grammar in lang.grammars("inflection") if hasattr(grammar, function))
    return [form for grammar in grammars for form in getattr(grammar, function)(word)]


def verb_words(verb: Verb) -> list[str]:
    """The words by which a yes may repeat a verb."""
    alike = [
        word
        for groups in lang.entries("lexicon.verb_synonyms")
        for group in map(lang.listed, groups)
        if set(group) & set(verb.words)
        for word in group
    ]
    generic = lang.table("marks.marks").get("update" if verb.set else verb.kind, ())
    return [*verb.words, *alike, *generic]


def grammar_says(function: str, word: str) -> bool:
    """Whether any language's inflection holds this of a word: `is_plural` or `is_inflected`."""
    return any(getattr(g, function)(word) for g in lang.grammars("inflection") if hasattr(g, function))


def _own_words(resource: Resource) -> Iterator[str]:
    yield from words_of(resource.id, resource.words)
    for name, attribute in resource.fields.items():
        yield from words_of(name, attribute.words)
        yield from (word for code, words in attribute.codes.items() for word in words_of(code, words))
    for verb in resource.verbs.values():
        yield from verb.words


@lru_cache(maxsize=1)
def _generic_verbs() -> frozenset[str]:
    """They say only what kind a verb is of, which the marks cover."""
    return frozenset(lang.words("lexicon.generic_verbs"))


@lru_cache(maxsize=1)
def marks() -> dict[tuple[str, ...], list[Meaning]]:
    """The languages' own phrases, by their tokens as they are spelled."""
    found: dict[tuple[str, ...], list[Meaning]] = defaultdict(list)

    def add(words: Iterable[str], meaning: Meaning) -> None:
        for word in words:
            found[tuple(token.text for token in tokenize(fold(word)))].append(meaning)

    for name, words in lang.table("marks.marks").items():
        add(words, Meaning("mark", name.partition(".")[0], data=name.partition(".")[2] or None))
    for place, words in lang.table("marks.ordinals").items():
        add(words, Meaning("ordinal", data=int(place)))
    add(lang.words("lexicon.actions"), Meaning("mark", "action"))
    add(
        [
            *lang.words("lexicon.light_words"),
            *(title for title in lang.words("lexicon.titles") if len(title) > 1),
        ],
        Meaning("light"),
    )
    return dict(found)


@lru_cache(maxsize=4)
def lexicon_of(catalog: Catalog) -> Lexicon:
    """The catalog's lexicon, built on first use."""
    return Lexicon(catalog)
