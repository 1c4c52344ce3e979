"""Choose the tables that a request's names are looked for in, the cheapest and likeliest first."""

from contextlib import suppress

from reach.parse.tasks.asides import set_aside
from reach.parse.tasks.frame import Conversation
from reach.parse.tasks.lexicon import OF_THE_CATALOG, Meaning
from reach.parse.tasks.linking import LinkedText
from reach.parse.tasks.near_days import link_near_days
from reach.parse.tasks.ranking import likely_resources
from reach.parse.tasks.row_linking import RowLinker
from reach.parse.tasks.segments import Segment, split_segments
from reach.query.fetching import NeedsCondition, ReadFailed
from reach.query.schema import LABEL
from reach.query.tables import MAX_PARENTS, Tables, flattened
from reach.query.values import as_text
from reach.types.query import Clause

# Names are looked for in the likeliest few resources first, and then in up to this many.
FIRST_TABLES, MOST_TABLES = 2, 12
# A word whose best meaning is below one of these may be a name in a table not yet read.
SURELY, LIKELY, MAYBE = 0.93, 0.8, 0.69
_WHOLE_WORDS = ("light", "mark", "time", "number")


class NameSearch:
    """Links the names of one text."""

    def __init__(self, linked: LinkedText, tables: Tables, conversation: Conversation) -> None:
        self.linked, self.tables, self.schema, self.conversation = linked, tables, tables.schema, conversation
        self.linker = RowLinker(linked, tables)
        # The user's own row, by its resource.
        self.me: dict[str, Clause] = {}

    async def link(self) -> list[Segment]:
        """The text's segments, once its names are linked; none if it has no words."""
        linked = self.linked
        if not linked.tokens or not (segments := split_segments(linked)):
            return []
        likely = likely_resources(linked, segments, self.conversation)
        base = self.conversation.base
        first = [*([base.resource] if base else []), *likely[:1]]
        if self._may_hold_a_name(SURELY) or self._needs_rows():
            await self.linker.link([*first, *self._parents(first)])
        # Each round of reads is made only while some words may still be a name.
        for least, tables in ((SURELY, self._near), (LIKELY, self._under), (MAYBE, self._far)):
            if (
                self._may_hold_a_name(least)
                or (least == SURELY and self.linker.has_aliases)
                or (len(self.schema.resources) <= MOST_TABLES and self._may_name_more())
            ):
                await self.linker.link(tables([*first, *likely]))
        self.linker.link_slips()
        await self._link_me(likely)
        set_aside(linked, segments)
        await link_near_days(linked, self.tables, self.conversation)
        return split_segments(linked)

    async def link_further(self, segments: list[Segment]) -> bool:
        """Words are left, so they are looked for in rows that cost more to read. False if none is a name."""
        likely, before = likely_resources(self.linked, segments, self.conversation), self._names()
        unread = [id for id in self._far(likely) if not self.tables.seen(id)]
        spare = MAX_PARENTS if self.linked.unexplained(MAYBE) else 0
        for id in unread:
            parent = next(iter(self._parents([id])), None)
            if parent and self.tables.is_whole(parent) and (cost := len(self.tables.seen(parent))) <= spare:
                spare -= cost
                with suppress(NeedsCondition, ReadFailed):
                    await self.tables.rows(id)
        read = [id for id in unread if self.tables.seen(id)]
        await RowLinker(self.linked, self.tables).link(read)
        await self.linker.link(id for id in unread if id not in read)
        return self._names() > before

    def _names(self) -> int:
        return sum(m.kind == "name" for found in self.linked.meanings.values() for m in found)

    def _parents(self, ids: list[str]) -> list[str]:
        owners = (self.schema.resources[id] for id in ids)
        return [parent for one in owners if one.within and (parent := one.fields[one.within].refers_to)]

    def _related(self, likely: list[str], count: int) -> list[str]:
        first = list(dict.fromkeys(likely))[:count]
        return [*first, *(id for each in first for id in self._referred_by(each))]

    def _near(self, likely: list[str]) -> list[str]:
        """The likeliest tables and those that they refer to, if one list gives each."""
        return [id for id in self._related(likely, FIRST_TABLES) if not self.schema.resources[id].within]

    def _under(self, likely: list[str]) -> list[str]:
        """Those of them whose rows live under another's, which costs a read for each parent."""
        return [
            id for id in self._related(likely, FIRST_TABLES + 1) if not self._parents(self._parents([id]))
        ]

    def _far(self, likely: list[str]) -> list[str]:
        central = sorted(self.schema.resources, key=lambda id: -self.linked.lexicon.centrality[id])
        others = [id for id in dict.fromkeys([*likely, *central]) if self._has_names(id)]
        if len(central) <= 2 * MOST_TABLES:
            return others[:MOST_TABLES]
        return [
            id
            for id in (*others[:4], *filter(self._has_names, central[:4]))
            if not self._parents(self._parents([id]))
        ]

    def _needs_rows(self) -> bool:
        """Whether a value or a superlative is said, whose reading depends on what rows hold."""
        return any(
            m.kind in ("literal", "number", "time")
            or m.name in ("quote", "most", "least", "avg", "max", "min")
            for found in self.linked.meanings.values()
            for m in found
        )

    def _referred_by(self, id: str) -> list[str]:
        routes = self.schema.routes_from(id)
        referred = [
            other
            for other, paths in routes.items()
            if "." not in paths[0] and self._has_names(other) and not self._comes_inside(id, paths[0])
        ]
        # A verb may take rows that no field refers to.
        verbs = self.schema.resources[id].verbs.values()
        taken = (argument.refers_to for verb in verbs for argument in verb.arguments.values())
        return [
            *referred,
            *(o for o in taken if o in self.schema.resources and o not in routes and self._has_names(o)),
        ]

    def _comes_inside(self, id: str, reference: str) -> bool:
        """Whether rows hold the row that a reference names, so that it need not be read for its name."""
        return any(
            type(value) is dict
            for value in flattened(row.get(reference) for row in self.tables.seen(id)[:20])
        )

    def _has_names(self, id: str) -> bool:
        return any(not read.one for read in self.schema.resources[id].reads)

    def _may_hold_a_name(self, least: float) -> bool:
        """Whether some words are not well enough explained without rows."""
        unmatched = any(
            any(m.kind == "literal" or m.name == "quote" for m in found)
            and not any(
                m.kind == "name"
                for (a, b), inner in self.linked.meanings.items()
                if start <= a and b <= end
                for m in inner
            )
            for (start, end), found in self.linked.meanings.items()
        )
        # A noun may be made of small words, as 成都 is.
        hidden = any(
            kind == "noun" and not self.linked.best_at(word.start, word.stop, *_WHOLE_WORDS)
            for word, kind in self.linked.words.values()
            if not any(self.linked.best_at(place, place + 1, *OF_THE_CATALOG) for place in word)
        )
        return bool(self.linked.unexplained(least)) or unmatched or hidden

    def _may_name_more(self) -> bool:
        """Whether a bare number, or a part of a name, may be a whole name in a table not yet read."""
        linked = self.linked
        return any(
            linked.best_at(start, end, "name") < 0.9
            and (
                any(
                    m.kind == "name"
                    and m.quality >= linked.best_at(start, end, "resource", "field", "code", "mark")
                    for m in found
                )
                or any(
                    m.kind == "number" and not (m.data.measure or m.data.in_words) and m.data.value > 9
                    for m in found
                )
            )
            for (start, end), found in linked.meanings.items()
        )

    async def _link_me(self, likely: list[str]) -> None:
        """ "My" is the user's own row, and the user's name wherever rows hold it as a text."""
        spans = [
            span
            for span, found in self.linked.meanings.items()
            if any(m.kind == "mark" and m.name in ("me", "i") for m in found)
            and not self.linked.is_within_a_longer(span, "mark")
        ]
        names, meanings = {as_text(name) for name in self.conversation.user_names}, []
        for id, resource in self.schema.resources.items() if spans else ():
            if resource.me and (row := await self.tables.me(id)):
                names |= {as_text(self.tables.label(id, row))} - {None}
                if resource.key and resource.key in row:
                    self.me[id] = Clause(field=resource.key, value=row[resource.key])
                    label = self.tables.label(id, row)
                    meanings.append(
                        Meaning(
                            "name",
                            LABEL if label else resource.key,
                            id,
                            1,
                            (label or row[resource.key],),
                            data="me",
                        )
                    )
        reached = {other for id in likely[:3] for other in self.schema.routes_from(id)} if spans else set()
        for id in reached:
            people = [LABEL] if "person" in self.schema.kinds(id, "") and id not in self.me else []
            for name in [*people, *self.schema.fields_of_kind(id, "person")]:
                if not self.schema.attribute(id, name).refers_to and (id in likely[:2] or name == LABEL):
                    await self.linker.link([id])
                    held = set(
                        map(str, flattened(map(self.tables.column(id, name).get, self.tables.seen(id))))
                    )
                    if own := tuple(value for value in held if as_text(value) in names):
                        meanings.append(Meaning("name", name, id, 1, own, data="me"))
        for span in spans:
            self.linked.meanings[span] += meanings
