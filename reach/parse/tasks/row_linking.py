"""Link stretches of a request to rows, by the names and values that the rows hold."""

import asyncio
import re
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from itertools import chain

from rapidfuzz.distance import OSA

from reach import lang
from reach.catalog.resource import Resource
from reach.parse.tasks.homophones import with_a_homophone_mended
from reach.parse.tasks.lexicon import Meaning, grammar_says
from reach.parse.tasks.linking import TYPO, LinkedText, Span, matches
from reach.parse.tasks.name_context import link_beside_names
from reach.parse.tasks.thesaurus import aliases, known_words, said_for
from reach.query.evaluate import Row
from reach.query.fetching import NeedsCondition, ReadFailed
from reach.query.names import NameMatch, NameMatcher, have_one_root, spellings_in
from reach.query.schema import LABEL
from reach.query.tables import FEW_PARENTS, Tables, flattened
from reach.query.tokens import TextToken, key_of, keys_of, tokenize, word_set
from reach.rows import MANY_ROWS
from reach.text import fold
from reach.types.query import Clause

MAX_SEARCHES = 3
# For names under many parents. It leaves half of the default `max_calls` for the task itself.
SPARE_READS = 24
# In a shorter name, another character is another name.
MENDED_FROM = 4
SHORTENED = 0.88
FEW_KINDS = 12
Column = tuple[str, str]


class RowLinker:
    """Reads tables as they are asked for, and links each once."""

    def __init__(self, linked: LinkedText, tables: Tables) -> None:
        self.linked, self.tables, self.schema = linked, tables, tables.schema
        self._matcher = NameMatcher(linked.tokens)
        self._values: dict[Column, set[str]] = {}
        self._tried: set[str] = set()
        self._cut_short: set[str] = set()
        self._spare_reads = SPARE_READS
        self._tails, self._tailed = list(_tails_in(linked)), set[str]()
        self._aliases = list(_aliases_in(linked))
        # A read that failed. If a name then goes unlinked, that is why.
        self.failure: ReadFailed | None = None
        self.failed_resource = ""

    @property
    def has_aliases(self) -> bool:
        """Whether some word may be another word for a stored value."""
        return bool(self._aliases)

    async def link(self, resources: Iterable[str]) -> None:
        """Read these resources' rows, and link the text to them and to the rows inside them."""
        new = [id for id in dict.fromkeys(resources) if id not in self._tried]
        is_first = not self._tried
        self._tried.update(new)
        # Rows under a parent are read once the parent's name has had its chance to link.
        for nested in (False, True):
            batch = [id for id in new if bool(self.schema.resources[id].within) == nested]
            await asyncio.gather(*map(self._read, batch))
            await self._link_seen(batch)
        await self._link_under_many(new)
        # The end of a code may be that of another on a later page.
        for id in [id for id in self._tailed if id in new and not self.tables.is_whole(id)]:
            with suppress(NeedsCondition, ReadFailed):
                await self.tables.rows(id)
            await self._link_seen([id])
        words = self._unknown_names()
        partial = [id for id in new if self.schema.resources[id].label and not self.tables.is_whole(id)]
        if words and partial:
            await asyncio.gather(
                *(self.tables.search(id, word) for id in partial[:MAX_SEARCHES] for word in words)
            )
            await self._link_seen(partial)
        for id in [id for id in partial if id in self._cut_short]:
            await self._link_later_pages(id, is_likeliest=is_first)

    async def _link_later_pages(self, id: str, *, is_likeliest: bool) -> None:
        """Only a long list's first pages are read for names, and a namesake may be on a later one."""
        parts = {
            self.linked.raw(*span)
            for span, found in self.linked.meanings.items()
            if any((m.kind, m.resource, m.name) == ("name", id, LABEL) and not m.data for m in found)
            and not self.linked.is_within_a_longer(span, "name")
        }
        # A search that does not find even the row that is known takes only whole names.
        is_searched = all(await asyncio.gather(*(self.tables.search(id, part) for part in parts)))
        # A query would read all of the likeliest table anyway.
        is_sought = is_likeliest and self.linked.unexplained(0.7) and not self.tables.can_search(id)
        if is_sought or not is_searched:
            await self._read(id, FEW_PARENTS, all_pages=True)
        if parts or is_sought:
            await self._link_seen([id])

    async def _link_under_many(self, resources: list[str]) -> None:
        """Rows under many parents take a read for each, which is spent only while a word is unknown."""
        for id in resources:
            resource = self.schema.resources[id]
            parent = resource.fields[resource.within].refers_to if resource.within else None
            count = len(self.tables.seen(parent)) if parent and self.tables.is_whole(parent) else 0
            is_unread = not (self.tables.seen(id) or resource.is_held)
            if FEW_PARENTS < count <= self._spare_reads and is_unread and self.linked.unexplained(0.7):
                self._spare_reads -= count
                await self._read(id, count)
                await self._link_seen([id])

    async def _read(self, id: str, most_parents: int | None = None, *, all_pages: bool = False) -> None:
        resource = self.schema.resources[id]
        try:
            with suppress(NeedsCondition):
                named = self._parents_named(resource) if resource.within else ()
                found = await self.tables.rows(id, named, all_pages=all_pages, most_parents=most_parents)
                if not found.complete:
                    self._cut_short.add(id)
        except ReadFailed as error:
            if error.envelope.error_type not in (
                "forbidden",
                "not_found",
                "invalid_argument",
                "business_error",
            ):
                self.failure, self.failed_resource = error, id

    def _parents_named(self, resource: Resource) -> list[Clause]:
        parent = resource.fields[resource.within or ""].refers_to
        found = (m for meanings in self.linked.meanings.values() for m in meanings)
        names = [
            v for m in found if m.kind == "name" and (m.resource, m.name) == (parent, LABEL) for v in m.values
        ]
        return [Clause(field=f"{resource.within}.{LABEL}", op="in", value=names)] if names else []

    async def _link_seen(self, resources: Sequence[str]) -> None:
        inside = (field.refers_to for id in resources for field in self.schema.resources[id].fields.values())
        for id in dict.fromkeys([*resources, *filter(self.schema.resources.__contains__, inside)]):
            rows = self.tables.seen(id or "")
            rows = rows if self.tables.is_whole(id or "") else [*rows, *self.tables.embedded(id or "")]
            if len(rows) > MANY_ROWS:
                await asyncio.to_thread(self._link_rows, id or "", rows)
            elif rows:
                self._link_rows(id or "", rows)

    def _link_rows(self, id: str, rows: list[Row]) -> None:
        for name in _text_fields(self.schema.resources[id]):
            known = self._values.setdefault((id, name), set())
            values = map(self.tables.column(id, name).get, rows)
            found = {value for value in flattened(values) if type(value) is str}
            if found - known:
                known |= found
                self._forget(id, name)
                self._add(id, name, self._matcher.matches(known), 1.0)
                self._add_aliases(id, name, known)
                self._add_tails(id, name, known)
                if name == LABEL and "person" in self.schema.kinds(id, ""):
                    self._add_everyday_names(id, known)

    def _add_everyday_names(self, id: str, values: set[str]) -> None:
        """A person may be called by a word that is otherwise a verb: Grant, Bill, Mark."""
        linked = self.linked
        for place in linked.proper:
            span, said = (place, place + 1), linked.tokens[place].text
            is_everyday = linked.is_small(place) or linked.best_at(*span, "mark", "light")
            if not is_everyday or linked.best_at(*span, "time") or linked.is_within_a_longer(span, "name"):
                continue
            named = tuple(sorted(value for value in values if said in value.lower().split()))
            if named and not (linked.is_small(place) and linked.best_at(place + 1, place + 2, "name")):
                linked.drop(span, "mark", "light", "verb")
                linked.add(*span, Meaning("name", LABEL, id, 0.82, named, data=False))

    def _add_aliases(self, id: str, name: str, values: set[str]) -> None:
        for (start, end), group in self._aliases:
            if named := tuple(value for value in values if value.lower() in group):
                self.linked.add(start, end, Meaning("name", name, id, 0.88, named, data=True))

    def _add_tails(self, id: str, name: str, values: set[str]) -> None:
        """People give only the end of a code: 1049 for INV-1049, or 3112 for YD26083112."""
        attribute, key = self.schema.attribute(id, name), self.schema.resources[id].key or ""
        for span, said, announced in self._tails:
            is_cited = (name in (LABEL, key) or attribute.identifies) and attribute.format is None
            if not (is_cited or (announced and attribute.format == "phone")):
                if not attribute.format and "place" not in self.schema.kinds(id, name):
                    self._add_model_number(id, name, values, span)
                continue
            # A short or a round number must be all of the code's own.
            before = (
                r"[a-z\d][-_#]?"
                if announced or (len(said) > 3 and not said.endswith("00"))
                else r"^[a-z]{1,5}[-_#]?"
            )
            ends = re.compile(rf"{before}{re.escape(said)}$", re.IGNORECASE).search
            named = tuple(value for value in values if " " not in value and ends(value))
            if named and not any(str(row.get(key)) == said for row in self.tables.seen(id)):
                self._tailed.add(id)
                # With letters in it, it is no one row's by chance.
                is_sure = len(named) == 1 and len(said) > 3 and not said.isdecimal()
                self.linked.add(*span, Meaning("name", name, id, 0.9 + 0.06 * is_sure, named, data=is_sure))

    def _add_model_number(self, id: str, name: str, values: set[str], span: Span) -> None:
        """ "The 320" is a row whose model is an "Airbus 320"."""
        linked = self.linked
        if matches("definite", linked.low(0, span[0])) and linked.best_at(*span, "number"):
            holds = re.compile(rf"[a-z] {re.escape(linked.low(*span))}[a-z]?\b", re.IGNORECASE).search
            if named := tuple(sorted(filter(holds, values))):
                linked.add(*span, Meaning("name", name, id, 0.96, named, data=False))

    def _forget(self, id: str, name: str) -> None:
        for meanings in self.linked.meanings.values():
            meanings[:] = [m for m in meanings if m.name != name or m.resource != id or m.kind != "name"]

    def link_slips(self) -> None:
        """Link the words that are still unknown to the names that they are one letter away from."""
        linked = self.linked
        unknown = [linked.tokens[place].kind for place in linked.unexplained(0.7)]
        short = {c: v for c, v in self._values.items() if self.schema.attribute(*c).format is None}
        if "word" in unknown:
            self._link_as(
                linked.slips(spellings_in(v for values in short.values() for v in values)), short, TYPO
            )
            self._link_as(_with_a_name_finished(linked), short, TYPO)
            labels = {column: values for column, values in short.items() if column[1] == LABEL}
            self._link_as(_with_short_forms_in_full(linked, chain(*labels.values())), labels, SHORTENED)
            # Values that many rows share, as a trade or a make is.
            kinds = {c: v for c, v in short.items() if c[1] != LABEL and len(v) <= FEW_KINDS}
            self._link_as(_with_short_forms_in_full(linked, chain(*kinds.values())), kinds, SHORTENED)
        if "han" in unknown:
            things = (v for (_, name), values in short.items() if name == LABEL for v in values)
            self._link_as(_with_a_character_mended(linked, things), short, TYPO)
        self._link_as(with_a_homophone_mended(linked, chain(*short.values()), width=3), short, TYPO)
        digits = {character: str(value) for value, character in enumerate(lang.words("lexicon.digits"), 1)}
        if any(token.text in digits for token in linked.tokens):
            figures = [
                t._replace(text=digits[t.text], key=digits[t.text], kind="number") if t.text in digits else t
                for t in linked.tokens
            ]
            self._link_as(figures, short, 0.98, only_whole=True)
        link_beside_names(linked)

    def _link_as(
        self,
        tokens: list[TextToken] | None,
        columns: dict[Column, set[str]],
        scale: float,
        *,
        only_whole: bool = False,
    ) -> None:
        """Link the names that the text holds when it is spelled as these tokens."""
        if tokens is None:
            return
        matcher = NameMatcher(tokens)
        for (id, name), values in columns.items():
            found = [
                match
                for match in matcher.matches(values)
                if tokens[match.start : match.end] != self.linked.tokens[match.start : match.end]
                and (not only_whole or (match.share == 1 and match.end - match.start > 1))
            ]
            self._add(id, name, found, scale)

    def _add(self, id: str, name: str, found: list[NameMatch], scale: float) -> None:
        attribute = self.schema.attribute(id, name)
        for start, end, values, share in found:
            tokens, whole = self.linked.tokens[start:end], share == 1
            if attribute.format in ("email", "phone", "url") and not whole:
                continue
            if whole:
                quality = 1.0 if name == LABEL or attribute.identifies else 0.92
            else:
                quality = (
                    0.7 if name == LABEL else 0.45 if attribute.format == "prose" else 0.63
                ) + 0.25 * share
                # An abbreviation keeps a name's last character: 围棋班.
                quality += 0.1 * (
                    len(tokens) > 2
                    and tokens[-1].kind == "han"
                    and all(v.endswith(tokens[-1].text) for v in values)
                )
                quality = min(quality, 0.95) if share > 0.1 else 0.6
            if span := self._as_a_name(start, end, tokens, values, whole, name == LABEL):
                named = (
                    values
                    if span == (start, end)
                    else tuple(v for v in values if v.startswith(tokens[0].text))
                )
                self.linked.add(*span, Meaning("name", name, id, quality * scale, named, data=whole))
                if name == LABEL:
                    self.linked.unlearn(span)

    def _as_a_name(
        self,
        start: int,
        end: int,
        tokens: list[TextToken],
        values: Sequence[str],
        whole: bool,
        is_label: bool,
    ) -> tuple[int, int] | None:
        """The stretch to link, or None where everyday words only happen to be in a value."""
        linked = self.linked
        if len(tokens) == 1 and tokens[0].kind == "han" and not whole:
            return (
                self._as_a_surname(start)
                if is_label and any(v.startswith(tokens[0].text) for v in values)
                else None
            )
        said = tokens[0].text
        if (
            len(tokens) == 1
            and tokens[0].kind == "han"
            and matches("before_a_classifier", linked.low(0, start))
        ):
            # The 盒 of 那盒 only counts, though it is some row's unit too.
            linked.add(start, end, Meaning("light"))
            return None
        if (
            len(tokens) == 1
            and not whole
            and grammar_says("is_plural", said)
            and not any(said in value.lower() for value in values)
            and not (is_label and (len(values) > 2 or (start and linked.raw(start, end).istitle())))
            and not (is_label and _is_a_common_noun(linked, start, values))
        ):
            # "Fields" are a kind of thing, and not Miller Field.
            return None
        if all(token.kind in ("number", "mark") for token in tokens):
            # The 3 of "the 3 dearest" is not bin A3, though "a" is a small word.
            return (start, end) if whole and not all(v[:1].isalpha() for v in values) else None
        if tokens[0].kind == "han" and not whole and linked.all_small(start, end):
            return None
        common = {
            place
            for (first, last), found in linked.meanings.items()
            if start <= first
            and last <= end
            and any(m.kind in ("light", "mark") and m.quality > TYPO for m in found)
            for place in range(first, last)
        }
        rare = [place for place in range(start, end) if place not in common and not linked.is_small(place)]
        words = sum(not linked.is_small(place) for place in range(start, end))
        typed_so = (
            whole
            and start > 0
            and linked.raw(start, end) in values
            and any(map(str.isupper, linked.raw(start, end)))
        )
        if (
            not whole
            and (linked.is_small(start) or linked.is_small(end - 1))
            and tokens[0].kind == "word"
            and len(tokens[-1].text) > 1
        ):
            return None
        return (
            (start, end)
            if rare or typed_so or (whole and words) or (is_label and words > 1 and tokens[0].kind == "word")
            else None
        )

    def _as_a_surname(self, place: int) -> tuple[int, int] | None:
        """One character is a name only beside a title: 王经理, 小王."""
        tokens = self.linked.tokens
        if place and tokens[place - 1].text in word_set("lexicon.name_prefixes"):
            return place - 1, place + 1
        ends = (end for end in (place + 3, place + 2) if end <= len(tokens))
        return next(
            ((place, end) for end in ends if self.linked.low(place + 1, end) in word_set("lexicon.titles")),
            None,
        )

    def _unknown_names(self) -> list[str]:
        """Runs of unknown words, to send to a system's own search."""
        runs: list[list[int]] = []
        for place in self.linked.unexplained(0.81):
            joins = (
                runs
                and runs[-1][-1] == place - 1
                and self.linked.tokens[place - 1].end == self.linked.tokens[place].start
            )
            runs[-1].append(place) if joins else runs.append([place])
        words = (self.linked.raw(run[0], run[-1] + 1) for run in runs)
        return sorted((word for word in words if len(word) > 1), key=lambda w: (w.islower(), -len(w)))[
            :MAX_SEARCHES
        ]


def _aliases_in(linked: LinkedText) -> Iterator[tuple[tuple[int, int], frozenset[str]]]:
    """The stretches that are another word for a value, such as a nationality for a country."""
    for start in range(len(linked.tokens)):
        for end in range(start + 1, min(start + 3, len(linked.tokens)) + 1):
            said = linked.low(start, end)
            is_plain = len(said) > 3 or not said.isascii() or linked.raw(start, end).isupper()
            if said in aliases() and is_plain:
                yield (start, end), aliases()[said]


def _is_a_common_noun(linked: LinkedText, place: int, values: Sequence[str]) -> bool:
    """Whether names have this word as a thing, and not as part of a proper name: "Remedial massage"."""
    key = linked.tokens[place].key
    return not linked.best_at(place, place + 1, "resource", "field", "code") and all(
        any(word.islower() and key in keys_of(word) for word in words)
        or (key in keys_of(words[0]) and len(words) > 1 and words[1].islower())
        or len(words) == 1
        for words in map(str.split, values)
    )


def _tails_in(linked: LinkedText) -> Iterator[tuple[Span, str, bool]]:
    """The bare numbers and codes that may be the end of a longer one, and whether that is said of them."""
    for (start, end), found in linked.meanings.items():
        said = linked.low(start, end)
        is_bare = any(m.name == "code" or (m.kind == "number" and not m.data.measure) for m in found)
        if is_bare and len(said) > 2 and said.isascii() and said.isalnum():
            yield (start, end), said, matches("before_a_tail", linked.low(0, start))


def _with_a_name_finished(linked: LinkedText) -> list[TextToken] | None:
    """The tokens, with an unknown word beside a part of a name mended to a word of that name."""
    tokens = list(linked.tokens)
    for place in linked.unexplained(0.7):
        said = tokens[place].text
        beside = (
            m for span, found in linked.meanings.items() if place in (span[0] - 1, span[1]) for m in found
        )
        words = {
            t.text
            for m in beside
            if m.kind == "name" and not m.data
            for v in m.values[:20]
            for t in tokenize(fold(v))
            if t.kind == "word"
        }
        near = [word for word in words if OSA.distance(word, said) <= 1 + (len(word) > 6)]
        if tokens[place].kind == "word" and len(said) > 2 and len(near) == 1:
            tokens[place] = tokens[place]._replace(text=near[0], key=key_of(near[0]))
    return tokens if tokens != linked.tokens else None


def _with_short_forms_in_full(linked: LinkedText, names: Iterable[str]) -> list[TextToken] | None:
    """The tokens, with each unknown word that is how one word of a name begins spelled out: "psych"."""
    tokens, words = list(linked.tokens), spellings_in(names)
    for place in linked.unexplained(0.7):
        said = tokens[place].text
        short = said.removesuffix("s")
        full = {key_of(w): w for w in words if len(w) > len(short) + 2 and w.startswith(short)}
        listed = [key for key in full if any(short in said_for((key,), s) for s in ("things", "states"))]
        # A word in its own right is short only for what the thesaurus says: a part is no partner.
        is_short = len(short) > 3 - (place in linked.proper) and known_words().isdisjoint((said, short))
        keys = listed or (list(full) if is_short else [])
        if not keys:
            full = {key_of(w): w for w in words if have_one_root(said, w)}
            keys = list(full)
        if len(keys) == 1 and not linked.best_at(place, place + 1, "name"):
            tokens[place] = tokens[place]._replace(text=full[keys[0]], key=keys[0])
    return tokens if tokens != linked.tokens else None


def _with_a_character_mended(linked: LinkedText, names: Iterable[str]) -> list[TextToken] | None:
    """The tokens, if one unknown character is all that keeps them from spelling exactly one name."""
    low, numerals, found = linked.text.low, word_set("lexicon.digits"), set()
    long = [name for name in names if len(name) >= MENDED_FROM]
    for place in linked.unexplained(0.7):
        token = linked.tokens[place]
        for name in long if token.kind == "han" and token.text not in numerals else ():
            for at, character in enumerate(name):
                spelled = name[:at] + token.text + name[at + 1 :]
                if (
                    at <= token.start
                    and low.startswith(spelled, token.start - at)
                    and not character.isascii()
                ):
                    found.add((place, character))
    return linked.mended(found)


def _text_fields(resource: Resource) -> Iterator[str]:
    if resource.label:
        yield LABEL
    for name, field in resource.fields.items():
        plain = (
            field.type == "string"
            and not (field.codes or field.refers_to)
            and field.format not in ("url", "time")
        )
        if plain and name not in resource.label:
            yield name
