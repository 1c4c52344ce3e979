"""How people ask for a capability, or for a plan of several."""

from typing import Literal, Self

from pydantic import Field, model_validator

from reach.catalog.base import CatalogFile, Expression, Model, Name, Texts, Wording
from reach.catalog.cases import Case


class Step(Model):
    """One call of an intent's plan."""

    id: Name | None = None
    call: Name
    with_: dict[str, Expression] = Field({}, alias="with")
    """Arguments, as JMESPath over earlier steps by their ids."""
    for_each: Expression | None = None
    """A list. The call is made once for each of its items, which `with` and `attach` read as `item`."""
    attach: Expression | None = None
    """For a peer: the result that goes with the request. Under `for_each` it is the item by default."""
    when: Expression | None = None
    pick: Literal["one", "latest", "all"] | None = None
    """Which rows the step stands for, once the request's words and time range have narrowed them."""
    otherwise: Wording | None = None
    """If `when` is false the plan ends with these words; without them the step is skipped."""

    @model_validator(mode="after")
    def _picks_or_repeats(self) -> Self:
        if self.pick and self.for_each:
            raise ValueError("has both `pick` and `for_each`; pick in a step of its own")
        return self


class IntentSpec(CatalogFile):
    """An intent: examples for a capability, or a route of its own."""

    id: Name
    domain: Name | None = None
    title: Wording | None = None
    description: str | None = None
    when_not_to_use: str | None = None
    examples: Texts = ()
    counter_examples: Texts = ()
    """Requests that look like this intent and are not."""
    steps: tuple[Step, ...] = ()
    reply: Wording | None = None
    """Fixed words; with `steps`, a template over their results."""
    handoff: bool = False
    """A person should take over the conversation."""
    handoff_to: Name | None = None
    """The capability of the peer agent that takes over the conversation."""
    cases: tuple[Case, ...] = ()

    @property
    def stands_alone(self) -> bool:
        """Whether it is a route of its own."""
        return bool(self.steps or self.reply or self.handoff or self.handoff_to)

    @model_validator(mode="after")
    def _does_one_thing(self) -> Self:
        if self.steps and self.handoff:
            raise ValueError("has both `steps` and `handoff`; keep one")
        if self.handoff_to and (self.steps or self.reply or self.handoff):
            raise ValueError("has `handoff_to`, which takes the place of `steps`, `reply` and `handoff`")
        return self
