"""Edits to the catalog go live without a restart."""

import asyncio
import secrets
from collections.abc import Awaitable, Callable
from contextlib import suppress
from copy import copy
from functools import partial
from pathlib import Path

from reach.adapters.registry import Adapters
from reach.catalog import Catalog
from reach.catalog.access import Caller
from reach.catalog.load import FOLDERS, SETTINGS_FILE
from reach.catalog.validation import read_settings
from reach.catalog.yamlio import read_yaml, write_yaml
from reach.errors import ReachError
from reach.models.encoder import encoder_choice, encoder_for
from reach.reply import check_phrases
from reach.retrieve import Index

# An editor's save is several file events; this long without one means it is over.
QUIET_MS = 40
# Kubernetes swaps a mounted ConfigMap by moving its `..data` link.
_AT_TOP = {*FOLDERS, SETTINGS_FILE, "..data"}
# Stands in when every caller has been removed, since a server with none asks for no key.
NOBODY = "(nobody)"


def prepare(catalog: Catalog, adapters: Adapters, old: tuple[Catalog, Index] | None = None) -> Index:
    """Check what the loader alone cannot, and index the catalog, reusing what has not changed."""
    adapters.check(catalog, since=old[0] if old else None)
    check_phrases(catalog)
    if old and encoder_choice(old[0]) == encoder_choice(catalog):
        return Index.build(catalog, old[1].encoder, previous=old[1])
    return Index.build(catalog, encoder_for(catalog))


def with_current_callers(catalog: Catalog) -> Catalog | None:
    """Return the catalog with the callers that `reach.yaml` names now, whatever else is broken.

    None if they are as they were, or the file cannot be read at all, as when it is half saved.
    """
    try:
        written = read_yaml((catalog.root / SETTINGS_FILE).read_bytes(), SETTINGS_FILE)
    except (OSError, ReachError):
        return None
    if (
        not written
        or not isinstance(written, dict)
        or not isinstance(named := written.get("callers") or {}, dict)
    ):
        return None
    old, environment = catalog.settings.callers, dict(catalog.environment)

    def read(name: str, entry: object) -> Caller | None:
        with suppress(ReachError):
            return read_settings(write_yaml({"callers": {name: entry}}), SETTINGS_FILE, environment).callers[
                name
            ]
        return None

    callers = {}
    for name, entry in named.items():
        if caller := read(name, entry):
            callers[name] = caller
        elif name in old and isinstance(entry, dict):
            # A broken entry keeps its old rights, but only for as long as it keeps its key.
            bare = read(name, {"key": entry.get("key")})
            callers |= {name: old[name]} if bare and bare.key == old[name].key else {}
    keys = [caller.key for caller in callers.values()]
    callers = {
        name: caller
        for name, caller in callers.items()
        if keys.count(caller.key) == 1 or caller == old.get(name)
    }
    if old and not callers:
        callers = {NOBODY: old.get(NOBODY) or Caller(key=secrets.token_hex(32))}
    if callers == old:
        return None
    changed = copy(catalog)
    changed.settings, changed.environment = (
        catalog.settings.model_copy(update={"callers": callers}),
        environment,
    )
    return changed


async def on_each_edit(root: Path, act: Callable[[], Awaitable[None]]) -> None:
    """Call `act` after each edit to the catalog's files, until cancelled.

    The root itself is watched only at its top: below it are the store, and often a whole repository.
    """
    from watchfiles import awatch

    changes = partial(awatch, step=QUIET_MS, debounce=500, ignore_permission_denied=True)
    edited = asyncio.Event()

    async def watch_folders() -> None:
        if folders := [root / name for name in FOLDERS if (root / name).is_dir()]:
            async for _ in changes(*folders):
                edited.set()

    async def watch_top(group: asyncio.TaskGroup) -> None:
        below = group.create_task(watch_folders())
        async for _ in changes(
            root, recursive=False, watch_filter=lambda _, path: Path(path).name in _AT_TOP
        ):
            # A folder may have appeared, or been replaced.
            below.cancel()
            below = group.create_task(watch_folders())
            edited.set()

    async with asyncio.TaskGroup() as group:
        group.create_task(watch_top(group))
        while await edited.wait():
            edited.clear()
            await act()
