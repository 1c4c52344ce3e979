"""Find the words that order a verb, and how they do."""

from dataclasses import dataclass
from itertools import starmap
from typing import Literal

from reach import lang
from reach.catalog.resource import Argument, Verb
from reach.parse.tasks.frame import Frame, Item
from reach.parse.tasks.lexicon import CHARACTER, PART, Meaning, grammar_says
from reach.parse.tasks.linking import matches
from reach.parse.tasks.order_moods import dictates_a_text
from reach.parse.tasks.order_switches import what_it_undoes
from reach.query.effects import fields_fixed_by
from reach.query.schema import kinds_of, kinds_of_field, words_of
from reach.query.tokens import holds, keys_of, word_set

# own: a word of the verb itself. generic: a word for its kind, such as "change". implied: only its values.
Predicate = Literal["own", "generic", "implied"]

# For an order's first word being a verb at all, which a read of the same words lacks.
IMPERATIVE = 0.35
# The marks that order each kind of verb.
_MARKS = {
    "create": "create",
    "update": "update assign increase decrease add remove later earlier double half renewed",
    "delete": "delete",
    "add": "add",
    "remove": "remove delete",
    "action": "",
}
# The mark that orders an action whose words are of each kind.
_MARK_OF_KIND = {"assigning": "assign", "inflow": "increase", "outflow": "decrease"}


def claim_verb(frame: Frame, verb_id: str) -> Predicate | None:
    """Use up the words that order this verb, and say how they do. None if there are none."""
    words = _Words.of(frame, verb_id)
    if found := words.own_words():
        return "own" if words.claim_own(found) else None
    if (generic := words.generic) and not words.is_a_value(generic):
        return "generic" if words.claim_generic(generic) else None
    return words.claim_any_verb() or words.claim_by_values()


def claim_loosely(frame: Frame, verb_id: str) -> None:
    """Use up whatever may order this verb: its own words wherever they stand, or else any opening verb."""
    words = _Words.of(frame, verb_id)
    own = {item: quality for item in frame.free(soft=None) if (quality := words.says(item)) > CHARACTER}
    for item, quality in own.items():
        frame.take(item, "action", verb_id, quality)
    for item in words.ordering:
        if not (item.role or item.best("name", "code", "resource", "field") > 0.8):
            frame.take(item, "action", verb_id, 0.3)


@dataclass(slots=True)
class _Words:
    """The items of a request that may order one verb."""

    frame: Frame
    verb_id: str
    verb: Verb
    # Those that stand where an order's verb does.
    ordering: list[Item]
    # Those of its statements, which may be news to record.
    told: list[Item]

    @classmethod
    def of(cls, frame: Frame, verb_id: str) -> "_Words":
        ordering = [item for item in frame.free() if item.gives_the_order and item.segment.mood == "order"]
        ordering = [item for item in ordering if not _is_a_deed(frame, item)]
        asks = not ordering and any(item.segment.is_head for item in frame.items)
        told = [
            item
            for item in frame.free(soft=None)
            if item.segment.mood == "statement" and not (item.segment.withheld or asks)
        ]
        return cls(frame, verb_id, frame.schema.verb(frame.resource, verb_id), ordering, told)

    @property
    def makes(self) -> bool:
        """Whether the verb makes a row: it says so, or is its resource's only verb that needs none."""
        verbs = self.frame.schema.resources[self.frame.resource].verbs.values()
        return self.verb.kind == "create" or [verb for verb in verbs if not verb.row] == [self.verb]

    @property
    def marks(self) -> list[str]:
        """The marks that order the verb, the plainest first."""
        verb = self.verb
        kinds = kinds_of(verb.words) if verb.kind == "action" else frozenset()
        kind = "create" if self.makes else list_verb_kind(verb) or verb.kind
        kinds |= {"inflow", "outflow"} if any(starmap(is_signed, verb.arguments.items())) else set()
        takes_money = any(a.required and "money" in kinds_of_field(n, a) for n, a in verb.arguments.items())
        adds = "inflow" in kinds or self.verb_id.replace("_", " ").startswith(
            lang.table("order_words.list_verbs")["add"]
        )
        kind = "add" if kind == "action" and takes_money and adds else kind
        if argument := sole_field_of(self.frame, self.verb_id):
            kinds |= (
                {"inflow", "outflow"}
                if argument.type in ("integer", "number") and not argument.refers_to
                else set()
            )
        return [
            *_MARKS[kind].split(),
            *["update"] * bool(argument),
            *(mark for each, mark in _MARK_OF_KIND.items() if each in kinds),
        ]

    @property
    def generic(self) -> Item | None:
        """The word that orders any verb of this kind."""
        key = (
            "makes" if self.makes else "new" if self.verb.kind == "update" and len(self.ordering) == 1 else ""
        )
        marks = self.marks
        keys = (key, "makes_one") if self.makes else (key, "hands") if key or "assign" in marks else ()
        return next(
            (
                i
                for i in self.ordering
                if i.mark(*marks) or any(_is_listed(self.frame, i, k) for k in keys if k)
            ),
            None,
        )

    @property
    def helper(self) -> Item | None:
        """A light verb, beside which the verb's own word may stand: "mark it paid", "send a reminder"."""
        light = filter(_is_a_light_verb, self.ordering)
        # "Switch the matter" makes none.
        light_verb = next((item for item in light if not (self.makes and item.mark("update"))), None)
        return self.generic or light_verb or (self.moving if self.verb.row else None)

    def is_a_value(self, item: Item) -> bool:
        """Whether a word for taking away is itself a state that the update can set: 取消."""
        settable = {argument.field for argument in self.verb.arguments.values()}
        codes = (m for m in item.of("code") if m.resource == self.frame.resource and m.quality > 0.8)
        is_its_state = any(m.name in settable and not m.negated for m in codes)
        return self.verb.kind == "update" and is_its_state and not item.mark("update")

    def own_words(self) -> dict[Item, float]:
        """The verb's own words, each with its quality, if one of them orders it or tells of it."""
        own = {item: quality for item in self.frame.free(soft=None) if (quality := self.says(item))}
        return own if any(self._may_lead(item, quality) for item, quality in own.items()) else {}

    def _may_lead(self, item: Item, quality: float) -> bool:
        return (
            item in self.ordering
            or bool(self.helper and _may_complete(self.frame, item, quality))
            or (item in self.told and not self.ordering and _is_news(self.frame, item))
        )

    def claim_own(self, own: dict[Item, float]) -> bool:
        """Take the best of the verb's words, and those beside it that only say the verb again."""
        frame, helper = self.frame, self.helper
        leads = (item for item, quality in own.items() if self._may_lead(item, quality))
        lead = max(leads, key=lambda item: (own[item] > 0.7, item in self.ordering, not item.soft, own[item]))
        for item, quality in own.items():
            is_learned = item.of("verb") and all(m.data == "learned" for m in item.of("verb"))
            is_in_a_text = is_learned and any(other.mark("for") for other in frame.before(item, 3))
            if item is lead or (quality > 0.6 and not is_in_a_text and self._repeats(item, quality, lead)):
                frame.take(item, "action", self.verb_id, quality)
        if self.verb.row:
            # "Open it": the verb is no word for the row, whatever noun it resembles.
            lead.meanings = [meaning for meaning in lead.meanings if meaning.kind != "resource"]
        is_its_own = helper and (helper.segment is lead.segment or not helper.segment.sequel)
        if helper and is_its_own and helper.role is None:
            frame.take(helper, "action", self.verb_id, 0.6)
        frame.bonus += IMPERATIVE * min(1, own[lead] + 0.2) + 0.1 * (lead in self.ordering)
        return _takes_its_object(frame, lead if lead in self.ordering else None, self.verb, named=True)

    def _repeats(self, item: Item, quality: float, lead: Item) -> bool:
        """A state after the verb describes rows, unless it is the outcome: "close it as won"."""
        frame = self.frame
        is_a_noun = item.best("name") >= quality or frame.names_resource(item, frame.resource) > quality
        is_the_outcome = any(other.mark("to") for other in frame.before(item))
        describes = item.of("code") and item.place > lead.place and lead in self.ordering
        if frame.says_a_state(item) and item.best("code", "field") > 0.9:
            return False
        if lead.end == item.start and not frame.text(item).isascii() and not frame.says_a_state(item):
            return not item.soft and item.best("name") < quality
        is_beside = item.segment is lead.segment or (
            quality > 0.8 and any(_is_all_of_its_segment(frame, each) for each in (item, lead))
        )
        return is_beside and not (item.soft or is_a_noun or (describes and not is_the_outcome))

    def claim_generic(self, generic: Item) -> bool:
        """Take a word for the verb's kind. "Double" is the value too, and is left to be used as that."""
        if generic.mark("double", "half"):
            self.frame.bonus += IMPERATIVE
            return True
        self.frame.take(generic, "action", self.verb_id, 0.8 if generic.mark(*self.marks[:1]) else 0.75)
        self.frame.bonus += IMPERATIVE - 0.05
        return _takes_its_object(self.frame, generic, self.verb, named=False)

    @property
    def is_of_the_past(self) -> bool:
        """Whether the statements tell of long ago, and so are no news."""
        return any(matches("of_the_past", self.frame.text(item)) for item in self.told)

    @property
    def moving(self) -> Item | None:
        """A verb that is no update by itself, but becomes one by what follows: "send it to repair"."""
        frame = self.frame
        for item in self.ordering:
            rest = frame.after(item, 12)
            is_unknown = not (item.of("verb") or item.mark("action"))
            to_a_code = len(rest) > 1 and rest[-2].mark("to") and rest[-1].best("code") > 0.8
            if (
                (is_unknown and frame.has("takes_an_object"))
                or (_is_listed(frame, item, "moves") and any(other.mark("to") for other in rest))
                or (_is_listed(frame, item, "moves") and any(o.best("code") > 0.95 for o in rest[-1:]))
                or (to_a_code and not item.mark("delete", "remove", "read"))
            ):
                return item
        return None

    def claim_any_verb(self) -> Predicate | None:
        """A verb that says only that something changes, or that is the very value: "no-show her"."""
        if self.verb.kind != "update":
            return None
        states = (
            i for i in self.ordering if not (i.mark("create") or _is_listed(self.frame, i, "makes_one"))
        )
        codes = (meaning for item in states for meaning in item.of("code"))
        if any(m.resource == self.frame.resource and m.quality > 0.8 for m in codes):
            self.frame.bonus += IMPERATIVE / 2
            return "generic"
        if moving := self.moving:
            self.frame.take(moving, "action", self.verb_id, 0.6)
            self.frame.bonus += IMPERATIVE / 2
            return "generic"
        if not (self.ordering or self.is_of_the_past) and any(map(self._tells_of_a_change, self.told)):
            self.frame.bonus += 0.15
            return "generic"
        return None

    def _tells_of_a_change(self, item: Item) -> bool:
        frame = self.frame
        is_a_field = any(m.resource == frame.resource and m.quality > 0.7 for m in item.of("field"))
        names_a_value = item.of("code") or is_a_field or (item.of("field") and not frame.text(item).isascii())
        dictates = item.of("text") and dictates_a_text(frame.linked, item.segment)
        is_denied = frame.has("not") and not frame.linked.search("order_words.ceases")
        return not item.soft and bool(
            item.mark("to", "renewed", "update") or dictates or (names_a_value and not is_denied)
        )

    def claim_by_values(self) -> Predicate | None:
        """Nothing names the verb, so its values must: "she paid 625 by card", "42 litres, note that"."""
        frame, moving = self.frame, self.moving
        said = [item for item in self.ordering if item.mark("record")] or [
            item for item in self.ordering if self.verb.row and (item.mark("update") or item is moving)
        ]
        is_news = bool(self.told) and not self.ordering
        if self.verb.kind not in ("action", "create") or not (said or is_news):
            return None
        for item in said:
            frame.take(item, "action", self.verb_id, 0.7)
        frame.bonus += 0.2 if said else -0.3
        return None if self.is_of_the_past else "implied"

    def says(self, item: Item) -> float:
        """How well an item is the verb's own word. To order a resource's word is to make one: a refund."""
        frame, verb = self.frame, self.verb
        fixed = fields_fixed_by(frame.schema.resources[frame.resource], verb)
        found = [m.quality for m in item.of("verb") if (m.resource, m.name) == (frame.resource, self.verb_id)]
        is_han = frame.linked.tokens[item.start].kind == "han"
        if is_han and (fixed or not _stands_alone(frame, item)):
            found = [quality for quality in found if quality > CHARACTER]
        # A character of a noun, or the "put" of "put on hold", is not the verb.
        is_a_noun = (
            is_han and item.end - item.start == 1 and item.best("resource") >= max(found, default=0) > 0
        )
        is_light = not is_han and item.mark("create", "update") and item.end - item.start == 1
        if (
            (is_a_noun and not _has_an_object(frame, item))
            or is_light
            or _has_another_particle(frame, item, verb)
            or any(what_it_undoes(word).startswith(frame.text(item)) for word in verb.words)
        ):
            found = [quality for quality in found if quality > 0.8]
        if verb.kind == "create" and item in self.ordering and (item.mark("action", "record") or not is_han):
            found.append(0.9 * frame.names_resource(item, frame.resource))
        elif verb.kind == "create" and item in self.told and grammar_says("is_past", frame.text(item)):
            # "She paid" tells of a payment.
            found.append(0.8 * frame.names_resource(item, frame.resource))
        if not any(other.of("resource") for other in frame.after(item)):
            # "Mark it paid" is the verb that sets that state.
            codes = (m for m in item.of("code") if m.resource == frame.resource and not m.negated)
            state = frame.schema.state_field(frame.resource) or ""
            sets = {state: self.verb_id} | fixed if verb.kind == "action" else fixed
            is_told = item.segment.mood == "statement"
            found += [
                0.9 * m.quality
                for m in codes
                if str(sets.get(m.name)) in m.values
                or (m.name == state and _is_its_phrase(verb, m))
                or (is_told and m.name == state and _brings_about(verb, m))
            ]
        return min(max(found, default=0), PART if _is_shared(frame, item, verb) else 1)


def _is_its_phrase(verb: Verb, state: Meaning) -> bool:
    """Whether a state is a preposition and an action's own word: "on hold"."""
    first, _, rest = str(state.data).partition(" ")
    is_its_own = any(word == rest or word.endswith(f" {first} {rest}") for word in verb.words)
    return verb.kind == "action" and first in word_set("order_words.put_on") and is_its_own


def _brings_about(verb: Verb, state: Meaning) -> bool:
    """Whether a state is the past of an action's own word: 已到店, of 到店."""
    word = str(state.data)
    is_of_it = any(word[1:] == own for own in verb.words if not own.isascii())
    return verb.kind == "action" and is_of_it and grammar_says("is_past", word)


def _is_listed(frame: Frame, item: Item, key: str) -> bool:
    return frame.text(item) in word_set(f"order_words.{key}")


def is_called(name: str, argument: Argument, key: str) -> bool:
    """Whether an argument's name has one of the words under a key, such as `starts`."""
    own = map(keys_of, words_of(name.rpartition(".")[2], argument.words))
    return any(holds(keys, keys_of(word)) for keys in own for word in lang.words(f"order_words.{key}"))


def is_signed(name: str, argument: Argument) -> bool:
    """Whether an argument is a step, up or down, from what the row holds."""
    return (
        argument.type in ("integer", "number") and not argument.field and is_called(name, argument, "signed")
    )


def sole_field_of(frame: Frame, verb_id: str) -> Argument | None:
    """The argument of an action that only changes one field, which no update can: "reprice"."""
    verbs = frame.schema.resources[frame.resource].verbs
    verb = verbs[verb_id]
    if verb.kind != "action" or not verb.row or verb.set:
        return None
    needed = [each for each in frame.schema.arguments(frame.resource, verb_id).values() if each.required]
    updated = {a.field for each in verbs.values() if each.kind == "update" for a in each.arguments.values()}
    is_a_change = any(map(lang.pattern("order_words.only_changes").match, (verb_id, *verb.words[:1])))
    is_its_own = len(needed) == 1 and needed[0].field not in (None, *updated)
    return needed[0] if is_a_change and is_its_own and not (needed[0].codes or needed[0].is_time) else None


def list_verb_kind(verb: Verb) -> str | None:
    """`add` or `remove`, for an action that is called "add part" or "remove line"."""
    openings = lang.table("order_words.list_verbs") if verb.kind == "action" and verb.row else {}
    return next(
        (kind for kind, words in openings.items() if verb.words[:1] and verb.words[0].startswith(words)), None
    )


def says_to(frame: Frame, item: Item) -> bool:
    """Whether an item is "to", or a verb that ends in it, as 转给 does."""
    is_a_verb = item.role == "action" or (item.gives_the_order and item.mark("assign"))
    last = frame.linked.meanings.get((item.end - 1, item.end), ()) if is_a_verb else ()
    return bool(item.mark("to")) or any(m.kind == "mark" and m.name == "to" for m in last)


def extends(frame: Frame) -> bool:
    """Whether the order moves the end of something."""
    return any(_is_listed(frame, item, "extends") for item in frame.items if not item.soft)


def _is_a_deed(frame: Frame, item: Item) -> bool:
    """Whether a verb is used as a noun: the 修改 of 撤回对它的修改."""
    before = frame.previous_word(item)
    is_a_noun = before in word_set("marks.after_a_description") and not frame.after(item)
    return is_a_noun and bool(item.mark("update"))


def _is_all_of_its_segment(frame: Frame, item: Item) -> bool:
    return all(other.of("light") for other in frame.around(item, len(frame.items)))


def _stands_alone(frame: Frame, item: Item) -> bool:
    """Whether no other word could have this character of a verb."""
    after = frame.linked.low(item.end, min(item.end + 1, len(frame.linked.tokens)))
    return _has_an_object(frame, item) or bool(lang.pattern("marks.after_a_short_verb").match(after))


def _has_an_object(frame: Frame, item: Item) -> bool:
    following = (other for other in frame.after(item) if other.start == item.end)
    return orders_one(frame, item) or any(
        o.of("name") or o.of("number") or o.best("code") > 0.95 for o in following
    )


def orders_one(frame: Frame, item: Item) -> bool:
    """Whether an order's verb has a bare counter after it: 发张券 is 发一张券."""
    return item.gives_the_order and frame.next_word(item) in word_set("order_words.counters")


def _has_another_particle(frame: Frame, item: Item, verb: Verb) -> bool:
    """To "check her out" is not to check her in, and what is "handed back" is not handed out."""
    opposites = lang.table("order_words.opposite_particles")
    stem = frame.text(item)
    own = {
        word.removeprefix(stem).split()[-1] for word in verb.words if word.startswith(stem) and word != stem
    }
    said = {token.text for token in frame.linked.tokens[item.end : min(item.end + 4, item.segment.end)]}
    if frame.next_word(item) in word_set("order_words.undoes"):
        return verb.kind == "create"
    return own.isdisjoint(said) and any(said.intersection(opposites.get(word, ())) for word in own)


def _is_shared(frame: Frame, item: Item, verb: Verb) -> bool:
    """Whether it is only what two verbs' names have in common: the 复查 of 复查通过 and 复查不通过."""
    said, verbs = frame.text(item), frame.schema.resources[frame.resource].verbs.values()
    having = [each for each in verbs if each.words and said in each.words[0] and said != each.words[0]]
    return not said.isascii() and verb in having and len(having) > 1


def _is_a_light_verb(item: Item) -> bool:
    return bool(
        item.mark("create", "update", "add", "record") or (item.of("light") and not item.mark("action"))
    ) and not (item.mark("delete", "remove") and not item.mark("update"))


def _may_complete(frame: Frame, item: Item, quality: float) -> bool:
    """A state before a noun describes rows: "change the cancelled order" cancels nothing."""
    describes = grammar_says("is_inflected", frame.text(item)) or bool(item.of("code"))
    before_a_noun = any(
        o.of("resource") or o.mark("one") or o.of("name") for o in frame.after(item) if o.start == item.end
    )
    denied = any(other.mark("not", "none") for other in frame.before(item, 2))
    weak = quality <= CHARACTER and not item.gives_the_order and not item.soft
    # "Her pickups" are things, whatever verb the thesaurus has them for.
    weak |= grammar_says("is_plural", frame.text(item)) and all(m.indirect for m in item.of("verb"))
    aside = (
        item.segment.withheld
        or item.segment.mood in ("condition", "exception")
        or (item.soft and (quality < 0.8 or not _is_news(frame, item)))
    )
    return not (
        weak
        or denied
        or aside
        or frame.says_a_state(item)
        or (describes and before_a_noun and not item.gives_the_order and not item.soft)
    )


def _is_news(frame: Frame, item: Item) -> bool:
    """Whether a statement tells of something to record, as "she just paid it" does."""
    denied = any(other.mark("not", "none") for other in frame.before(item, 3))
    return not denied and not matches("of_the_past", frame.linked.low(item.segment.start, item.segment.end))


def _takes_its_object(frame: Frame, lead: Item | None, verb: Verb, *, named: bool) -> bool:
    """Whether what the order names as its object is the verb's: "delete the comment" deletes no task."""
    subjects = [item for item in frame.items if frame.names_resource(item, frame.resource) > 0.4]
    if verb.kind == "create" and not named:
        if not subjects:
            frame.bonus -= 0.45
            return not (lead and _makes_another_kind(frame, lead))
        plural = grammar_says("is_plural", frame.linked.tokens[subjects[0].end - 1].text)
        definite = matches("definite", frame.previous_word(subjects[0]))
        if plural and lead and (lead.of("code") or lead.mark("open")):
            return False
        is_owned = any(map(frame.says_a_state, frame.before(subjects[0], 2)))
        frame.bonus -= 0.5 * bool(is_owned and lead and lead.mark("update"))
        frame.bonus -= 0.6 * plural + 0.3 * (definite and not (lead and lead.mark("add")))
    if lead is None or (verb.kind not in ("create", "delete") and not (verb.kind == "action" and verb.row)):
        return True
    noun = _first_noun(frame, lead)
    own = (
        noun is None
        or noun.role == "action"
        or any(
            item.start >= noun.start and item.segment is noun.segment and item.place - noun.place < 3
            for item in subjects
        )
    )
    argument = (
        noun is not None
        and named
        and verb.kind != "delete"
        and any(frame.names_resource(noun, id) for id in frame.schema.routes_from(frame.resource))
    )
    if (
        noun
        and not (own or argument)
        and not any(item.place < noun.place for item in subjects if item.place >= lead.place)
    ):
        frame.doubt(noun)
    return True


def _makes_another_kind(frame: Frame, lead: Item) -> bool:
    """A "new case" is a case, and no note on one."""
    is_new = _is_listed(frame, lead, "new") and frame.text(lead).isascii()
    return is_new and any(
        other.start == lead.end and other.best("resource") > 0.9 for other in frame.after(lead)
    )


def _first_noun(frame: Frame, lead: Item) -> Item | None:
    """The first word for a kind of thing after an English verb, before any preposition."""
    for item in frame.after(lead, 5) if frame.linked.tokens[lead.start].kind == "word" else ():
        previous = frame.items[item.place - 1]
        if any(
            token.text in word_set("marks.prepositions")
            for token in frame.linked.tokens[previous.end : item.end]
        ):
            return None
        if frame.linked.best_at(item.start, item.end, "resource") > max(0.8, item.best("name")):
            return item
    return None
