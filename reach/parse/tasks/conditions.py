"""Read which rows a request is about: by their names, by comparisons, and by what came before."""

from dataclasses import dataclass, field
from itertools import combinations, takewhile

from reach.parse.tasks.frame import PASSED_OVER, Frame, Item
from reach.parse.tasks.lexicon import grammar_says
from reach.parse.tasks.linking import matches
from reach.query.clauses import all_of, any_of, comparisons, equal_values, negation, one_of
from reach.query.schema import words_of
from reach.query.tokens import word_set
from reach.types.query import MAX_CONDITIONS, Clause


@dataclass(slots=True, eq=False)
class Condition:
    """A clause, with the items that say it."""

    clause: Clause
    items: list[Item]
    # It names particular rows, by a label or an id.
    identifies: bool = False
    # It came from back-story or an earlier turn, and counts only if some row then fits.
    optional: bool = False
    negated: bool = False
    # "Nothing found" must not rest on it.
    guessed: bool = False

    @property
    def first(self) -> Item:
        """Its earliest item."""
        return min(self.items, key=lambda item: item.place)

    @property
    def last(self) -> Item:
        """Its latest item."""
        return max(self.items, key=lambda item: item.place)

    @property
    def path(self) -> str:
        """The first field that it is about."""
        return self.clause.field or next(comparisons([self.clause])).field or ""


def _holds(outer: Clause, inner: Clause) -> bool:
    """Whether one period lies within another."""
    wide, narrow = ([p.value for p in comparisons([each]) if type(p.value) is str] for each in (outer, inner))
    return len(wide) == len(narrow) == 2 and min(wide) <= min(narrow) and max(narrow) <= max(wide)


@dataclass(slots=True)
class Description:
    """What a request says of one resource's rows, as it is being read."""

    frame: Frame
    resource: str
    conditions: list[Condition] = field(default_factory=list)
    order_by: list[str] = field(default_factory=list)
    limit: int | None = None
    # Several rows were named one by one.
    listed: bool = False

    def add(
        self, clause: Clause, *items: Item | None, identifies: bool = False, quality: float = 0.9
    ) -> Condition:
        """Note a condition, and count its items as used."""
        said = [item for item in items if item]
        condition = Condition(clause, said, identifies, optional=any(item.soft for item in said))
        self.conditions.append(condition)
        for item in said:
            if item.role is None:
                self.frame.take(item, "row" if identifies else "condition", condition.path, quality)
        return condition

    @property
    def required(self) -> list[Condition]:
        """The conditions that must hold."""
        return [condition for condition in self.conditions if not condition.optional]

    @property
    def is_pinned(self) -> bool:
        """Whether a row of the resource itself is named."""
        return any(
            c.identifies and not (c.negated or c.optional) and self.is_own(c.path) for c in self.conditions
        )

    def is_own(self, path: str) -> bool:
        """Whether a path is to the resource's own label, key or other plain field."""
        steps = self.frame.schema.steps(self.resource, path)
        return len(steps) == 1 and not steps[0].attribute.refers_to

    def not_yet(self, clause: Clause, *, begun: bool = False) -> Clause:
        """The opposite of a clause. What is not solved is not closed either, as that comes after it.

        With `begun`, that holds of a state that goes on too: what is not yet under way is not done.
        """
        schema, values = self.frame.schema, equal_values(clause)
        owner, name, attribute = schema.steps(self.resource, clause.field or "")[-1]
        if len(values) != 1 or name != schema.state_field(owner.id) or values[0] not in attribute.codes:
            return negation(clause)
        reached = [
            code
            for code, words in attribute.codes.items()
            if any(grammar_says("is_past", word) for word in words_of(code, words))
        ]
        dropped, owed = (schema.codes_of_kind(owner.id, kind) for kind in ("dropped", "owed"))
        ended = schema.codes_of_kind(owner.id, "ended")
        if not (begun or values[0] in reached) or values[0] in dropped or not ended:
            return negation(clause)
        later = list(attribute.codes)[list(attribute.codes).index(values[0]) :]
        past = [
            code
            for code in attribute.codes
            if code == values[0]
            or (code in later and code in (*reached, *ended) and code not in owed)
            or (code in dropped and code in ended)
        ]
        return negation(one_of(clause.field or "", past))

    def combine(self) -> None:
        """Join what "or" and lists join, and apply each "not" and "except"."""
        self._join_alternatives()
        self._apply_exceptions()
        self._apply_negations()
        self._doubt_contradictions()
        for condition in self.conditions[MAX_CONDITIONS // 2 :]:
            self.frame.doubt(*condition.items)
            self.conditions.remove(condition)

    def _doubt_contradictions(self) -> None:
        """No row has two values in one field, so "nothing found" would only hide a misreading."""
        for one, other in combinations(self.required, 2):
            first, second = set(equal_values(one.clause)), set(equal_values(other.clause))
            many = any(step.attribute.many for step in self.frame.schema.steps(self.resource, one.path))
            if (
                first
                and second
                and one.path == other.path
                and first.isdisjoint(second)
                and not many
                and one.first.segment.mood == other.first.segment.mood
                and other in self.conditions
            ):
                self.frame.doubt(*other.items)
                self.conditions.remove(other)

    def _join_alternatives(self) -> None:
        joined: list[Condition] = []
        for condition in sorted(self.conditions, key=lambda condition: condition.first.place):
            twin = next((c for c in reversed(joined) if self._are_alternatives(c, condition)), None)
            if twin is None:
                joined.append(condition)
                continue
            self.listed |= twin.identifies or bool(twin.first.of("name") and not twin.first.of("code"))
            # Each name stays a clause of its own, so that it is known how many were named.
            parts = [*(twin.clause.any or [twin.clause]), condition.clause]
            if len(parts) > MAX_CONDITIONS:
                self.frame.doubt(*condition.items)
                continue
            twin.clause = Clause(any=tuple(parts)) if twin.identifies else any_of(parts)
            for joint in self.frame.items[twin.last.place + 1 : condition.first.place]:
                if joint.role is None and joint.mark("or"):
                    self.frame.take(joint, "passed", quality=PASSED_OVER)
            twin.items += condition.items
        self.conditions = joined

    def _are_alternatives(self, one: Condition, other: Condition) -> bool:
        between = self.frame.items[one.last.place + 1 : other.first.place]
        joints = [item for item in between if item.mark("and", "or", "compare")]
        ruled_out = any(item.mark("not", "except", "except_after") for item in between) or (
            one.first.segment is not other.first.segment
            and not joints
            and any(i.mark("not") for i in self.frame.before(one.first))
        )
        moods = {one.first.segment.mood, other.first.segment.mood}
        if (
            ruled_out
            or one.optional != other.optional
            or (len(moods) > 1 and moods & {"exception", "condition"} and not self._goes_on(one, other))
        ):
            return False
        if one.identifies != other.identifies and one.path == other.path:
            return False
        if one.path != other.path and not (
            one.identifies
            and other.identifies
            and self.is_own(one.path)
            and self.is_own(other.path)
            and joints
        ):
            return any(item.mark("or") for item in between) and all(
                i.mark("or") or not i.role for i in between
            )
        attribute = self.frame.schema.attribute(self.resource, one.path)
        spans = [
            bool(c.clause.all) and any(item.of("time") or item.of("number") for item in c.items)
            for c in (one, other)
        ]
        if not (one.clause.any or equal_values(one.clause) or spans[0]) or not (
            equal_values(other.clause) or spans[1]
        ):
            return any(item.mark("or") for item in between)
        if (
            all(spans)
            and not joints
            and (_holds(one.clause, other.clause) or _holds(other.clause, one.clause))
        ):
            # "In April, this year".
            return False
        many = any(step.attribute.many for step in self.frame.schema.steps(self.resource, one.path))
        adjacent = one.last.end == other.first.start
        said_between = self.frame.linked.tokens[one.last.end : other.first.start]
        if (
            not joints
            and one.first.segment is other.first.segment
            and any(t.kind == "word" or t.text in word_set("marks.after_a_description") for t in said_between)
        ):
            return False
        # Two words of one name, or two labels of one row, must both hold.
        parts = (
            one.identifies
            and not any(m.data for c in (one, other) for m in c.first.of("name"))
            and all(c.first.of("name") for c in (one, other))
        )
        if (
            (parts or attribute.codes)
            and not joints
            and adjacent
            and self.frame.linked.tokens[one.last.start].kind == "word"
        ):
            return False
        both = (many and not any(item.mark("or") for item in joints)) or (
            not joints
            and one.first.segment is other.first.segment
            and not attribute.codes
            and (
                not set(equal_values(one.clause)).isdisjoint(equal_values(other.clause))
                or not (one.identifies or adjacent)
            )
        )
        return not both

    def _goes_on(self, one: Condition, other: Condition) -> bool:
        """Whether an exception's list goes on past a comma: "except failed, pending or refunded"."""
        rest = [item for item in self.frame.items if item.place > one.last.place]
        listed = list(takewhile(lambda i: i.target == one.path or i.mark("and", "or"), rest))
        return (
            (one.first.segment.mood, other.first.segment.mood) == ("exception", "fragment")
            and other.first in listed
            and not self.frame.after(listed[-1])
            and any(item.mark("and", "or") for item in listed)
        )

    def _apply_exceptions(self) -> None:
        for segment in {id(c.first.segment): c.first.segment for c in self.conditions}.values():
            inside = [c for c in self.conditions if c.first.segment is segment]
            if segment.mood != "exception":
                continue
            for item in (item for item in self.frame.free(soft=None) if item.segment is segment):
                if item.mark("except", "except_after") or (
                    item.mark("not") and item.place > inside[-1].last.place
                ):
                    self.frame.take(item, "query", "except")
            self._negate_within(inside)
            first = inside[0]
            first.clause, first.negated = negation(all_of([c.clause for c in inside])), True
            first.items = [item for c in inside for item in c.items]
            self.conditions = [c for c in self.conditions if c is first or c not in inside]

    def _apply_negations(self) -> None:
        for item in self.frame.marked("except_after"):
            if condition := next(
                (c for c in self.conditions if c.last.end == item.start and not c.negated), None
            ):
                condition.clause, condition.negated = negation(condition.clause), True
                self.frame.take(item, "query", "except")
        self._negate_within([condition for condition in self.conditions if not condition.negated])

    def _negate_within(self, conditions: list[Condition]) -> None:
        for item in [item for item in self.frame.free(soft=None) if item.mark("not", "none")]:
            # It belongs to the first word after it that says anything, understood or not.
            near = list(
                takewhile(lambda other: other.meanings, self.frame.after(item, 1 if item.soft else 4))
            )
            within = (c for c in conditions if c.first.place < item.place < c.last.place and not item.soft)
            ahead = (
                c
                for other in near
                for c in conditions
                if other in c.items and not (item.soft and c.first.place < item.place)
            )
            if matches("denies_of_a_subject", self.frame.linked.low(item.segment.start, item.end)):
                ahead = (c for c in ahead if not (c.identifies or any(o.of("time") for o in c.items)))
            if condition := next(within, None) or next(ahead, None):
                yet = not condition.negated and not matches("merely_not", self.frame.text(item))
                begun = matches("not_begun", self.frame.text(item))
                clause = self.not_yet(condition.clause, begun=begun) if yet else negation(condition.clause)
                clause = self._not_ended(condition) or clause
                condition.clause, condition.negated = clause, not condition.negated
                self.frame.take(item, "query", "not")

    def _not_ended(self, condition: Condition) -> Clause | None:
        """What is 没处理完 may be under way, though what is 没处理 is not."""
        schema, word = self.frame.schema, condition.last
        goes_on = any(matches("still_to_come", str(m.data)) for m in word.of("code"))
        if not goes_on or self.frame.next_word(word) not in word_set("marks.to_the_end"):
            return None
        ended = schema.codes_of_kind(self.resource, "ended")
        is_its_state = ended and condition.path == schema.state_field(self.resource)
        return negation(one_of(condition.path, ended)) if is_its_state else None
