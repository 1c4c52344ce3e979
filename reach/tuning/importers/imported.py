"""What every importer returns."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from fnmatch import fnmatchcase
from typing import Any

from reach.errors import InputError
from reach.inference import Shape

Data = dict[str, Any]


@dataclass
class Imported:
    """Each contract, domain and intent is the plain data of its YAML file."""

    # The same for every import of one source: it names the record that a later import merges against.
    name: str
    contracts: list[Data]
    # A domain that a contract names and that is not here gets a bare file.
    domains: list[Data] = field(default_factory=list)
    intents: list[Data] = field(default_factory=list)
    # What the source says of itself as a whole, such as the currency of its amounts.
    preface: str = field(default="", kw_only=True)
    # The schema of each capability's result, by its id. Resources are inferred from these.
    replies: dict[str, Shape] = field(default_factory=dict)
    # For `upstreams` in reach.yaml. Credentials are `${NAME}` references.
    upstreams: dict[str, Data] = field(default_factory=dict)
    # Whether an upstream that is already there gets this `url`; None to merge it like any other key.
    moves_address: bool | None = None
    # What the person importing should know, such as a part that was left out.
    notes: list[str] = field(default_factory=list)
    # The contracts that the source has and the selection leaves out, by id.
    unselected: dict[str, Data] = field(default_factory=dict)

    def select(self, include: Sequence[str] = (), exclude: Sequence[str] = ()) -> "Imported":
        """Only the contracts that these patterns choose. Raises `InputError` if that leaves none."""
        kept = [
            contract
            for contract in self.contracts
            if (not include or _matches(contract, include)) and not _matches(contract, exclude)
        ]
        if not kept:
            reason = "--include and --exclude leave none" if self.contracts else "the source has none"
            raise InputError(" ".join([f"There is no capability to import: {reason}.", *self.notes[:3]]))
        ids = {contract["id"] for contract in kept}
        return replace(
            self,
            contracts=kept,
            intents=[intent for intent in self.intents if intent["id"] in ids],
            unselected={contract["id"]: contract for contract in self.contracts if contract["id"] not in ids},
        )


def _matches(contract: Data, patterns: Sequence[str]) -> bool:
    adapter = contract.get("adapter", {})
    method, path = adapter.get("method", ""), adapter.get("path", "")
    names = [contract["id"], contract.get("domain", ""), method, path, f"{method} {path}"]
    return any(fnmatchcase(name.lower(), pattern.lower()) for pattern in patterns for name in names if name)


def slug(text: str) -> str:
    """A text as lower-case words joined by `_`."""
    return re.sub(r"[\W_]+", "_", text).strip("_").lower()


def variable(*parts: str) -> str:
    """A reference to the environment variable of these words."""
    name = re.sub(r"[^A-Z0-9]+", "_", "_".join(parts).upper()).strip("_")
    return f"${{{name if name[:1].isalpha() else f'API_{name}'}}}"
