"""Read what a question wants of its rows: fields, an order, counts and other figures."""

import re
from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import partial

from reach import lang
from reach.parse.tasks.amounts import is_numeric
from reach.parse.tasks.answer_type import item_at
from reach.parse.tasks.asked_amounts import (
    MAX_AMOUNTS,
    amount_counted,
    amount_owed,
    keep_to_what_came_in,
    likely_amounts,
    main_amount,
    quantity_held,
    room_asked,
)
from reach.parse.tasks.asked_fields import field_asked, first_field
from reach.parse.tasks.conditions import Condition, Description
from reach.parse.tasks.frame import Frame, Item
from reach.parse.tasks.lexicon import NEARLY_WHOLE, PART, Meaning, grammar_says
from reach.parse.tasks.linking import matches
from reach.parse.tasks.state_conditions import has_some
from reach.parse.tasks.superlatives import ranking_field, read_order
from reach.parse.tasks.time_conditions import time_field
from reach.query.schema import LABEL, by_prominence, kinds_of
from reach.query.tokens import word_set
from reach.types.query import Clause, Operator, Query

_BOUNDS: tuple[Operator, ...] = ("gt", "gte", "lt", "lte")


def people_of(rows: Description) -> list[str]:
    """The fields that "who" may ask for, less those that the question itself names."""
    schema, resource = rows.frame.schema, rows.resource
    owner = schema.resources[resource]
    named = {condition.path.partition(".")[0] for condition in rows.conditions}

    def is_staff(name: str) -> bool:
        target = schema.target(owner.fields[name])
        return bool(target and target.me) and "creator" not in schema.kinds(resource, name)

    def is_person(name: str) -> bool:
        field = owner.fields[name]
        kinds = schema.kinds(resource, name) | (
            schema.kinds(field.refers_to or "", "") if schema.target(field) else set()
        )
        return is_staff(name) or (
            "person" in kinds
            and field.type not in ("boolean", "date", "datetime")
            and not field.format
            and not is_numeric(rows.frame, resource, name)
        )

    found = [name for name in by_prominence(owner) if name not in named and is_person(name)]
    return sorted(
        found, key=lambda name: not (schema.kinds(resource, name) & {"assignee", "worker"} or is_staff(name))
    )


def _is_often_empty(frame: Frame, resource: str, path: str) -> bool:
    """Whether the rows with no value could be the largest group, though they are nobody's."""
    values = Counter(
        map(str, map(frame.tables.column(resource, path).get, frame.tables.seen(resource)[:1000]))
    )
    return "." not in path and values["None"] == max(values.values(), default=1)


def _never_recurs(frame: Frame, path: str) -> bool:
    """Whether each row has a value of its own, so that none has the most rows."""
    values = list(
        map(frame.tables.column(frame.resource, path).get, frame.tables.seen(frame.resource)[:1000])
    )
    return len(set(map(str, values))) == len(values)


def _is_a_classifier(frame: Frame, item: Item, count: Item) -> bool:
    """The 位 of 多少位客户 only counts them, though 单位 has it too."""
    is_one_character = item.end - item.start == 1 and not frame.text(item).isascii()
    return is_one_character and item.start == count.end and item.best("field", "resource") < 0.7


def _is_a_possession(frame: Frame, item: Item, path: str) -> bool:
    """Whether rows are to have something in a field: "with a note", "with children", 有过敏史的."""
    if matches("before_a_possession", frame.linked.low(item.segment.start, item.start)):
        return frame.says_a_state(item) or frame.linked.weight(item.end, item.segment.end) <= 1
    return (
        frame.previous_word(item) in word_set("marks.before_things_had")
        and item.best("field") > 0.9
        and frame.schema.attribute(frame.resource, path).type == "integer"
        and not any(other.of("field") or other.mark("and") for other in frame.after(item))
        and 0 in map(frame.tables.column(frame.resource, path).get, frame.tables.seen(frame.resource))
    )


def _listed_twice(rows: Description) -> str | None:
    paths = [c.path for c in rows.conditions if c.identifies or c.first.of("name") or c.first.of("code")]
    return next((path for path in paths if paths.count(path) > 1), None)


@dataclass(slots=True)
class Question:
    """Builds the query for one description."""

    rows: Description
    fields: list[str] = field(default_factory=list)
    figures: dict[str, list[str]] = field(default_factory=dict)
    group_by: list[str] = field(default_factory=list)
    having: list[Clause] = field(default_factory=list)
    count: bool = False
    distinct: bool = False
    # It asks how many, and no word says that these rows are what is counted.
    uncounted: bool = False

    @property
    def frame(self) -> Frame:
        """The items that are being read."""
        return self.rows.frame

    def query(self) -> Query:
        """Read the items that the conditions have left. The query has no `where` yet."""
        self._sorting()
        self._which_of_them()
        self._groups()
        self._statistics()
        self._leaders()
        if not (self.group_by or self.figures):
            read_order(self.rows)
        self._counts()
        if not (self.fields or self.figures) and self.frame.has("owe"):
            asks_the_sum = (self.rows.conditions[1:] or self.frame.has("he")) and matches(
                "asks_what_is_owed", self.frame.linked.text.low
            )
            if (self.rows.is_pinned or asks_the_sum) and (owed := amount_owed(self.rows)):
                self._measure(owed)
        self._totals_by_name()
        if self.figures:
            self._compare()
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
        elif self.having and not self.group_by and self._asks_who() and (people := people_of(self.rows)):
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
                self._rank_groups(item)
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
                **{name: list(dict.fromkeys(paths)) for name, paths in self.figures.items()},
            }
        )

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

    def _sorting(self) -> None:
        frame, marks = self.frame, self.frame.marked("sort", "asc", "desc")
        ends = [
            item for item in frame.marked("most", "least") if any(o.mark("from") for o in frame.before(item))
        ]
        if not (
            ends
            or any(
                item.mark("asc", "desc")
                or not item.of("light")
                or frame.has("by")
                or item.end - item.start > 1
                for item in marks
            )
        ):
            return
        if (
            not ends
            and len(marks) == 1
            and max(marks[0].best("resource"), marks[0].best("field")) > 0.6
            and marks[0].end - marks[0].start == 1
        ):
            return
        keys = [*frame.marked("by"), *reversed(marks)]
        after = [other for mark in keys for other in frame.after(mark, 5)]
        counted = next((item for item in after if item.role is None and item.mark("count")), None)
        following = frame.after(counted) if counted else []
        counted = None if frame.field_among(following, self.rows.resource, lambda path: True) else counted
        path = (
            "count"
            if counted
            else first_field(self.rows, [*after, *(o for mark in marks for o in frame.before(mark, 2))])
        )
        descending = any(item.mark("desc") for item in marks)
        if ends and (
            found := ranking_field(frame, self.rows.resource, ends[0])
            or (path and (path, bool(ends[0].mark("most"))))
        ):
            path, descending = path or found[0], found[1]
        label = next(iter(frame.schema.resources[self.rows.resource].label), None)
        by_name = matches("by_name", frame.linked.text.low)
        if path := path or (None if by_name else time_field(frame, self.rows.resource)) or label:
            self.rows.order_by = [f"-{path}" if descending else path]
            for item in filter(None, (*marks, counted, *(frame.marked("most", "least") if ends else ()))):
                frame.take(item, "query", "order", 0.9)

    def _which_of_them(self) -> None:
        """ "Which has more, A or B?" is answered by the amount of each, or by how many rows each has."""
        frame, rows = self.frame, self.rows
        said = (re.search(each, frame.linked.text.low) for each in lang.entries("marks.which_of_them"))
        word = next((item_at(frame, frame.linked.span_of(*m.span("word"))) for m in said if m), None)
        if frame.has("avg") or not (word and word.role is None and (listed := _listed_twice(rows))):
            return
        near = frame.around(word, 4)
        amount = amount_owed(rows) or first_field(rows, near, numeric=True)
        if not amount and (rows.is_pinned or not any(frame.names_resource(o, rows.resource) for o in near)):
            return
        for used in (word, *frame.marked("each", "count", "how_much")):
            frame.take(used, "query", "compare", 0.9)
        self.group_by = [] if rows.is_pinned else [listed]
        if amount:
            self._measure(amount)

    def _groups(self) -> None:
        frame = self.frame
        aggregates = frame.has("count", "sum", "avg", "max", "min", "how_much")
        for item in frame.marked("each", "by") if aggregates else ():
            following = [
                o
                for o in frame.after(item, 3)
                if not frame.field_among(
                    [o],
                    self.rows.resource,
                    lambda p: (
                        is_numeric(frame, self.rows.resource, p)
                        and (
                            frame.has("how_much")
                            or (frame.has("sum") and "money" in frame.schema.kinds(frame.resource, p))
                        )
                    ),
                )
            ]
            if not (item.mark("by") and frame.has("most", "least")) and (
                path := first_field(self.rows, following)
            ):
                self.group_by += [] if path in self.group_by else [path]
                frame.take(item, "query", "group", 0.9)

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
        picks_a_row = frame.has("who") or (
            frame.has("which") and matches("picks_a_row", frame.linked.text.low)
        )
        for item in list(frame.free()) if marks else ():
            # "The total including tax" is not the tax.
            if frame.previous_word(item) in word_set("marks.before_a_part") and first_field(
                self.rows, [item], numeric=True
            ):
                frame.take(item, "passed", quality=item.quality)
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
                and any(o.mark("count", "distinct") and not self._asks_an_amount(o) for o in frame.free())
            ):
                frame.take(item, "query", name)
                continue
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
        if item.mark("min", "max") and item.of("field") and is_named and not _listed_twice(self.rows):
            # One row has no least value, so its "minimum spend" is a field.
            return True
        # "The total of her latest order" is of one row.
        of_one = self.rows.limit == 1 or (
            any((m := o.mark("most", "least")) and m.data == "time" for o in self.frame.free())
            and not any(o.of("number") for o in self.frame.free())
        )
        return (exact and (ranked or of_one or self.rows.is_pinned)) or (bool(item.mark("sum")) and ranked)

    def _asks_an_amount(self, item: Item) -> bool:
        """Whether 多少 is "how much": no classifier follows it, and no word for the rows."""
        frame = self.frame
        counted = any(frame.names_resource(other, frame.resource) > 0.7 for other in frame.after(item, 4))
        return not counted and matches("asks_an_amount", frame.linked.low(item.start, item.segment.end))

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

    def _leaders(self) -> None:
        """Groups ranked or bounded by a figure: "who has the most orders", "cities with over 2 shops"."""
        frame, resource = self.frame, self.rows.resource
        for item in frame.marked("most", "least"):
            self._leader(item)
        for item in frame.marked(*_BOUNDS):
            number = next(
                (other for other in frame.after(item) if other.role is None and other.of("number")), None
            )
            if (
                number
                and not number.of("number")[0].data.measure
                and any(frame.names_resource(other, resource) > 0.6 for other in frame.after(number))
            ):
                op = next(name for name in _BOUNDS if item.mark(name))
                self.having.append(Clause(field="count", op=op, value=int(number.of("number")[0].data.value)))
                frame.take(item, "query", "having", 0.9)
                frame.take(number, "query", "having", 0.9)

    def _leader(self, item: Item) -> None:
        frame, resource, mark = self.frame, self.rows.resource, item.mark("most", "least")
        owner = frame.schema.resources[resource]
        near = [*frame.after(item, 4), *frame.before(item, 2)]
        counts = [other for other in near if other.role is None and other.mark("count")]
        measured = frame.field_among(
            [o for o in near if not o.of("light")], resource, lambda path: is_numeric(frame, resource, path)
        )
        counting = mark and (mark.data == "count" or counts or frame.text(item) in word_set("marks.counting"))
        asks_who = self._asks_who() and "person" not in frame.schema.kinds(resource, "")
        if len(self.group_by) == 1 and measured and not self.figures:
            self.figures["sum"] = [measured[1]]
            frame.take(measured[0], "field", measured[1], measured[2])
        if self._rank_groups(item):
            return
        if not mark or not counting or (measured and not (asks_who or self._asked_related())):
            return
        says_of_what = (
            counts
            or mark.data
            or frame.text(item) not in word_set("marks.bare_superlatives")
            or any(not other.of("time") for other in frame.after(item))
        )
        if not (measured or asks_who) and (
            matches("holds_the_most", frame.linked.text.low)
            or frame.field_among(frame.before(item), resource, lambda p: p in frame.schema.measures(resource))
        ):
            # "Used the most" ranks the rows by an amount of their own.
            return
        if not (measured or says_of_what) and not frame.has("owe"):
            # "Which produced the most" is of some amount, and not of the number of rows.
            frame.doubt(item)
            return
        before = frame.copy()
        earlier = [
            other
            for other in frame.free()
            if other.place < item.place and not (measured and other is measured[0])
        ]
        asked = self._asked_after(item) or first_field(
            self.rows, [*earlier, *(frame.after(item, 2) if mark.data else ())]
        )
        # "Which agent" may have been read as the role of those that rows are assigned to.
        roles = (o.target.rpartition(".")[0] for o in self._person_words() if o.role == "condition")
        people = sorted(
            people_of(self.rows) if asks_who else (), key=lambda p: not measured and _never_recurs(frame, p)
        )
        group = asked or next(roles, None) or next(iter(people), None)
        if group is None or group in (LABEL, *owner.label) or is_numeric(frame, resource, group):
            for own, kept in zip(frame.items, before.items, strict=True):
                own.use_as(kept)
            return
        # Who owes the most has the largest debt, and not the most bills.
        amount = measured[1] if measured else None if says_of_what else amount_owed(self.rows)
        figure = f"sum_{amount}" if amount else "count"
        self.figures |= {"sum": [amount]} if amount else {}
        self.group_by = [group]
        if frame.schema.attribute(resource, group).refers_to and _is_often_empty(frame, resource, group):
            self.rows.conditions.append(Condition(Clause(field=group, op="not_null"), [item]))
        self.rows.order_by, self.rows.limit = [f"-{figure}" if mark.name == "most" else figure], 1
        for word in self._person_words() if not asked else ():
            frame.take(word, "query", group)
        for used in (item, *counts, *([measured[0]] if measured else ())):
            frame.take(used, "query", figure, 0.9)

    def _asked_after(self, item: Item) -> str | None:
        """In 工单最多的是哪个站, what is asked for follows the superlative."""
        frame, routes = self.frame, self.frame.schema.routes_from(self.rows.resource)
        marks = (mark for mark in frame.after(item, 3) if mark.mark("which"))
        for word in (word for mark in marks for word in frame.after(mark) if word.role is None):
            others = [m.resource for m in word.of("resource") if m.resource in routes]
            if others and frame.resource not in others:
                frame.take(word, "field", routes[others[0]][0], 0.8)
                return word.target
            return first_field(self.rows, [word])
        return None

    def _rank_groups(self, item: Item) -> bool:
        """A superlative beside groups that are already known orders them by their figure."""
        mark = item.mark("most", "least")
        if not mark or mark.data or len(self.group_by) != 1 or self.rows.order_by:
            return False
        figure = next((f"{name}_{paths[0]}" for name, paths in self.figures.items()), "count")
        self.rows.order_by = [f"-{figure}" if mark.name == "most" else figure]
        self.rows.limit = 1 if self.frame.has("which", "who") else None
        self.frame.take(item, "query", figure, 0.9)
        return True

    def _asked_related(self) -> bool:
        """Whether the question opens by asking for rows of another resource: "which client…"."""
        frame, routes = self.frame, self.frame.schema.routes_from(self.rows.resource)
        first = next((item for item in frame.items if item.of("resource") and not item.soft), None)
        return (
            first is not None
            and first.role is None
            and not frame.names_resource(first, self.rows.resource)
            and any(m.resource in routes for m in first.of("resource"))
        )

    def _asks_who(self) -> bool:
        return self.frame.has("who") or bool(self._person_words())

    def _person_words(self) -> list[Item]:
        """The "agent" of "which agent", where no field is called that."""
        frame = self.frame
        return [
            item
            for mark in frame.items
            if mark.mark("which")
            for item in frame.after(mark)
            if "person" in kinds_of((frame.text(item),)) and not frame.names_resource(item, frame.resource)
        ]

    def _counts(self) -> None:
        frame = self.frame
        for item in frame.marked("distinct"):
            self.distinct = not self.group_by
            frame.take(item, "query", "distinct", 0.9)
            self.count |= matches("counts_kinds", frame.text(item))
        for item in frame.marked("count"):
            if not (self.count or (self.group_by and self.rows.limit) or self.figures):
                self._count(item)
            frame.doubt(item) if self.uncounted else frame.take(item, "query", "count", 0.9)
        for item in frame.marked("how_much"):
            path = amount_owed(self.rows) or first_field(self.rows, frame.around(item, 4), numeric=True)
            paths = [path] if path else likely_amounts(self.rows)
            for each in paths:
                self._measure(each)
                frame.take(item, "query", paths[0], 0.9)

    def _count(self, item: Item) -> None:
        """What "how many" is of: the rows, an amount that they hold, or the values of a field."""
        frame, resource = self.frame, self.rows.resource
        beside = (*frame.after(item, 4), *frame.before(item, 3))
        near = [
            o
            for o in beside
            if (o.role is None and not (o.of("mark") or o.of("light")))
            or (o.role is None and o.best("field", "resource") > 0.9)
        ]
        subject = next((other for other in near if frame.names_resource(other, resource) > 0.4), None)
        first = near[0] if near and (near[0] is not subject or self.distinct) else None
        if subject and first and _is_a_classifier(frame, first, item):
            first = None
        counts_times = matches("counts_times", frame.linked.low(item.start, item.segment.end))
        if (
            counts_times
            and first
            and not frame.field_among(near, resource, partial(is_numeric, frame, resource))
        ):
            # "How many times" counts no different things.
            first = None
        stocked = "stock" in frame.schema.kinds(resource, "") and not self.distinct
        of_an_amount = stocked or self.rows.is_pinned or frame.has("gap", "owe")
        of_an_amount |= frame.has("in_stock") and not subject and bool(frame.marked("in_stock"))
        if (
            path := amount_counted(self.rows, item)
            or room_asked(self.rows, item)
            or (not subject and amount_owed(self.rows))
            or (
                first
                and not self.distinct
                and first_field(self.rows, [first] if subject else near, numeric=True)
            )
        ):
            self._measure(path)
        elif (
            first
            and (self.distinct or (first in frame.after(item, 4) and not self._counts_a_kind(item)))
            and (path := first_field(self.rows, near if self.distinct else [first]))
        ):
            self.fields.append(path)
            self.distinct = not self.rows.is_pinned and not self.group_by
            self.count = self.distinct or bool(self.group_by)
            if (
                self.count
                and first.best("field") < 0.84
                and not first.of("resource")
                and not frame.has("distinct")
            ):
                # "How many properties" counts no property types.
                frame.doubt(first)
        elif path := of_an_amount and quantity_held(self.rows):
            self._measure(path)
        elif (
            (not subject or frame.names_resource(subject, resource) < 0.7 or self._asks_of_the_subject(item))
            and self._asks_an_amount(item)
            and (path := main_amount(self.rows))
        ):
            # With no word for the amount, a row's every amount is given.
            several = (
                not frame.has("sum", "owe", "gap") and len(amounts := frame.schema.measures(resource)) > 1
            )
            if not self.rows.is_pinned and matches("took_how_much", frame.linked.text.low):
                self.figures["sum"] = likely_amounts(self.rows)
            elif several:
                self.fields += amounts[:4]
            else:
                self._measure(path)
        elif not (self.rows.is_pinned and frame.field_among(frame.before(item), resource, bool)) and (
            subject or not (self.rows.is_pinned or frame.field_among(frame.before(item, 2), resource, bool))
        ):
            self.count = True
            self._compare()
            frame.bonus += 0.2 if subject else -0.2
            if not (subject or self._says_what_is_counted(item)):
                frame.bonus -= 0.3
                self.uncounted = True

    def _asks_of_the_subject(self, item: Item) -> bool:
        """住宿标准多少 asks how much it is, and 订单有多少 how many there are."""
        return matches("asks_how_much", self.frame.linked.low(item.segment.start, item.segment.end))

    def _says_what_is_counted(self, item: Item) -> bool:
        """With no word for the rows, a state or a kind of theirs does, or what was said before."""
        frame, rows = self.frame, self.rows
        points_back = frame.conversation.base or any(
            c.first.mark("them", "one", "it") for c in rows.conditions
        )
        kinds = (c for c in rows.conditions if c.first.of("code") or not c.first.of("name"))
        described = any(rows.is_own(c.path) and not c.identifies for c in kinds)
        said = any(frame.names_resource(other, rows.resource) for other in frame.items)
        of_people = "person" in frame.schema.kinds(rows.resource, "") or (
            matches("counts_people", frame.linked.low(item.start, item.segment.end))
            and any(not rows.is_own(c.path) for c in rows.conditions)
            and people_of(rows)
        )
        return bool(points_back or described or said or of_people or self._counts_a_kind(item))

    def _counts_a_kind(self, item: Item) -> bool:
        """In "how many diesels", the condition's own word is what is counted."""
        frame = self.frame
        return any(
            (o.role in ("condition", "row") or (o.of("light") and not o.best("field", "resource")))
            and grammar_says("is_plural", frame.text(o))
            for o in frame.after(item)
        )

    def _measure(self, path: str) -> None:
        """One row's amount is a field; that of several is their sum, unless it is what each costs."""
        frame, rows = self.frame, self.rows
        kinds, first = frame.schema.kinds(rows.resource, path), path.partition(".")[0]
        came_to = matches("asks_what_it_came_to", frame.linked.text.low)
        adds_up = not kinds & {"age", "rating"} and ("price" not in kinds or came_to)
        # What each row refers to adds up too, if it is a number of things and the rows do not share it.
        is_each_rows = rows.is_own(path) or (
            not kinds
            and bool(rows.conditions)
            and all(c.path.partition(".")[0] != first for c in rows.conditions)
        )
        of_several = not (rows.is_pinned or rows.limit) or bool(frame.marked_as("sum"))
        self._compare()
        if self.group_by or (adds_up and of_several and is_each_rows):
            self.figures.setdefault("sum", []).append(path)
        else:
            self.fields.append(path)

    def _compare(self) -> None:
        """Two values of one field, as groups whose figures the reply sets side by side."""
        frame = self.frame
        if not self.group_by and (listed := _listed_twice(self.rows)):
            for mark in frame.marked("compare", "each")[:1]:
                self.group_by = [listed]
                frame.take(mark, "query", "compare", 0.9)
        periods = [c.path for c in self.rows.conditions if any(item.of("time") for item in c.items)]
        if not self.group_by and len(set(periods)) < len(periods):
            # One figure for both is not "July vs August", and no query groups by periods.
            frame.doubt(*frame.marked("compare", "each"))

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
                if of_one and not (is_given or is_the_row or relative or self.count or self.figures):
                    self.fields += paths[: 2 if self.fields else 4]
