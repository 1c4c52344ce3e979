"""The tools of a running MCP server."""

import asyncio
from pathlib import Path, PurePath

from yarl import URL

from reach.adapters.mcp.listing import contract_of_tool, list_tools, upstream_of
from reach.catalog import Upstream
from reach.catalog.load import SETTINGS_FILE
from reach.catalog.validation import read_settings
from reach.catalog.yamlio import write_yaml
from reach.errors import InputError
from reach.inference import Shape
from reach.tuning.importers.folder import Folder
from reach.tuning.importers.imported import Data, Imported, slug, variable

_RUNNERS = frozenset({"run", "exec", "tool", "main", "index"})


def read(source: str, *, catalog: str = ".", name: str | None = None, level: str = "write") -> Imported:
    """`source` is an address, a command line, or the name of one of the catalog's upstreams."""
    root = Path(catalog)
    declared = Folder(root).upstreams()
    if source in declared:
        name, written = source, None
    else:
        written = upstream_of(source)
        same = (known for known, upstream in declared.items() if written.items() <= upstream.items())
        name = name or next(same, None) or _unused(_name_of(written), declared)
        written = _without_secrets(written, name)
    # What the team has added since, such as a credential, is used to list the tools too.
    settings = {**declared.get(name, {}), **(upstream_of(source) if written else {})}
    tools = asyncio.run(list_tools(_expanded(name, settings), root if root.is_dir() else Path()))
    imported = Imported(name, [], upstreams={name: written} if written else {})
    for tool in tools:
        warnings: list[str] = []
        contract = contract_of_tool(tool, name, level, warnings.append)
        head = {key: contract[key] for key in ("id", "title", "description") if key in contract}
        imported.contracts.append(head | {"domain": name} | contract)
        imported.replies[tool["name"]] = Shape(tool.get("outputSchema"))
        imported.notes += [f"{tool['name']}: {warning}." for warning in warnings]
    return imported


def _expanded(name: str, settings: Data) -> Upstream:
    return read_settings(write_yaml({"upstreams": {name: settings}}), SETTINGS_FILE, {}).upstreams[name]


def _name_of(upstream: Data) -> str:
    if "url" in upstream:
        host = _parsed(upstream["url"]).host or ""
        labels = [label for label in host.split(".")[:-1] if label not in ("www", "api", "mcp")]
        return slug(labels[-1]) if labels and not labels[-1].isdecimal() else "mcp"
    program, *arguments = upstream["command"]
    stems = (PurePath(word).stem for word in [*arguments, program] if not word.startswith("-"))
    return slug(next((stem for stem in stems if stem not in _RUNNERS), "")) or "mcp"


def _unused(name: str, declared: dict[str, Data]) -> str:
    """Another server that happens to give the same name must not take this one's calls."""
    names = (name if number == 1 else f"{name}_{number}" for number in range(1, len(declared) + 2))
    return next(
        free for free in names if free not in declared or variable(free, "url") == declared[free].get("url")
    )


def _without_secrets(upstream: Data, name: str) -> Data:
    """An address with a password or a query may hold a key, so it stays out of the catalog."""
    url = _parsed(upstream.get("url", ""))
    return {"url": variable(name, "url")} if url.password or url.query else upstream


def _parsed(url: str) -> URL:
    try:
        return URL(url)
    except ValueError as error:
        raise InputError(f"This is not an address: {error}.") from None
