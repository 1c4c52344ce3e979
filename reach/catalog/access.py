"""Settings that say who may call."""

from typing import Annotated

from pydantic import AfterValidator, Field, model_validator

from reach.catalog.base import Model, RateLimit, Texts
from reach.catalog.webhook import WebAddress, Webhook
from reach.types.request import Identity


def _sendable(key: str) -> str:
    """A key that was read from a file often ends in a line break."""
    key = key.strip()
    if not (key and key.isascii() and key.isprintable()):
        raise ValueError("must be one line of ASCII, as it is sent in a header")
    return key


class IdentityProvider(Model):
    """The issuer of JWTs that each stand for one user of a caller."""

    issuer: str
    audience: str
    jwks_url: WebAddress | None = None
    key: str | None = Field(None, min_length=32, repr=False)
    """A public key in PEM form, or a shared secret, in place of `jwks_url`."""
    user_claim: str = "sub"
    scopes_claim: str | None = None
    """If the token has this claim, it narrows the caller's scopes. By default, `scope` or `scp`."""
    roles_claim: str = "roles"
    """The token gets those of the caller's roles that this claim names. Dots lead into a nested claim."""
    attribute_claims: Texts = ()
    """Claims that become the user's attributes."""

    @model_validator(mode="after")
    def _has_one_source_of_keys(self) -> "IdentityProvider":
        if (self.jwks_url is None) == (self.key is None):
            raise ValueError("needs either `jwks_url` or `key`")
        return self


class Caller(Model):
    """A product or an agent that holds a key."""

    key: Annotated[str, AfterValidator(_sendable)] = Field(repr=False)
    scopes: Texts = ()
    roles: Texts = ()
    rate_limit: RateLimit | None = None
    relays_confirmation: bool = False
    """Over MCP and A2A, this caller's "yes" is its user's own answer."""
    webhook: Webhook | None = None
    """Where the results of slow and approved calls are pushed."""
    jwt: IdentityProvider | None = None
    user_header: str | None = Field(None, pattern=r"^[A-Za-z0-9-]+$")
    """The header that names this caller's user. It is then required, and nothing else can name one."""

    def identity(self, name: str) -> Identity:
        """Its scopes and roles, under the name that it has in `callers`."""
        return Identity(name, self.scopes, frozenset(self.roles))


class ServerSettings(Model):
    """How this server is reached."""

    public_url: WebAddress | None = None
    """This server's address as others see it, for callbacks, links and the agent card."""
