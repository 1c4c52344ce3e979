"""A catalog made of the tools that an agent already has, with no YAML."""

import asyncio
from collections.abc import Iterable, Sequence
from concurrent.futures import ThreadPoolExecutor
from fnmatch import fnmatchcase
from pathlib import Path
from typing import Any, TypeVar

from pydantic import BaseModel, ValidationError

from reach.adapters.mcp.listing import contract_of_tool, list_tools, upstream_of
from reach.adapters.python import contract_of
from reach.adapters.tool_schemas import hinted_level, params_of
from reach.catalog import Catalog, Contract, Settings, Upstream
from reach.catalog.integrity import check_integrity
from reach.catalog.validation import explain_errors
from reach.errors import InputError

M = TypeVar("M", bound=BaseModel)


def catalog_from_tools(tools: Iterable[Any], *, reads: Sequence[str] = (), **settings: Any) -> Catalog:
    """A tool that states no level is a write, unless its name matches a pattern in `reads`.

    An MCP server is its address, its command line, a `StdioServerParameters`, or an upstream as a dict.
    `settings` are the keys of reach.yaml.
    """
    if isinstance(tools, str | dict) or not isinstance(tools, Iterable):
        raise InputError("Give the tools as a list, even if there is only one.")
    contracts: list[Contract] = []
    upstreams = dict(settings.pop("upstreams", {}))
    for tool in tools:
        if (server := _mcp_server(tool)) is not None:
            name = f"mcp{len(upstreams) + 1}"
            upstreams[name] = _checked(Upstream, server, "An MCP server")
            contracts += _mcp_contracts(upstreams[name], name)
        else:
            contracts.append(_langchain_contract(tool) if _is_langchain(tool) else contract_of(tool))
    catalog = Catalog(
        _with_reads(contracts, [reads] if isinstance(reads, str) else reads),
        settings=_checked(Settings, settings | {"upstreams": upstreams}, "The settings"),
    )
    check_integrity(catalog)
    return catalog


def _checked(model: type[M], data: dict[str, Any], what: str) -> M:
    try:
        return model.model_validate(data)
    except ValidationError as error:
        reasons = " ".join(f"{message} {fix}" for _, message, fix in explain_errors(model, error))
        raise InputError(f"{what}: {reasons}") from None


def _with_reads(contracts: list[Contract], patterns: Sequence[str]) -> Iterable[Contract]:
    for pattern in patterns:
        if not any(fnmatchcase(contract.id, pattern) for contract in contracts):
            raise InputError(f"`{pattern}` in `reads` matches no tool's name.")
    for contract in contracts:
        if contract.auth.level == "write" and any(fnmatchcase(contract.id, p) for p in patterns):
            contract = contract.model_copy(
                update={"auth": contract.auth.model_copy(update={"level": "read"})}
            )
        yield contract


def _mcp_server(tool: Any) -> dict[str, Any] | None:
    if isinstance(tool, str):
        return upstream_of(tool)
    if type(tool).__name__ == "StdioServerParameters":
        return {"command": [tool.command, *tool.args], "env": tool.env or {}}
    return tool if isinstance(tool, dict) else None


def _mcp_contracts(upstream: Upstream, name: str) -> list[Contract]:
    # On a thread of its own, since the caller's may already be running an event loop.
    with ThreadPoolExecutor(1) as thread:
        tools = thread.submit(asyncio.run, list_tools(upstream, Path.cwd())).result()
    return [_checked(Contract, contract_of_tool(tool, name), f"The tool `{tool['name']}`") for tool in tools]


def _is_langchain(tool: Any) -> bool:
    return hasattr(tool, "tool_call_schema") and hasattr(tool, "ainvoke")


def _langchain_contract(tool: Any) -> Contract:
    """Its level is `metadata["level"]`, or what MCP hints in its metadata say."""
    from langchain_core.utils.function_calling import convert_to_openai_function

    async def run(**arguments: Any) -> Any:
        return await tool.ainvoke(arguments)

    metadata = tool.metadata or {}
    data = {
        "id": tool.name,
        "description": tool.description.strip() or tool.name,
        "params": params_of(convert_to_openai_function(tool).get("parameters"), lambda warning: None),
        "auth": {"level": metadata.get("level") or hinted_level(metadata) or "write"},
        "adapter": contract_of(run).adapter,
    }
    return _checked(Contract, data, f"The tool `{tool.name}`")
