"""A request as tasks on resources: link its words, build whole readings, and take the best."""

import asyncio
from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import partial

from reach import lang
from reach.catalog import Catalog
from reach.parse.tasks.asides import take_back
from reach.parse.tasks.follow_ups import merged
from reach.parse.tasks.frame import MARK, Conversation, Referent
from reach.parse.tasks.lexicon import lexicon_of
from reach.parse.tasks.linking import with_swaps_undone
from reach.parse.tasks.name_search import NameSearch
from reach.parse.tasks.near_days import as_a_move
from reach.parse.tasks.order_lists import paired_orders
from reach.parse.tasks.order_moods import with_opening_order
from reach.parse.tasks.order_readings import needs_no_verb, order_readings
from reach.parse.tasks.question_readings import question_readings
from reach.parse.tasks.ranking import all_readings, best_reading, follow_ups, likely_orders
from reach.parse.tasks.readings import Reader, Reading
from reach.parse.tasks.segments import Segment, split_requests, split_segments
from reach.parse.tasks.word_linking import link_text
from reach.parse.values.normalized import normalize
from reach.query.clauses import beyond
from reach.query.evaluate import Row
from reach.query.fetching import ReadFailed
from reach.query.tables import Tables
from reach.query.tokens import tokenize
from reach.types.query import Query
from reach.types.task import Focus, Task

# Longer requests are left to a model: rules would only find more words to leave unused.
MAX_TOKENS = 160
# A longer one is read on a thread, so that other requests go on meanwhile.
INLINE_TOKENS = 30
MAX_REQUESTS, MAX_RELAXED = 4, 2
MAX_PINNED = 100
# What it costs to read a text as several requests, and what a fragment gains as a follow-up.
SPLIT, FOLLOWS = 0.45, 0.75


@dataclass(slots=True)
class Understanding:
    """The tasks that a text asks for, in order."""

    readings: list[Reading]
    # A read failed while names were being linked.
    failure: ReadFailed | None = None
    failed_resource: str = ""

    @property
    def is_grounded(self) -> bool:
        """Whether each task rests on words of the catalog's own, or on rows."""
        return all(reading.grounded for reading in self.readings)

    @property
    def unused(self) -> list[str]:
        """The words that no task accounts for."""
        return [words for reading in self.readings for words in reading.unused]


def _leans(reading: Reading) -> bool:
    """Whether its only conditions come from an earlier request."""
    return not any(
        link.role == "condition" or (link.role == "row" and len(link.text) > 4) for link in reading.links
    )


def _keep_to_the_row_written(asked: Reading, written: Task) -> None:
    """After "book in 30 of sand", "how much is in stock?" is about the sand, and not a total."""
    query, named = asked.task.query, (value.of for value in written.values.values() if value.of)
    rows = next((each for each in named if each.resource == asked.task.resource), None)
    is_a_total = any(item.mark("sum", "all", "each") for item in asked.frame.items)
    if rows and query.sum and not (query.where or query.group_by or is_a_total):
        own = Query(where=rows.query.where, fields=query.sum)
        asked.task = asked.task.model_copy(update={"query": own})


def _only_enters(before: Reading, words: str) -> bool:
    """After "new customer Ada Quill", "set her up" orders nothing more."""
    task = before.task
    makes = task.verb and before.frame.schema.verb(task.resource, task.verb).kind == "create"
    return bool(makes and lang.pattern("references.enters_it").fullmatch(words))


def _asks_next(segments: list[Segment]) -> int:
    """The place of a question that "and" or "then" joins to what is before it; 0 if there is none."""
    return next((place for place, each in enumerate(segments) if each.sequel and each.mood == "question"), 0)


class RequestReader:
    """Reads one text."""

    def __init__(self, text: str, catalog: Catalog, tables: Tables, conversation: Conversation) -> None:
        self.tables, self.schema, self.conversation = tables, tables.schema, conversation
        if len(text) > MAX_TOKENS and len(tokenize(normalize(text).low)) > MAX_TOKENS:
            text = ""
        self.linked = link_text(normalize(text), lexicon_of(catalog), conversation.now)
        self.linked = as_a_move(self.linked) if conversation.referents else self.linked
        self._names = NameSearch(self.linked, tables, conversation)
        self._takes_back = False

    async def request(self) -> Understanding | None:
        """The text as a request of its own, or as a follow-up to the last read. None if nothing links."""
        found, typed = await self._request(), self.linked
        if found and not found.unused:
            return found
        # Only now is it known that "dairy" is in no row's name, and so may be "diary".
        if (mended := with_swaps_undone(typed.text, typed.lexicon)) != typed.text:
            self.linked = link_text(mended, typed.lexicon, typed.now)
            self._names = NameSearch(self.linked, self.tables, self.conversation)
            if (again := await self._request()) and not again.unused:
                return again
            self.linked = typed
        return found

    async def _request(self) -> Understanding | None:
        if self.conversation.base:
            self._takes_back = take_back(self.linked, self.conversation.base)
        if not (segments := await self._names.link()):
            return None
        found = await self._understood(segments)
        if (not found or found.unused) and await self._names.link_further(segments):
            again = await self._understood(split_segments(self.linked))
            found = again if again and (not found or len(again.unused) < len(found.unused)) else found
        if found and found.unused and self.linked.guess_again(found.unused):
            again = await self._understood(split_segments(self.linked))
            if again and not again.unused and again.is_grounded:
                return again
        return found

    def as_a_whole(self) -> Reader | None:
        """A reader of all the text as one request of its own, once `request` has linked it."""
        segments = split_segments(self.linked) if self.linked.tokens else []
        alone = replace(self.conversation, base=None, answered=self.conversation.base)
        return self._reader(segments, alone) if segments else None

    async def _understood(self, segments: list[Segment]) -> Understanding | None:
        base = self.conversation.base
        alone = replace(self.conversation, base=None, answered=base)
        readings = await self._read(all_readings, self._reader(segments, alone))
        if base and self._is_a_fragment(segments):
            # In "no, his town", the pronoun is all that names the row.
            points = self._takes_back and self.linked.search("references.owner")
            reader = self._reader(
                segments, self.conversation if points else replace(self.conversation, referents=[])
            )
            narrower = await self._read(partial(follow_ups, corrects=False), reader)
            readings += [replace(r, score=r.score + FOLLOWS, grounded=True) for r in narrower if not r.unused]
        whole = await best_reading(readings, self.tables)
        if whole and not whole[1]:
            whole = await self._relaxed(whole[0], self._reader(segments, alone)) or whole
        if whole and whole[0].found == 0:
            whole = await self._as_news(segments, alone) or whole
        found = [whole[0]] if whole else []
        groups = split_requests(with_opening_order(self.linked, segments))
        if 1 < len(groups) <= MAX_REQUESTS and (apart := await self._each(groups, alone)):
            score = sum(reading.score for reading in apart) - SPLIT * (len(apart) - 1)
            # "Which country has the most? List the country and the number" asks one thing twice.
            restated = (
                whole
                and whole[1]
                and not whole[0].unused
                and all(
                    r.task.resource == whole[0].task.resource and not r.task.verb for r in (*apart, whole[0])
                )
                and not any(r.task.query.where and not _leans(r) for r in apart[1:])
            )
            # One write that uses every word is not cut in two, unless a "then" or an "and" does that.
            one_order = (
                whole
                and whole[0].task.verb
                and not whole[0].unused
                and whole[0].found != 0
                and not any(s.sequel for s in segments)
                and not any(s.mood == "question" for s in segments)
            )
            # No one task both writes and answers.
            both = _asks_next(segments) and any(reading.task.verb for reading in apart)
            is_better = not whole or both or (score > whole[0].score and not restated and not one_order)
            found = apart if is_better else found
        elif asking := _asks_next(segments):
            found = await self._news_and_a_question(segments, asking, alone) or found
            if len(found) == 1 and found[0].task.verb and not found[0].unused:
                found[0].unused = [self.linked.raw(segments[asking].start, segments[asking].end)]
        found = await self._coordinated(segments, alone) or found
        found = await paired_orders(self._reader(segments, alone)) or found
        linker = self._names.linker
        return Understanding(found, linker.failure, linker.failed_resource) if found else None

    async def _news_and_a_question(
        self, segments: list[Segment], asking: int, conversation: Conversation
    ) -> list[Reading] | None:
        """What "and" joins to a question is no mere story, if it is a whole write."""
        if any(segment.is_head for segment in segments[:asking]):
            return None
        apart = await self._each([segments[:asking], segments[asking:]], conversation)
        return apart if apart and apart[0].task.verb and not apart[0].unused else None

    async def _as_news(
        self, segments: list[Segment], conversation: Conversation
    ) -> tuple[Reading, list[Row]] | None:
        """Phrases with no verb that describe no row may be the values of a new one, or one's new figure."""
        is_terse = all(segment.mood == "fragment" for segment in segments)
        if conversation.answered or not is_terse or self.linked.tokens[-1].text == "?":
            return None
        told = [replace(segment, mood="statement") for segment in segments]
        readings = await self._read(likely_orders, self._reader(told, conversation))
        return await best_reading(filter(needs_no_verb, readings), self.tables)

    async def _relaxed(self, reading: Reading, reader: Reader) -> tuple[Reading, list[Row]] | None:
        """No row fits, so a word that was loosely taken for a condition may be something else."""
        for span in reading.doubtful[:MAX_RELAXED]:
            readings = await self._read(all_readings, replace(reader, relaxed=span))
            best = await best_reading(readings, self.tables)
            if best and best[1] and not best[0].unused and bool(best[0].task.verb) == bool(reading.task.verb):
                return best
        return None

    async def _coordinated(self, segments: list[Segment], conversation: Conversation) -> list[Reading] | None:
        """Two kinds of thing with one description: "the labels and the milestones of webapp"."""
        linked = self.linked
        nouns = {
            span: m.resource
            for span, found in linked.meanings.items()
            for m in found
            if m.kind == "resource" and m.quality > 0.9
        }
        pairs = [
            (one, other)
            for one in nouns
            for other in nouns
            if nouns[one] != nouns[other]
            and one[1] < other[0]
            and lang.pattern("marks.coordinates").fullmatch(linked.low(one[1], other[0]))
        ]
        if len(pairs) != 1 or len(segments) != 1 or segments[0].mood == "order" or min(nouns) != pairs[0][0]:
            return None
        found = []
        for kept, left in (pairs[0], pairs[0][::-1]):
            reader = replace(self._reader(segments, conversation), hidden=range(*left))
            best = await best_reading(question_readings(reader, nouns[kept]), self.tables)
            if best is None or best[0].unused:
                return None
            found.append(best[0])
        return found

    async def correction(self, *, of_rows: bool = False) -> Reading | None:
        """The text as a change to the base task; with `of_rows`, only to the rows that it names."""
        if not (segments := await self._names.link()):
            return None
        if any(segment.mood == "question" for segment in segments):
            return None
        for segment in segments:
            segment.mood = "fragment" if segment.mood == "statement" else segment.mood
        base, readings = (
            self.conversation.base,
            follow_ups(self._reader(segments, self.conversation), corrects=True),
        )
        if base and of_rows:
            kept = base.values.items()
            readings = [r for r in readings if all(v.of or (n, v) in kept for n, v in r.task.values.items())]
        found = await best_reading(readings, self.tables)
        return found[0] if found else None

    async def restates(self) -> bool:
        """Whether the text orders the base task again, and says nothing else."""
        base, segments = self.conversation.base, await self._names.link()
        if not (base and base.verb and segments) or any(
            s.withheld or s.mood not in ("order", "fragment") for s in segments
        ):
            return False
        readings = list(order_readings(self._reader(segments, self.conversation), base.resource, base.verb))
        best = max(readings, key=lambda reading: reading.score, default=None)
        if best is None or best.unused or best.loose or not any(link.role == "action" for link in best.links):
            return False
        undoes = any(
            m.name in ("not", "none", "delete", "remove", "off", "later")
            for found in self.linked.meanings.values()
            for m in found
            if m.kind == "mark"
        )
        return not undoes and merged(base, best.task, self.schema, corrects=True) == base

    async def _read(self, readings_of: Callable[[Reader], list[Reading]], reader: Reader) -> list[Reading]:
        if len(self.linked.tokens) > INLINE_TOKENS:
            return await asyncio.to_thread(readings_of, reader)
        return readings_of(reader)

    def _reader(self, segments: list[Segment], conversation: Conversation) -> Reader:
        return Reader(self.linked, segments, self.tables, conversation, self._names.me.get)

    def _is_a_fragment(self, segments: list[Segment]) -> bool:
        """Whether it opens as a follow-up does, or else names no kind of thing and gives no order."""
        marks = {
            m.name
            for (start, end), found in self.linked.meanings.items()
            for m in found
            if m.kind == "mark" and (start == 0 or end >= len(self.linked.tokens) - 1)
        }
        things = any(
            m.kind == "resource" and m.quality > 0.8 for found in self.linked.meanings.values() for m in found
        )
        return all(s.mood != "order" for s in segments) and bool(
            marks & {"again", "only", "except", "except_after"}
            or not (things or any(s.is_head for s in segments))
        )

    async def _each(self, groups: list[list[Segment]], conversation: Conversation) -> list[Reading] | None:
        """Each group as a request, whose pronouns may mean the rows of the one before."""
        found: list[Reading] = []
        for group in groups:
            words = (group[0].start, group[-1].end)
            if found and _only_enters(found[-1], self.linked.low(*words)):
                found[-1].score += MARK * self.linked.weight(*words)
                continue
            readings = await self._read(all_readings, self._reader(group, conversation))
            best = await best_reading(readings, self.tables)
            if best is None or not best[0].grounded:
                return None
            # A clause that only looked like an order belongs with the others.
            ordered = any(segment.mood == "order" for segment in group)
            if (found or ordered) and not (
                best[0].task.verb or group[0].sequel or any(s.mood == "question" for s in group)
            ):
                return None
            if ordered and not best[0].task.verb and all(s.mood != "question" for s in group):
                # Showing rows does not carry out an order.
                best[0].unused = best[0].unused or [self.linked.raw(group[0].start, group[-1].end)]
            for joint in best[0].frame.items[:1] if found and best[0].task.verb else ():
                if joint.role == "passed" and joint.mark("then"):
                    best[0].frame.take(joint, "query", "then")
            if found:
                _keep_to_the_row_written(best[0], found[-1].task)
            referents = self._referents_of(*best, len(found))
            conversation = replace(
                conversation, referents=[*conversation.referents, *referents], answered=best[0].task
            )
            found.append(best[0])
        return found

    def _referents_of(self, reading: Reading, rows: list[Row], number: int) -> list[Referent]:
        task = reading.task
        found = [
            Referent(Focus(resource=value.of.resource, where=value.of.query.where), value.of.goal)
            for value in reversed(task.values.values())
            if value.of
            and not value.of.field
            and (not rows or "person" in self.schema.kinds(value.of.resource, ""))
        ]
        named = [
            Referent(Focus(resource=field.refers_to, where=tuple(about)))
            for name, field in self.schema.resources[task.resource].fields.items()
            if field.refers_to and (about := beyond(name, task.query.where, None))
        ]
        if 0 < len(rows) <= MAX_PINNED:
            return [
                *named,
                *found,
                Referent(
                    Focus(resource=task.resource, rows=[self.tables.pin(task.resource, row) for row in rows])
                ),
            ]
        return [*found, Referent(Focus(resource=task.resource), number)]
