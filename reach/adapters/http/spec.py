"""The `adapter` block of an HTTP capability."""

from collections.abc import Iterator
from functools import cached_property
from typing import Annotated, Any, Literal, Self

from pydantic import BeforeValidator, Field, model_validator

from reach.adapters.payload import PayloadSpec
from reach.adapters.templates import unknown_names
from reach.catalog import Catalog, Contract
from reach.catalog.base import Expression, Model, Texts
from reach.catalog.validation import LocatedProblem, suggest


def _upper(value: Any) -> Any:
    return value.upper() if isinstance(value, str) else value


def _names_as_themselves(value: Any) -> Any:
    """`[a, b]` is short for `{a: "{a}", b: "{b}"}`."""
    return {str(name): f"{{{name}}}" for name in value} if isinstance(value, list) else value


HttpMethod = Annotated[
    Literal["GET", "HEAD", "OPTIONS", "TRACE", "DELETE", "POST", "PUT", "PATCH"], BeforeValidator(_upper)
]
Delimited = Literal["spaceDelimited", "pipeDelimited", "tabDelimited"]
Placed = Annotated[dict[str, Any], BeforeValidator(_names_as_themselves)]


class Style(Model):
    """How a list or an object is written, in OpenAPI's words."""

    style: Literal["form", "simple", "label", "matrix", "deepObject", "json"] | Delimited | None = None
    """By default, `form` in a query, cookie or form, and `simple` in a path or header."""
    explode: bool | None = None
    """By default, true for `form` alone."""
    allow_reserved: bool = False
    """In a path: the value may span segments, so its `/` and `:` are sent as they are."""

    @property
    def explodes(self) -> bool:
        """In a query: whether each item, or each key of an object, is a parameter of its own."""
        if self.style in ("deepObject", "json"):
            return False
        return self.style in (None, "form") if self.explode is None else self.explode


class Xml(Model):
    """How a body is written as XML, and how a reply is read."""

    root: str | None = None
    """The body's outer element; for SOAP, the operation."""
    namespace: str | None = None
    qualified: bool = True
    """False if only the outer element is in the namespace."""
    lists: Texts = ()
    """Elements of the reply that are a list even when there is one."""


class Soap(Model):
    """A SOAP request's action, version and header."""

    action: str = ""
    version: Literal["1.1", "1.2", 1.1, 1.2] = "1.1"  # type: ignore[valid-type]
    header: dict[str, Any] = {}


class Paging(Model):
    """How a list's pages are asked for, and how its end is known."""

    by: Literal["page", "offset", "cursor", "link", "none"]
    """With `none` there is one request, and the other keys tell whether it gave the whole list."""
    param: str | None = None
    """The parameter that takes the page, offset or cursor; by default, named as `by`. Dotted in a body."""
    next: Expression | None = None
    """Where the reply has the next cursor or address. For `link`, by default the `Link` header."""
    key: str | None = None
    """In place of `next`: the field of a page's last row that is the next cursor."""
    more: Expression | None = None
    """True while there are more pages."""
    last: Expression | None = None
    """True on the last page."""
    total: Expression | None = None
    """The number of rows."""
    total_pages: Expression | None = None
    size: int | None = Field(None, ge=1)
    """The rows in a full page."""
    size_param: str | None = None
    """If the request has this parameter, its value is the size that was asked for."""
    first_page: int | Literal["unknown"] = 1
    """With `unknown`, page 1 is asked for too, in case the first was page 0."""
    first_offset: Literal[0, 1] = 0
    max_pages: int = Field(10, ge=1, le=1000)

    @model_validator(mode="after")
    def _can_find_its_cursor(self) -> Self:
        if self.by == "cursor" and not (self.next or self.key):
            raise ValueError("needs `next`, the place of the next cursor in the reply, or a row's `key`")
        return self


class HttpSpec(PayloadSpec):
    """The `adapter` block of an HTTP capability."""

    method: HttpMethod = "GET"
    path: str = ""
    query: Placed = {}
    headers: Placed = {}
    cookies: Placed = {}
    styles: dict[str, Style] = {}
    """By argument."""
    format: Literal["json", "form", "multipart", "xml", "soap", "text", "none"] = "json"
    content_type: str | None = None
    files: Texts = ()
    """The fields of a multipart body that are sent as files."""
    xml: Xml = Xml()
    soap: Soap = Soap()
    reply: Literal["data", "text"] = "data"
    """`text` takes any 2xx reply as it is."""
    auth: Texts | None = None
    """Which of the upstream's `schemes` to use in place of its `auth`; `[]` for none."""
    paging: Paging | None = None

    @model_validator(mode="before")
    @classmethod
    def _posts_a_body(cls, block: Any) -> Any:
        has_body = block.get("body") is not None or block.get("format", "none") not in ("json", "none")
        return {"method": "POST"} | block if has_body else block

    @cached_property
    def templates(self) -> dict[str, Any]:
        """Every key that may name arguments."""
        places = {key: getattr(self, key) for key in ("path", "query", "headers", "cookies", "body")}
        return places | {"soap": self.soap.header}

    @cached_property
    def has_body(self) -> bool:
        """Whether the request has a body."""
        return self.format != "none" and (self.body is not None or self.method in ("POST", "PUT", "PATCH"))

    @cached_property
    def rest_goes_in_body(self) -> bool:
        """Whether the arguments that no template names go in the body, and not in the query."""
        takes_fields = self.body is None or isinstance(self.body, dict)
        return self.has_body and takes_fields and self.method in ("POST", "PUT", "PATCH")


def faults(contract: Contract, spec: HttpSpec, catalog: Catalog) -> Iterator[LocatedProblem]:
    """What is wrong with the block, given its contract and catalog."""
    yield from spec.faults(contract, catalog)
    yield from unknown_names(contract, "styles", [f"{{{name}}}" for name in spec.styles])
    if "://" in spec.path.partition("?")[0]:
        yield ["path"], "`path` is a whole address.", "Put its start in the upstream's `url`."
    if spec.format in ("xml", "soap") and not spec.xml.root:
        yield ["format"], "The body's outer element has no name.", "Add `xml: {root: NAME}`."
    if spec.format == "text" and not isinstance(spec.body, str):
        yield ["format"], "A text body needs a template.", 'Add `body: "{NAME}"`.'
    if spec.paging and contract.writes:
        yield ["paging"], "A write is sent once, so it cannot be paged.", "Remove `paging`."
    if upstream := catalog.settings.upstreams.get(spec.upstream or ""):
        for name in spec.auth or ():
            if name not in upstream.schemes:
                fix = suggest(name, upstream.schemes, "Add it under the upstream's `schemes`.")
                yield ["auth"], f"The upstream has no scheme `{name}`.", fix
