"""A resource: a kind of thing that people speak of, and the calls that read and change it.

A *path* is a field's name, or leads through references to a field of another resource:
`repository.owner.login`.
"""

from typing import Any, Literal

from reach.catalog.base import CatalogFile, Model, Name, Texts

FieldType = Literal["string", "integer", "number", "boolean", "date", "datetime"]


class Filter(Model):
    """What one of a read's arguments does."""

    field: str | None = None
    """A path. `search` has none."""
    op: Literal["eq", "gte", "lte", "gt", "lt", "on", "contains", "search"] = "eq"
    """`on` takes a day, for a `datetime` field."""


class Read(Model):
    """A capability that gives rows of the resource."""

    capability: Name
    one: bool = False
    """It gives one row, not a list."""
    rows: str | None = None
    """Where the reply has the row or the list, dotted; by default it is looked for.
    `edges[].node` leads into each item of a list."""
    inner: str | None = None
    """It lists the rows that these live under, and this field of each holds them, as an order's lines."""
    arguments: dict[str, Filter] = {}
    """Every required argument is here or in `set`."""
    set: dict[str, Any] = {}
    """Sent unless a filter takes the argument: what makes it list every row, and in large pages."""
    each: dict[str, tuple[Any, ...]] = {}
    """Filters without which it hides rows. Unless a condition gives one, it is read once for each value."""


class Attribute(Model):
    """One field of a row. Its name is dotted if the row holds it inside an object: `a.b`, or `a[].b`."""

    type: FieldType = "string"
    words: Texts = ()
    """What people call it. Replies use the first that is in the user's language."""
    format: Literal["email", "phone", "url", "prose", "time", "month", "unix", "unix_ms"] | None = None
    """`prose` is free text, `time` a time of day, and `month` a `date` such as 2027-03.
    `unix` and `unix_ms` are how a `datetime` is stored."""
    layout: str | None = None
    """How a day or a moment is written, if not as in ISO 8601: `%Y%m%d`, `%d/%m/%Y`."""
    unit: str | None = None
    """As people say it: USD, kg, minutes. `money` is an amount whose currency is not fixed."""
    scale: int | None = None
    """The stored number for one unit: 100 where cents are stored. In an argument, negative flips the sign."""
    owed_if_negative: bool = False
    """It is a balance that is below zero where money is owed, as a prepaid account's is."""
    codes: dict[str, Texts] = {}
    """Each stored value, with the words for it. Replies use the first."""
    refers_to: Name | None = None
    """The resource that it names a row of. The value is that row's key, or the row itself."""
    by: str | None = None
    """The field of that resource that the value equals, if not its key."""
    label_in: str | None = None
    """Where rows hold a copy of that row's label, as `customer_name` beside `customer_id`."""
    many: bool = False
    """It holds a list."""
    identifies: bool = False
    """People cite it to name one row: an order's number, a plate, an email address."""
    end_of: str | None = None
    """Rows do not hold it: it is what follows the last `/` in this other field, as the 7 of `shelves/7`."""
    detail: bool = False
    """Lists leave it out, so each row that needs it is read by itself."""
    listed_by: Read | None = None
    """Rows do not hold it: for each, this read lists the rows that it refers to, as a group's users."""
    asked: bool = False
    """Rows do not hold it: it is the day that a read was asked about, as for free rooms."""
    true_of: Read | None = None
    """Rows do not hold it: it is true of the rows that this read gives, such as the overdue ones."""

    @property
    def is_read_apart(self) -> bool:
        """Whether it takes a read for each row."""
        return self.detail or self.listed_by is not None

    @property
    def is_time(self) -> bool:
        """Whether it holds a day or a moment."""
        return self.type in ("date", "datetime")


class Argument(Attribute):
    """One of a verb's arguments. What it leaves unsaid is as the field that it sets says."""

    field: str | None = None
    """The row's field that it sets, or that it stands for."""
    required: bool = False


class Verb(Model):
    """Something that can be done to the resource. Argument names are dotted to reach inside an object,
    or inside the one object of a list.
    """

    capability: Name
    kind: Literal["create", "update", "delete", "action", "add", "remove"] = "action"
    """`add` and `remove` change one of the row's lists; an `update` must change something."""
    words: Texts = ()
    """How people ask for it. Replies use the first that is in the user's language."""
    row: dict[str, str] = {}
    """The arguments that say which row, each with its path. Empty if it acts on no one row."""
    set: dict[str, Any] = {}
    """The arguments that the verb itself fixes: close is `state: closed`."""
    arguments: dict[str, Argument] = {}
    """The arguments that a request may give."""
    replaces: bool = False
    """The call replaces the whole record, so what is not changed is sent as it was just read."""


class Resource(CatalogFile):
    """One file under `resources/`."""

    id: Name
    words: Texts = ()
    """What people call one. Replies use the first that is in the user's language."""
    description: str | None = None
    key: str | None = None
    """The field that tells rows apart."""
    within: str | None = None
    """A reference, if rows live under another and the key is unique only there. Rows need not hold it."""
    label: Texts = ()
    """The fields that, together, name a row to a person."""
    show: Texts = ()
    """The few fields that a list shows."""
    time: str | None = None
    """The field that a bare date narrows, and that "latest" orders by."""
    until: str | None = None
    """The field that ends the period which `time` starts, if a row lasts, as a stay or a leave does."""
    fields: dict[str, Attribute] = {}
    reads: tuple[Read, ...] = ()
    """Best first. With none, its rows are known only from inside other rows."""
    me: Read | None = None
    """The read that gives the user's own row."""
    verbs: dict[Name, Verb] = {}

    @property
    def is_held(self) -> bool:
        """Whether its rows come only inside other rows."""
        return all(read.inner for read in self.reads)

    @property
    def capabilities(self) -> set[str]:
        """The ids of the capabilities that read or change it."""
        of_fields = (field.true_of or field.listed_by for field in self.fields.values())
        return {one.capability for one in (*self.reads, *of_fields, *self.verbs.values(), self.me) if one}
