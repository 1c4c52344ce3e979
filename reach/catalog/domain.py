"""A domain: capabilities that go together."""

from pydantic import Field

from reach.catalog.base import CatalogFile, Model, Name, Texts, Wording


class Expansion(Model):
    """A rule that adds other capabilities to the slices of a domain."""

    domains: Texts = ()
    capabilities: Texts = ()
    when: Texts = ()
    """Keywords; without them the rule always fires."""


class Domain(CatalogFile):
    """One file under `domains/`."""

    id: Name
    title: Wording | None = None
    description: str = ""
    keywords: Texts = ()
    max_tools: int = Field(6, ge=1)
    expand: tuple[Expansion, ...] = ()
