"""A catalog's resources in few tokens, for a model to write queries and changes against."""

from collections import Counter
from collections.abc import Callable, Collection, Mapping
from math import sqrt

from reach.assist.values import short_names
from reach.catalog import Catalog
from reach.catalog.resource import Argument, Attribute, Resource
from reach.query.schema import by_prominence, schema_of
from reach.query.tokens import spelled_out
from reach.words import terms

MAX_FIELDS = 22
MAX_CODES = 12
MAX_VERBS_IN_FULL = 8
MAX_ARGUMENTS = 14
MAX_SIDE_ARGUMENTS = 2
MAX_DESCRIPTION_CHARS = 100
# A word of the request that names a resource counts for this much, beside its calls' confidence.
NAMED = 0.5
# So much for the resource that most others refer to and most can be done to: requests name its rows, not it.
CENTRAL = 0.5


def holds_a_bare_id(resource: Resource, name: str) -> bool:
    """Whether a field is named as another thing's id, and the catalog does not say of what."""
    field = resource.fields.get(name)
    is_plain = field is not None and not (field.refers_to or field.identifies or field.codes)
    return is_plain and name != resource.key and spelled_out(name).endswith(" id")


def by_relevance(catalog: Catalog, text: str, confidence: Mapping[str, float]) -> dict[str, float]:
    """How much each resource matters to a text, most first."""
    said, resources = set(terms(text)), catalog.resources.values()
    referred = Counter(
        target for r in resources for target in {f.refers_to for f in r.fields.values()} - {None}
    )
    weights = {r.id: sqrt(referred[r.id] * len(r.verbs)) for r in resources}
    heaviest = max(weights.values(), default=0) or 1
    scores = {
        r.id: NAMED * _is_named(r.id, r.words, said)
        + CENTRAL * sqrt(weights[r.id] / heaviest)
        + sum(confidence.get(id, 0) for id in sorted(r.capabilities))
        for r in resources
    }
    return {id: scores[id] for id in sorted(scores, key=lambda id: -scores[id])}


def describe(
    catalog: Catalog, id: str, allowed: Callable[[str], bool], text: str = "", *, whole: bool = False
) -> str:
    """One resource: its fields, then its verbs. Unless `whole`, a long list keeps what matters to `text`."""
    resource, said = catalog.resources[id], set(terms(text))
    names = [name for name in by_prominence(resource) if whole or resource.fields[name].format != "url"]
    main = {*resource.show, *resource.label, resource.key, resource.time, resource.within}
    ranked = sorted(
        names, key=lambda name: name not in main and _obscurity(name, resource.fields[name], said)
    )
    kept = set(ranked if whole else ranked[:MAX_FIELDS])
    fields = [_attribute(name, resource.fields[name]) for name in resource.fields if name in kept]
    notes = [word for word in resource.words[:1] if terms(word) != terms(id)]
    notes += [f"in {resource.within}"] if resource.within else []
    notes += [f"key {resource.key}"] if resource.key not in (None, "id") else []
    reads = [*resource.reads, *filter(None, [resource.me])]
    notes += [] if any(allowed(read.capability) for read in reads) else ["no query"]
    notes += [resource.description[:MAX_DESCRIPTION_CHARS]] if whole and resource.description else []
    head = f"{id} ({', '.join(notes)})" if notes else id
    lines = [f"{head}: {', '.join(fields + ['…'] * (len(kept) < len(names)))}"]
    if verbs := [name for name, verb in resource.verbs.items() if allowed(verb.capability)]:
        brief = len(verbs) > MAX_VERBS_IN_FULL and not whole
        shown = (_verb(catalog, resource, name, said, brief=brief, whole=whole) for name in verbs)
        lines.append(f"  verbs: {', '.join(shown)}")
    return "\n".join(lines)


def _obscurity(name: str, attribute: Attribute, said: Collection[str]) -> int:
    """The longer a name, the less likely people are to speak of the field."""
    if _is_named(name, attribute.words, said):
        return 0
    return 2 * len(terms(name)) + 2 * name.count(".") - bool(attribute.refers_to or attribute.codes)


def _verb(
    catalog: Catalog, resource: Resource, name: str, said: Collection[str], *, brief: bool, whole: bool
) -> str:
    """If `brief`, only creating and updating show more than what is required or has been named."""
    verb, arguments = resource.verbs[name], schema_of(catalog).arguments(resource.id, name)
    rank = {n: 0 if argument.required else _obscurity(n, argument, said) for n, argument in arguments.items()}
    is_main = verb.kind in ("create", "update") and not verb.set
    # A verb that fixes a value shares its call, and so its further arguments, with an update.
    is_open = is_main or not (brief or (verb.set and len(rank) > MAX_SIDE_ARGUMENTS))
    most = max(MAX_ARGUMENTS * is_open, [*rank.values()].count(0), len(rank) == 1)
    kept = sorted(rank, key=rank.__getitem__)[: None if whole else most]
    shown = [
        _argument(short, arguments[n], resource) for n, short in short_names(arguments).items() if n in kept
    ]
    shown += ["…"] * (len(kept) < len(arguments) and not verb.set)
    # A name in another script than its word, such as a transliteration, says little without it.
    word = f"={verb.words[0]}" if verb.words and name.isascii() and not verb.words[0].isascii() else ""
    return f"{name}{word}({', '.join(shown)})" if shown else name + word


def _argument(name: str, argument: Argument, resource: Resource) -> str:
    """What the field of the same name has already said is not said again."""
    own, field = _attribute(name, argument), resource.fields.get(name)
    is_known = field and own.removesuffix("[]") == _attribute(name, field).removesuffix("[]")
    return (name if is_known else own) + "*" * argument.required


def _attribute(name: str, attribute: Attribute) -> str:
    if attribute.refers_to:
        kind = f">{attribute.refers_to}"
    elif attribute.codes:
        codes = [_code(code, words) for code, words in attribute.codes.items()]
        kind = ":" + "|".join(codes[:MAX_CODES] + ["…"] * (len(codes) > MAX_CODES))
    elif attribute.unit and attribute.unit != "money":
        kind = f":{attribute.unit}"
    else:
        kind = {"boolean": ":bool", "date": ":date", "datetime": ":time"}.get(attribute.type, "")
    return name + kind + "[]" * attribute.many


def _code(code: str, words: tuple[str, ...]) -> str:
    """A meaning is taken in place of its code, so a code that says nothing is not shown."""
    return words[0] if words and (len(code) < 3 or not any(map(str.isalpha, code))) else code


def _is_named(name: str, words: Collection[str], said: Collection[str]) -> bool:
    return any(_is_said(word, said) for word in (name, *words))


def _is_said(phrase: str, said: Collection[str]) -> bool:
    wanted = terms(phrase)
    return bool(wanted) and all(term in said for term in wanted)
