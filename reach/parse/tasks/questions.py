"""Read what a question wants of its rows: fields, an order, counts and other figures."""

from collections.abc import Callable
from dataclasses import dataclass

from reach.parse.tasks.amounts import is_numeric
from reach.parse.tasks.asked_amounts import (
    MAX_AMOUNTS,
    amount_counted,
    amount_owed,
    keep_to_what_came_in,
    likely_amounts,
    worth_asked,
)
from reach.parse.tasks.asked_fields import field_asked, first_field
from reach.parse.tasks.counts import asks_an_amount, read_counts, read_which_of_them
from reach.parse.tasks.frame import Frame, Item
from reach.parse.tasks.leaders import asks_for_people, people_of, rank_groups, read_leaders
from reach.parse.tasks.lexicon import NEARLY_WHOLE, PART, Meaning, grammar_says
from reach.parse.tasks.linking import matches
from reach.parse.tasks.question_shape import Shape, listed_twice
from reach.parse.tasks.question_words import says
from reach.parse.tasks.state_conditions import has_some
from reach.parse.tasks.superlatives import read_order, read_sorting
from reach.query.schema import LABEL, by_prominence
from reach.query.tokens import keys_of, word_set
from reach.types.query import Query


def _is_a_possession(frame: Frame, item: Item, path: str) -> bool:
    """Whether rows are to have something in a field: "with a note", "with children", 有过敏史的."""
    if matches("before_a_possession", frame.linked.low(item.segment.start, item.start)):
        return frame.says_a_state(item) or frame.linked.weight(item.end, item.segment.end) <= 1
    return (
        frame.previous_word(item) in word_set("marks.before_things_had")
        and item.best("field") > 0.9
        and frame.schema.attribute(frame.resource, path).type == "integer"
        and not any(other.of("field") or other.mark("and") for other in frame.after(item))
        and is_numeric(frame, frame.resource, path)
        and frame.schema.kinds(frame.resource, path) <= {"person"}
    )


@dataclass(slots=True)
class Question(Shape):
    """Builds the query for one description."""

    def query(self) -> Query:
        """Read the items that the conditions have left. The query has no `where` yet."""
        worth = worth_asked(self.rows)
        self.fields[:0] = worth
        read_sorting(self.rows)
        read_which_of_them(self)
        self._groups()
        self._statistics()
        read_leaders(self)
        if not (self.group_by or self.figures):
            read_order(self.rows)
        read_counts(self)
        if not (self.fields or self.figures) and self.frame.has("owe"):
            asks_the_sum = (self.rows.conditions[1:] or self.frame.has("he")) and self.frame.linked.says(
                "asks_what_is_owed"
            )
            if (self.rows.is_pinned or asks_the_sum) and (owed := amount_owed(self.rows)):
                self.measure(owed)
        self._totals_by_name()
        if self.figures:
            self.compare()
            keep_to_what_came_in(self.rows, self.figures.get("sum", []))
        self._fields()
        self._question_words()
        ranks_groups = any(name.lstrip("-") == "count" for name in self.rows.order_by) or self.having
        if (self.having and self.fields and is_numeric(self.frame, self.rows.resource, self.fields[0])) or (
            self.having and self.fields[:1] == [self.frame.schema.resources[self.rows.resource].key]
        ):
            self.frame.doubt(*self.frame.marked_as("having"))
        if ranks_groups and not self.group_by and self.fields:
            self.group_by, self.count = self.fields[:1], True
        elif self.having and not self.group_by and asks_for_people(self) and (people := people_of(self.rows)):
            self.group_by = people[:1]
        elif ranks_groups and not self.group_by:
            self.frame.bonus -= 2
            self.frame.doubt(*self.frame.marked_as("having"))
        self.count |= bool(self.group_by and not self.figures)
        if self.count and self.distinct and not self.group_by and self.frame.has("and"):
            # "How many different A and B" asks for two counts, and a query gives one.
            self.frame.doubt(*(item for item in self.frame.items if item.mark("and")))
        if (self.count or self.figures) and not self.distinct:
            ranked = self.rows.limit and self.group_by
            loose = {
                i.target
                for i in self.frame.items
                if i.role == "field" and self.frame.names_resource(i, self.rows.resource)
            }
            timed = [c.path for c in self.rows.conditions if any(item.of("time") for item in c.items)]
            beside = [
                path
                for path in self.fields
                if path not in (*self.group_by, *loose, *timed) and self._groups_well(path) and not ranked
            ]
            self._group_or_doubt(beside)
            for item in self.frame.marked("most", "least") if self.group_by else ():
                rank_groups(self, item)
            self.fields = []
        return Query.model_validate(
            {
                "fields": list(dict.fromkeys(self.fields)),
                "distinct": self.distinct and bool(self.fields),
                "order_by": self.rows.order_by,
                "limit": self.rows.limit,
                "count": self.count,
                "group_by": list(dict.fromkeys(self.group_by)),
                "having": self.having,
                "beside": "worth" if worth else "current" if self._asks_what_goes_on() else None,
                **{name: list(dict.fromkeys(paths)) for name, paths in self.figures.items()},
            }
        )

    def _asks_what_goes_on(self) -> bool:
        """Where a thing is, who has it and why are often told by another row: its loan, or its repair."""
        frame = self.frame
        if self.count or self.figures or not self.rows.conditions:
            return False
        is_a_thing = "person" not in frame.schema.kinds(frame.resource, "")
        named = [item for item in frame.items if item.role == "field"]
        has_nobody = is_a_thing and frame.has("who") and not people_of(self.rows)
        asks_who = not named and (has_nobody or says(frame, "who_is_at_it"))
        loose = (frame.schema.kinds(frame.resource, item.target) for item in named if item.quality < 0.9)
        of_a_place = is_a_thing and frame.has("which") and any("place" in kinds for kinds in loose)
        return asks_who or of_a_place or frame.has("where", "why")

    def _groups_well(self, path: str) -> bool:
        """A field beside a figure is what to give the figure for, unless it is the figure's own."""
        return (
            not is_numeric(self.frame, self.rows.resource, path) and not self.rows.is_pinned and path != LABEL
        )

    def _group_or_doubt(self, paths: list[str]) -> None:
        """A field that is listed beside a figure is its group. In "rent from tenants" it says nothing."""
        frame = self.frame
        words = {path: [item for item in frame.marked_as(path) if item.role == "field"] for path in paths}
        asked = [
            path for path in paths if any(o.mark("which") for item in words[path] for o in frame.before(item))
        ]
        listed = (
            frame.has("and", "each")
            or sum(s.is_head for s in {id(i.segment): i.segment for i in frame.items}.values()) > 1
        )
        for path in paths:
            if path in asked or (listed and not asked):
                self.group_by.append(path)
            elif not (asked or frame.schema.attribute(frame.resource, path).refers_to):
                frame.doubt(*(word for word in words[path] if not word.of("light")))

    def _is_a_predicate(self, item: Item) -> bool:
        """In "which games need a referee", the field is no column to show, but a condition not understood."""
        frame = self.frame
        subjects = [
            o
            for o in frame.items
            if o.segment is item.segment and frame.names_resource(o, frame.resource) > 0.6
        ]
        if not subjects or self.rows.limit or self.count or self.figures or subjects[0].place >= item.place:
            return False
        return matches(
            "has_a_predicate", frame.linked.low(item.segment.start, subjects[0].start)
        ) and not matches("before_a_column", frame.linked.low(subjects[0].end, item.start))

    def _groups(self) -> None:
        frame = self.frame
        aggregates = frame.has("count", "sum", "avg", "max", "min", "how_much")
        for item in frame.marked("each", "by") if aggregates else ():
            following = [o for o in frame.after(item, 3) if not self._is_measured(o)]
            if not (item.mark("by") and frame.has("most", "least")) and (
                path := first_field(self.rows, following)
            ):
                self.group_by += [] if path in self.group_by else [path]
                frame.take(item, "query", "group", 0.9)

    def _is_measured(self, item: Item) -> bool:
        """Whether an item is the amount that is asked of each group, and so is no group itself."""
        frame, resource = self.frame, self.rows.resource
        is_asked = frame.has("how_much") or any(other.mark("count") for other in frame.before(item))

        def fits(path: str) -> bool:
            is_summed = frame.has("sum") and "money" in frame.schema.kinds(resource, path)
            return is_numeric(frame, resource, path) and (is_asked or is_summed)

        return bool(frame.field_among([item], resource, fits))

    def _statistics(self) -> None:
        frame, resource = self.frame, self.rows.resource
        marks = [
            item for item in frame.marked("sum", "avg", "max", "min") if not self._is_a_fields_name(item)
        ]
        if marks or self.group_by:
            marks += [
                item
                for item in frame.marked("most", "least")
                if any(o.mark("and") for o in frame.around(item, 1)) and marks
            ]
        picks_a_row = frame.has("who") or (frame.has("which") and frame.linked.says("picks_a_row"))
        for item in list(frame.free()) if marks else ():
            # "The total including tax" is not the tax.
            if frame.previous_word(item) in word_set("marks.before_a_part") and first_field(
                self.rows, [item], numeric=True
            ):
                frame.take(item, "query", "including", item.quality)
        chosen: dict[int, str] = {}
        for item in sorted(marks, key=lambda item: -item.place):
            mark = item.mark("sum", "avg", "max", "min", "most", "least")
            name = {"most": "max", "least": "min"}.get(mark.name, mark.name) if mark else ""
            if name in ("max", "min") and picks_a_row and len(marks) == 1 and not self.group_by:
                item.meanings = [*item.meanings, Meaning("mark", "most" if name == "max" else "least")]
                continue
            if name == "sum" and frame.has("distinct"):
                frame.take(item, "query", name)
                continue
            following = [other for other in frame.items[item.place + 1 :] if other.place - item.place < 6]
            shared = next(
                (chosen[other.place] for other in frame.after(item, 2) if other.place in chosen), None
            )
            shared = shared or next((chosen[o.place] for o in following[:1] if o.place in chosen), None)
            path = (
                shared
                or amount_owed(self.rows)
                or first_field(
                    self.rows,
                    [*following, *frame.before(item, 4), *(o for o in frame.free() if not o.of("mark"))],
                    numeric=True,
                )
                or next(filter(None, (amount_counted(self.rows, o) for o in frame.marked("count"))), None)
            )
            if (
                name == "sum"
                and path is None
                and any(o.mark("count", "distinct") and not asks_an_amount(self, o) for o in frame.free())
            ):
                frame.take(item, "query", name)
                continue
            if not path and chosen and any(o.mark("and") for o in frame.after(item, 2)):
                # In "the highest price and the average", both are of the price.
                path = next(iter(chosen.values()))
            if paths := [path] if path else likely_amounts(self.rows):
                chosen[item.place] = paths[0]
                self.figures.setdefault(name, [])[:0] = paths
                frame.take(item, "query", name, 0.9)
        for item in frame.marked("count", "how_much") if self.figures else ():
            if not any(frame.names_resource(other, resource) > 0.6 for other in frame.after(item, 2)):
                frame.take(item, "query")

    def _is_a_fields_name(self, item: Item) -> bool:
        """In "the highest average", or "the invoice's total", the word is a field's own name."""
        exact = any(meaning.quality > 0.95 for meaning in item.of("field"))
        ranked = any(other.mark("most", "least", "by") for other in self.frame.before(item))
        is_named = any(c.identifies and self.rows.is_own(c.path) for c in self.rows.conditions)
        if item.mark("min", "max") and item.of("field") and is_named and not listed_twice(self.rows):
            # One row has no least value, so its "minimum spend" is a field.
            return True
        # "The total of her latest order" is of one row.
        of_one = self.rows.limit == 1 or (
            any((m := o.mark("most", "least")) and m.data == "time" for o in self.frame.free())
            and not any(o.of("number") for o in self.frame.free())
        )
        return (exact and (ranked or of_one or self.rows.is_pinned)) or (bool(item.mark("sum")) and ranked)

    def _totals_by_name(self) -> None:
        """ "The total paid across all claims" is a sum, though one field is called that."""
        frame = self.frame
        if self.rows.is_pinned or self.rows.order_by or self.figures or self.count:
            return
        for item in list(frame.free()):
            opens_so = any(
                m.name == "sum" for m in frame.linked.meanings.get((item.start, item.start + 1), ())
            )
            if opens_so and (path := first_field(self.rows, [item], numeric=True)):
                self.figures.setdefault("sum", []).append(path)

    def _fields(self) -> None:
        frame, resource = self.frame, self.rows.resource
        for item in list(frame.free()):
            if (
                item.role
                or (item.mark("read") and item.place == 0)
                or not (path := field_asked(self.rows, item))
            ):
                continue
            said = frame.text(item)
            tells_which = grammar_says("is_inflected", said) and not grammar_says("is_plural", said)
            settled = any(condition.path == path for condition in self.rows.conditions)
            asked = self.rows.is_pinned or frame.has("when", "who") or self.rows.order_by
            before = frame.linked.low(item.segment.start, item.start)
            # "Which of them" picks among rows that were shown.
            is_had = not settled and (not self.rows.is_pinned or matches("picks_among", before))
            is_had = is_had and _is_a_possession(frame, item, path)
            if is_had or (
                tells_which and not (asked or settled or item.of("light") or item.best("field") < 0.7)
            ):
                self.rows.add(has_some(frame, path), item)
            elif any(c.identifies and c.path == path for c in self.rows.conditions) and self.rows.is_pinned:
                # The key that found the row is not what is asked of it.
                continue
            elif not (asked or settled) and self._is_a_predicate(item):
                frame.doubt(item)
            elif not tells_which or (asked and not settled):
                # A word that several fields share asks for them all: "contact details".
                found = frame.paths(item, resource)
                alike = [
                    p
                    for q, p, m in found
                    if p.count(".") == path.count(".")
                    and (
                        (item.quality < 0.8 and abs(q - found[0][0]) < 0.04)
                        or (
                            self.rows.is_pinned
                            and item.quality <= NEARLY_WHOLE
                            and q > PART
                            and not m.indirect
                        )
                    )
                ]
                self.fields += (
                    alike[:4]
                    if path in alike and not (self.figures or self.count or self.distinct)
                    else [path]
                )
        # In "the prices of all sizes", the word for the rows is that of their amount too.
        if self.fields and not (self.figures or self.count or self.distinct):
            nouns = (
                keys_of(frame.text(item)) for item in frame.items if frame.names_resource(item, resource)
            )
            amounts = {keys_of(name): name for name in frame.schema.measures(resource)}
            self.fields += filter(None, map(amounts.get, nouns))

    def _question_words(self) -> None:
        frame, schema, resource = self.frame, self.frame.schema, self.rows.resource
        owner = schema.resources[resource]

        def is_a_time(name: str) -> bool:
            field = owner.fields[name]
            return field.is_time or field.format == "time" or "date" in schema.kinds(resource, name)

        answers: dict[str, Callable[[], list[str]]] = {
            "who": lambda: people_of(self.rows),
            "when": lambda: list(filter(is_a_time, by_prominence(owner))),
            "where": lambda: schema.fields_of_kind(resource, "place"),
            "how": lambda: schema.fields_of_kind(resource, "method"),
            "why": lambda: schema.fields_of_kind(resource, "reason"),
        }
        if frame.has("why") and self.fields and len(self.fields) < MAX_AMOUNTS and not self.distinct:
            self.fields += answers["why"]()[:3]
        for name, answering in answers.items():
            for item in frame.marked(name):
                paths = answering()
                is_the_row = name == "who" and "person" in schema.kinds(resource, "")
                relative = (
                    frame.text(item).isascii()
                    and name != "why"
                    and any(o.role or o.of("resource") for o in frame.before(item))
                )
                if paths or is_the_row or self.fields or self.group_by or relative:
                    frame.take(item, "query", name, 0.9 if paths or is_the_row else 0.5)
                of_one = self.rows.is_pinned or self.rows.limit
                is_given = any(field.partition(".")[0] in paths for field in self.fields)
                # With a verb that is not understood, any field may hold the answer.
                is_given |= not self.fields and any(
                    o.of("light") and not frame.linked.is_small(o.start) for o in frame.free()
                )
                if is_the_row or relative or self.count or self.figures or self.having or self.distinct:
                    continue
                if not is_given and (of_one or self.fields):
                    self.fields += paths[: 2 if self.fields else 4]
                elif name == "when" and self.fields:
                    # A day that is held apart from its hour is only half of the answer.
                    self.fields += [path for path in paths if owner.fields[path].format == "time"][:2]
