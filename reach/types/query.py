"""A query over rows. Rules, models and callers of the `data` adapter all write this one form."""

from typing import Annotated, Any, Literal, Self

from pydantic import BaseModel, BeforeValidator, ConfigDict, Field, model_validator
from pydantic.json_schema import SkipJsonSchema

MAX_CONDITIONS = 50
MAX_OFFSET = 10**9

Operator = Literal[
    "eq", "ne", "lt", "lte", "gt", "gte", "in", "not_in", "contains", "starts_with", "is_null", "not_null"
]
Statistic = Literal["sum", "avg", "min", "max"]
STATISTICS: tuple[Statistic, ...] = ("sum", "avg", "min", "max")
Names = Annotated[
    tuple[str, ...], BeforeValidator(lambda value: [value] if isinstance(value, str) else value or ())
]


class _Form(BaseModel):
    model_config = ConfigDict(
        frozen=True, extra="forbid", validate_by_name=True, use_attribute_docstrings=True
    )


class Clause(_Form):
    """One comparison, or `any`, `all` or `not` of other clauses."""

    field: str | None = None
    """It may go through references: `patient_id.phone`."""
    op: Operator = "eq"
    value: Any = None
    """As the system stores it. For a reference or a code, a name or the code's meaning will do."""
    other: str | None = None
    """Another field of the row, in place of `value`."""
    among: "Selection | None" = None
    """The values of other rows, in place of `value`."""
    any: tuple["Clause", ...] = Field((), max_length=MAX_CONDITIONS)
    all: tuple["Clause", ...] = Field((), max_length=MAX_CONDITIONS)
    not_: "Clause | None" = Field(None, alias="not")

    @model_validator(mode="after")
    def _is_one_kind(self) -> Self:
        if sum(map(bool, (self.field, self.any, self.all, self.not_))) != 1:
            raise ValueError("needs exactly one of `field`, `any`, `all` and `not`")
        return self


class Query(_Form):
    """With `count`, a statistic or `group_by`, the result is figures: `count`, `sum_FIELD` and so on."""

    where: tuple[Clause, ...] = Field((), max_length=MAX_CONDITIONS)
    """All must hold."""
    fields: Names = ()
    distinct: bool = False
    """Rows that agree in `fields` are given, or counted, once."""
    order_by: Names = ()
    """Fields or figures; a leading - means descending."""
    limit: int | None = Field(None, ge=1)
    offset: int = Field(0, ge=0, le=MAX_OFFSET)
    count: bool = False
    sum: Names = ()
    avg: Names = ()
    min: Names = ()
    max: Names = ()
    group_by: Names = ()
    having: tuple[Clause, ...] = Field((), max_length=MAX_CONDITIONS)
    """Conditions on each group's figures."""
    beside: SkipJsonSchema[Literal["current", "worth"] | None] = None
    """What a reply adds: the unfinished rows that refer to its one row, or two `fields` multiplied."""

    @property
    def statistics(self) -> list[tuple[Statistic, str]]:
        """Each statistic that is asked for, with its field."""
        return [(statistic, field) for statistic in STATISTICS for field in getattr(self, statistic)]

    @property
    def gives_figures(self) -> bool:
        """Whether the result is figures about rows, and not the rows."""
        return bool(self.count or self.group_by or self.sum or self.avg or self.min or self.max)


class Selection(_Form):
    """Rows of a resource, by a description of them."""

    resource: str
    query: Query = Field(default_factory=lambda: Query())
    field: str | None = None
    """What is taken from each row; by default, its key."""
    goal: int | None = None
    """In place of `query`: the rows that this earlier goal of the plan found, changed or made."""


Clause.model_rebuild()
Query.model_rebuild()
